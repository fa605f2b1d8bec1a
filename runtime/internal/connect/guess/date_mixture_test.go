package guess_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/connect/guess"
)

func TestMixedDatesGetAFormatEachUnlessOneIsInDoubt(t *testing.T) {
	for values, want := range map[string]string{
		"05.01.2024|2024-01-05|5 Jan 2024|13.01.2024": "date YYYY-MM-DD|DD.MM.YYYY|DD MON YYYY",
		"01/13/2024|13.01.2024":                       "date MM/DD/YYYY|DD.MM.YYYY",
		"5 May 2024|5 June 2024|5 Jan 2024":           "date DD MONTH YYYY|DD MON YYYY",
		"2024-01-05 10:00:00|13.01.2024 10:00":        "datetime |DD.MM.YYYY HH24:MI",
		"2024-01-05|05.01.2024|5 Jan 2024":            "string ",
		"13/01/2024|01/13/2024":                       "string ",
		"2024-01-05|5 Jan 2024|soon":                  "string ",
	} {
		columns := guess.NewColumns(model.File{})
		columns.AddColumn("D")
		for value := range strings.SplitSeq(values, "|") {
			columns.AddValue(0, []byte(value))
		}
		port := columns.Sketch().Ports[0]
		formats := append([]string{port.Format}, port.OtherFormats...)
		assert.Equal(t, want, port.Type.String()+" "+strings.Join(formats, "|"))
	}
}

func TestDateReadingsLeaveTheOrderOpenWithoutEvidence(t *testing.T) {
	assert.Equal(t, []guess.DateReading{
		{Base: model.Date, Formats: []string{"YYYY-MM-DD", "DD/MM/YYYY"}, Unread: []string{"soon"}},
		{Base: model.Date, Formats: []string{"YYYY-MM-DD", "MM/DD/YYYY"}, Unread: []string{"soon"}},
	}, guess.DateReadings([]string{"2024-01-05", " 05/01/2024", "", "soon"}))
	assert.Equal(t, []guess.DateReading{{Base: model.Datetime, Formats: []string{"YYYYMMDD", "MM/DD/YYYY HH24:MI"}}},
		guess.DateReadings([]string{"20240131", "01/13/2024 10:30"}))
	assert.Empty(t, guess.DateReadings([]string{"soon"}))
}
