package transform_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime"
	mt "mapwright/runtime/mappingtest"
)

func readingDates(t *testing.T, rows, format string, others ...string) *mt.Job {
	job := mt.New(t, mt.Source("D date", rows), mt.Target("D"))
	port := &job.Nodes[0].Ports[0]
	port.Format, port.OtherFormats = format, others
	return job
}

func TestADatePortReadsEachOfItsFormats(t *testing.T) {
	for _, first := range []string{"", "YYYY-MM-DD"} {
		job := readingDates(t, "2024-01-05 06.01.2024 7-Jan-2024", first, "DD.MM.YYYY", "DD-MON-YYYY")
		assert.Empty(t, runtime.Check(job.Mapping))
		assert.Equal(t, "2024-01-05 2024-01-06 2024-01-07", job.Output())
	}
	assert.ErrorContains(t, readingDates(t, "31.02.2024", "YYYY-MM-DD", "DD.MM.YYYY").Failure(),
		`"31.02.2024" is not a date in any of the formats YYYY-MM-DD or DD.MM.YYYY`)
	assert.ErrorContains(t, readingDates(t, "", "", "DD.XX").Failure(), `"DD.XX" is not a date format`)
}

func TestATextThatTwoFormatsReadDifferentlyIsABadRow(t *testing.T) {
	job := readingDates(t, "13/01/2024 01/14/2024 02/02/2024 01/02/2024", "DD/MM/YYYY", "MM/DD/YYYY")
	assert.Contains(t, fmt.Sprint(runtime.Check(job.Mapping)), `read "12/11/2010" as different dates`)
	assert.ErrorContains(t, job.Failure(), `"01/02/2024" is one date in DD/MM/YYYY and another in MM/DD/YYYY`)
	assert.Equal(t, "2024-01-13 2024-01-14 2024-02-02", job.Rejecting().Output())
}
