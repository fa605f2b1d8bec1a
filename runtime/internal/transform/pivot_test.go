package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func pivotOf(function model.AggregateFunction) model.Pivot {
	return model.Pivot{GroupBy: []string{"K"}, ColumnsFrom: "C", Value: "V", Function: function}
}

func TestPivot(t *testing.T) {
	pivoting := func(ports, rows string, settings model.Pivot, columns ...string) []*mt.Node {
		return mt.Chain(mt.Source(ports, rows), mt.Pivot(settings, columns...), mt.Target("K, X, Y"))
	}
	const ports, x, y = "K, C, V decimal", "X decimal = x", "Y decimal = y"
	sum, zeros, rowCount, all := pivotOf(model.FunctionSum), pivotOf(model.FunctionSum), pivotOf(model.FunctionCount),
		pivotOf(model.FunctionSum)
	zeros.EmptyAsZero, rowCount.Value, all.GroupBy = true, "", nil
	by := func(period model.Period, x, y string) []*mt.Node {
		settings := sum
		settings.Period = period
		return pivoting("K, C datetime, V integer",
			"a,2024-01-31T23:59:59,1 a,2024-01-01T00:00:00,2 a,2025-04-01T00:00:00,4",
			settings, "X bigint = "+x, "Y bigint = "+y)
	}
	mt.RunCases(t, map[string]mt.Case{
		"exact sums": {Nodes: pivoting(ports, "b,x,0.1 a,y,1 b,x,0.2 ,y,5", sum, x, y), Want: "a,,1 b,0.3, ,,5"},
		"zeros":      {Nodes: pivoting(ports, "a,y,1 b,x, b,y,2", zeros, x, y), Want: "a,0,1 b,0,2"},
		"rows":       {Nodes: pivoting(ports, "a,y, a,y,1", rowCount, x, y), Want: "a,0,2"},
		"no rows":    {Nodes: pivoting(ports, "", sum, x, y)},
		"no groups": {
			Nodes: mt.Chain(mt.Source(ports, "a,x,1 b,x,2"), mt.Pivot(all, x, y), mt.Target("X, Y")), Want: "3,",
		},
		"no column": {
			Nodes: pivoting(ports, "a,x,1 a,z,2 b,,3", sum, x, y), Want: "a,1,", Rejected: "PVT.C:3 PVT.C:4",
		},
		"other takes NULL too": {Nodes: pivoting(ports, "a,x,1 a,z,2 a,,3", sum, x, "Y decimal = *"), Want: "a,1,5"},
		"a column for NULL":    {Nodes: pivoting(ports, "a,x,1 a,,3", sum, x, "Y decimal = NULL"), Want: "a,1,3"},
		"equal numbers": {
			Nodes: pivoting("K, C decimal, V integer", "a,1.0,1 a,1.00,2", sum, "X bigint = 1", "Y bigint = 2"),
			Want:  "a,3,",
		},
		"a cell that does not fit loses its row": {
			Nodes: pivoting(ports, "a,x,99 a,x,1 b,x,1", sum, "X decimal(2,0) = x", y),
			Want:  "b,1,", Rejected: "PVT.X:3",
		},
		"month":   {Nodes: by(model.ByMonth, "2024-01", "2025-04"), Want: "a,3,4"},
		"quarter": {Nodes: by(model.ByQuarter, "2024-Q1", "2025-Q2"), Want: "a,3,4"},
		"year":    {Nodes: by(model.ByYear, "2024", "2025"), Want: "a,3,4"},
		"day":     {Nodes: by(model.ByDay, "2024-01-31", "*"), Want: "a,1,6"},
	})
}

func TestAValueWithoutAColumnStopsTheRunAndSaysWhatToDo(t *testing.T) {
	job := mt.New(t, mt.Source("K, C, V integer", "a,x,1 a,z,2"), mt.Pivot(pivotOf(model.FunctionSum), "X bigint = x"),
		mt.Target("K, X"))
	assert.ErrorContains(t, job.Failure(),
		`"C" is "z", and the pivot has no column for that: add one, or a column for other values`)
}

func TestAPivotsMistakesAreFoundBeforeItRuns(t *testing.T) {
	for message, columns := range map[string][]string{
		`the value of the column "X" can never be that of "C"`: {"X bigint = x"},
		`the columns "X" and "Y" are both for "01"`:            {"X bigint = 1", "Y bigint = 01"},
		"cannot be converted to date":                          {"X date = 1"},
		"it has no columns yet":                                nil,
	} {
		job := mt.New(t, mt.Source("K, C integer, V integer", ""), mt.Pivot(pivotOf(model.FunctionSum), columns...),
			mt.Target("K"))
		assert.Contains(t, fmt.Sprint(runtime.Check(job.Mapping)), message)
	}
}

func TestPivotEqualsAnAggregatorWithFilters(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		data := drawTable(r, "rows", 2500, rapid.SampledFrom([]int{40, 9000}).Draw(r, "spread"))
		function := rapid.SampledFrom(model.AggregateFunctions()).Draw(r, "function")
		filtered := func(condition string) string { return function.Call("V, " + condition) }
		want := mt.New(t, data.source(), mt.Aggregator(mt.By("A"), "X decimal = "+filtered("B = 'a'"),
			"Y decimal = "+filtered("ISNULL(B)"), "Z decimal = "+filtered("B != 'a'")), mt.Target("X, Y, Z")).Output()
		settings := model.Pivot{GroupBy: []string{"A"}, ColumnsFrom: "B", Value: "V", Function: function}
		job := mt.New(t, data.source(), mt.Pivot(settings, "X decimal = a", "Y decimal = NULL", "Z decimal = *"),
			mt.Target("X, Y, Z"))
		require.Equal(r, strings.Fields(want), bothWays(r, job))
	})
}
