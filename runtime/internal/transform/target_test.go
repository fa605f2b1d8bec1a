package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestFileNamePort(t *testing.T) {
	named := func(rows string) *mt.Node { return mt.Source("N integer, FileName, MARK", rows) }
	target := func() *mt.Node { return mt.Target("N, FileName") }
	// The row with N = 0, which is the first of its state, fails before, in or after FLAG.
	perState := func(before, in, after string) []*mt.Node {
		return mt.Chain(mt.Source("N integer, STATE", "1,a 0,b 3,b 4,c"), mt.Expression(before).Named("BEFORE"),
			mt.Expression("V := IIF(STATE = WAS, '-', 'cb')", "WAS := STATE", in, "MARK = V",
				"FileName = STATE").Named("FLAG"),
			mt.Expression(after).Named("AFTER"), mt.TransactionControl(byMark), target())
	}
	const fails, works = "X := 1 / N", "X := N"
	states := map[string]string{"a": "N\n1\n", "b": "N\n3\n", "c": "N\n4\n"}
	for name, c := range map[string]struct {
		nodes    []*mt.Node
		want     map[string]string
		rejected string
	}{
		"each row names its own": {
			mt.Chain(named("1,a,- 2,b,- 3,a,-"), target()), map[string]string{"a": "N\n1\n3\n", "b": "N\n2\n"}, "",
		},
		"a transaction's first row names it": {
			mt.Chain(named("1,a,- 2,x,ca 3,b,- 4,y,- 5,a,cb"), mt.TransactionControl(byMark), target()),
			map[string]string{"a": "N\n1\n2\n5\n", "b": "N\n3\n4\n"}, "",
		},
		"a rolled back transaction names none": {
			mt.Chain(named("1,a,- 2,b,rb"), mt.TransactionControl(byMark), target()), map[string]string{"b": "N\n2\n"},
			"",
		},
		"transactions outlast a sort": {
			mt.Chain(named("1,a,- 3,a,- 2,b,cb 4,x,-"), mt.TransactionControl(byMark),
				mt.Sorter(model.Sorter{Keys: []model.SortKey{{Port: "N"}}}), target()),
			map[string]string{"a": "N\n1\n3\n", "b": "N\n2\n4\n"}, "",
		},
		"in the folder of path": {
			mt.Chain(named("1,a,-"), target().At("by/x.csv")), map[string]string{"by/a": "N\n1\n"}, "",
		},
		"a path that is a folder": {
			mt.Chain(named("1,a,-"), target().At("by/")), map[string]string{"by/a": "N\n1\n"}, "",
		},
		"the name sets the format": {
			mt.Chain(named("1,a.tsv,-"), mt.Target("N, MARK, FileName")), map[string]string{"a.tsv": "N\tMARK\n1\t-\n"},
			"",
		},
		"no rows, no files": {mt.Chain(named(""), target()), map[string]string{}, ""},
		"without a link":    {mt.Chain(mt.Source("N", "1"), target()), map[string]string{"out.csv": "N\n1\n"}, ""},
		"names that are not plain": {
			mt.Chain(named("1,,- 2,x/y,- 3,..,- 4,a,-"), target()), map[string]string{"a": "N\n4\n"},
			"TGT.FileName:2 TGT.FileName:3 TGT.FileName:4",
		},
		"a boundary row fails before the flag": {perState(fails, works, works), states, "BEFORE.X:3"},
		"a boundary row fails beside the flag": {perState(works, fails, works), states, "FLAG.X:3"},
		"a boundary row fails after the flag":  {perState(works, works, fails), states, "AFTER.X:3"},
	} {
		t.Run(name, func(t *testing.T) {
			job := mt.New(t, c.nodes...).Rejecting()
			job.Run()
			files := job.Files()
			delete(files, "in.csv")
			delete(files, mt.RejectsFile)
			assert.Equal(t, c.want, files)
			assert.Equal(t, c.rejected, job.Rejected())
		})
	}
}
