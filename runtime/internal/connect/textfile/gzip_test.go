package textfile_test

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
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/textfile"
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
	content := formattest.Gzipped(t, "id\ttown\n1\tNor") + formattest.Gzipped(t, "thby\n2\tSão\n")
	path := formattest.TempFile(t, "in.tsv.GZ", content)
	reader, err := formats.OpenFiles([]string{formattest.TempFile(t, "empty.csv.gz", ""), path}, 0, model.File{},
		formattest.FieldsOf(t, "id town"))
	got := formattest.ReadAll(reader, err)
	require.NoError(t, got.Err)
	assert.Equal(t, []string{"1/Northby", "2/São"}, got.Rows)
	done, total := reader.Progress()
	assert.EqualValues(t, len(content), done)
	assert.Equal(t, done, total)
	sketch, _ := formattest.ReadAsGuessed(t, path, model.File{})
	assert.Equal(t, "id:integer town", formattest.PortsText(sketch.Ports))
}

func TestBrokenGzipIsNeverTakenForTheEnd(t *testing.T) {
	whole := formattest.Gzipped(t, "id\n1\n2\n")
	read := func(content string) error {
		return formattest.ReadFile(formattest.TempFile(t, "in.csv.gz", content), model.File{},
			formattest.FieldsOf(t, "id")).Err
	}
	for size := 1; size < len(whole); size++ {
		assert.ErrorContains(t, read(whole[:size]), "gzip", size)
	}
	assert.ErrorContains(t, read(whole[:len(whole)-1]+"x"), "the gzip data is damaged")
	assert.ErrorContains(t, read("id\n1\n"), "if it is plain text, rename it")
	assert.ErrorContains(t, formattest.ReadText(t, whole, model.File{}, "id").Err, "end its name in .xlsx or .gz")
	_, err := formattest.Write(whole[:len(whole)-1], model.File{Path: "a.gz", Append: true}, nil, &value.Batch{})
	assert.ErrorContains(t, err, "cannot append: the gzip data is incomplete")
}

func TestAGzippedTargetIsOneMember(t *testing.T) {
	fields := formattest.FieldsOf(t, "a")
	var out bytes.Buffer
	writer, err := formats.NewWriter(connect.Output{
		To: &out, File: model.File{Path: "out.csv.gz"}, Fields: fields, Columns: []int{0},
	})
	require.NoError(t, err)
	want := "a\n"
	for _, size := range []int{1, textfile.PendingBytes, 5, textfile.PendingBytes - 1, 3 * connect.BlockBytes, 1} {
		batch := formattest.BatchOf(t, fields, []string{strings.Repeat("x", size)})
		require.NoError(t, writer.Write(batch, batch.Selection))
		want += strings.Repeat("x", size) + "\n"
	}
	require.NoError(t, writer.Close())
	assert.Equal(t, want, firstMember(t, out.String()))
	assert.Less(t, out.Len(), len(want)/100)
}

func TestAppendingToGzipAddsAMember(t *testing.T) {
	fields, file := formattest.FieldsOf(t, "id town"), model.File{Path: "out.csv.gz", Append: true}
	old := formattest.Gzipped(t, "id,town\n"+formattest.NumberedRows(20_000, "%d,a\n")+"1,a")
	got, err := formattest.Write(old, file, fields, formattest.BatchOf(t, fields, []string{"2", "b"}))
	require.NoError(t, err)
	assert.Equal(t, "\n2,b\n", firstMember(t, strings.TrimPrefix(got, old)))
	_, err = formattest.Write(formattest.Gzipped(t, "town,id\n"), file, fields, &value.Batch{})
	assert.ErrorContains(t, err, "cannot append: the file's header has")
}

func TestIdleGzipWritersAreSmall(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	fields := formattest.FieldsOf(t, "a")
	batch := formattest.BatchOf(t, fields, []string{strings.Repeat("x", textfile.PendingBytes)})
	writers, before := make([]connect.Writer, 1000), heap()
	for i := range writers {
		var err error
		writers[i], err = formats.NewWriter(connect.Output{
			To: io.Discard, File: model.File{Path: "out.csv.gz"}, Fields: fields, Columns: []int{0},
		})
		require.NoError(t, err)
		require.NoError(t, writers[i].Write(batch, batch.Selection))
	}
	assert.Less(t, heap()-before, int64(len(writers)*2*textfile.PendingBytes))
	runtime.KeepAlive(writers)
}
