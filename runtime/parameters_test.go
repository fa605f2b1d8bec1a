package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

// showing returns a job that writes its parameter V, which has a type and no default, and reads a parameter file.
func showing(t *testing.T, kind, lines string) *mt.Job {
	job := mt.New(t, mt.Source("N integer", "1"), mt.Expression("N", "O = $$V"), mt.Target("N, O"))
	job.Declare("V " + kind + " -")
	job.Mapping.Parameters[0].Default, job.ParameterFile = nil, job.File("p.txt")
	job.Write("p.txt", lines)
	return job
}

func TestDatesOfAParameterFile(t *testing.T) {
	for text, want := range map[string]string{
		"03/04/24": "2024-03-04 00:00:00", "3-4-99 7:05": "1999-03-04 07:05:00",
		"03.04.2024 10:15":   "2024-03-04 10:15:00",
		`03\04\24  10.15.30`: "2024-03-04 10:15:30", " 03 / 04 / 2024 ": "2024-03-04 00:00:00",
		"03 04 24 10:15:30.123456789": "2024-03-04 10:15:30.123456789",
		"03/04/2024 10:15:30.250":     "2024-03-04 10:15:30.25",
	} {
		assert.Equal(t, "1,"+want, showing(t, "datetime", "$$V="+text).Output(), text)
	}
	assert.Equal(t, "1,2024-03-04", showing(t, "date", "$$V=03/04/24 00:00").Output())
	assert.ErrorContains(t, showing(t, "date", "$$V=03/04/24 10:15").Failure(), "has both a date and a time")
	for _, text := range []string{"03/04/4", "03/04/024", "02/30/24", "03/04/24 10:15 PM"} {
		assert.ErrorContains(t, showing(t, "datetime", "$$V="+text).Failure(), "MM/DD/RR", text)
	}
}

func TestAGivenValueIsNotTruncated(t *testing.T) {
	job := showing(t, "string(2)", "$$V=abc")
	assert.ErrorContains(t, job.Failure(), `"abc" is too long for string(2)`)
	job.Options.Parameters = map[string]string{"V": "xyz"}
	assert.ErrorContains(t, job.Failure(), `"xyz" is too long for string(2)`)
}

func TestASessionParameterNamesAFile(t *testing.T) {
	job := mt.New(t, mt.Source("N integer", "1"), mt.Target("N").At("$$OutputFile_x"))
	job.Declare("OutputFile_x string guess.csv")
	job.ParameterFile = job.File("p.txt")
	job.Write("p.txt", "[s_job]\n$OutputFile_x=$PMTargetFileDir\\real.csv\n$InputFile_x=a.csv\n")
	job.Run()
	assert.Equal(t, "1", job.Rows("real.csv"))
	warnings := runtime.ParameterWarnings(job.Mapping, job.Options)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0].Message, `the mapping has no parameter "$InputFile_x"`)
}
