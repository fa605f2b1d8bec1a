package connect

import (
	"bytes"
	"compress/gzip"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// firstMember unpacks as the programs do that stop after one member.
func firstMember(t *testing.T, packed string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(packed))
	require.NoError(t, err)
	reader.Multistream(false)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	return string(text)
}

func TestGzipIsReadThroughAllItsMembers(t *testing.T) {
	content := gzipped(t, "id\ttown\n1\tNor") + gzipped(t, "thby\n2\tSão\n")
	path := saved(t, "in.tsv.GZ", content)
	reader, err := OpenFiles([]string{saved(t, "empty.csv.gz", ""), path}, 0, model.File{}, fieldsOf(t, "id town"))
	got := drain(reader, err)
	require.NoError(t, got.err)
	assert.Equal(t, []string{"1/Northby", "2/São"}, got.rows)
	done, total := reader.Progress()
	assert.EqualValues(t, len(content), done)
	assert.Equal(t, done, total)
	sketch, _ := readAsGuessed(t, path, model.File{})
	assert.Equal(t, "id:integer town", portsText(sketch.Ports))
}

func TestBrokenGzipIsNeverTakenForTheEnd(t *testing.T) {
	whole := gzipped(t, "id\n1\n2\n")
	read := func(content string) error {
		return drain(OpenFiles([]string{saved(t, "in.csv.gz", content)}, 0, model.File{}, fieldsOf(t, "id"))).err
	}
	for size := 1; size < len(whole); size++ {
		assert.ErrorContains(t, read(whole[:size]), "gzip", size)
	}
	assert.ErrorContains(t, read(whole[:len(whole)-1]+"x"), "the gzip data is damaged")
	assert.ErrorContains(t, read("id\n1\n"), "if it is plain text, rename it")
	assert.ErrorContains(t, readText(t, whole, model.File{}, "id").err, "end a gzip file's name in .gz")
	_, err := written(whole[:len(whole)-1], model.File{Path: "a.gz", Append: true}, nil, &value.Batch{})
	assert.ErrorContains(t, err, "cannot append: the gzip data is cut short")
}

func TestAGzippedTargetIsOneMember(t *testing.T) {
	fields := fieldsOf(t, "a")
	var out bytes.Buffer
	writer, err := NewWriter(Output{To: &out, File: model.File{Path: "out.csv.gz"}, Fields: fields, Columns: []int{0}})
	require.NoError(t, err)
	want := "a\n"
	for _, size := range []int{1, pendingBytes, 5, pendingBytes - 1, 3 * blockBytes, 1} {
		batch := batchOf(t, fields, []string{strings.Repeat("x", size)})
		require.NoError(t, writer.Write(batch, batch.Selection))
		want += strings.Repeat("x", size) + "\n"
	}
	require.NoError(t, writer.Close())
	assert.Equal(t, want, firstMember(t, out.String()))
	assert.Less(t, out.Len(), len(want)/100)
}

func TestAppendingToGzipAddsAMember(t *testing.T) {
	fields, file := fieldsOf(t, "id town"), model.File{Path: "out.csv.gz", Append: true}
	old := gzipped(t, "id,town\n"+numberedRows(20_000, "%d,a\n")+"1,a")
	got, err := written(old, file, fields, batchOf(t, fields, []string{"2", "b"}))
	require.NoError(t, err)
	assert.Equal(t, "\n2,b\n", firstMember(t, strings.TrimPrefix(got, old)))
	_, err = written(gzipped(t, "town,id\n"), file, fields, &value.Batch{})
	assert.ErrorContains(t, err, "cannot append: the file's header has")
}

func TestIdleGzipWritersAreSmall(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	fields := fieldsOf(t, "a")
	batch, writers, before := batchOf(t, fields, []string{strings.Repeat("x", pendingBytes)}), make([]Writer, 1000), heap()
	for i := range writers {
		var err error
		writers[i], err = NewWriter(Output{To: io.Discard, File: model.File{Path: "out.csv.gz"}, Fields: fields, Columns: []int{0}})
		require.NoError(t, err)
		require.NoError(t, writers[i].Write(batch, batch.Selection))
	}
	assert.Less(t, heap()-before, int64(len(writers)*2*pendingBytes))
	runtime.KeepAlive(writers)
}
