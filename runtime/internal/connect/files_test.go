package connect

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestFileNameIsNoColumn(t *testing.T) {
	fields := fieldsOf(t, "from n:integer")
	fields[0].IsFileName = true
	got := drain(OpenFiles([]string{saved(t, "a.csv", "1\nx\n"), saved(t, "b.csv", "2\n")}, 7, model.File{Header: model.NoHeader}, fields))
	assert.Equal(t, []string{"a.csv/1", "a.csv/∅", "b.csv/2"}, got.rows)
	require.Len(t, got.faults, 1)
	assert.Equal(t, 1, got.faults[0].Field)
}

func TestEmptyFiles(t *testing.T) {
	read := func(file model.File, name string, contents ...string) (outcome, []Warning) {
		var paths []string
		for _, content := range contents {
			paths = append(paths, saved(t, name, content))
		}
		reader, err := OpenFiles(paths, 0, file, []Field{{Name: "id", Width: 2}})
		return drain(reader, err), WarningsOf(reader)
	}
	headless := model.File{Header: model.NoHeader}
	for _, c := range []struct {
		file          model.File
		name, content string
	}{
		{name: "in.csv"}, {name: "in.csv", content: "\ufeff"}, {name: "in.csv", content: "\n \r\n"},
		{name: "in.csv.gz", content: gzipped(t, "")}, {file: model.File{Format: model.Fixed}, name: "in.txt"},
		{name: "in.json"}, {name: "in.json", content: "\ufeff \n"}, {name: "in.parquet"}, {name: "in.jsonl.gz"},
		{file: headless, name: "in.xlsx"}, {file: headless, name: "in.csv.gz"},
	} {
		got, _ := read(c.file, c.name, c.content)
		assert.ErrorContains(t, got.err, c.name+": the file is empty", "%q", c.content)
	}
	for name, content := range map[string]string{
		"in.jsonl": "", "in.json": "[]", "in.csv": "", "in.csv.gz": gzipped(t, ""),
	} {
		got, warnings := read(headless, name, content)
		assert.Equal(t, outcome{}, got, name)
		assert.Empty(t, warnings)
	}

	got, warnings := read(model.File{}, "in.csv", "", "id\n1\n", "")
	assert.Equal(t, []string{"1"}, got.rows)
	require.Len(t, warnings, 2)
	assert.EqualValues(t, 2, warnings[1].Origin.File)
	got, _ = read(model.File{}, "in.csv", "", "\n")
	assert.ErrorContains(t, got.err, "all 2 files")
}

func TestALaterPartHasItsOwnHeader(t *testing.T) {
	const old = "HDR,2024"
	fields := fieldsOf(t, "id")
	batch, out := batchOf(t, fields, []string{"1"}), bytes.NewBufferString(old)
	writer, err := NewPartWriter(Output{
		To: out, Fields: fields, Columns: []int{0},
		Existing: io.NewSectionReader(strings.NewReader(old), 0, int64(len(old))),
	})
	require.NoError(t, err)
	require.NoError(t, writer.Write(batch, batch.Selection))
	require.NoError(t, writer.Close())
	assert.Equal(t, "HDR,2024\nid\n1\n", out.String())
}

func TestAStoredFileIsReadUnderItsOwnName(t *testing.T) {
	fields := append(fieldsOf(t, "id"), Field{IsFileName: true})
	stored := []string{saved(t, "staged.tmp", `{"id":1}`)}
	got := drain(OpenStoredFiles([]string{"out.jsonl"}, stored, 0, model.File{}, fields))
	assert.Equal(t, []string{"1/out.jsonl"}, got.rows)
}
