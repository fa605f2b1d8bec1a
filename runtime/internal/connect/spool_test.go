package connect

import (
	"bytes"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestSpoolsShareOneFileThatHasNoName(t *testing.T) {
	fields, scratch := fieldsOf(t, "id:integer text"), &Scratch{Dir: t.TempDir()}
	long, names := strings.Repeat("x", spoolBytes/2), []string{"aborted.parquet", "a.parquet", "b.xlsx"}
	outs, writers, want := make([]bytes.Buffer, len(names)), make([]Writer, len(names)), make([][]string, len(names))
	for i, name := range names {
		var err error
		writers[i], err = NewWriter(Output{To: &outs[i], File: model.File{Path: name}, Fields: fields, Columns: []int{0, 1}, Scratch: scratch})
		require.NoError(t, err)
	}
	for id := range 5 * len(names) {
		batch, i := batchOf(t, fields, []string{strconv.Itoa(id), long}), id%len(names)
		require.NoError(t, writers[i].Write(batch, batch.Selection))
		want[i] = append(want[i], rowText(batch, 0))
	}
	require.NotNil(t, scratch.file)
	if runtime.GOOS != "windows" {
		assert.Empty(t, namesIn(t, scratch.Dir), "a run that is killed now leaves nothing")
	}

	writers[0].Abort()
	for i := 1; i < len(names); i++ {
		require.NoError(t, writers[i].Close())
		writers[i].Abort()
		assert.Equal(t, want[i], drain(OpenFiles([]string{saved(t, names[i], outs[i].String())}, 0, model.File{}, fields)).rows)
	}
	assert.Nil(t, scratch.file)
	assert.Empty(t, namesIn(t, scratch.Dir))
}

func TestATemporaryFolderThatIsMissingIsNamed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "missing")
	_, err := (&Scratch{Dir: dir}).keep([]byte("rows"))
	assert.ErrorContains(t, err, "cannot keep the rows in a temporary file in "+dir+": ")
}
