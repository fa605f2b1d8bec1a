package diff

import (
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
)

// Piece is a part of an expression or of SQL, and whether the other version lacks it.
type Piece struct {
	Text      string
	IsChanged bool
}

var word = lazyregexp.New(`[\pL\pN_$#@]+(?:\.\d+)?|\s+|.`)

// Words cuts two versions of a text into the pieces that they share, and those that only one has.
func Words(before, after string) (was, now []Piece) {
	a, b := word().FindAllString(before, -1), word().FindAllString(after, -1)
	inA, inB := shared(a, b)
	return pieces(a, inA), pieces(b, inB)
}

// shared marks the longest series of words that both lists have. In very long texts, it marks only their equal ends.
func shared(a, b []string) (inA, inB []bool) {
	const mostCells = 1 << 20
	inA, inB = make([]bool, len(a)), make([]bool, len(b))
	start := 0
	for ; start < min(len(a), len(b)) && a[start] == b[start]; start++ {
		inA[start], inB[start] = true, true
	}
	for min(len(a), len(b)) > start && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		inA[len(a)], inB[len(b)] = true, true
	}
	a, b = a[start:], b[start:]
	width := len(b) + 1
	if (len(a)+1)*width > mostCells {
		return inA, inB
	}
	longest := make([]int32, (len(a)+1)*width)
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			at := i*width + j
			if longest[at] = max(longest[at+1], longest[at+width]); a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			inA[start+i], inB[start+j] = true, true
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
	return inA, inB
}

func pieces(words []string, isShared []bool) (all []Piece) {
	for start, end := 0, 0; start < len(words); start = end {
		for end < len(words) && isShared[end] == isShared[start] {
			end++
		}
		all = append(all, Piece{strings.Join(words[start:end], ""), !isShared[start]})
	}
	return all
}
