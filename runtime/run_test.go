package runtime_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	mt "mapwright/runtime/mappingtest"
)

func TestReport(t *testing.T) {
	job := mt.New(t, mt.Source("K string(2), N integer", "abc,1 , b,lots c,0 d,2 d,2"), mt.Filter("N > 0"),
		mt.Sorter(model.Sorter{Distinct: true}), mt.Normalizer("P string(1) <- K,N"), mt.Target("P")).Rejecting()
	report := job.Run()
	assert.Equal(t, []runtime.NodeReport{
		{
			Name: "SRC", Kind: "source",
			Counts: runtime.Counts{Read: 5, Passed: 4, Rejected: 1, Written: 4, Skipped: 1, Cut: 1},
		},
		{Name: "FIL", Kind: "filter", Counts: runtime.Counts{Read: 4, Passed: 3, Filtered: 1, Written: 3}},
		{Name: "SRT", Kind: "sorter", Counts: runtime.Counts{Read: 3, Passed: 2, Filtered: 1, Written: 2}},
		{Name: "NRM", Kind: "normalizer", Counts: runtime.Counts{Read: 2, Passed: 2, Written: 4, Cut: 1}},
		{Name: "TGT", Kind: "target", Counts: runtime.Counts{Read: 4, Passed: 4, Written: 4}},
	}, report.Nodes)
	assert.Equal(t, []runtime.FileReport{{Path: job.File("out.csv"), Node: "TGT", Rows: 4}}, report.Files)
}

func TestRowsThatDoNotLeaveOneForOneAreAccountedFor(t *testing.T) {
	for name, c := range map[string]struct {
		node *mt.Node
		from string
		want runtime.Counts
	}{
		"a group with no link": {
			mt.Router("A: N = 1", "B: K = 'a'"), "RTR.A", runtime.Counts{Read: 5, Passed: 2, Filtered: 3, Written: 2},
		},
		"both sides of a join": {
			mt.Joiner("REF", mt.JoinOn(model.NormalJoin, "K")), "JNR",
			runtime.Counts{Read: 8, Passed: 5, Filtered: 3, Written: 6},
		},
		"a group that fails": {
			mt.Aggregator(mt.By("K"), "N integer = 1 / (COUNT(*) - 3)"), "AGG",
			runtime.Counts{Read: 5, Passed: 2, Rejected: 3, Written: 1},
		},
		"a loop without passes": {
			mt.LoopOver("@ITERATION <= in.N", nil, mt.Out("", "N = in.N")), "XFM",
			runtime.Counts{Read: 5, Passed: 4, Filtered: 1, Written: 7},
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := mt.New(t, mt.Reference("K", "a a z"), mt.Source("K, N integer", "a,1 a,2 a,3 b,0 b,1"), c.node,
				mt.Target("N").From(c.from)).Rejecting().Run()
			assert.Equal(t, c.want, report.Nodes[len(report.Nodes)-2].Counts)
		})
	}
}

func TestProgressReachesTheEnd(t *testing.T) {
	job := mt.New(t, mt.Dividing(strings.Repeat("a,1 ", 5000))...)
	var last runtime.Progress
	_, err := runtime.Run(t.Context(), job.Mapping,
		runtime.RunOptions{Options: job.Options, Progress: func(p runtime.Progress) { last = p }})
	require.NoError(t, err)
	size := int64(len(job.Files()["in.csv"]))
	assert.Equal(t, runtime.Progress{RowsRead: 5000, RowsWritten: 5000, BytesRead: size, BytesTotal: size}, last)
}

func TestNodeThatReachesNoTargetIsNotRun(t *testing.T) {
	job := mt.New(t, mt.Source("N", "1"), mt.Expression("V := ABORT('no')"), mt.Expression("O = NOPE").Named("DRAFT"),
		mt.Target("N").From("SRC"))
	report := job.Run()
	assert.Len(t, report.Nodes, 2)
	require.Len(t, report.Warnings, 1)
	assert.Equal(t, "DRAFT.O", report.Warnings[0].Subject)
}

func TestRunRefuses(t *testing.T) {
	var refusal *runtime.CheckError
	require.ErrorAs(t, mt.New(t, mt.Source("N", "1"), mt.Expression("A = NOPE", "B = 1 +"), mt.Target("N")).Failure(),
		&refusal)
	assert.Len(t, refusal.Problems, 2)
	assert.ErrorContains(t, mt.New(t, mt.Source("N", "1")).Failure(), "the mapping has no target")

	job := mt.New(t, mt.Dividing("a,1")...)
	job.NodeNamed("SRC").File().Path = "gone.csv"
	assert.Empty(t, runtime.Check(job.Mapping), "a check opens no data")
	assert.ErrorContains(t, job.Failure(), "SRC: "+job.File("gone.csv"))
}

func TestSources(t *testing.T) {
	job := mt.New(t, mt.Dividing("a,1")...).Rejecting()
	source, _ := job.NodeNamed("SRC").Settings.(*model.Source)
	source.Rows = []model.Row{{new("sample"), new("2")}}
	assert.Equal(t, "a,8", job.Output(), "a run prefers the file")

	source.File.Path = ""
	assert.Equal(t, "sample,4", job.Output())

	source.File.Path = "parts/*.csv"
	job.Write("parts/2.csv", "N,K\n0,c\n4,d\n")
	job.Write("parts/1.csv", "K,N\nb,8\n")
	assert.Equal(t, "b,1 d,2", job.Output())
	assert.Contains(t, job.Files()[mt.RejectsFile], "EXP,O,parts/2.csv,2,")
}

func TestOptionsMoveFiles(t *testing.T) {
	job := mt.New(t, append(mt.Dividing("a,1"), mt.Target("K").Named("KEYS").From("SRC").At("keys.csv"))...).Rejecting()
	job.Write("work/other.csv", "K,N\nb,2\nc,0\n")
	t.Chdir(job.File("work"))
	job.OutDir = "results"
	job.Sources, job.Targets = map[string]string{"src": "other.csv"}, map[string]string{"KEYS": "k.csv"}
	job.Run()
	assert.Equal(t, "b,4", job.Rows("work/results/out.csv"))
	assert.Equal(t, "b c", job.Rows("work/k.csv"))
	assert.FileExists(t, job.File("work/results/"+mt.RejectsFile))
	assert.Equal(t, "in.csv", job.NodeNamed("SRC").File().Path, "the caller's mapping is unchanged")

	job.Sources = map[string]string{"TGT": "other.csv"}
	var wrong *runtime.OptionError
	assert.ErrorAs(t, job.Failure(), &wrong)
}

func TestParameters(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1 5").At("in_eu.csv"), mt.Filter("N >= $$LEAST"),
		mt.Transformer(model.Transformer{Outputs: mt.Out("",
			"O = #REGION# : in.N")}), mt.Target("O").At("$$REGION.csv"))
	job.NodeNamed("SRC").File().Path = "in_#REGION#.csv"
	job.Mapping.Parameters = []model.Parameter{
		{Name: "REGION"}, {Name: "LEAST", Type: model.Type{Base: model.Integer}, Default: new("2")},
	}
	assert.ErrorContains(t, job.Failure(), `the parameter "REGION" has no default`)

	job.Options.Parameters = map[string]string{"region": "eu"}
	job.Run()
	assert.Equal(t, "eu5", job.Rows("eu.csv"))

	job.Options.Parameters["$$LEAST"] = "1"
	job.Run()
	assert.Equal(t, "eu1 eu5", job.Rows("eu.csv"))

	job.Options.Parameters["$$LEAST"] = "few"
	assert.EqualError(t, job.Failure(), `parameter LEAST: "few" is not an integer`)

	job.Options.Parameters = map[string]string{"REGIN": "eu"}
	assert.ErrorContains(t, job.Failure(), `the mapping has no parameter "REGIN"`)

	job.Options.Parameters, job.Mapping.Parameters[1].Default = map[string]string{"REGION": "eu"}, new("few")
	assert.EqualError(t, job.Failure(), `parameter LEAST: "few" is not an integer`)
	assert.Equal(t, "1 5", mt.Shown(job.Preview(0)["SRC"].Outputs[0]), "a wrong default does not end the preview")
}

func TestAPathThatParametersLeaveEmptyIsNoEmptyFile(t *testing.T) {
	job := mt.New(t, mt.Source("N", "1"), mt.Target("N")).Declare("FILE string in.csv")
	source := job.NodeNamed("SRC")
	source.File().Path = "$$FILE"
	assert.Equal(t, "1", job.Output())

	const want = `its path "$$FILE" is empty when the parameters are filled in`
	job.Options.Parameters = map[string]string{"FILE": ""}
	assert.ErrorContains(t, job.Preview(0)["SRC"].Err, want)
	_, err := catalog.Inspect(t.Context(), job.Mapping, source.ID, job.Options)
	assert.ErrorContains(t, err, want)
	assert.EqualError(t, job.Failure(), "SRC: "+want)
}
