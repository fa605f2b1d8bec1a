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

func TestRunningFunctions(t *testing.T) {
	over := func(rows, formula string) []*mt.Node {
		return mt.Chain(mt.Source("ID, N decimal", rows), mt.Expression("O decimal = "+formula), mt.Target("ID, O"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"CUME repeats its total over a NULL": {Nodes: over("a, b,1.5 c, d,2", "CUME(N)"), Want: "a, b,1.5 c,1.5 d,3.5"},
		"CUME has a filter":                  {Nodes: over("a,1 b,-5 c,2", "CUME(N, N > 0)"), Want: "a,1 b,1 c,3"},
		"a window fills before it gives": {
			Nodes: over("a,6 b,5 c,1 d,3", "MOVINGSUM(N, 3)"),
			Want:  "a, b, c,12 d,9",
		},
		"a NULL is no part of an average": {
			Nodes: over("a,6 b, c, d,3 e,4", "MOVINGAVG(N, 2)"),
			Want:  "a, b,6 c, d,3 e,3.5",
		},
		"a filtered row takes no place": {
			Nodes: over("a,1 b,2 c,-9 d,4", "MOVINGSUM(N, 2, N > 0)"),
			Want:  "a, b,3 c,3 d,6",
		},
		"each call has its own total": {Nodes: over("a,1 b,2", "CUME(N) * 10 + CUME(1)"), Want: "a,11 b,32"},
		"the window has a limit":      {Nodes: over("a,1", "MOVINGSUM(N, 10001)"), Stops: "between 1 and 10000"},
		"a filter can keep a total": {
			Nodes: mt.Chain(mt.Source("N integer", "1 3 2"), mt.Filter("CUME(N) < 5"), mt.Target("N")), Want: "1 3",
		},
		"a transaction control cannot": {
			Nodes: mt.Chain(mt.Source("N integer", "1"), mt.TransactionControl("CUME(N)"), mt.Target("N")),
			Stops: "only in a variable or output",
		},
	})
}

func TestARowThatFailsIsInNoRunningValue(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		numbers, rows := drawNumbers(r)
		job := mt.New(t, mt.Source("ID, N integer", rows),
			mt.Expression("V bigint := CUME(N + 1)", "W bigint = MOVINGSUM(N + 1, 3)", "O bigint = V + 0 / N"),
			mt.Target("O, W")).Rejecting()
		var want []string
		var totals []int64
		var total int64
		for _, n := range numbers {
			if n == 0 {
				continue
			}
			totals, total = append(totals, total), total+n+1
			window := ""
			if len(totals) >= 3 {
				window = fmt.Sprint(total - totals[len(totals)-3])
			}
			want = append(want, fmt.Sprintf("%d,%s", total, window))
		}
		require.Equal(r, strings.Join(want, " "), job.Output())
	})
}

func TestAParameterIsCheckedWithTheValueThatItIsGiven(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1 2"), mt.Expression("O integer = MOVINGSUM(N, $$ROWS)"),
		mt.Target("N, O"))
	job.Mapping.Parameters = []model.Parameter{{Name: "ROWS", Type: model.Type{Base: model.Integer}}}
	assert.Empty(t, runtime.Check(job.Mapping))
	job.Options.Parameters = map[string]string{"ROWS": "0"}
	assert.ErrorContains(t, job.Failure(), "between 1 and")
	job.Options.Parameters["ROWS"] = "2"
	assert.Equal(t, "1, 2,3", job.Output())
}
