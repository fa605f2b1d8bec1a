package preview_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func assertLines(t *testing.T, want string, got []string) {
	t.Helper()
	assert.Equal(t, strings.TrimSpace(strings.ReplaceAll(want, "\t", "")), strings.TrimSpace(strings.Join(got, "\n")))
}

func TestAValueIsTracedBackToItsExpressionAndItsPortsToTheSource(t *testing.T) {
	tr := traceOf(t, mt.Source("EMAIL", "b@y.org a@x.com"),
		mt.Expression("DOMAIN = SUBSTR(EMAIL, (INSTR(EMAIL, '@')))"),
		mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "DOMAIN"}}}), mt.Target("EMAIL, DOMAIN, SPARE"))
	assertLines(t, `
		TGT row 1 DOMAIN = @x.com, linked
		SRT row 1 DOMAIN = @x.com, linked
		EXP row 2 DOMAIN = @x.com, computed
		 SUBSTR(EMAIL, (INSTR(EMAIL, '@'))) = @x.com
		  EMAIL = a@x.com <- SRC row 2 EMAIL
		  INSTR(EMAIL, '@') = 2
		   EMAIL = a@x.com <- SRC row 2 EMAIL`, tr.why("TGT", 1, "DOMAIN"))
	trail := tr.explanation("TGT", 1, "EMAIL").Trail
	require.Len(t, trail, 4)
	assert.Equal(t, preview.Read, trail[3].Cause)
	assert.Equal(t, "line 3 of in.csv", tr.Where(trail[3].Row))
	assertLines(t, "TGT row 1 SPARE = NULL, unlinked", tr.why("TGT", 1, "SPARE"))
}

func TestOnlyTheBranchThatIsTakenHasAValue(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "0 4"), mt.Expression(
		"A = IIF(N = 0 OR 8 / N > 9, 'none', 8 / N)", "B = DECODE(N, 0, 'zero', 2 + 2, 'four' || '!' || N)",
	), mt.Target("A, B"))
	assertLines(t, `
		EXP row 1 A = none, computed
		 IIF(N = 0 OR 8 / N > 9, 'none', 8 / N) = none
		  N = 0 OR 8 / N > 9 = 1
		   N = 0 = 1
		    N = 0 <- SRC row 1 N
		   8 / N > 9 = _
		  'none' = none *
		  8 / N = _`, tr.why("EXP", 1, "A"))
	assertLines(t, `
		EXP row 2 B = four!4, computed
		 DECODE(N, 0, 'zero', 2 + 2, 'four' || '!' || N) = four!4
		  N = 4 <- SRC row 2 N
		  'zero' = _
		  2 + 2 = 4
		  'four' || '!' || N = four!4 *
		   N = 4 <- SRC row 2 N`, tr.why("EXP", 2, "B"))
}

func TestAVariableShowsWhatItHadInTheRowBeforeAndPassesOverAFailedRow(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "5 0 2"),
		mt.Expression("SUM integer := OLD + 10 / N", "OLD integer := SUM; initial 100",
			"O integer = SUM"), mt.Target("O"))
	assertLines(t, `
		N ^OLD SUM OLD O
		1: 5 100 102 102 102
		!2: 0 102 # _ _
		3: 2 102 107 107 107`, tr.grid("EXP"))
	assertLines(t, `
		EXP row 3 SUM = 107, computed
		 OLD + 10 / N = 107
		  OLD = 102 <- EXP row 1 OLD
		  10 / N = 5
		   N = 2 <- SRC row 3 N`, tr.why("EXP", 3, "SUM"))
	assertLines(t, `
		EXP row 3 ^OLD = 102, carried
		EXP row 1 OLD = 102, computed
		 SUM = 102 <- EXP row 1 SUM`, tr.why("EXP", 3, "^OLD"))
	assertLines(t, "EXP row 1 ^OLD = 100, initial", tr.why("EXP", 1, "^OLD"))

	failed := tr.explanation("EXP", 2, "N").Decision.Conditions[0]
	assertLines(t, `
		OLD + 10 / N = #
		 OLD = 102 <- EXP row 1 OLD
		 10 / N = #
		  N = 0 <- SRC row 2 N`, partLines(failed.Part, ""))
	assert.ErrorContains(t, failed.Operands[1].Err, "zero")
}

func TestADefaultIsShownOnlyWhereItWasUsed(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer, X", "0,x ,x 4,x"),
		mt.Expression("N; default 2", "A integer = 8 / N; default -1"), mt.Target("A"))
	assertLines(t, `
		EXP row 1 A = -1, computed
		 8 / N = #
		  N = 0 <- SRC row 1 N
		 -1 = -1`, tr.why("EXP", 1, "A"))
	assertLines(t, `
		EXP row 2 A = 4, computed
		 8 / N = 4
		  N = 2 <- EXP row 2 N`, tr.why("EXP", 2, "A"))
	assertLines(t, `
		EXP row 2 N = 2, linked
		 2 = 2
		SRC row 2 N = NULL, read`, tr.why("EXP", 2, "N"))
}

func TestAnAggregateListsTheRowsThatWentIn(t *testing.T) {
	for _, sorted := range []bool{false, true} {
		tr := traceOf(t, mt.Source("K, N integer", "a,1 a,20 a,3 b,4"),
			mt.Aggregator(model.Aggregator{GroupBy: []string{"K"}, Sorted: sorted},
				"S integer = SUM(N * 2, N < 10) + N"), mt.Target("S"))
		assertLines(t, `
			AGG row 1 S = 11, computed [SRC row 1] [SRC row 2] [SRC row 3]
			 SUM(N * 2, N < 10) + N = 11
			  SUM(N * 2, N < 10) = 8
			    = 2 <- SRC row 1
			    N * 2 = 2
			     N = 1 <- SRC row 1 N
			    N < 10 = 1
			     N = 1 <- SRC row 1 N
			    = _ <- SRC row 2
			    N * 2 = _
			    N < 10 = 0
			     N = 20 <- SRC row 2 N
			    = 6 <- SRC row 3
			    N * 2 = 6
			     N = 3 <- SRC row 3 N
			    N < 10 = 1
			     N = 3 <- SRC row 3 N
			  N = 3 <- SRC row 3 N`, tr.why("AGG", 1, "S"))
	}
}

func TestALargeGroupListsItsFirstRowsAndCountsTheRest(t *testing.T) {
	tr := traceOf(t, mt.Source("K, N integer", strings.Repeat("a,1 b,2 ", 150)),
		mt.Aggregator(mt.By("K"), "S integer = SUM(N)"), mt.Aggregator(mt.By("K"),
			"M integer = MAX(SUM(N))").Named("NEST").From("SRC"))
	hop := tr.explanation("AGG", 2, "S").Trail[0]
	assert.Equal(t, int64(150), hop.InputCount)
	assert.Len(t, hop.Inputs, preview.MaxListedRows)
	assert.Equal(t, int64(50), hop.Evaluations[0].Unlisted)

	nested := tr.explanation("NEST", 1, "M").Trail[0]
	assert.Equal(t, int64(300), nested.InputCount)
	groups := nested.Evaluations[0].Operands
	require.Len(t, groups, 2)
	assert.Equal(t, "300", groups[1].Value.Text)
	assert.Equal(t, "SRC row 4", groups[1].Operands[0].Operands[1].From.String())
}

func TestJoinsAndLookupsNameTheRowsOfBothSides(t *testing.T) {
	sources := func(more ...*mt.Node) []*mt.Node {
		return append(mt.Chain(mt.Reference("K, V", "x,9 a,1 a,2"), mt.Source("K", "b a")), more...)
	}
	join := traceOf(t, sources(mt.Joiner("REF", mt.JoinOn(model.FullOuterJoin, "K")))...)
	assertLines(t, "JNR row 3 R_V = 2, linked [detail SRC row 2] [master REF row 3]\nREF row 3 V = 2, read",
		join.why("JNR", 3, "R_V"))
	assertLines(t, "JNR row 1 R_V = NULL, unmatched [detail SRC row 1]", join.why("JNR", 1, "R_V"))
	assertLines(t, "JNR row 4 K = NULL, unmatched [master REF row 1]", join.why("JNR", 4, "K"))

	last := traceOf(t, sources(mt.Lookup("REF", mt.LookupOn(model.LastMatch, "", "K"), "R_V; default 'none'"))...)
	assertLines(t, "LKP row 2 R_V = 2, linked [input SRC row 2] [reference REF row 3]\nREF row 3 V = 2, read",
		last.why("LKP", 2, "R_V"))
	assertLines(t, "LKP row 1 R_V = none, unmatched [input SRC row 1]\n 'none' = none", last.why("LKP", 1, "R_V"))

	all := traceOf(t, sources(mt.Lookup("REF", mt.LookupOn(model.AllMatches, "", "K")))...)
	assertLines(t, "LKP row 2 R_V = 1, linked [input SRC row 2] [reference REF row 2]\nREF row 2 V = 1, read",
		all.why("LKP", 2, "R_V"))
}

func TestAValueIsFollowedThroughNodesThatRenameItsPins(t *testing.T) {
	tr := traceOf(t, mt.Source("A, B", "1,2 3,4"), mt.Normalizer("P <- A,B"), mt.Router("HIGH: P > '2'"),
		mt.Union([]string{"RTR.HIGH", "RTR.DEFAULT"}), mt.Sequence(model.Sequence{}),
		mt.Target("P, GCID_P, NEXTVAL").From("UN", "SEQ"))
	assertLines(t, `
		TGT row 4 P = 2, linked
		UN row 4 P = 2, linked
		RTR.DEFAULT row 2 P = 2, linked
		NRM row 2 P = 2, linked
		SRC row 1 B = 2, read`, tr.why("TGT", 4, "P"))
	assert.Contains(t, tr.why("TGT", 1, "GCID_P"), "NRM row 3 GCID_P = 1, generated")
	assertLines(t, "TGT row 2 NEXTVAL = 2, generated", tr.why("TGT", 2, "NEXTVAL"))
}

func TestALoopListsItsPassesUnderTheirInputRow(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "2 0 1"), mt.LoopOver("@ITERATION <= in.N",
		mt.Ports("Text = Text : @ITERATION; initial 'n' : in.N"), mt.Out("@ITERATION = in.N",
			"O = Text : '/' : Rows"), "Rows integer = Rows + 1"))
	assertLines(t, `
		N ^Rows Rows ^Text Text O
		>1: 2 0 1 _ n2 _
		-1.1: 2 0 1 n2 n21 _
		1.2: 2 0 1 n21 n212 n212/1
		>2: 0 1 2 _ n0 _
		>3: 1 2 3 _ n1 _
		3.1: 1 2 3 n1 n11 n11/3`, tr.grid("XFM"))
	assertLines(t, `
		XFM row 1.2 Text = n212, computed
		 Text : @ITERATION = n212
		  Text = n21 <- XFM row 1.1 Text
		  @ITERATION = 2`, tr.why("XFM", 3, "Text"))
	assertLines(t, `
		XFM row 3.1 ^Text = n1, carried
		XFM row 3 Text = n1, initial
		 'n' : in.N = n1
		  in.N = 1 <- SRC row 3 N`, tr.why("XFM", 6, "^Text"))
	assertLines(t, `
		XFM row 3.1 Rows = 3, computed
		 Rows + 1 = 3
		  Rows = 2 <- XFM row 2 Rows`, tr.why("XFM", 6, "Rows"))
}

func TestAPassOnASavedRecordComesOfThatRecord(t *testing.T) {
	tr := traceOf(t, mt.Source("K, N integer", "a,1 a,2 a,0 b,4"), mt.LoopOver("@ITERATION <= Passes",
		mt.Ports("Got integer = GetSavedInputRecord()"), mt.Out("", "O integer = in.N"),
		"Check integer = 4 / in.N", "Saved integer = SaveInputRecord()", "Passes integer = If LastRowInGroup(in.K) "+
			"Then Saved Else 0"))
	// The row that was to close the group fails, so the one before it is done again, and listed once.
	assertLines(t, `
		K N Check Saved Passes Got O
		>1: a 1 4 1 0 0 _
		!2: a 0 # _ _ _ _
		>3: a 2 2 2 2 0 _
		3.1: a 1 2 2 2 1 1
		3.2: a 2 2 2 2 2 2
		>4: b 4 1 1 1 0 _
		4.1: b 4 1 1 1 1 4`, tr.grid("XFM"))
	assert.Contains(t, tr.why("XFM", 4, "O"), " in.N = 1 <- SRC row 1 N")
	assert.Contains(t, tr.path("SRC", 1), "XFM: 1 in, 1 out out")
}

func TestWhatDependsOnTheClockOrOnChanceIsExplainedAsItWasShown(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", strings.Repeat("1 ", 900)),
		mt.Expression("R = RAND() || UUID4() || TO_CHAR(SYSTIMESTAMP('NS'), 'SS.NS')"),
		mt.Expression("C integer = CUME(N)").Named("SUM"))
	options := runtime.PreviewOptions{Options: job.Options, Cache: &preview.Cache{}}
	for range 2 {
		tracing, err := runtime.Trace(t.Context(), job.Mapping, options)
		require.NoError(t, err)
		for node, column := range map[string]string{"EXP": "R", "SUM": "C"} {
			hop := traced{tracing, t}.explanation(node, 800, column).Trail[0]
			assert.Equal(t, hop.Cell(), hop.Evaluations[0].Value)
		}
	}
}

func TestAFileThatHasChangedIsNotExplainedFromItsNewRows(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1"), mt.Expression("A integer = N + 1"))
	cached := trace(t, job)
	tracing, err := runtime.Trace(t.Context(), job.Mapping, runtime.PreviewOptions{Options: job.Options})
	require.NoError(t, err)
	job.Write("in.csv", "N\n500\n")

	assert.Contains(t, cached.why("EXP", 1, "A"), " N + 1 = 2")
	_, err = tracing.Explain(t.Context(), traced{tracing, t}.spot("EXP", 1, "A"))
	assert.ErrorContains(t, err, "the file of \"SRC\" has changed")
}

func TestARowAsAWholeHasOnlyADecision(t *testing.T) {
	tr := traceOf(t, mt.Source("N integer", "1"), mt.Filter("N > 1"))
	e, err := tr.Explain(t.Context(), tr.table("FIL").Row(0).Whole())
	require.NoError(t, err)
	assert.Empty(t, e.Trail)
	assertLines(t, " N > 1 = 0\n  N = 1 <- SRC row 1 N", decisionLines(e.Decision))
}
