package formattest

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/value"
)

// Result is all that a reader gave.
type Result struct {
	// Rows have their fields joined by slashes, with ∅ for NULL.
	Rows    []string
	Origins []value.Origin
	Faults  []connect.Fault
	Skipped int64
	Err     error
}

// Lines returns the line of each row.
func (o Result) Lines() (lines []int64) {
	for _, origin := range o.Origins {
		lines = append(lines, origin.Line)
	}
	return lines
}

// ReadAll reads all the rows and closes the reader. It takes the two results of a function that opens one.
func ReadAll(reader connect.Reader, err error) (o Result) {
	if err != nil {
		return Result{Err: err}
	}
	for {
		chunk, err := reader.Read(value.BatchRows)
		if err != nil {
			o.Skipped, o.Err = reader.Skipped(), reader.Close()
			if !connect.IsEnd(err) {
				o.Err = err
			}
			return o
		}
		o.Faults = append(o.Faults, chunk.Faults...)
		for _, row := range chunk.Batch.Selection {
			o.Rows = append(o.Rows, RowText(chunk.Batch, row))
			o.Origins = append(o.Origins, chunk.Batch.Hidden[row].Origin)
		}
	}
}

// RowText returns a row as [Result] has it.
func RowText(batch *value.Batch, row int) string {
	cells := make([]string, len(batch.Columns))
	for i, column := range batch.Columns {
		cells[i] = "∅"
		if column != nil && !column.IsNull(row) {
			cells[i] = column.Format(row)
		}
	}
	return strings.Join(cells, "/")
}

// ReadFile reads all the rows of one file.
func ReadFile(path string, file model.File, fields []connect.Field) Result {
	return ReadAll(formats.OpenFiles([]string{path}, 0, file, fields))
}

// ReadText reads content as a file named in.csv. The ports are as for [FieldsOf].
func ReadText(t testing.TB, content string, file model.File, ports string) Result {
	t.Helper()
	return ReadAll(formats.OpenFiles([]string{TempFile(t, "in.csv", content)}, 0, file, FieldsOf(t, ports)))
}

// ReadCase is a file, how it is read, and the expected result.
type ReadCase struct {
	Content string
	File    model.File
	Ports   string
	// Rows are joined by spaces. Fault is part of the first fault's message, and Err is part of the reader's error.
	Rows, Fault, Err string
}

// CheckReads runs each case as a subtest, on a file of that name.
func CheckReads(t *testing.T, name string, cases map[string]ReadCase) {
	t.Helper()
	for about, c := range cases {
		t.Run(about, func(t *testing.T) {
			got := ReadAll(formats.OpenFiles([]string{TempFile(t, name, c.Content)}, 0, c.File, FieldsOf(t, c.Ports)))
			if c.Err != "" {
				require.ErrorContains(t, got.Err, c.Err)
				return
			}
			require.NoError(t, got.Err)
			assert.Equal(t, c.Rows, strings.Join(got.Rows, " "))
			if c.Fault == "" {
				assert.Empty(t, got.Faults)
			} else if assert.NotEmpty(t, got.Faults) {
				assert.ErrorContains(t, got.Faults[0].Err, c.Fault)
			}
		})
	}
}

// IsAmbiguous reports whether the first fault is a [connect.AmbiguityError].
func IsAmbiguous(o Result) bool {
	return len(o.Faults) > 0 && errors.As(o.Faults[0].Err, &connect.AmbiguityError{})
}
