package runtime_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func limit(t *testing.T, text string) model.RejectLimit {
	parsed, err := model.ParseRejectLimit(text)
	require.NoError(t, err)
	return parsed
}

func TestRejectLimit(t *testing.T) {
	bad := func(count int) string { return strings.Repeat("a,lots ", count) }
	good := func(count int) string { return strings.Repeat("b,1 ", count) }
	branches := func(rows string) []*mt.Node {
		return mt.Chain(mt.Source("A integer, B integer", rows), mt.Expression("X = 1 / A").Named("LEFT"),
			mt.Expression("Y = 1 / B").Named("RIGHT").From("SRC"), mt.Target("X, Y").From("LEFT", "RIGHT"))
	}
	grouping := func(formula string) []*mt.Node {
		return mt.Chain(mt.Source("K, N integer", strings.Repeat("a,0 ", 8)+good(2)),
			mt.Aggregator(mt.By("K"), "K", "N", "O integer = "+formula), mt.Target("O"))
	}
	for name, c := range map[string]struct {
		nodes        []*mt.Node
		limit, stops string
	}{
		"nine rows": {mt.Dividing(bad(9)), "", ""},
		"ten rows":  {mt.Dividing(bad(10)), "", "SRC: all 10 rows were rejected"},
		"half":      {mt.Dividing(bad(5) + good(5)), "", ""},
		"more than half": {
			mt.Dividing(bad(6) + good(5)), "", "SRC: 6 of its 11 rows failed, which is more than the default",
		},
		"just the share":    {mt.Dividing(bad(57) + good(9943)), "0.57%", ""},
		"over the share":    {mt.Dividing(bad(58) + good(9942)), "0.57%", "more than the reject_limit of 0.57%"},
		"a share of few":    {mt.Dividing(bad(1) + good(2)), "5%", "1 of its 3 rows failed"},
		"all allowed":       {mt.Dividing(bad(10)), "100%", ""},
		"just the number":   {mt.Dividing(bad(12)), "12", ""},
		"over the number":   {mt.Dividing(bad(13) + good(100)), "12", "13 of its rows have failed"},
		"none allowed":      {mt.Dividing(bad(1) + good(100)), "0", "reject_limit of 0"},
		"over two nodes":    {mt.Dividing(bad(5) + strings.Repeat("b,0 ", 5)), "", "EXP: all 10 rows were rejected"},
		"over two branches": {branches(strings.Repeat("0,1 1,0 ", 5)), "", "TGT: all 10 rows were rejected"},
		"six in two":        {branches("0,1 1,0 " + strings.Repeat("0,0 ", 4)), "", ""},
		"refused by ERROR": {
			mt.Chain(mt.Source("K, N", bad(10)), mt.Expression("O = ERROR('no')"), mt.Target("O")), "0", "",
		},
		"a large group":      {grouping("1 / SUM(N)"), "", "AGG: 8 of its 10 rows failed"},
		"a group on purpose": {grouping("IIF(SUM(N) = 0, ERROR('no'), 1)"), "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			job := mt.New(t, c.nodes...).Rejecting()
			job.RejectLimit = limit(t, c.limit)
			var shown []string
			for _, node := range job.Preview(-1) {
				if node.OverRejectLimit != nil {
					shown = append(shown, node.OverRejectLimit.Error())
				}
			}
			if c.stops == "" {
				assert.NotNil(t, job.Run().Rejects)
				assert.Empty(t, shown)
				return
			}
			err := job.Failure()
			assert.ErrorContains(t, err, c.stops)
			assert.ErrorContains(t, err, "set reject_limit. The first: ")
			assert.NotEmpty(t, shown, "the preview says so too")
		})
	}
}

func TestALookupsReferenceHasALimitOfItsOwn(t *testing.T) {
	job := mt.New(t, mt.Reference("K", strings.Repeat("x ", 10)), mt.Source("K integer", strings.Repeat("1 ", 100)),
		mt.Lookup("REF", mt.LookupOn(model.FirstMatch, "", "K")), mt.Target("R_K")).Rejecting()
	lookup := job.NodeNamed("LKP")
	for i := range lookup.Ports {
		lookup.Ports[i].Type = model.Type{Base: model.Integer}
	}
	assert.ErrorContains(t, job.Failure(), "LKP: 10 of the 10 rows of its reference failed")
}

func TestTheRejectsFileIsAsPrivateAsItsSource(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file gets its rights from its folder there")
	}
	job := mt.New(t, mt.Dividing("a,lots b,1")...).Rejecting()
	job.Write(mt.RejectsFile, "left by an earlier run, for all to read")
	require.NoError(t, os.Chmod(job.File("in.csv"), 0o600))
	job.Run()
	info, err := os.Stat(job.File(mt.RejectsFile))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}
