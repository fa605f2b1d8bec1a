package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model/syntax"
	mt "mapwright/runtime/mappingtest"
)

func TestPowerCenterTakesTextAsACondition(t *testing.T) {
	for _, c := range []struct {
		step *mt.Node
		want string
	}{
		{mt.Filter("T"), "1 4"},
		{mt.Filter("NOT T"), "2 3 5"},
		{mt.Filter("T AND N > 1 OR 'no'"), "4"},
		{mt.Filter("IIF(T, 0, 1)"), "2 3 5 6"},
		{mt.UpdateStrategy("T"), "1 2 3 5 6"},
	} {
		job := mt.New(t, mt.Source("N integer, T", "1,1 2,0 3,Y 4,3x 5,0.0 6,"), c.step, mt.Target("N")).Rejecting()
		assert.ErrorContains(t, job.Failure(), "a condition", "strict conversions refuse it")
		assert.Equal(t, c.want, asPowerCenter(job).Output())
	}
}

func TestDataStageComparesADateWithTheTimeInText(t *testing.T) {
	for condition, want := range map[string]string{
		`D = "2024-02-29 10:00:00"`: "", `"2024-02-29 10:00:00" > D`: "2024-02-29", `D = "2024-02-29"`: "2024-02-29",
	} {
		job := mt.New(t, mt.Source("D date", "2024-02-29"), mt.Filter(condition), mt.Target("D"))
		job.NodeNamed("FIL").Dialect = syntax.DataStage
		assert.Equal(t, want, job.Output(), condition)
	}
}
