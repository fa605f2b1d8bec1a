package transform

import (
	"bytes"
	"encoding/binary"

	"mapwright/runtime/rowstore"
)

// tree builds one key's tree after another. A root is filed under the key, and any other node under the key and its number.
type tree struct {
	records *rowstore.Sorter
	key     []byte
	// open has the unfinished node of each level, from the leaves up to height.
	open   []treeNode
	height int
	nodes  uint64

	extremes [][2][]byte
	nodeKey  []byte
}

type treeNode struct {
	// records has count of them, each after its size.
	records []byte
	count   int
	summary []byte
}

const fanOut = 8

func (t *tree) add(level int, record []byte) {
	if level == len(t.open) {
		t.open = append(t.open, treeNode{})
	}
	t.height = max(t.height, level+1)
	if t.open[level].count == fanOut {
		t.close(level)
	}
	node := &t.open[level]
	node.records, node.count = appendSized(node.records, record), node.count+1
}

// close files a node, and adds its summary to the level above.
func (t *tree) close(level int) {
	t.nodes++
	node := &t.open[level]
	for rest, first := node.records, true; len(rest) > 0; first = false {
		var record []byte
		record, rest = cutSized(rest)
		t.widen(record, first)
	}
	node.summary = binary.AppendUvarint(node.summary[:0], t.nodes)
	for _, extremes := range t.extremes {
		node.summary = appendSized(appendSized(node.summary, extremes[0]), extremes[1])
	}
	t.nodeKey = binary.AppendUvarint(append(t.nodeKey[:0], t.key...), t.nodes)
	t.file(t.nodeKey, node)
	t.add(level+1, node.summary)
}

// widen has the extremes cover a record's.
func (t *tree) widen(record []byte, first bool) {
	_, read := binary.Uvarint(record)
	record = record[read:]
	for i := range t.extremes {
		for end, outward := range [2]int{-1, 1} {
			var bound []byte
			if bound, record = cutSized(record); first || bytes.Compare(bound, t.extremes[i][end]) == outward {
				t.extremes[i][end] = bound
			}
		}
	}
}

func (t *tree) file(key []byte, node *treeNode) {
	for rest := node.records; len(rest) > 0; {
		var record []byte
		record, rest = cutSized(rest)
		t.records.Add(key, record)
	}
	node.records, node.count = node.records[:0], 0
}

func (t *tree) finish() {
	for level := 0; level < t.height; level++ {
		if level < t.height-1 {
			t.close(level)
		} else {
			t.file(t.key, &t.open[level])
		}
	}
	t.height = 0
}
