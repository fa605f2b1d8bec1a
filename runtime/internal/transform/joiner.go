package transform

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func joinerKind() kind {
	return kind{
		dropsRows: true, countsPassed: true,
		partition: partitionJoiner,
		build:     newJoiner,
	}
}

func partitionJoiner(s *Step) Partition {
	keys := joinKeys(s)
	return Partition{Mode: ByKey, Keys: keys[:]}
}

// joinKeys returns the key of each input.
func joinKeys(s *Step) (keys [2]value.Key) {
	settings := settingsOf[*model.Joiner](s)
	for _, pair := range settings.On {
		for input, part := range s.pairedKey(pair.Master, pair.Detail, settings.IgnoreCase) {
			keys[input] = append(keys[input], part...)
		}
	}
	return keys
}

// joiner indexes the master, and then passes the detail by it.
type joiner struct {
	keys   [2]value.Key
	shapes [2]value.Shape
	// gathering takes the master's rows. Then they are index, which the probes read.
	gathering *rowstore.Sorter
	index     *rowstore.Index
	probes    sync.Pool
	// masters is nil unless those without a match are kept. Matched has a bit for each of the gathered.
	masters      *rowstore.Store
	matched      []uint64
	gathered     int
	keepsDetails bool
	traceLog     *TraceLog
	shape        value.Shape
	key, payload []byte
}

func newJoiner(s *Step) (Operator, error) {
	settings := settingsOf[*model.Joiner](s)
	j := &joiner{
		keys: joinKeys(s), shapes: s.sideShapes(), gathering: rowstore.NewSorter(s.env.Budget), shape: s.shape(isInput),
		keepsDetails: settings.Join == model.MasterOuterJoin || settings.Join == model.FullOuterJoin,
		traceLog:     s.TraceLog,
	}
	for pin := range s.Pins {
		if !s.isUsedDownstream(pin) {
			j.shape[pin], j.shapes[sideInput][pin], j.shapes[mainInput][pin] = model.Null, model.Null, model.Null
		}
	}
	if settings.Join == model.DetailOuterJoin || settings.Join == model.FullOuterJoin {
		j.masters = rowstore.NewStore(s.env.Budget, j.shapes[sideInput])
	}
	return j, nil
}

func (j *joiner) NextInput() {
	j.index = j.gathering.Index()
	j.probes.New = func() any {
		return &probe{
			joiner:    j,
			cursor:    j.index.Cursor(),
			batchRows: j.shape.BatchRows(),
			rows:      value.NewBuilder(j.shape),
		}
	}
	j.matched = make([]uint64, j.gathered/64+1)
}

func (j *joiner) Push(batch *value.Batch, out Output) error { return j.Prepare(batch)(out) }

// Prepare makes the first batch that some details give, which is most often all.
func (j *joiner) Prepare(batch *value.Batch) func(Output) error {
	if j.index == nil {
		return func(Output) error {
			j.gather(batch)
			return nil
		}
	}
	p := j.probes.Get().(*probe)
	p.start(batch)
	p.advance()
	return func(out Output) error {
		defer j.probes.Put(p)
		for {
			if err := j.pass(p, out); err != nil {
				return err
			}
			if p.isDone() {
				out.Count(RowCounts{Passed: int64(len(batch.Selection)) - p.dropped, Filtered: p.dropped})
				return nil
			}
			p.advance()
		}
	}
}

// pass emits the rows that a probe has in hand.
func (j *joiner) pass(p *probe, out Output) error {
	for _, number := range p.numbers {
		j.matched[number/64] |= 1 << (number % 64)
	}
	for row, master := range p.serials {
		j.traceLog.pair(p.rows, row, p.rows.Hidden(row).Serial, master)
	}
	return emitFrom(p.rows, out)
}

func (j *joiner) gather(batch *value.Batch) {
	for _, row := range batch.Selection {
		j.payload = binary.AppendUvarint(j.payload[:0], uint64(j.gathered))
		j.gathered++
		if j.masters != nil {
			j.masters.AppendRow(batch.Columns, row, batch.Hidden[row])
		}
		if key := j.keys[sideInput]; !key.HasNull(batch.Columns, row) {
			j.key = key.Append(j.key[:0], batch.Columns, row)
			j.payload = j.shapes[sideInput].AppendRow(j.payload, batch.Columns, row, value.Hidden{
				Serial: batch.Hidden[row].Serial,
			})
			j.gathering.Add(j.key, j.payload)
		}
	}
}

func (j *joiner) Flush(out Output) error {
	j.index.Close()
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
				rows.SetHidden(added, value.Hidden{Origin: batch.Hidden[row].Origin})
				j.traceLog.pair(rows, added, 0, batch.Hidden[row].Serial)
			}
			number++
			if err := emitIfFull(rows, out); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return emitFrom(rows, out)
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
