package transform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

// transforming runs a transformer over the columns K and N, and writes its column O.
func transforming(rows string, settings model.Transformer) []*mt.Node {
	return mt.Chain(mt.Source("K, N integer", rows), mt.Transformer(settings), mt.Target("O"))
}

func TestTransformerOutputs(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1 2 3 4 0"),
		mt.Transformer(model.Transformer{Outputs: []model.TransformerOutput{
			{Name: "low", Constraint: "in.N <= 2", Ports: mt.Ports("O = in.N")},
			{Name: "even", Constraint: "in.N = 2 Or in.N = 4 Or in.N = 0", Ports: mt.Ports("O = 8 / in.N")},
			{Name: "rest", Otherwise: true, Ports: mt.Ports("O = in.N")},
		}}),
		mt.Target("O").From("XFM.low"),
		mt.Target("O").From("XFM.even").Named("EVEN").At("even.csv"),
		mt.Target("O").From("XFM.rest").Named("REST").At("rest.csv"),
	).Rejecting()
	assert.Equal(t, "1 2", job.Output(), "a row that fails on one output goes to none")
	assert.Equal(t, "4 2", job.Rows("even.csv"))
	assert.Equal(t, "3", job.Rows("rest.csv"))
	assert.Equal(t, "XFM.even.O:6", job.Rejected())
}

func TestTransformerLoop(t *testing.T) {
	looping := func(rows string, loop model.Loop, column string) []*mt.Node {
		return transforming(rows, model.Transformer{Loop: &loop, Outputs: mt.Out("", column)})
	}
	const nTimes = "@ITERATION <= in.N"
	mt.RunCases(t, map[string]mt.Case{
		"a row with no pass writes nothing": {
			Nodes: looping("a,2 b,0 c, d,1", model.Loop{While: nTimes}, "O = in.K : @ITERATION"), Want: "a1 a2 d1",
		},
		"variables start again for each row": {
			Nodes: looping("a,2 b,1", model.Loop{While: nTimes, Variables: mt.Ports(`V = V : "+"; initial in.K`)},
				"O = V"),
			Want: "a+ a++ b+",
		},
		"the condition reads the last pass's variables": {
			Nodes: looping("abc,0", model.Loop{
				While: `Rest <> ""`, Variables: mt.Ports("One = Rest[1, 1]", "Rest = Rest[2, 99]; initial in.K"),
			}, "O = One"),
			Want: "a b c",
		},
		"a failed pass takes back the row's others": {
			Nodes:    looping("a,1 b,3 c,1", model.Loop{While: nTimes}, "O = in.K : 1 / (2 - @ITERATION)"),
			Want:     "a1 c1",
			Rejected: "XFM.out.O:3",
		},
		"at the limit": {Nodes: looping("a,3", model.Loop{While: nTimes, Limit: 3}, "O = @ITERATION"), Want: "1 2 3"},
		"past the limit": {
			Nodes: looping("a,4", model.Loop{While: nTimes, Limit: 3}, "O = 1"),
			Stops: "XFM while, line 2 of in.csv: the loop passed its limit of 3 passes",
		},
		"past the usual limit": {
			Nodes: transforming("a,1", model.Transformer{
				Loop:    &model.Loop{While: "@TRUE"},
				Outputs: mt.Out("@FALSE", "O = 1"),
			}),
			Stops: "limit of 1000000 passes",
		},
		"a failed row counts as an input row only": {
			Nodes: transforming("a,1 b,0 c,1", model.Transformer{
				Outputs: mt.Out("", `O = @INROWNUM / in.N : "/" : @OUTROWNUM`),
			}),
			Want: "1/1 3/2", Rejected: "XFM.out.O:3",
		},
	})
}

func TestTransformerGroups(t *testing.T) {
	totals := func(rows, addend, constraint, column string) []*mt.Node {
		return transforming(rows, model.Transformer{
			StageVariables: mt.Ports("Ends integer = LastRowInGroup(in.K)",
				"Total integer = Carried + "+addend, "Carried integer = If Ends Then 0 Else Total"),
			Outputs: mt.Out(constraint, column),
		})
	}
	const total = "O = in.K : Total"
	mt.RunCases(t, map[string]mt.Case{
		"totals":         {Nodes: totals("a,1 a,2 b,4 ,1 ,2", "in.N", "Ends", "O = Total"), Want: "3 4 3"},
		"the last row":   {Nodes: totals("a,1 b,2", "in.N", "LastRow()", total), Want: "b2"},
		"no rows at all": {Nodes: totals("", "in.N", "LastRow()", total)},
		"a higher sort key ends a group": {
			Nodes: transforming("b,1 a,1 a,1", model.Transformer{
				Sort: []model.SortKey{{Port: "K"}, {Port: "N"}}, Outputs: mt.Out("", "O = in.K : LastRowInGroup(in.N)"),
			}),
			Want: "a0 a1 b1",
		},
		"a group's last row fails before the node": {
			Nodes: totals("a,1 a,bad b,4", "in.N", "Ends", total), Want: "a1 b4", Rejected: "SRC.N:3",
		},
		"a group's last rows fail in the node": {
			Nodes: totals("a,2 a,0 a,0 b,4 b,0", "8 / in.N", "Ends", total), Want: "a4 b2",
			Rejected: "XFM.Total:3 XFM.Total:4 XFM.Total:6",
		},
		"a group's result fails": {
			Nodes:    totals("a,1 a,2 a,-3 b,4", "in.N", "Ends", "O = in.K : 12 / Total"),
			Want:     "a4 b3",
			Rejected: "XFM.out.O:4",
		},
		"a group's result fails whichever row ends it": {
			Nodes: totals("a,1 a,2 b,4", "in.N", "", `O = If Ends And in.K = "a" Then 1 / 0 Else in.K : Total`),
			Want:  "a1 b4", Rejected: "XFM.out.O:3",
		},
	})
}

func TestSavedRecords(t *testing.T) {
	const perGroup = "If Ends Then Saved Else 0"
	shares := func(rows, passes, column string) []*mt.Node {
		return transforming(rows, model.Transformer{
			StageVariables: mt.Ports("Saved integer = SaveInputRecord()", "Ends integer = LastRowInGroup(in.K)",
				"Total integer = Carried + in.N + 0 / (in.N - 99)", "Carried integer = If Ends Then 0 Else Total",
				"Passes integer = "+passes),
			Loop: &model.Loop{
				While:     "@ITERATION <= Passes",
				Variables: mt.Ports("Index integer = GetSavedInputRecord()"),
			},
			Outputs: mt.Out("", column),
		})
	}
	const share = `O = Index : "=" : in.N / Total`
	mt.RunCases(t, map[string]mt.Case{
		"each row's share of its group": {Nodes: shares("a,1 a,3 b,2", perGroup, share), Want: "1=0.25 2=0.75 1=1"},
		"a group of many batches": {
			Nodes: shares(strings.Repeat("a,1 ", 5000)+"b,7", perGroup, "O = Total"),
			Want:  strings.Repeat("5000 ", 5000) + "7",
		},
		"a failed row is not saved, and its group closes": {
			Nodes: shares("a,1 a,3 a,99 b,2", perGroup, share), Want: "1=0.25 2=0.75 1=1", Rejected: "XFM.Total:4",
		},
		"a fetched row that fails costs only itself": {
			Nodes: shares("a,1 a,0 a,3", perGroup, "O = 3 / in.N"), Want: "3 1", Rejected: "XFM.out.O:3",
		},
		"too many fetches": {Nodes: shares("a,1", "2", share), Stops: "GetSavedInputRecord has no saved record left"},
		"a save in between": {
			Nodes: shares("a,1 a,1 b,1", "Ends", share),
			Stops: "called while 1 of the saved records had not been fetched",
		},
		"rows never fetched": {
			Nodes: shares("a,1 a,1", "0", share),
			Stops: "the input ended with 2 of the saved records not fetched",
		},
		"without fetches it counts, and starts again after a loop": {
			Nodes: transforming("a,1 a,1 b,1", model.Transformer{
				StageVariables: mt.Ports("Saved integer = SaveInputRecord()", "Ends integer = LastRowInGroup(in.K)"),
				Loop:           &model.Loop{While: "@ITERATION <= Ends"}, Outputs: mt.Out("", "O = in.K : Saved"),
			}),
			Want: "a2 b1",
		},
	})
}
