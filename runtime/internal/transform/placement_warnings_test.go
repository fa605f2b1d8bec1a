package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func TestPlacementWarnings(t *testing.T) {
	source := func() *mt.Node { return mt.Source("K, FileName", "a,a.csv") }
	commit := func() *mt.Node { return mt.TransactionControl("TC_COMMIT_AFTER") }
	sorter := func() *mt.Node { return mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "K"}}}) }
	const guard = "IIF(K = '', ABORT('no key'), K)"
	for name, c := range map[string]struct {
		nodes []*mt.Node
		want  string
	}{
		"a guard that nothing links": {
			mt.Chain(source(), mt.Expression("O = "+guard), mt.Target("K")), "EXP.O: this output leads to no target",
		},
		"a linked guard":        {mt.Chain(source(), mt.Expression("O = "+guard), mt.Target("O")), ""},
		"a guard in a variable": {mt.Chain(source(), mt.Expression("V := "+guard), mt.Target("K")), ""},

		"a sort after the commits": {
			mt.Chain(source(), commit(), sorter(), mt.Filter("K <> ''"), mt.Target("K, FileName")),
			"TGT.FileName: \"SRT\" reorders the rows after \"TXN\"",
		},
		"a sort before the commits": {mt.Chain(source(), sorter(), commit(), mt.Target("K, FileName")), ""},
		"a sort with no commits":    {mt.Chain(source(), sorter(), mt.Target("K, FileName")), ""},

		"ISNULL of the row before": {
			mt.Chain(source(), mt.Expression("FIRST integer := ISNULL(OLD)", "OLD := K"), mt.Target("K")),
			"\"OLD\" starts as empty text, not NULL",
		},
		"ISNULL of this row's value": {
			mt.Chain(source(), mt.Expression("NOW := K", "NONE integer := ISNULL(NOW)"), mt.Target("K")), "",
		},
		"ISNULL of a NULL start": {
			mt.Chain(source(), mt.Expression("FIRST integer := ISNULL(OLD)", "OLD := K; initial NULL"), mt.Target("K")),
			"",
		},
	} {
		t.Run(name, func(t *testing.T) {
			problems := runtime.Check(mt.New(t, c.nodes...).Mapping)
			if c.want == "" {
				assert.Empty(t, problems)
			} else if assert.Len(t, problems, 1) {
				assert.Equal(t, model.Warning, problems[0].Severity)
				assert.ErrorContains(t, problems[0], c.want)
			}
		})
	}
}
