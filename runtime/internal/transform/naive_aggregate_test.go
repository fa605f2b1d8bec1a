package transform_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// aggregate is a function's call, with a place for its value and one for its filter.
type aggregate struct {
	call string
	of   func(values []float64) float64
}

var (
	streamingAggregates = []aggregate{
		{"COUNT(%s%s)", func(v []float64) float64 { return float64(len(v)) }},
		{"SUM(%s%s)", sum},
		{"AVG(%s%s)", mean},
		{"MIN(%s%s)", slices.Min[[]float64]},
		{"MAX(%s%s)", slices.Max[[]float64]},
		{"FIRST(%s%s)", func(v []float64) float64 { return v[0] }},
		{"LAST(%s%s)", func(v []float64) float64 { return v[len(v)-1] }},
		{"VARIANCE(%s%s)", variance},
		{"STDDEV(%s%s)", func(v []float64) float64 { return math.Sqrt(variance(v)) }},
	}
	// These keep the aggregator from using its hash table.
	sortingAggregates = []aggregate{
		{"MEDIAN(%s%s)", percentile(50)},
		{"PERCENTILE(%s, 15%s)", percentile(15)},
		{"PERCENTILE(%s, 100%s)", percentile(100)},
	}
)

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func mean(values []float64) float64 { return sum(values) / float64(len(values)) }

func variance(values []float64) (total float64) {
	middle := mean(values)
	for _, v := range values {
		total += (v - middle) * (v - middle)
	}
	return total / float64(max(len(values)-1, 1))
}

func percentile(percent float64) func([]float64) float64 {
	return func(values []float64) float64 {
		values = slices.Sorted(slices.Values(values))
		n := float64(len(values))
		whole, share := math.Modf(min(max((n+1)*percent/100, 1), n) - 1)
		return values[int(whole)]*(1-share) + values[min(int(whole)+1, len(values)-1)]*share
	}
}

func (a aggregate) over(values []float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return v == null })
	if len(values) == 0 && !strings.HasPrefix(a.call, "COUNT") {
		return null
	}
	return a.of(values)
}

// aggregateColumn returns an expression, and its value for each group.
func aggregateColumn(t *rapid.T, function aggregate, groups [][]record) (string, []float64) {
	filter := rapid.SampledFrom([]string{"", ", V > 3"}).Draw(t, "filter")
	var results []float64
	for _, group := range groups {
		var values []float64
		for _, row := range group {
			if filter == "" || row.v > 3 {
				values = append(values, row.v)
			}
		}
		results = append(results, function.over(values))
	}
	return fmt.Sprintf(function.call, "V", filter), results
}

func TestAggregatorEqualsNaive(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		data := drawTable(r, "rows", 2200, rapid.SampledFrom([]int{40, 200}).Draw(r, "spread"))
		settings, order, nodes := mt.By("A", "B"), compareKeys, mt.Chain(data.source())
		settings.Sorted = rapid.Bool().Draw(r, "sorted")
		if settings.Sorted {
			order = func(x, y record) int { return cmp.Or(compareText(y.b, x.b), cmp.Compare(x.a, y.a)) }
			nodes = append(nodes,
				mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "B", Descending: true}, {Port: "A"}}}))
		}
		functions, nested := streamingAggregates, rapid.Bool().Draw(r, "nested")
		if rapid.Bool().Draw(r, "percentiles") {
			functions = slices.Concat(functions, sortingAggregates)
		}
		groups := groupsOf(sorted(data.rows, order), order)
		var lastIDs []float64
		for _, group := range groups {
			lastIDs = append(lastIDs, float64(group[len(group)-1].id))
		}
		if nested {
			lastIDs = lastIDs[len(lastIDs)-1:]
		}
		want, names, ports := [][]float64{lastIDs}, "ID", []string{}
		for i, function := range functions {
			formula, results := aggregateColumn(r, function, groups)
			if nested {
				outer := functions[rapid.IntRange(0, len(functions)-1).Draw(r, "outer")]
				formula, results = fmt.Sprintf(outer.call, formula, ""), []float64{outer.over(results)}
			}
			want = append(want, results)
			names = fmt.Sprint(names, ", O", i)
			ports = append(ports, fmt.Sprintf("O%d double = %s", i, formula))
		}
		got := bothWays(r, mt.New(t, append(nodes, mt.Aggregator(settings, ports...), mt.Target(names))...))
		require.Len(r, got, len(lastIDs))
		for row, line := range got {
			for column, field := range strings.Split(line, ",") {
				number, err := strconv.ParseFloat(cmp.Or(field, "Inf"), 64)
				if expected := want[column][row]; err != nil || number != expected && math.Abs(number-expected) > 1e-6 {
					r.Fatalf("group %d has %q in column %d, not %v: %q", row, field, column, expected, ports)
				}
			}
		}
	})
}
