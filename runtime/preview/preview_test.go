package preview_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
	"mapwright/runtime/preview"
)

func TestPreviewRows(t *testing.T) {
	descending := []model.SortKey{{Port: "N", Descending: true}}
	numbers := func(rows string, nodes ...*mt.Node) []*mt.Node {
		return append(mt.Chain(mt.Source("N integer", rows)), nodes...)
	}
	for name, c := range map[string]struct {
		nodes []*mt.Node
		want  map[string]string
	}{
		"failed rows in place": {mt.Dividing("a,1 b,lots c,0 d,"), map[string]string{
			"SRC": "a,1 !b,lots# c,0 d,NULL", "EXP": "a,1,8 !c,0,# d,NULL,NULL", "TGT": "a,8 d,NULL",
		}},
		"an error in a port that a run would not compute costs no row": {
			mt.Chain(mt.Source("N integer, M integer", "0,1 2,lots"),
				mt.Expression("V integer := V + 1", "X = 8 / N", "O = V"), mt.Target("O")),
			map[string]string{"SRC": "0,1 2,lots#", "EXP": "0,1,1,#,1 2,NULL,2,4,2", "TGT": "1 2"},
		},
		"nor does an ABORT there": {
			numbers("1", mt.Expression("X = ABORT('no')"), mt.Target("N")), map[string]string{"EXP": "1,#", "TGT": "1"},
		},
		"a node that reaches no target": {
			numbers("0 2", mt.Expression("X = 8 / N")), map[string]string{"EXP": "!0,# 2,4"},
		},
		"cut text": {
			numbers("1 123", mt.Expression("O string(2) = TO_CHAR(N)")), map[string]string{"EXP": "1,1 123,12…"},
		},
		"the rows before an ABORT": {
			numbers("1 2 3", mt.Expression("O = IIF(N = 2, ABORT('no'), N)")), map[string]string{"EXP": "1,1 !2,#"},
		},
		"the rows before a filter's ABORT": {
			numbers("1 2 3", mt.Filter("IIF(N = 2, ABORT('no'), N)")), map[string]string{"FIL": "1 !2"},
		},
		"the rows before a runaway loop": {
			numbers("1 9 1", mt.Transformer(model.Transformer{
				Loop: &model.Loop{While: "@ITERATION <= N", Limit: 5}, Outputs: mt.Out("", "O = N"),
			})),
			map[string]string{"XFM": "1,1 !9,?"},
		},
		"failed rows in place after a sort": {
			numbers("0 -1 2", mt.Sorter(model.Sorter{Keys: descending}), mt.Expression("O = 8 / N")),
			map[string]string{"EXP": "2,4 !0,# -1,-8"},
		},
		"failed rows in place after a transformer's sort": {
			numbers("0 -1 2", mt.Transformer(model.Transformer{
				Sort: descending, Outputs: mt.Out("", "O = @INROWNUM / N"),
			})),
			map[string]string{"XFM": "2,0.5 !0,# -1,-3"},
		},
		"a whole batch fails after a sort": {
			numbers("1 "+strings.Repeat("2 ", 64), mt.Sorter(model.Sorter{Keys: descending}), mt.Filter("1 / (N - 2)")),
			map[string]string{"FIL": strings.Repeat("!2 ", 64) + "1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			job := mt.New(t, c.nodes...)
			before := job.Files()
			nodes := job.Preview(0)
			for node, want := range c.want {
				assert.Equal(t, want, mt.Shown(nodes[node].Outputs[0]), node)
			}
			assert.Equal(t, before, job.Files(), "a preview writes nothing")
		})
	}
}

func TestPreviewSample(t *testing.T) {
	job := mt.New(t, append(mt.Dividing(strings.Repeat("a,1 ", 1500)),
		mt.Source("X", "1").Named("SMALL").At("small.csv"))...)
	for sample, want := range map[int]int64{0: 1000, 10: 10, 1499: 1499, 1500: 1500, runtime.AllRows: 1500} {
		nodes := job.Preview(sample)
		assert.Equal(t, want, nodes["TGT"].Outputs[0].Passed)
		assert.Equal(t, want < 1500, nodes["TGT"].Partial, sample)
		assert.False(t, nodes["SMALL"].Partial)
	}
}

func TestPreviewCountsMoreRowsThanItKeeps(t *testing.T) {
	table := mt.New(t, mt.Source("N",
		strings.Repeat("1 ", preview.MaxTableRows+5))).Preview(runtime.AllRows)["SRC"].Outputs[0]
	assert.Equal(t, preview.MaxTableRows, table.Len())
	assert.EqualValues(t, preview.MaxTableRows+5, table.Passed)
	assert.True(t, table.Truncated)
}

func TestPreviewPrefersSampleRows(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,1")...)
	source, _ := job.NodeNamed("SRC").Settings.(*model.Source)
	source.Rows = []model.Row{{new(""), nil}, {new("b"), new("0")}}
	table := job.Preview(0)["EXP"].Outputs[0]
	assert.Equal(t, ",NULL,NULL !b,0,#", mt.Shown(table))
	assert.Equal(t, "sample row 2", table.Failure(1).Where())
}

func TestPreviewOfABrokenNode(t *testing.T) {
	for name, c := range map[string]struct {
		node *mt.Node
		want string
	}{
		"keeps its other columns":     {mt.Expression("V := SUBSTR(N,", "A = V", "B = N + 1"), "1,?,?,2"},
		"a condition spoils no input": {mt.Filter("N >"), "1"},
		"a transformer's other columns": {
			mt.Transformer(model.Transformer{Outputs: mt.Out("", "A = in.M", "B = @INROWNUM")}), "1,?,1",
		},
		"a loop leaves only the inputs": {
			mt.Transformer(model.Transformer{Loop: &model.Loop{}, Outputs: mt.Out("", "A = 1")}), "1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			nodes := mt.New(t, mt.Source("N integer", "1"), c.node, mt.Expression().Named("NEXT"),
				mt.Target("N, A")).Preview(0)
			assert.Equal(t, "1", mt.Shown(nodes["SRC"].Outputs[0]))
			assert.True(t, nodes[c.node.Name].Broken)
			assert.Equal(t, c.want, mt.Shown(nodes[c.node.Name].Outputs[0]))
			assert.Equal(t, &runtime.NodePreview{BlockedBy: c.node.Node}, nodes["TGT"])
		})
	}
}

func TestPreviewOfANodeThatStops(t *testing.T) {
	job := mt.New(t, mt.Source("N", "1"), mt.Expression("V := ABORT('enough')"), mt.Target("N"),
		mt.Filter("TRUE").From("SRC"))
	nodes := job.Preview(0)
	assert.ErrorContains(t, nodes["EXP"].Err, "enough")
	assert.Equal(t, job.NodeNamed("EXP"), nodes["TGT"].BlockedBy)
	assert.Equal(t, "1", mt.Shown(nodes["FIL"].Outputs[0]), "other branches go on")
}

func TestPreviewOfATargetsFiles(t *testing.T) {
	job := mt.New(t, mt.Source("DAY date, FileName",
		"2024-01-02,a.csv 2024-01-03,b.csv 2024-01-04,x/y 2024-01-05,a.csv"),
		mt.Target("DAY, FileName").At("by/all.csv"))
	day := &job.NodeNamed("TGT").Ports[0]
	day.Column, day.Format = "Day of sale", "DD.MM"
	target := job.Preview(0)["TGT"]
	var files []string
	for _, file := range target.Files {
		files = append(files, fmt.Sprintf("%s (%s) %s", file.Name, file.Columns[0].Name, mt.Shown(file)))
	}
	assert.Equal(t, []string{"by/a.csv (Day of sale) 02.01 05.01", "by/b.csv (Day of sale) 03.01"}, files)
	assert.EqualValues(t, 1, target.Rejected)
	assert.NoDirExists(t, job.File("by"))

	clashing := mt.New(t, mt.Source("N", "1"), mt.Target("N").At("in.csv"))
	assert.ErrorContains(t, clashing.Preview(0)["TGT"].Err, "the file that SRC reads")
}

func TestPreviewCancelled(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,1")...)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := runtime.Preview(ctx, job.Mapping, runtime.PreviewOptions{Options: job.Options})
	require.ErrorIs(t, err, context.Canceled)
}
