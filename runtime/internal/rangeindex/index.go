// Package rangeindex finds the rows that have a key and meet some inequalities, in the order of their arrival.
// It keeps everything in a [rowstore.Index], and so works the same in memory and on disk.
//
// A key with few rows has them in a list. One with many has trees, whose nodes know the least and the greatest
// values below them, and the earliest row. With one inequality a tree in the order of arrival finds a row in
// logarithmic time. With more, no one order suits all data: see [Builder.buildSortedTrees].
//
// It uses only model and rowstore.
package rangeindex

import (
	"encoding/binary"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
)

// Index never changes, so any number of goroutines may each use a [Searcher] on it.
type Index struct {
	budget  *rowstore.Budget
	ops     []model.Comparison
	records *rowstore.Index
}

// Close gives back the index's memory and its file.
func (x *Index) Close() { x.records.Close() }

// Without inequalities a record is just a row under its key. With them, the first byte of a key says what it is for.
const (
	// A group has either an entry and a row for each of its rows, or the entry of each of its trees.
	groupPrefix = iota
	// A node has the entries of its children, by their places.
	nodePrefix
	// The rows of a group with trees are stored once, by their places.
	rowPrefix
)

// appendGroupKey keeps the rows with a NULL apart, since those can match only a NULL.
func appendGroupKey(dst, key []byte, bounds [][]byte) []byte {
	dst = append(append(dst, groupPrefix), key...)
	for _, bound := range bounds {
		dst = append(dst, byte(min(len(bound), 1)))
	}
	return dst
}

// appendNumberKey gives the number six bytes, since keys of up to seven are the quickest to sort.
func appendNumberKey(dst []byte, prefix byte, number uint64) []byte {
	dst = binary.BigEndian.AppendUint16(append(dst, prefix), uint16(number>>32))
	return binary.BigEndian.AppendUint32(dst, uint32(number))
}

// entry stands for a row or a node. When encoded, it is followed by its bounds: for each inequality a row's
// value, or the least and the greatest value below a node.
type entry struct {
	// node is 0 for a row.
	node uint64
	// place is a row's position among the matches, or the least one below a node.
	place uint64
}

func (e entry) append(dst []byte) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(dst, e.node), e.place)
}

func cutEntry(data []byte) (e entry, bounds []byte) {
	node, nodeBytes := binary.Uvarint(data)
	place, placeBytes := binary.Uvarint(data[nodeBytes:])
	return entry{node, place}, data[nodeBytes+placeBytes:]
}

// cutBounds splits off an entry's bounds for one inequality.
func (e entry) cutBounds(bounds []byte) (least, greatest, rest []byte) {
	least, rest = cutSized(bounds)
	if e.node == 0 {
		return least, least, rest
	}
	greatest, rest = cutSized(rest)
	return least, greatest, rest
}

func appendSized(dst, field []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(field))), field...)
}

func cutSized(data []byte) (field, rest []byte) {
	size, read := binary.Uvarint(data)
	return data[read : read+int(size)], data[read+int(size):]
}
