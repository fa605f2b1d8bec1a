package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func aggregating(rows string, settings model.Aggregator, target string, ports ...string) []*mt.Node {
	return mt.Chain(mt.Source("K, N integer", rows), mt.Aggregator(settings, ports...), mt.Target(target))
}

func TestAggregator(t *testing.T) {
	const rows = "b,1 a,2 ,7 b,4 a, ,8 c,"
	byK, inOrder := mt.By("K"), model.Aggregator{GroupBy: []string{"K"}, Sorted: true}
	mt.RunCases(t, map[string]mt.Case{
		"groups ascend, with NULL as the last": {
			Nodes: aggregating(rows, byK, "K, O", "O = SUM(N)"),
			Want:  "a,2 b,5 c, ,15",
		},
		"other ports have the last row": {
			Nodes: aggregating(rows, byK, "N, O", "O = SUM(N) + N"),
			Want:  ", 4,9 , 8,23",
		},
		"no aggregate at all": {Nodes: aggregating(rows, byK, "K, N"), Want: "a, b,4 c, ,8"},
		"one group of all rows": {
			Nodes: aggregating(rows, mt.By(), "O, P", "O = COUNT(*)", "P = COUNT(N)"),
			Want:  "7,5",
		},
		"no rows in, none out": {Nodes: aggregating("", mt.By(), "O", "O = COUNT(*)")},
		"a filter that takes nothing": {
			Nodes: aggregating("a,1 a,", byK, "O, P", "O = COUNT(*, N > 1)", "P = AVG(N, NULL)"), Want: "0,",
		},
		"a filter guards its value": {Nodes: aggregating("a,0 a,4", byK, "O", "O = SUM(8 / N, N != 0)"), Want: "2"},
		"only NULL": {
			Nodes: aggregating("a,1", byK, "O, P, Q", "O = MAX(NULL)", "P = COUNT(NULL)", "Q = MEDIAN(NULL)"),
			Want:  ",0,",
		},
		"constants": {
			Nodes: aggregating("a,1 a,1", byK, "O, P, Q", "O = SUM(1)", "P = MAX('x')", "Q = MEDIAN(2)"),
			Want:  "2,x,2",
		},
		"text and dates": {
			Nodes: mt.Chain(mt.Source("S, D date", "b,2020-03-01 B,2019-12-31 é,"),
				mt.Aggregator(mt.By(), "O = MIN(S) || MAX(S) || FIRST(S) || LAST(S)", "P date = MIN(D)",
					"Q datetime = LAST(D)"), mt.Target("O, P, Q")),
			Want: "Bébé,2019-12-31,2019-12-31 00:00:00",
		},
		"decimals stay exact": {
			Nodes: mt.Chain(mt.Source("X decimal", "0.10 0.2 0.30 0.4"),
				mt.Aggregator(mt.By(), "O = SUM(X)", "P = AVG(X)", "Q = MEDIAN(X)"), mt.Target("O, P, Q")),
			Want: "1.00,0.25,0.25",
		},
		"sorted groups leave as they arrive": {
			Nodes: aggregating("b,1 b,2 a,4", inOrder, "K, O", "O = SUM(N)"),
			Want:  "b,3 a,4",
		},
		"a sorted key that comes again": {
			Nodes: aggregating("b,1 a,2 b,4", inOrder, "K"),
			Stops: "starts at line 2 of in.csv appears again at line 4 of in.csv",
		},
		"nested": {
			Nodes: aggregating(rows, byK, "O", "O = MAX(SUM(N)) || '/' || COUNT(SUM(N))"),
			Want:  "15/3",
		},
		"nested, with a filter of groups": {
			Nodes: aggregating(rows, byK, "O", "O = SUM(MAX(N), COUNT(N) > 1)"),
			Want:  "12",
		},
		"nested, though not linked": {Nodes: aggregating("a,1 b,2", byK, "K", "O = MAX(SUM(N))"), Want: "b"},
	})
}

func TestAggregatorVariables(t *testing.T) {
	const rows = "a,1 a,2 b,4 b,8"
	byK := mt.By("K")
	mt.RunCases(t, map[string]mt.Case{
		"for each row": {
			Nodes: aggregating(rows, byK, "O, P", "V integer := N * 2", "O = SUM(V)", "P = V"),
			Want:  "6,4 24,16",
		},
		"a list of each group": {
			Nodes: aggregating(rows, byK, "O", "LIST := IIF(K = PREVIOUS, LIST || '+' || N, N)", "PREVIOUS := K",
				"O = LIST"),
			Want: "1+2 4+8",
		},
		"holding an aggregate": {
			Nodes: aggregating(rows, byK, "O", "TOTAL integer := SUM(N)", "TWICE integer := TOTAL * 2",
				"O = TWICE + N"),
			Want: "8 32",
		},
		"running over the groups": {
			Nodes: aggregating(rows, byK, "O", "V integer := V + SUM(N); initial 100", "O = V"),
			Want:  "103 115",
		},
		"one further down has the previous row's value": {
			Nodes: aggregating(rows, byK, "O", "TOTAL integer := SUM(V)", "V integer := N", "O = TOTAL"), Want: "1 6",
		},
		"a constant": {
			Nodes: aggregating(rows, byK, "O", "V integer := ; initial 10", "O = SUM(N * V) + V"),
			Want:  "40 130",
		},
	})
}

func TestAggregatorFailures(t *testing.T) {
	byK := mt.By("K")
	huge := func(output string) []*mt.Node {
		return mt.Chain(mt.Source("K, N bigint", "a,9223372036854775807 b,1 a,1"), mt.Aggregator(byK, output),
			mt.Target("K, O"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"a row that fails is in no aggregate": {
			Nodes:    aggregating("a,2 a,0 b,0", byK, "K, N, O, P", "O = COUNT(*)", "P = SUM(8 / N)"),
			Want:     "a,2,1,4",
			Rejected: "AGG.P:3 AGG.P:4",
		},
		"nor in a variable": {
			Nodes:    aggregating("a,2 a,0 a,4", byK, "O, P", "V integer := V + 1", "O = V", "P = SUM(8 / N)"),
			Want:     "2,6",
			Rejected: "AGG.P:3",
		},
		"an aggregate that is not linked": {
			Nodes: aggregating("a,0", byK, "O", "O = COUNT(*)", "P = SUM(8 / N)"),
			Want:  "1",
		},
		"an input that does not convert": {
			Nodes: aggregating("1,1 x,2 1,4", byK, "O", "K integer", "O = SUM(N)"), Want: "5", Rejected: "AGG.K:3",
		},
		"a group that fails": {
			Nodes:    aggregating("a,1 b,2 a,-1", byK, "K, O", "O = 8 / SUM(N)"),
			Want:     "b,4",
			Rejected: "AGG.O:4",
		},
		"a group within a nest": {
			Nodes:    aggregating("a,0 b,2", byK, "O", "O = MAX(8 / SUM(N))"),
			Want:     "4",
			Rejected: "AGG.O:2",
		},
		"a sum that overflows":          {Nodes: huge("O = SUM(N)"), Want: "b,1", Rejected: "AGG.O:4"},
		"and has a default":             {Nodes: huge("O = SUM(N); default 'big'"), Want: "a,big b,1"},
		"in a branch that is not taken": {Nodes: huge("O = IIF(K = 'b', SUM(N))"), Want: "a,0 b,1"},
		"a sum too big for its port": {
			Nodes:    aggregating("a,2147483647 a,1 b,1", byK, "O", "O integer = SUM(N)"),
			Want:     "1",
			Rejected: "AGG.O:3",
		},
		"ABORT": {Nodes: aggregating("a,1 a,1", byK, "O", "O = IIF(COUNT(*) > 1, ABORT('twice'))"), Stops: "twice"},
	})
}

func TestAggregatorSaysWhyAGroupFailed(t *testing.T) {
	job := mt.New(t, aggregating("a,1 a,-1", mt.By("K"), "O", "O = 8 / SUM(N)")...)
	assert.ErrorContains(t, job.Failure(), "AGG.O, line 3 of in.csv: division by zero")
}
