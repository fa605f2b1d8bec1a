package formats_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func TestFileNameIsNoColumn(t *testing.T) {
	fields := formattest.FieldsOf(t, "from n:integer")
	fields[0].IsFileName = true
	paths := []string{formattest.TempFile(t, "a.csv", "1\nx\n"), formattest.TempFile(t, "b.csv", "2\n")}
	got := formattest.ReadAll(formats.OpenFiles(paths, 7, model.File{Header: model.NoHeader}, fields))
	assert.Equal(t, []string{"a.csv/1", "a.csv/∅", "b.csv/2"}, got.Rows)
	require.Len(t, got.Faults, 1)
	assert.Equal(t, 1, got.Faults[0].Field)
}

func TestEmptyFiles(t *testing.T) {
	read := func(file model.File, name string, contents ...string) (formattest.Result, []connect.Warning) {
		var paths []string
		for _, content := range contents {
			paths = append(paths, formattest.TempFile(t, name, content))
		}
		reader, err := formats.OpenFiles(paths, 0, file, []connect.Field{{Name: "id", Width: 2}})
		return formattest.ReadAll(reader, err), connect.WarningsOf(reader)
	}
	headless := model.File{Header: model.NoHeader}
	for _, c := range []struct {
		file          model.File
		name, content string
	}{
		{name: "in.csv"}, {name: "in.csv", content: "\ufeff"}, {name: "in.csv", content: "\n \r\n"},
		{name: "in.csv.gz", content: formattest.Gzipped(t, "")},
		{file: model.File{Format: model.Fixed}, name: "in.txt"},
		{name: "in.json"}, {name: "in.json", content: "\ufeff \n"}, {name: "in.parquet"}, {name: "in.jsonl.gz"},
		{file: headless, name: "in.xlsx"}, {file: headless, name: "in.csv.gz"},
	} {
		got, _ := read(c.file, c.name, c.content)
		assert.ErrorContains(t, got.Err, c.name+": the file is empty", "%q", c.content)
	}
	for name, content := range map[string]string{
		"in.jsonl": "", "in.json": "[]", "in.csv": "", "in.csv.gz": formattest.Gzipped(t, ""),
	} {
		got, warnings := read(headless, name, content)
		assert.Equal(t, formattest.Result{}, got, name)
		assert.Empty(t, warnings)
	}

	got, warnings := read(model.File{}, "in.csv", "", "id\n1\n", "")
	assert.Equal(t, []string{"1"}, got.Rows)
	require.Len(t, warnings, 2)
	assert.EqualValues(t, 2, warnings[1].Origin.File)
	got, _ = read(model.File{}, "in.csv", "", "\n")
	assert.ErrorContains(t, got.Err, "all 2 files")
}

func TestALaterPartHasItsOwnHeader(t *testing.T) {
	const old = "HDR,2024"
	fields := formattest.FieldsOf(t, "id")
	batch, out := formattest.BatchOf(t, fields, []string{"1"}), bytes.NewBufferString(old)
	writer, err := formats.NewPartWriter(connect.Output{
		To: out, Fields: fields, Columns: []int{0},
		Existing: io.NewSectionReader(strings.NewReader(old), 0, int64(len(old))),
	})
	require.NoError(t, err)
	require.NoError(t, writer.Write(batch, batch.Selection))
	require.NoError(t, writer.Close())
	assert.Equal(t, "HDR,2024\nid\n1\n", out.String())
}

func TestAStoredFileIsReadUnderItsOwnName(t *testing.T) {
	fields := append(formattest.FieldsOf(t, "id"), connect.Field{IsFileName: true})
	stored := []string{formattest.TempFile(t, "staged.tmp", `{"id":1}`)}
	got := formattest.ReadAll(formats.Files{Paths: []string{"out.jsonl"}, Stored: stored}.Open(model.File{}, fields))
	assert.Equal(t, []string{"1/out.jsonl"}, got.Rows)
}
