package transform_test

import (
	"testing"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestFilter(t *testing.T) {
	keeping := func(condition string) []*mt.Node {
		return mt.Chain(mt.Source("K, N integer", "a,2 b,0 c, d,-1"), mt.Filter(condition), mt.Target("K"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"0 and NULL drop the row": {Nodes: keeping("N"), Want: "a d"},
		"NOT NULL drops it too":   {Nodes: keeping("NOT N"), Want: "b"},
		"no condition":            {Nodes: keeping(""), Want: "a b c d"},
		"no row passes":           {Nodes: keeping("FALSE")},
		"a condition that fails":  {Nodes: keeping("2 / N > 0"), Want: "a", Rejected: "FIL.condition:3"},
	})
}

func TestSorter(t *testing.T) {
	by := func(keys ...model.SortKey) []*mt.Node {
		return mt.Chain(mt.Source("ID, K, N decimal", "1,b,10 2,,9 3,B,9.0 4,a,10 5,é,"),
			mt.Sorter(model.Sorter{Keys: keys}), mt.Target("ID"))
	}
	distinct := func(keys ...model.SortKey) []*mt.Node {
		return mt.Chain(mt.Source("K, N decimal", "b,2 a,1.0 b,1 a,1.00 b,2 c, c,"),
			mt.Sorter(model.Sorter{Keys: keys, Distinct: true}), mt.Target("K"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"by code point, NULL highest": {Nodes: by(model.SortKey{Port: "K"}), Want: "3 4 1 5 2"},
		"descending":                  {Nodes: by(model.SortKey{Port: "K", Descending: true}), Want: "2 5 1 4 3"},
		"ignoring case":               {Nodes: by(model.SortKey{Port: "K", IgnoreCase: true}), Want: "4 1 3 5 2"},
		"NULL first": {
			Nodes: by(model.SortKey{Port: "N", Nulls: model.NullsFirst}),
			Want:  "5 2 3 1 4",
		},
		"descending, NULL last": {
			Nodes: by(model.SortKey{Port: "N", Descending: true, Nulls: model.NullsLast}),
			Want:  "1 4 2 3 5",
		},
		"two keys":                  {Nodes: by(model.SortKey{Port: "N"}, model.SortKey{Port: "K"}), Want: "3 2 4 1 5"},
		"distinct reads every port": {Nodes: distinct(model.SortKey{Port: "K"}), Want: "a b b c"},
		"distinct without keys":     {Nodes: distinct(), Want: "b a b c"},
	})
}

func TestNormalizer(t *testing.T) {
	quarters := func(target string, ports ...string) []*mt.Node {
		return mt.Chain(mt.Source("K, A, B, C", "x,1,2,3 y,4,,six"), mt.Normalizer(ports...), mt.Target(target))
	}
	mt.RunCases(t, map[string]mt.Case{
		"NULLs make rows too": {
			Nodes: quarters("K, Q, GCID_Q, GK_Q", "K", "Q <- A,B"),
			Want:  "x,1,1,1 x,2,2,1 y,4,1,2 y,,2,2",
		},
		"only generated ports":    {Nodes: quarters("GCID_Q", "Q integer <- A,C"), Want: "1 2 1 2"},
		"an unlinked occurrence":  {Nodes: quarters("K, Q", "K", "Q <- A,NONE"), Want: "x,1 x, y,4 y,"},
		"ports of unequal length": {Nodes: quarters("P, Q", "P <- A,B", "Q <- K,K,C"), Want: "1,x 2,x ,3 4,y ,y ,six"},
		"a bad occurrence":        {Nodes: quarters("Q", "Q integer <- A,C"), Want: "1 3", Rejected: "NRM.Q:3"},
	})
}

const byMark = "DECODE(MARK, 'cb', TC_COMMIT_BEFORE, 'ca', TC_COMMIT_AFTER, " +
	"'rb', TC_ROLLBACK_BEFORE, 'ra', TC_ROLLBACK_AFTER, TC_CONTINUE_TRANSACTION)"

func TestTransactionControl(t *testing.T) {
	marked := func(rows string, between ...*mt.Node) []*mt.Node {
		return append(append(mt.Chain(mt.Source("N integer, MARK", rows)), between...), mt.TransactionControl(byMark),
			mt.Target("N"))
	}
	giving := func(condition string) []*mt.Node {
		return mt.Chain(mt.Source("N", "1 2"), mt.TransactionControl(condition), mt.Target("N"))
	}
	mt.RunCases(t, map[string]mt.Case{
		"the end commits":  {Nodes: marked("1,- 2,-"), Want: "1 2"},
		"commit before":    {Nodes: marked("1,- 2,cb 3,ra"), Want: "1"},
		"commit after":     {Nodes: marked("1,- 2,ca 3,ra"), Want: "1 2"},
		"roll back before": {Nodes: marked("1,- 2,rb 3,-"), Want: "2 3"},
		"roll back after":  {Nodes: marked("1,- 2,ra 3,-"), Want: "3"},
		"no condition":     {Nodes: giving(""), Want: "1 2"},
		"IIF without else": {Nodes: giving("IIF(N = '1', TC_ROLLBACK_AFTER)"), Want: "2"},
		"NULL is no action": {
			Nodes: giving("NULL"),
			Stops: "the condition gives NULL, but must give TC_CONTINUE_TRANSACTION",
		},
		"nor is 1.5": {Nodes: giving("1.5"), Stops: "the condition gives 1.5"},

		"a failed row commits":    {Nodes: marked("1,- bad,ca 3,ra"), Want: "1", Rejected: "SRC.N:3"},
		"a failed row rolls back": {Nodes: marked("1,- bad,ra 3,-"), Want: "3", Rejected: "SRC.N:3"},
		"also through a filter": {
			Nodes:    marked("1,- bad,ra 3,-", mt.Filter("MARK != 'x'")),
			Want:     "3",
			Rejected: "SRC.N:3",
		},
		"unless that drops it": {
			Nodes:    marked("1,- bad,ra 3,-", mt.Filter("MARK != 'ra'")),
			Want:     "1 3",
			Rejected: "SRC.N:3",
		},
		"also through a router's default group": {
			Nodes: mt.Chain(mt.Source("N integer, MARK", "1,- bad,ra 3,- bad,rb 5,-"), mt.Router("OTHER: MARK = 'rb'"),
				mt.TransactionControl(byMark).From("RTR.DEFAULT"), mt.Target("N")),
			Want: "3 5", Rejected: "SRC.N:3 SRC.N:5",
		},
		"also by a mark computed beside a running total": {
			Nodes: mt.Chain(mt.Source("N integer, OK", "1,y 0,n 3,y"),
				mt.Expression("TOTAL decimal := TOTAL + 1 / N", "V := IIF(OK = 'n', 'ra', '-')", "MARK = V"),
				mt.TransactionControl(byMark), mt.Target("N")),
			Want: "3", Rejected: "EXP.TOTAL:3",
		},
	})
}
