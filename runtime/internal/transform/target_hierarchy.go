package transform

import (
	"encoding/binary"
	"hash/maphash"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// hierarchy orders the rows of a table that refers to itself. A parent that comes after its child is moved up
// to just before it, and all other rows keep their order.
//
// It keeps only hashes of keys. Two that collide can put a row in the wrong place, which the database then refuses.
type hierarchy struct {
	references []connect.SelfReference
	seed       maphash.Seed
	// firstRow has, for each key, the number of the first row with it. That is noRow if that row inserts nothing.
	firstRow map[uint64]int
	// parents has, for each row, the key that each reference refers to.
	parents []uint64
	text    []byte
}

const (
	noRow = -1
	// noKey stands for a key with a NULL in it, which refers to no row.
	noKey = 0
)

func newHierarchy(references []connect.SelfReference) *hierarchy {
	return &hierarchy{references: references, seed: maphash.MakeSeed(), firstRow: map[uint64]int{}}
}

func (h *hierarchy) rows() int { return len(h.parents) / len(h.references) }

// add notes the next rows.
func (h *hierarchy) add(batch *value.Batch, marked bool) {
	for _, row := range batch.Selection {
		number := h.rows()
		if marked && batch.Hidden[row].Operation != value.Insert {
			number = noRow
		}
		for i, reference := range h.references {
			key := h.hash(i, reference.Parent, batch, row)
			if _, seen := h.firstRow[key]; !seen && key != noKey {
				h.firstRow[key] = number
			}
			h.parents = append(h.parents, h.hash(i, reference.Child, batch, row))
		}
	}
}

// hash goes by text, since a key and the ports that refer to it need not have one type.
func (h *hierarchy) hash(reference int, pins []int, batch *value.Batch, row int) uint64 {
	h.text = binary.AppendUvarint(h.text[:0], uint64(reference))
	for _, pin := range pins {
		switch column := batch.Columns[pin]; {
		case column.IsNull(row):
			return noKey
		case column.Base() == model.Decimal:
			h.text = column.Decimal(row).Trim().Append(h.text)
		default:
			h.text = column.AppendText(h.text, row)
		}
		h.text = append(h.text, 0)
	}
	return maphash.Bytes(h.seed, h.text)
}

// order returns each row's place, or nil if no row has to move. Joined marks, by place, the rows that are in
// a cycle with a later one. It is a depth-first search, with a stack of its own since a chain may be very long.
func (h *hierarchy) order() (places []int, joined []bool) {
	type visit struct{ row, nextReference int }
	// Until a row has its place, its entry is unvisited, or else its depth in the stack, counted down from -2.
	const unvisited, onStack, noCycle = -1, -2, math.MaxInt
	places = make([]int, h.rows())
	for row := range places {
		places[row] = unvisited
	}
	var stack []visit
	push := func(row int) { places[row], stack = onStack-len(stack), append(stack, visit{row: row}) }
	cycleDepth, moved := noCycle, false
	for root := range places {
		if places[root] == unvisited {
			push(root)
		}
		for len(stack) > 0 {
			depth := len(stack) - 1
			top := &stack[depth]
			if top.nextReference == len(h.references) {
				if cycleDepth >= depth {
					cycleDepth = noCycle
				}
				places[top.row], joined, stack = len(joined), append(joined, cycleDepth != noCycle), stack[:depth]
				continue
			}
			parent, found := h.firstRow[h.parents[top.row*len(h.references)+top.nextReference]]
			top.nextReference++
			switch {
			case !found || parent == noRow:
			case places[parent] == unvisited:
				push(parent)
				moved = true
			case places[parent] <= onStack:
				cycleDepth = min(cycleDepth, onStack-places[parent])
			}
		}
	}
	if !moved {
		return nil, nil
	}
	return places, joined
}

// writeInPlaces sorts the held rows by their places, and writes them in batches that split no cycle.
func (t *tableTarget) writeInPlaces(places []int, joined []bool, out Output) error {
	budget, shape := t.step.env.Budget, t.step.shape(isInput)
	sorter := rowstore.NewSorter(budget)
	var key, payload []byte
	for batch := t.held.Pop(); batch != nil; batch = t.held.Pop() {
		for _, row := range batch.Selection {
			key = binary.BigEndian.AppendUint64(key[:0], uint64(places[sorter.Len()]))
			payload = shape.AppendRow(payload[:0], batch.Columns, row, batch.Hidden[row])
			sorter.Add(key, payload)
		}
	}
	if err := budget.Err(); err != nil {
		return err
	}
	rows := value.NewBuilder(shape)
	for _, encoded := range sorter.Sorted() {
		rows.AppendEncoded(encoded)
		count := rows.Len()
		if count < len(joined) && (joined[count-1] || !rows.Full()) {
			continue
		}
		batch := rows.Take()
		result, err := t.table.ApplyJoined(batch, joined[:count], t.marked)
		if err == nil {
			err = t.reportResult(batch, result, out)
		}
		if err != nil {
			return err
		}
		joined = joined[count:]
	}
	return budget.Err()
}
