package formattest

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/value"
)

// BatchOf makes a batch from rows of ISO text, with ∅ for NULL.
func BatchOf(t testing.TB, fields []connect.Field, rows ...[]string) *value.Batch {
	t.Helper()
	batch := &value.Batch{Hidden: make([]value.Hidden, len(rows)), Selection: value.All(len(rows))}
	for i, field := range fields {
		parse := value.NewParser(field.Type)
		column := value.NewColumn(field.Type.Base, len(rows))
		for row, cells := range rows {
			batch.Hidden[row].Line = int64(row + 2)
			if cells[i] != "∅" {
				require.NoError(t, parse(column, row, []byte(cells[i])))
			}
		}
		batch.Columns = append(batch.Columns, column)
	}
	return batch
}

// Write returns what a file that held old holds after a target has written the batch.
func Write(old string, file model.File, fields []connect.Field, batch *value.Batch) (string, error) {
	out := bytes.NewBufferString(old)
	writer, err := formats.NewWriter(connect.Output{
		To: out, File: file, Fields: fields, Columns: value.All(len(fields)),
		Existing: io.NewSectionReader(strings.NewReader(old), 0, int64(len(old))), Scratch: &connect.Scratch{},
	})
	if err != nil {
		return "", err
	}
	if err := writer.Write(batch, batch.Selection); err != nil {
		writer.Abort()
		return "", err
	}
	err = writer.Close()
	return out.String(), err
}
