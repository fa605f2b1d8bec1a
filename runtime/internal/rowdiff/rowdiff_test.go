package rowdiff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// words makes a row of each word, with a cell for each letter.
func words(text string) (rows []Row) {
	for word := range strings.FieldsSeq(text) {
		var row Row
		for _, letter := range word {
			row = append(row, uint32(letter))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAlign(t *testing.T) {
	for name, c := range map[string]struct {
		left, right string
		want        []Pair
	}{
		"equal":                 {"a b", "a b", nil},
		"missing":               {"a b c d", "a c d", []Pair{{1, None}}},
		"extra":                 {"a b", "x a b", []Pair{{None, 0}}},
		"wholly changed":        {"a b c", "a x c", []Pair{{1, 1}}},
		"moved":                 {"a b c", "b c a", []Pair{{0, None}, {None, 2}}},
		"changed, with one out": {"1a 2b 3c", "1A 3C", []Pair{{0, 0}, {1, None}, {2, 1}}},
		"none":                  {"", "a", []Pair{{None, 0}}},
	} {
		assert.Equal(t, c.want, Align(words(c.left), words(c.right)), name)
	}
	assert.True(t, Reordered(words("a b b"), words("b a b")))
	assert.False(t, Reordered(words("a b b"), words("b a a")))
}

func numbered(count int, row func(i uint32) Row) (rows []Row) {
	for i := range uint32(count) {
		rows = append(rows, row(i))
	}
	return rows
}

func TestLongListsStayAlignedAfterAGap(t *testing.T) {
	distinct := numbered(3000, func(i uint32) Row { return Row{i, 0} })
	assert.Len(t, Align(distinct, slices.Concat(distinct[:10], distinct[1010:])), 1000)

	repeating := numbered(3000, func(i uint32) Row { return Row{i % 3} })
	assert.Equal(t, []Pair{{700, None}}, Align(repeating, slices.Concat(repeating[:700], repeating[701:])))

	changed := numbered(3000, func(i uint32) Row { return Row{i, 1} })
	pairs := Align(distinct, slices.Delete(changed, 500, 501))
	assert.Equal(t, []Pair{{499, 499}, {500, None}, {501, 500}}, pairs[499:502])
	assert.Equal(t, Pair{2999, 2998}, pairs[2999])
}

func TestTheRowsThatAreNotListedAreEqual(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		values := 1 + random.Uint32N(40)
		draw := func() []Row {
			return numbered(random.IntN(1+random.IntN(3*window)), func(uint32) Row {
				return Row{random.Uint32N(values), random.Uint32N(values)}
			})
		}
		left, right := draw(), draw()
		for _, pair := range slices.Backward(Align(left, right)) {
			if pair.Left != None {
				left = slices.Delete(left, pair.Left, pair.Left+1)
			}
			if pair.Right != None {
				right = slices.Delete(right, pair.Right, pair.Right+1)
			}
		}
		require.True(t, slices.EqualFunc(left, right, slices.Equal))
	}
}
