package powercenter

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestAVariableKeepsItsAggregation(t *testing.T) {
	for function, want := range map[string]model.Aggregation{"MAX": model.SaveMax, "MIN": model.SaveMin,
		"COUNT": model.SaveLast} {
		m := computing("SETVARIABLE($$V, V)", tag("MAPPINGVARIABLE", "$$V", "AGGFUNCTION="+function)).convert(t).Mapping
		assert.Equal(t, want, m.Parameters[0].Aggregation, function)
	}
}

func TestADefaultDateMayHaveAShortYear(t *testing.T) {
	for text, want := range map[string]string{"03/04/24": "2024-03-04 00:00:00",
		"3/4/55 10:15": "1955-03-04 10:15:00"} {
		m := computing("$$D", parameterNamed("$$D", text, "DATATYPE=date/time")).convert(t).Mapping
		assert.Equal(t, &want, defaultsOf(m)["D"])
	}
}
