package transform

import (
	"encoding/binary"
	"math/bits"

	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// prepareGather encodes some masters. One with a NULL in its key matches nothing, and gets an empty record.
func (j *joiner) prepareGather(batch *value.Batch) func(Output) error {
	encoded := emptyRecords()
	var key, payload []byte
	for _, row := range batch.Selection {
		key, payload = key[:0], payload[:0]
		if !j.keys[sideInput].HasNull(batch.Columns, row) {
			key = j.keys[sideInput].Append(key, batch.Columns, row)
			payload = j.shapes[sideInput].AppendRow(payload, batch.Columns, row, value.Hidden{
				Serial: batch.Hidden[row].Serial,
			})
		}
		encoded.Add(key, payload)
	}
	return func(Output) error {
		defer spareRecords.Put(encoded)
		j.gather(encoded)
		if j.masters != nil {
			for _, row := range batch.Selection {
				j.masters.AppendRow(batch.Columns, row, batch.Hidden[row])
			}
		}
		return nil
	}
}

func (j *joiner) gather(encoded *rowstore.Records) {
	add := j.gathering.Add
	if j.partitions != nil {
		add = j.partitions.Add
	}
	for key, master := range encoded.All() {
		if len(master) > 0 {
			j.payload = append(binary.AppendUvarint(j.payload[:0], uint64(j.gathered)), master...)
			add(key, j.payload)
		}
		j.gathered++
	}
	if j.mayHoldDetails && j.partitions == nil && !j.gathering.FitsIndex() {
		j.partitions = j.gathering.Partitions()
	}
}

// finishMasters follows the last detail. It passes on the masters without a match, if those are kept.
func (j *joiner) finishMasters(out Output) error {
	out.Count(j.countMasters())
	if j.masters == nil {
		return nil
	}
	number, rows := 0, value.NewBuilder(j.shape)
	err := j.masters.Drain(func(batch *value.Batch) error {
		for row := range batch.Rows() {
			if j.matched[number/64]&(1<<(number%64)) == 0 {
				// The master's transactions are not the detail's.
				added := addPart(rows, j.shapes[sideInput], batch, row)
				rows.SetHidden(added, batch.Hidden[row].OnlyPlace())
				j.traceLog.pair(rows, added, 0, batch.Hidden[row].Serial)
			}
			number++
			if !rows.Full() {
				continue
			}
			if err := j.emit(rows, out); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return j.emit(rows, out)
}

func (j *joiner) countMasters() RowCounts {
	if j.masters != nil {
		return RowCounts{Passed: int64(j.gathered)}
	}
	var matched int
	for _, word := range j.matched {
		matched += bits.OnesCount64(word)
	}
	return RowCounts{Passed: int64(matched), Filtered: int64(j.gathered - matched)}
}
