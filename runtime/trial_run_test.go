package runtime_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func TestATrialStartsFromTheRealStateAndLeavesItAlone(t *testing.T) {
	job := numbered(t, true)
	job.Run()
	saved := job.Files()[stateFile]

	job.OutDir = job.File("trial")
	for _, want := range []string{"3,1 4,2", "5,1 6,2"} {
		assert.Equal(t, want, mt.Shown(job.Preview(0)["TGT"].Outputs[0]))
		assert.Equal(t, job.File("trial/"+stateFile), job.Run().TrialState)
		assert.Equal(t, want, job.Rows("trial/out.csv"))
	}
	assert.Equal(t, saved, job.Files()[stateFile])

	job.OutDir = ""
	assert.Equal(t, "3,1 4,2", job.Output())
}

func TestARunThatWritesOutsideItsFolderIsNoTrial(t *testing.T) {
	job := numbered(t, true)
	job.OutDir = job.File("trial")
	job.NodeNamed("TGT").File().Path = job.File("trial/inside.csv")
	assert.Empty(t, job.Run().Warnings)
	t.Chdir(t.TempDir())
	job.Targets = map[string]string{"TGT": "given.csv"}
	assert.Empty(t, job.Run().Warnings)
	assert.NotContains(t, job.Files(), stateFile)

	job.Targets, job.NodeNamed("TGT").File().Path = nil, filepath.Join(t.TempDir(), "real.csv")
	report := job.Run()
	assert.Empty(t, report.TrialState)
	assert.ErrorContains(t, report.Warnings[0], "this run is not a trial")
	assert.Contains(t, job.Files()[stateFile], `"next": 3`)
}

func TestNumbersGoOnIfATargetKeepsEarlierOnes(t *testing.T) {
	appending := model.File{Path: "out.csv", Append: true}
	sequence := func(settings model.Sequence, file model.File) []*mt.Node {
		return mt.Chain(mt.Source("N", "a"), mt.Sequence(settings),
			mt.Expression("N", "NEXTVAL", "ID = 'k' || NEXTVAL").From("SEQ", "SRC"),
			inStep(0, mt.Target("ID"), "TGT", file))
	}
	for name, c := range map[string]struct {
		nodes       []*mt.Node
		conversions model.Conversions
		want        string
	}{
		"appended to":       {nodes: sequence(model.Sequence{}, appending), want: "k1 k2"},
		"replaced":          {nodes: sequence(model.Sequence{}, model.File{Path: "out.csv"}), want: "k1"},
		"told not to":       {nodes: sequence(model.Sequence{Persist: new(false)}, appending), want: "k1 k1"},
		"an earlier import": {sequence(model.Sequence{}, appending), model.PowerCenterConversions, "k1 k1"},
		"only in a condition": {nodes: mt.Chain(mt.Source("N", "a b"), mt.Sequence(model.Sequence{}),
			mt.Filter("NEXTVAL = 1").From("SEQ", "SRC"),
			inStep(0, mt.Target("N"), "TGT", appending)), want: "a a"},
		"a later part of a replaced file": {nodes: append(sequence(model.Sequence{}, appending),
			inStep(-1, mt.Target("N").From("SRC"), "HEAD", model.File{Path: "out.csv", Header: model.NoHeader})),
			want: "ID k1"},
		"a normalizer's key": {nodes: mt.Chain(mt.Source("A, B", "a,b"), mt.Normalizer("V <- A,B"),
			inStep(0, mt.Target("GK_V"), "TGT", appending)), want: "1 1 2 2"},
		"a normalizer's unused key": {nodes: mt.Chain(mt.Source("A, B", "a,b"), mt.Normalizer("V <- A,B"),
			inStep(0, mt.Target("GCID_V"), "TGT", appending)), want: "1 2 1 2"},
	} {
		job := mt.New(t, c.nodes...)
		job.Conversions = c.conversions
		job.Run()
		assert.Equal(t, c.want, job.Output(), name)
	}
}

func TestATrialCannotReachTheRealFile(t *testing.T) {
	job := numbered(t, true)
	job.Dir, job.OutDir = job.File("jobs"), job.File("trial")
	job.NodeNamed("SRC").File().Path, job.NodeNamed("TGT").File().Path = "../in.csv", "../out.csv"
	assert.ErrorContains(t, job.Failure(), "to the real file, which a trial must not write")

	t.Chdir(job.File(""))
	job.Targets = map[string]string{"TGT": "out.csv"}
	assert.ErrorContains(t, job.Run().Warnings[0], "this run is not a trial")
}
