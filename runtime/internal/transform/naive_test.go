package transform_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// null is a number's NULL, which thus sorts last. That of a text is empty.
var null = math.Inf(1)

// record is a row with the keys A and B, and the value V.
type record struct {
	id   int
	a, v float64
	b    string
}

type table struct {
	rows []record
	// keyType is the type of A.
	keyType string
}

// drawTable draws enough rows to spill, whose A has about so many values.
func drawTable(t *rapid.T, label string, rows, spread int) table {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, label), uint64(rows)))
	drawn := table{
		keyType: rapid.SampledFrom([]string{"integer", "bigint", "decimal", "double"}).Draw(t, label+" type"),
	}
	number := func(spread int) float64 {
		if random.IntN(40) == 0 {
			return null
		}
		return float64(random.IntN(spread) - spread/2)
	}
	for id := range rows {
		r := record{id: id, a: number(spread), v: number(30), b: []string{"", "a", "A", "ab", "é"}[random.IntN(5)]}
		if strings.HasPrefix(drawn.keyType, "d") && random.IntN(4) == 0 {
			r.a += 0.5
		}
		drawn.rows = append(drawn.rows, r)
	}
	return drawn
}

func text(number float64) string {
	if number == null {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func (d table) source() *mt.Node {
	var rows strings.Builder
	for i, r := range d.rows {
		a := text(r.a)
		if d.keyType == "decimal" && r.a != null {
			a = strconv.FormatFloat(r.a, 'f', 1+i%2, 64) // 1.0 and 1.00 are one key.
		}
		fmt.Fprintf(&rows, "%d,%s,%s,%s,row-%[1]d ", r.id, a, r.b, text(r.v))
	}
	return mt.Source("ID integer, A "+d.keyType+", B, V integer, TAG", rows.String())
}

func (d table) reference() *mt.Node { return d.source().Named("REF").At("ref.csv") }

// compareText has NULL last, as numbers do.
func compareText(a, b string) int { return strings.Compare(cmp.Or(a, "\xff"), cmp.Or(b, "\xff")) }

func compareKeys(x, y record) int { return cmp.Or(cmp.Compare(x.a, y.a), compareText(x.b, y.b)) }

func sorted(rows []record, order func(x, y record) int) []record {
	return slices.SortedStableFunc(slices.Values(rows), order)
}

// groupsOf cuts rows where the order says that they differ.
func groupsOf(rows []record, order func(x, y record) int) (groups [][]record) {
	for i, r := range rows {
		if i == 0 || order(rows[i-1], r) != 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}

func allowAllRejects(job *mt.Job) { job.RejectLimit, _ = model.ParseRejectLimit("100%") }

// bothWays returns the rows that a job writes, which must not change when it has to spill.
func bothWays(t *rapid.T, job *mt.Job) []string {
	allowAllRejects(job)
	require.Zero(t, job.Run().Spilled)
	rows, rejected := job.Rows("out.csv"), job.Rejected()
	job.Memory = rapid.SampledFrom([]int64{1 << 10, 20 << 10}).Draw(t, "memory")
	require.Positive(t, job.Run().Spilled)
	require.Equal(t, strings.Fields(rows), strings.Fields(job.Rows("out.csv")), "after spilling")
	require.Equal(t, rejected, job.Rejected(), "after spilling")
	return append([]string(nil), strings.Fields(rows)...)
}

func TestSorterEqualsNaive(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		data, distinct := drawTable(r, "rows", 2200, 8), rapid.Bool().Draw(r, "distinct")
		if distinct {
			for i := range data.rows {
				data.rows[i].id = 0
			}
		}
		var keys []model.SortKey
		ports := rapid.Permutation([]string{"A", "B"}).Draw(r, "ports")
		for _, port := range ports[:rapid.IntRange(1, 2).Draw(r, "keys")] {
			key := model.SortKey{
				Port:       port,
				Descending: rapid.Bool().Draw(r, "descending"),
				IgnoreCase: port == "B" && rapid.Bool().Draw(r, "fold"),
			}
			keys = append(keys, key)
		}
		var want []string
		seen := map[record]bool{}
		for _, row := range sorted(data.rows, func(x, y record) (order int) {
			for _, key := range keys {
				order = cmp.Or(order, compareBy(key, x, y))
			}
			return order
		}) {
			line := fmt.Sprintf("row-%d,%s,%s", row.id, row.b, text(row.v))
			if slices.ContainsFunc(keys, func(key model.SortKey) bool { return key.IgnoreCase }) {
				row.b = strings.ToLower(row.b)
			}
			if !seen[row] {
				seen[row], want = true, append(want, line)
			}
		}
		job := mt.New(t, data.source(), mt.Sorter(model.Sorter{Keys: keys, Distinct: distinct}), mt.Target("TAG, B, V"))
		require.Equal(r, want, bothWays(r, job))
	})
}

func compareBy(key model.SortKey, x, y record) int {
	if key.Descending {
		x, y = y, x
	}
	switch {
	case key.Port == "A":
		return cmp.Compare(x.a, y.a)
	case key.IgnoreCase:
		return compareText(strings.ToLower(x.b), strings.ToLower(y.b))
	}
	return compareText(x.b, y.b)
}

func TestRankEqualsNaive(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		data := drawTable(r, "rows", 2200, 20)
		settings := model.Rank{
			By:     "V",
			Count:  rapid.SampledFrom([]int{1, 3, 40, 3000}).Draw(r, "count"),
			Bottom: rapid.Bool().Draw(r, "bottom"),
		}
		byGroup := func(record, record) int { return 0 }
		if rapid.Bool().Draw(r, "grouped") {
			settings.GroupBy, byGroup = []string{"A", "B"}, compareKeys
		}
		var want []string
		for _, group := range groupsOf(sorted(data.rows, byGroup), byGroup) {
			ranked := sorted(group, func(x, y record) int {
				if !settings.Bottom && x.v != null && y.v != null {
					x, y = y, x
				}
				return cmp.Compare(x.v, y.v)
			})
			for _, row := range ranked[:min(settings.Count, len(ranked))] {
				want = append(want, fmt.Sprintf("%d,row-%d",
					1+slices.IndexFunc(ranked, func(tied record) bool { return tied.v == row.v }), row.id))
			}
		}
		require.Equal(r, want, bothWays(r, mt.New(t, data.source(), mt.Rank(settings), mt.Target("RANKINDEX, TAG"))))
	})
}
