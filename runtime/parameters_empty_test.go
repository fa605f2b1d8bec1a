package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnEmptyEntryGivesTheTypesEmptyValue(t *testing.T) {
	for kind, want := range map[string]string{
		"string": "", "integer": "0", "decimal(5,2)": "0.00", "datetime": "1753-01-01 00:00:00", "time": "00:00:00",
	} {
		job := showing(t, kind, "$$V=\n")
		assert.Equal(t, "1,"+want, job.Output(), kind)
	}
	assert.ErrorContains(t, showing(t, "string", "$$W=\n").Failure(), `"V" has no default`)
}

func TestAnEmptyEntryYieldsToTheSavedValue(t *testing.T) {
	job := setting(t, "V integer 5", "0,1", "X integer := SETVARIABLE($$V, $$V + N)", "O = $$V")
	job.Mapping.Parameters[0].Default, job.ParameterFile = nil, job.File("p.txt")
	job.Write("p.txt", "$$V=<null>\n")
	assert.Equal(t, "0", job.Output())
	assert.Equal(t, "1", job.Output())
}

func TestARunWarnsOfIgnoredLines(t *testing.T) {
	warnings := showing(t, "string", "$$V=a\n$Param_x=b\n").Run().Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Message, `is ignored: the mapping has no parameter "$Param_x"`)
}
