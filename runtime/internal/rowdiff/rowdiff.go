// Package rowdiff lines up two lists of rows, so that one missing row does not make all later rows differ.
//
// Short lists are aligned exactly, by the most cells in common. Long ones are first cut at the rows
// that each list has just once, and what lies between is aligned a window at a time.
//
// It uses no other package of the project.
package rowdiff

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Row has a number for each cell, which is the same for equal values. All rows have the same width.
type Row []uint32

// None is the side of a [Pair] that has no row.
const None = -1

// Pair is the indexes of two rows that correspond but differ, or of one row and [None].
type Pair struct{ Left, Right int }

// window is the most rows of each side to align exactly, which takes quadratic time.
const window = 256

// Align returns the rows that differ, in order.
func Align(left, right []Row) []Pair {
	a := aligner{left: left, right: right}
	if max(len(left), len(right)) > window {
		for _, anchor := range anchors(left, right) {
			a.alignUpTo(anchor)
			a.take(anchor)
		}
	}
	a.alignUpTo(Pair{len(left), len(right)})
	return a.differing
}

// Reordered reports whether two lists have the same rows, in any order.
func Reordered(left, right []Row) bool {
	sorted := func(rows []Row) []Row { return slices.SortedFunc(slices.Values(rows), slices.Compare) }
	return len(left) == len(right) && slices.EqualFunc(sorted(left), sorted(right), slices.Equal)
}

type aligner struct {
	left, right []Row
	// next has the first row of each side that is not aligned yet.
	next      Pair
	differing []Pair
	scores    []int
}

func (a *aligner) take(pair Pair) {
	if pair.Left == None || pair.Right == None || !slices.Equal(a.left[pair.Left], a.right[pair.Right]) {
		a.differing = append(a.differing, pair)
	}
	a.next = Pair{max(a.next.Left, pair.Left+1), max(a.next.Right, pair.Right+1)}
}

func (a *aligner) alignUpTo(end Pair) {
	for a.next != end {
		switch at := a.next; {
		case at.Left == end.Left:
			a.take(Pair{None, at.Right})
		case at.Right == end.Right:
			a.take(Pair{at.Left, None})
		case slices.Equal(a.left[at.Left], a.right[at.Right]):
			a.take(at)
		default:
			a.alignWindow(end)
		}
	}
}

// alignWindow finds the best alignment of the next rows. If more rows follow, it trusts only the first half.
func (a *aligner) alignWindow(end Pair) {
	start := a.next
	left := a.left[start.Left:min(end.Left, start.Left+window)]
	right := a.right[start.Right:min(end.Right, start.Right+window)]
	stride := len(right) + 1
	a.scores = append(a.scores[:0], make([]int, (len(left)+1)*stride)...)
	score := func(i, j int) int { return a.scores[i*stride+j] }
	for i := range slices.Backward(left) {
		for j := range slices.Backward(right) {
			a.scores[i*stride+j] = max(similarity(left[i], right[j])+score(i+1, j+1), score(i+1, j), score(i, j+1))
		}
	}
	trusted := window
	if end != (Pair{start.Left + len(left), start.Right + len(right)}) {
		trusted /= 2
	}
	leftEnd, rightEnd := min(len(left), trusted), min(len(right), trusted)
	for i, j := 0, 0; i < leftEnd && j < rightEnd; i, j = a.next.Left-start.Left, a.next.Right-start.Right {
		switch score(i, j) {
		case similarity(left[i], right[j]) + score(i+1, j+1):
			a.take(a.next)
		case score(i+1, j):
			a.take(Pair{a.next.Left, None})
		default:
			a.take(Pair{None, a.next.Right})
		}
	}
}

// similarity favours equal rows over similar ones.
// It is never 0, so that a row whose every cell changed is still one row.
func similarity(left, right Row) int {
	const perCell = 2 * window
	same := 0
	for i, cell := range left {
		if cell == right[i] {
			same++
		}
	}
	if same == len(left) {
		same *= 2
	}
	return 1 + same*perCell
}

// anchors returns the longest run of rows that each side has once, and in the same order.
func anchors(left, right []Row) []Pair {
	onLeft := uniqueRows(left)
	var shared []Pair
	for key, j := range uniqueRows(right) {
		if i, found := onLeft[key]; found && i != None && j != None {
			shared = append(shared, Pair{i, j})
		}
	}
	slices.SortFunc(shared, func(a, b Pair) int { return cmp.Compare(a.Left, b.Left) })

	// ends[n] is the last pair of the best run of n+1 pairs so far.
	var ends []int
	previous := make([]int, len(shared))
	for i, pair := range shared {
		length, _ := slices.BinarySearchFunc(ends, pair.Right, func(end, right int) int {
			return cmp.Compare(shared[end].Right, right)
		})
		if length > 0 {
			previous[i] = ends[length-1]
		}
		ends = slices.Replace(ends, length, min(length+1, len(ends)), i)
	}
	run := make([]Pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = shared[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}

// uniqueRows has the index of each row, or [None] for one that is repeated.
func uniqueRows(rows []Row) map[string]int {
	indexes := make(map[string]int, len(rows))
	var key []byte
	for i, row := range rows {
		key = key[:0]
		for _, cell := range row {
			key = binary.LittleEndian.AppendUint32(key, cell)
		}
		if _, repeated := indexes[string(key)]; repeated {
			i = None
		}
		indexes[string(key)] = i
	}
	return indexes
}
