package rangeindex

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/rowstore"
)

const null = -1

// pattern makes the bounds of the ith of n rows, and those of a search among them.
type pattern struct {
	name   string
	ops    []model.Comparison
	row    func(r *rand.Rand, i, n int) []int
	sought func(r *rand.Rand, n int) []int
}

var (
	within     = []model.Comparison{model.LessOrEqual, model.GreaterOrEqual}
	untilOther = []model.Comparison{model.LessOrEqual, model.NotEqual}
)

func anyPoint(r *rand.Rand, n int) []int { return slices.Repeat([]int{r.IntN(n)}, 2) }

func span(low, length int) []int { return []int{low, low + length} }

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

var patterns = []pattern{
	{"one key", nil, func(*rand.Rand, int, int) []int { return nil }, func(*rand.Rand, int) []int { return nil }},
	{
		"NULLs among the bounds", []model.Comparison{model.Less},
		func(r *rand.Rand, _, n int) []int { return []int{pick(r.IntN(2) == 0, null, n+r.IntN(n))} },
		func(r *rand.Rand, n int) []int { return []int{pick(r.IntN(2) == 0, null, r.IntN(n+2))} },
	},
	{
		"a NULL sought", []model.Comparison{model.NotEqual},
		func(_ *rand.Rand, i, _ int) []int { return []int{i} }, func(*rand.Rand, int) []int { return []int{null} },
	},
	{
		"sorted, until and other",
		untilOther,
		func(r *rand.Rand, i, n int) []int { return []int{i, r.IntN(n)} },
		anyPoint,
	},
	{
		"shuffled, until and other", untilOther,
		func(r *rand.Rand, _, n int) []int { return []int{r.IntN(n), r.IntN(3)} },
		func(r *rand.Rand, n int) []int { return []int{r.IntN(n), r.IntN(3)} },
	},
	{
		"most rows fail one of two", untilOther,
		func(r *rand.Rand, i, n int) []int {
			return pick(i == n/2, []int{0, 1}, pick(i%2 == 0, []int{r.IntN(n), 0}, []int{n + r.IntN(n), 1 + r.IntN(n)}))
		},
		func(r *rand.Rand, n int) []int { return []int{r.IntN(n), 0} },
	},
	{
		"two others", []model.Comparison{model.NotEqual, model.NotEqual},
		func(r *rand.Rand, i, n int) []int { return pick(i%2 == 0, []int{0, r.IntN(n)}, []int{r.IntN(n), 0}) },
		func(*rand.Rand, int) []int { return []int{0, 0} },
	},
	{"narrow ranges", within, func(r *rand.Rand, _, n int) []int { return span(r.IntN(n), 2) }, anyPoint},
	{"wide ranges", within, func(r *rand.Rand, _, n int) []int { return span(r.IntN(n), r.IntN(n)) }, anyPoint},
	{"sorted wide ranges", within, func(r *rand.Rand, i, n int) []int { return span(i, r.IntN(n)) }, anyPoint},
	{"nested ranges", within, func(_ *rand.Rand, i, n int) []int { return span(i/2, n-i) }, anyPoint},
	{
		"wide ranges between narrow ones", within,
		func(r *rand.Rand, i, n int) []int { return span(r.IntN(n), pick(3*i/n == 1, n/2, 1)) }, anyPoint,
	},
	{
		"narrow ranges and other", []model.Comparison{model.NotEqual, model.LessOrEqual, model.Greater},
		func(r *rand.Rand, _, n int) []int { return append([]int{r.IntN(n)}, span(r.IntN(n), 2)...) },
		func(r *rand.Rand, n int) []int { return append([]int{r.IntN(n)}, anyPoint(r, n)...) },
	},
	{
		"two ranges", slices.Concat(within, within),
		func(r *rand.Rand, _, n int) []int { return append(span(r.IntN(n/50)*50, 49), span(r.IntN(50), 0)...) },
		func(r *rand.Rand, n int) []int { return append(anyPoint(r, n), anyPoint(r, 50)...) },
	},
}

func encode(numbers []int) [][]byte {
	bounds := make([][]byte, len(numbers))
	for i, number := range numbers {
		if number != null {
			bounds[i] = binary.BigEndian.AppendUint32(nil, uint32(number))
		}
	}
	return bounds
}

func (p pattern) rows(r *rand.Rand, n int) [][]int {
	rows := make([][]int, n)
	for i := range rows {
		rows[i] = p.row(r, i, n)
	}
	return rows
}

// build returns a searcher of the rows, whose keys come from their numbers.
func (p pattern) build(t testing.TB, rows [][]int, key func(int) byte, memory int64, lastFirst bool) *Searcher {
	budget := rowstore.NewBudget(context.Background(), memory, t.TempDir())
	t.Cleanup(budget.Close)
	b := NewBuilder(budget, p.ops, lastFirst)
	for i, row := range rows {
		b.Add([]byte{key(i)}, encode(row), binary.AppendUvarint(nil, uint64(i)))
	}
	return b.Finish().Searcher()
}

func oneKey(int) byte { return 0 }

func search(s *Searcher, key byte, sought []int, most int) []int {
	found := []int{}
	s.Seek([]byte{key}, encode(sought), most)
	for len(found) < most {
		row, ok := s.Next()
		if !ok {
			break
		}
		number, _ := binary.Uvarint(row)
		found = append(found, int(number))
	}
	return found
}

func (p pattern) meets(row, sought []int) bool {
	for i, op := range p.ops {
		if (row[i] == null) != (sought[i] == null) || !op.Holds(row[i]-sought[i]) {
			return false
		}
	}
	return true
}

func TestSearchesEqualAScanInMemoryAndOnDisk(t *testing.T) {
	const rows = 3000
	// The keys have a few rows, a few dozen, and the rest.
	key := func(i int) byte { return pick[byte](i%500 == 0, 1, pick[byte](i%47 == 0, 2, 0)) }
	for _, p := range patterns {
		for _, memory := range []int64{0, 1 << 10} {
			for _, lastFirst := range []bool{false, true} {
				r := rand.New(rand.NewPCG(1, 2))
				all := p.rows(r, rows)
				s := p.build(t, all, key, memory, lastFirst)
				for i := range 24 {
					sought, soughtKey, want := p.sought(r, rows), byte(max(i%8-4, 0)), []int{}
					for number, row := range all {
						if key(number) == soughtKey && p.meets(row, sought) {
							want = append(want, number)
						}
					}
					if lastFirst {
						slices.Reverse(want)
					}
					for _, most := range []int{1, 2, Every} {
						require.Equal(t, want[:min(most, len(want))], search(s, soughtKey, sought, most),
							"%s, %v, memory %d, last first %t", p.name, sought, memory, lastFirst)
					}
				}
			}
		}
	}
}

// A scan would take 32 times the work, and a search that grows with the square root nearly 6 times.
func TestTheWorkOfASearchGrowsSlowlyWithTheRows(t *testing.T) {
	const few, many, searches = 1000, 32_000, 100
	for _, p := range patterns[1:] {
		for _, lastFirst := range []bool{false, true} {
			work := func(rows int) (perMatch []int) {
				r := rand.New(rand.NewPCG(3, 4))
				s := p.build(t, p.rows(r, rows), oneKey, 0, lastFirst)
				for _, most := range []int{1, 2, Every} {
					s.reads = 0
					done := 0
					for i := 0; i < searches && done < many; i++ {
						done += 1 + len(search(s, 0, p.sought(r, rows), most))
					}
					perMatch = append(perMatch, s.reads/done)
				}
				return perMatch
			}
			small, large := work(few), work(many)
			for i := range small {
				assert.LessOrEqual(t, large[i], 5*small[i]/2+5, "%s, last first %t", p.name, lastFirst)
			}
		}
	}
}

func BenchmarkSearchForTheLast(b *testing.B) {
	for _, p := range patterns {
		for _, rows := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(p.name, "/", rows), func(b *testing.B) {
				r := rand.New(rand.NewPCG(5, 6))
				s := p.build(b, p.rows(r, rows), oneKey, 0, true)
				for b.Loop() {
					search(s, 0, p.sought(r, rows), 1)
				}
			})
		}
	}
}
