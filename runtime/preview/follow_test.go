package preview_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func TestARowIsFollowedToWhereItMultipliesAndIsDropped(t *testing.T) {
	tr := traceOf(t, mt.Source("A integer, B integer", "1,2 3,40"), mt.Normalizer("P <- A,B"), mt.Filter("P < 10"),
		mt.Target("P"))
	want := `
		SRC: 1 in, 1 out
		NRM: 1 in, 2 out
		FIL: 2 in, 1 out, 1 lost
		 P < 10 = 0
		  P = 40 <- NRM row 4 P
		TGT: 1 in, 1 out`
	assertLines(t, want, tr.path("SRC", 2))
	assertLines(t, want, tr.path("TGT", 3))
	assertLines(t, "P GCID_P GK_P\n1: 1 1 1\n2: 2 2 1\n3: 3 1 2\n-: 40 2 2", tr.grid("FIL"))
}

func TestEachWayOfLosingARowIsExplained(t *testing.T) {
	source := func() *mt.Node { return mt.Source("K, N integer", "a,1 a,1 b,2 b,0") }
	for name, c := range map[string]struct {
		node *mt.Node
		row  int
		want string
	}{
		"duplicate": {mt.Sorter(model.Sorter{Distinct: true}), 2, "SRT: 1 in, 1 lost"},
		"rank":      {mt.Rank(model.Rank{By: "N", Count: 1}), 1, "RNK: 1 in, 1 lost\n  N = 1"},
		"join":      {mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K")), 3, "JNR: 1 in, 1 lost\n detail K = b"},
		"failure":   {mt.Expression("Q = 2 / N"), 4, "EXP: 1 in, 1 lost\n 2 / N = #\n  N = 0 <- SRC row 4 N"},
		"reject":    {mt.UpdateStrategy("DD_REJECT"), 1, "UPD: 1 in, 1 lost\n DD_REJECT = 3"},
		"constraint": {
			mt.Transformer(model.Transformer{
				StageVariables: mt.Ports("Twice integer = in.N * 2"), Outputs: mt.Out("Twice > 2", "O = in.K"),
			}), 1,
			"XFM: 1 in, 1 lost\n Twice > 2 = 0\n  Twice = 2 <- XFM, dropped row Twice",
		},
		"empty loop": {mt.LoopOver("@ITERATION <= in.N", nil, mt.Out("", "O = in.K")), 4, `
			XFM: 1 in, 1 lost
			 @ITERATION <= in.N = 0
			  @ITERATION = 1
			  in.N = 0 <- SRC row 4 N`},
		"rollback": {mt.TransactionControl("IIF(N = 2, TC_ROLLBACK_BEFORE, TC_CONTINUE_TRANSACTION)"), 1, `
			TXN: 1 in, 1 lost
			 IIF(N = 2, TC_ROLLBACK_BEFORE, TC_CONTINUE_TRANSACTION) = 3
			  N = 2 = 1
			   N = 2 <- SRC row 3 N
			  TC_ROLLBACK_BEFORE = 3 *
			  TC_CONTINUE_TRANSACTION = _`},
	} {
		t.Run(name, func(t *testing.T) {
			assertLines(t, c.want, traceOf(t, mt.Reference("K", "a z"), source(), c.node).path("SRC", c.row)[1:])
		})
	}
}

func TestAMastersRowGoesOnInEveryRowThatMatchesIt(t *testing.T) {
	tr := traceOf(t, mt.Reference("K", "a z"), mt.Source("K", "a b a"),
		mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K")),
		mt.Aggregator(mt.By("K"), "C integer = COUNT(*)"), mt.Target("C"))
	assertLines(t, "REF: 1 in, 1 out\nJNR: 1 in, 2 out\nAGG: 2 in, 1 out\nTGT: 1 in, 1 out", tr.path("REF", 1))
	assertLines(t, "REF: 1 in, 1 out\nJNR: 1 in, 1 lost\n master R_K = z", tr.path("REF", 2))
	assertLines(t, "AGG: 1 in, 1 out\nTGT: 1 in, 1 out", tr.path("TGT", 1))
}

func TestARouterSaysWhichGroupsTookARow(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "1 5"), mt.Router("LOW: N < 3", "ODD: MOD(N, 2)"),
		mt.Target("N").From("RTR.LOW"))
	assertLines(t, `
		SRC: 1 in, 1 out
		RTR: 1 in, 1 out ODD
		 N < 3 = 0
		  N = 5 <- SRC row 2 N
		 MOD(N, 2) = 1
		  N = 5 <- SRC row 2 N`, tr.path("SRC", 2))
	assertLines(t, "N\n1: 1\n-: 5", tr.grid("RTR.LOW"))
}

func TestARowThatFailsOnOneBranchDoesNotReachWhereTheyMeet(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "0"), mt.Expression("A = N").Named("LEFT"),
		mt.Expression("B = 1 / N").From("SRC"),
		mt.Target("A, B").From("LEFT", "EXP"))
	path := tr.path("SRC", 1)
	assert.Contains(t, path, "LEFT: 1 in, 1 out")
	assert.NotContains(t, path[len(path)-1], "TGT")
}

func TestACalledLookupIsTracedBothWays(t *testing.T) {
	tr := traceOf(t, mt.Reference("K, V", "a,1 b,2 z,3"),
		mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "R_V", "K"), "K"),
		mt.Source("K", "b x b"), mt.Expression("V = :LKP.LKP(K)"), mt.Target("V"))
	assert.Contains(t, tr.why("EXP", 3, "V"), " :LKP.LKP(K) = 2 <- LKP row 2 R_V")
	assertLines(t, "REF: 1 in, 1 out\nLKP: 1 in, 1 out\nEXP: 2 in, 2 out\nTGT: 2 in, 2 out", tr.path("REF", 2))
	assertLines(t, "REF: 1 in, 1 out\nLKP: 1 in, 1 out", tr.path("REF", 3))

	found, err := tr.Follow(t.Context(), tr.table("SRC").Row(0))
	require.NoError(t, err)
	assert.Equal(t, []preview.Row{tr.table("LKP").Row(1)}, found.Stops[1].Partners)
	missed, err := tr.Follow(t.Context(), tr.table("SRC").Row(1))
	require.NoError(t, err)
	assert.True(t, missed.Stops[1].Unmatched)
}

func TestAnEndlessLoopIsOneRowThatFailsAtTheLimit(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "1"), mt.LoopOver("@TRUE", nil, mt.Out("@FALSE", "O = in.N")))
	table := tr.table("XFM")
	assert.Equal(t, "1.1", table.Row(1).Label())
	assert.Equal(t, "1.1000001", table.Row(table.Len()-1).Label())
	path, err := tr.Follow(t.Context(), table.Row(1))
	require.NoError(t, err)
	assert.Equal(t, "SRC row 1", path.Start.String())
	assert.ErrorContains(t, path.Stops[1].Decisions[0].Row.Failure(), "limit")
}

func TestARowThatAnUpdateStrategyDropsShowsItsMark(t *testing.T) {
	strategy := mt.UpdateStrategy("N")
	strategy.Settings.(*model.UpdateStrategy).DropRejected = true
	tr := traceOf(t, mt.Source("N integer", "1 3"), strategy)
	assertLines(t, "N Marked as\n1: 1 DD_UPDATE\n-: 3 DD_REJECT", tr.grid("UPD"))
}
