package transform

import (
	"bytes"
	"encoding/binary"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func removeDuplicatesKind() kind {
	return kind{
		dropsRows: true,
		partition: func(s *Step) Partition { return Partition{Mode: ByKey, Keys: []value.Key{duplicateKey(s)}} },
		demand: func(s *Step) {
			if len(settingsOf[*model.RemoveDuplicates](s).Key) == 0 {
				s.wantAllInputs()
			}
		},
		build: newDuplicateRemover,
	}
}

// duplicateRemover numbers the rows as they arrive, and finds the number of the row to keep for each key.
//
// Keys go to a hash table for as long as that has room. Those that come later are sorted at the end. While it keeps
// first rows and the table has every key, a batch is passed on at once. Otherwise batches wait until the end.
type duplicateRemover struct {
	step      *Step
	key       value.Key
	keepsLast bool
	// table has, as a group's size, the number of its last row.
	table    *groupTable
	reserved int64
	full     bool
	// overflow has the keys that the table had no room for, each with its row's number and serial.
	overflow *rowstore.Sorter
	// waiting has the batches that are held back. Their rows are numbered from 0, and waitingRows counts them.
	waiting     *rowstore.Queue
	waitingRows int64
	// kept has a bit for each waiting row, which is set if the row is to be passed on.
	kept    []uint64
	scratch []byte
}

func duplicateKey(s *Step) value.Key {
	settings := settingsOf[*model.RemoveDuplicates](s)
	pins := s.PinsNamed(settings.Key...)
	if len(pins) == 0 {
		pins = value.All(len(s.Pins))
	}
	key := s.keyOf(pins)
	for i := range key {
		key[i].IgnoreCase = settings.IgnoreCase
	}
	return key
}

func newDuplicateRemover(s *Step) (Operator, error) {
	settings, budget := settingsOf[*model.RemoveDuplicates](s), s.env.Budget
	return &duplicateRemover{
		step: s, key: duplicateKey(s), keepsLast: settings.Keep == model.KeepLast, table: newGroupTable(0, 0),
		overflow: rowstore.NewSorter(budget), waiting: rowstore.NewQueue(budget),
	}, nil
}

func (d *duplicateRemover) Push(batch *value.Batch, out Output) error { return d.Prepare(batch)(out) }

// Prepare works out the rows' keys.
func (d *duplicateRemover) Prepare(batch *value.Batch) func(Output) error {
	keys := spareKeys.Get().(*hashedKeys)
	keys.set(d.key, batch.Columns, batch.Selection)
	return func(out Output) error {
		defer spareKeys.Put(keys)
		firsts := d.add(batch, keys)
		if !d.keepsLast && !d.full {
			return d.emit(batch, firsts, out)
		}
		d.hold(batch, firsts)
		return d.step.env.Budget.Err()
	}
}

// add notes a batch's keys. It returns the places, in its selection, of the rows that are already known to be kept.
func (d *duplicateRemover) add(batch *value.Batch, keys *hashedKeys) (firsts []int) {
	for place, row := range batch.Selection {
		d.table.prefetchAhead(keys.hashes, place, false)
		key, number, serial := keys.List[place], d.waitingRows+int64(place), batch.Hidden[row].Serial
		group, slot := d.table.find(key, keys.hashes[place])
		isNew := group == noGroup
		if isNew && !d.reserve(key) {
			d.scratch = binary.AppendUvarint(binary.AppendUvarint(d.scratch[:0], uint64(number)), uint64(serial))
			d.overflow.Add(key, d.scratch)
			continue
		}
		if isNew {
			group = d.table.add(slot, key, keys.hashes[place])
		}
		if isNew && !d.keepsLast {
			firsts = append(firsts, place)
		}
		count := d.table.accumulator(group).groupCount
		count.size = number
		d.step.TraceLog.addDuplicate(&count.serial, serial, isNew || d.keepsLast)
	}
	return firsts
}

// reserve reserves the memory for a new key. Once one has been refused no other is let in,
// since it may be in the overflow already.
func (d *duplicateRemover) reserve(key []byte) bool {
	size := int64(d.table.bytesFor(key))
	d.full = d.full || d.table.count == maxGroups || !d.step.env.Budget.Reserve(size)
	if !d.full {
		d.reserved += size
	}
	return !d.full
}

// hold adds a batch to those that wait. The rows at some places in its selection are already known to be kept.
func (d *duplicateRemover) hold(batch *value.Batch, kept []int) {
	first := d.waitingRows
	d.waiting.PushPacked(batch)
	d.waitingRows += int64(len(batch.Selection))
	for int64(len(d.kept))*64 < d.waitingRows {
		d.kept = append(d.kept, 0)
	}
	for _, place := range kept {
		d.keep(first + int64(place))
	}
}

func (d *duplicateRemover) keep(number int64) { d.kept[number/64] |= 1 << (number % 64) }

func (d *duplicateRemover) keeps(number int64) bool { return d.kept[number/64]&(1<<(number%64)) != 0 }

// emit passes on the rows at some places in a batch's selection.
func (*duplicateRemover) emit(batch *value.Batch, places []int, out Output) error {
	kept := *batch
	kept.Selection = make(value.Selection, len(places))
	for i, place := range places {
		kept.Selection[i] = batch.Selection[place]
	}
	out.Count(RowCounts{Filtered: int64(len(batch.Selection) - len(places))})
	return out.Emit(0, &kept)
}

func (d *duplicateRemover) Flush(out Output) error {
	for group := 0; d.keepsLast && group < d.table.count; group++ {
		d.keep(d.table.accumulator(group).size)
	}
	d.table = nil
	d.step.env.Budget.Release(d.reserved)
	d.keepFromOverflow()
	return d.emitWaiting(out)
}

func (d *duplicateRemover) keepFromOverflow() {
	var previous []byte
	var group value.Serial
	chosen := int64(-1)
	for key, payload := range d.overflow.Sorted() {
		number, size := binary.Uvarint(payload)
		serial, _ := binary.Uvarint(payload[size:])
		isNew := chosen < 0 || !bytes.Equal(key, previous)
		if isNew && chosen >= 0 {
			d.keep(chosen)
		}
		if isNew {
			previous, group = append(previous[:0], key...), 0
		}
		if isNew || d.keepsLast {
			chosen = int64(number)
		}
		d.step.TraceLog.addDuplicate(&group, value.Serial(serial), isNew || d.keepsLast)
	}
	if chosen >= 0 {
		d.keep(chosen)
	}
}

func (d *duplicateRemover) emitWaiting(out Output) error {
	var number int64
	var places []int
	for d.step.env.Budget.Err() == nil {
		batch := d.waiting.Pop()
		if batch == nil {
			break
		}
		places = places[:0]
		for place := range batch.Selection {
			if d.keeps(number) {
				places = append(places, place)
			}
			number++
		}
		if err := d.emit(batch, places, out); err != nil {
			return err
		}
	}
	return d.step.env.Budget.Err()
}
