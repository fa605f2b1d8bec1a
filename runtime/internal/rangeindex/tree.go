package rangeindex

import (
	"bytes"
	"cmp"
	"slices"

	"mapwright/runtime/internal/rowstore"
)

const fanOut = 16

// tree builds one tree after another, from the leaves up.
type tree struct {
	records *rowstore.Sorter
	// open has the entries of the unfinished node of each level, up to height.
	open   []*rowstore.Records
	height int
	nodes  uint64

	children              []child
	extremes              [][2][]byte
	key, payload, summary []byte
}

type child struct {
	place   uint64
	encoded []byte
}

// add puts an entry after those that a level has. The rows are level 0.
func (t *tree) add(level int, encoded []byte) {
	if level == len(t.open) {
		t.open = append(t.open, &rowstore.Records{})
	}
	t.height = max(t.height, level+1)
	t.open[level].Add(nil, encoded)
	if t.open[level].Len() == fanOut {
		t.add(level+1, t.close(level))
	}
}

// close stores a level's node, and returns its entry, which is valid until the next call.
func (t *tree) close(level int) []byte {
	t.children = t.children[:0]
	for _, encoded := range t.open[level].All() {
		e, bounds := cutEntry(encoded)
		t.widen(e, bounds, len(t.children) == 0)
		t.children = append(t.children, child{e.place, encoded})
	}
	slices.SortFunc(t.children, func(a, b child) int { return cmp.Compare(a.place, b.place) })
	t.nodes++
	t.key, t.payload = appendNumberKey(t.key[:0], nodePrefix, t.nodes), t.payload[:0]
	for _, each := range t.children {
		t.payload = append(t.payload, each.encoded...)
	}
	t.records.Add(t.key, t.payload)
	t.summary = entry{t.nodes, t.children[0].place}.append(t.summary[:0])
	for _, extremes := range t.extremes {
		t.summary = appendSized(appendSized(t.summary, extremes[0]), extremes[1])
	}
	t.open[level].Reset()
	return t.summary
}

// widen has the extremes cover an entry's bounds.
func (t *tree) widen(e entry, bounds []byte, first bool) {
	for i := range t.extremes {
		var least, greatest []byte
		least, greatest, bounds = e.cutBounds(bounds)
		if first || bytes.Compare(least, t.extremes[i][0]) < 0 {
			t.extremes[i][0] = least
		}
		if first || bytes.Compare(greatest, t.extremes[i][1]) > 0 {
			t.extremes[i][1] = greatest
		}
	}
}

// finish returns the entry of the root. It is nil for a tree without rows, which only a failed budget leaves.
func (t *tree) finish() (root []byte) {
	for level := 0; level < t.height; level++ {
		if level == t.height-1 {
			root = t.close(level)
		} else if t.open[level].Len() > 0 {
			t.add(level+1, t.close(level))
		}
	}
	t.height = 0
	return root
}
