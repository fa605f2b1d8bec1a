package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestAggregationChoosesTheSavedValue(t *testing.T) {
	for _, c := range []struct {
		aggregation model.Aggregation
		last, want  string
	}{
		{model.SaveLast, "3", "3"}, {model.SaveMax, "3", "5"}, {model.SaveMax, "10", "10"},
		{model.SaveMin, "3", "3"}, {model.SaveMin, "10", "5"},
	} {
		job := setting(t, "V integer 5", "0,"+c.last, "X integer := SETVARIABLE($$V, N)", "O = $$V")
		job.Mapping.Parameters[0].Aggregation = c.aggregation
		assert.Equal(t, c.last, job.Run().Variables[0].Value)
		assert.Equal(t, c.want, job.Output(), "%v", c)
	}
}
