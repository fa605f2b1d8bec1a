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
