package transform

import (
	"bytes"
	"fmt"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/ahead"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// grouper finds each row's group.
//
// Rows that come in order need one open group at a time. Others go to a hash table for as long as that has room.
// The rows of any group that comes after that are sorted instead, and folded at the end. So are the remaining rows
// of a group whose text grows too long. Either way a group's rows are folded in their order of arrival,
// so the results do not depend on memory.
type grouper struct {
	*folder
	by        value.Key
	isOrdered bool
	// varying indexes the kept pins whose values can differ within a group, as 1.0 and 1.00 do even in its key.
	varying []int
	// growing lists the columns whose text may make a group larger than it began.
	growing []int

	shards []shard
	// gathered is the next round so far. Folding has the shards' work on the round before it.
	gathered, round []*groupedBatch
	folding         ahead.Queue[struct{}]
	// groupBytes is the least that a group takes.
	gatheredBytes, groupBytes int
	reserved                  int64
	// sortsAll sends every row to the overflow.
	sortsAll bool
	// overflow has the rows that the table had no room for. With sorted input it has each group's key instead.
	overflow *rowstore.Sorter

	open    accumulator
	openKey []byte
	isOpen  bool

	// isIncremental is set if the groups go on from those of earlier runs.
	isIncremental bool
}

func newGrouper(f *folder, by value.Key, sorted bool) *grouper {
	var varying []int
	for i, pin := range f.kept {
		isExactKey := func(part value.KeyPart) bool {
			return part.Column == pin && part.As != model.Decimal && part.As != model.Double
		}
		if !slices.ContainsFunc(by, isExactKey) {
			varying = append(varying, i)
		}
	}
	g := &grouper{
		folder: f, by: by, varying: varying, isOrdered: sorted || len(by) == 0, open: f.newAccumulator(),
		shards: newShards(f), overflow: rowstore.NewSorter(f.step.env.Budget),
		// Values that must be sorted are held for only one group at a time.
		sortsAll: slices.ContainsFunc(f.folds, func(each fold) bool { return each.sorted != nil }),
	}
	g.growing, g.groupBytes = g.growingTexts(), g.shards[0].table.bytesFor(nil)
	return g
}

// keysOf returns the keys of a batch's rows, for add. Any goroutine may call it.
func (g *grouper) keysOf(batch *value.Batch) *groupedBatch {
	keys := spareGroupedBatches.Get().(*groupedBatch)
	keys.set(g.by, batch.Columns, batch.Selection)
	keys.divide(len(g.shards))
	return keys
}

func (g *grouper) add(batch *value.Batch, keys *groupedBatch, out Output) error {
	columns := slices.Concat(batch.Columns, g.values)
	if !g.isOrdered {
		keys.Batch = value.Batch{Columns: columns, Hidden: batch.Hidden, Selection: batch.Selection}
		g.replaceValues()
		g.addToRound(keys)
		return nil
	}
	defer keys.release()
	for i, row := range batch.Selection {
		key := keys.List[i]
		if !g.continues(key) {
			g.payload = value.Shape{}.AppendRow(g.payload[:0], nil, 0, batch.Hidden[row])
			g.overflow.Add(key, g.payload)
		}
		if err := g.addInOrder(key, columns, row, batch.Hidden[row], out); err != nil {
			return err
		}
	}
	return nil
}

func (g *grouper) addRow(acc accumulator, columns []*value.Column, row int, hidden *value.Hidden) {
	changed := g.varying
	if acc.size == 0 {
		changed = value.All(len(g.kept))
	}
	acc.origin = hidden.Origin
	for _, i := range changed {
		acc.last[i].Load(columns[g.kept[i]], row, &g.extra)
	}
	g.fold(acc, columns, row, hidden.Serial)
}

func (g *grouper) continues(key []byte) bool { return g.isOpen && bytes.Equal(key, g.openKey) }

func (g *grouper) addInOrder(key []byte, columns []*value.Column, row int, hidden value.Hidden, out Output) error {
	if !g.continues(key) {
		if err := g.closeOpen(out); err != nil {
			return err
		}
		g.openKey, g.isOpen = append(g.openKey[:0], key...), true
	}
	g.addRow(g.open, columns, row, &hidden)
	return nil
}

func (g *grouper) closeOpen(out Output) error {
	if !g.isOpen {
		return nil
	}
	g.isOpen = false
	return g.close(g.open, out)
}

func (g *grouper) flush(out Output) error {
	var err error
	switch {
	case g.isIncremental:
		g.finishRounds()
		err = g.mergeWithSaved(out)
	case g.isOrdered:
		err = g.findRepeat()
	default:
		err = g.merge(out)
	}
	if err == nil {
		err = g.closeOpen(out)
	}
	if err == nil {
		err = g.pass(out)
	}
	return err
}

// merge closes the table's groups and the overflow's in the order of their keys.
func (g *grouper) merge(out Output) error {
	g.finishRounds()
	defer g.step.env.Budget.Release(g.reserved)
	defer clear(g.shards)
	waiting := g.inOrder()
	// closeBefore closes the groups that come before a key, or with nil all of them.
	closeBefore := func(key []byte) error {
		isBefore := func(group shardGroup) bool { return key == nil || bytes.Compare(g.keyOf(group), key) < 0 }
		err := g.closeOpen(out)
		for ; err == nil && len(waiting) > 0 && isBefore(waiting[0]); waiting = waiting[1:] {
			if len(waiting) > groupsAhead {
				g.shards[waiting[groupsAhead].shard].table.prefetch(int(waiting[groupsAhead].group), true)
			}
			err = g.close(g.accumulatorOf(waiting[0]), out)
		}
		return err
	}
	columns := g.wide.NewColumns(1)
	for key, payload := range g.overflow.Sorted() {
		if !g.continues(key) {
			if err := closeBefore(key); err != nil {
				return err
			}
			if len(waiting) > 0 && bytes.Equal(g.keyOf(waiting[0]), key) {
				g.reopen(key, g.accumulatorOf(waiting[0]), columns)
				waiting = waiting[1:]
			}
		}
		recycleRow(columns)
		hidden, _ := g.wide.ReadRow(payload, columns, 0)
		if err := g.addInOrder(key, columns, 0, hidden, out); err != nil {
			return err
		}
	}
	return closeBefore(nil)
}

// findRepeat fails if a key began two groups.
// Waiting until the end lets any number of keys be checked in bounded memory.
func (g *grouper) findRepeat() error {
	var previous []byte
	var places [2]value.Hidden
	first := true
	for key, payload := range g.overflow.Sorted() {
		places[0] = places[1]
		places[1], _ = value.Shape{}.ReadRow(payload, nil, 0)
		if !first && bytes.Equal(key, previous) {
			return fmt.Errorf("the input is not sorted: the group that starts at %s appears again at %s. "+
				"Sort the rows by the group-by ports first, or turn off sorted input", g.step.where(places[0].Origin),
				g.step.where(places[1].Origin))
		}
		previous, first = append(previous[:0], key...), false
	}
	return nil
}
