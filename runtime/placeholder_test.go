package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	mt "mapwright/runtime/mappingtest"
)

func placeholder(settings model.Placeholder) *mt.Node {
	node := mt.Filter("").Named("PROC")
	node.Settings = &settings
	return node
}

func TestAPlaceholderShowsWhatReachesItAndIsNotRun(t *testing.T) {
	job := mt.New(t, mt.Source("N", "1 2"), placeholder(model.Placeholder{Original: "a Java transformation"}),
		mt.Target("N"))
	assert.ErrorContains(t, job.Failure(), "PROC: it stands for a Java transformation, which Mapwright cannot run")
	nodes := job.Preview(0)
	assert.Equal(t, 2, nodes["PROC"].Outputs[0].Len())
	assert.Equal(t, "PROC", nodes["TGT"].BlockedBy.Name)
}

func TestAPlaceholderOffThePathStopsARunOnlyIfItWorksByItself(t *testing.T) {
	job := func(standalone bool) *mt.Job {
		return mt.New(t, mt.Source("N", "1"), mt.Target("N"),
			placeholder(model.Placeholder{Standalone: standalone}).From([]string{}...))
	}
	assert.Equal(t, "1", job(false).Output())
	assert.ErrorContains(t, job(true).Failure(), "PROC")
}

func TestLoadOrderDecidesWhichSourceIsReadFirst(t *testing.T) {
	job := mt.New(t, mt.Sequence(model.Sequence{}), mt.Source("N", "a b"), mt.Target("N, NEXTVAL").From("SRC", "SEQ"),
		mt.Reference("N", "c"), mt.Target("N, NEXTVAL").Named("FIRST").At("first.csv").From("REF", "SEQ"))
	assert.Equal(t, "a,1 b,2", job.Output())
	job.NodeNamed("TGT").Settings.(*model.Target).LoadOrder = 2
	assert.Equal(t, "a,2 b,3", job.Output())
}
