package connect

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

const (
	ordersPorts  = "id:bigint name note amount:decimal(12,2) rate:double day:date at:datetime:DD.MM.YYYY-HH24:MI"
	ordersHeader = "id,name,note,amount,rate,day,at\n"
	ordersRow    = "%[1]d,Customer %[1]d,\"a 5\"\" nail, bent\",%[1]d.25,0.%[1]d,2024-02-29,1.2.2024-10:30\n"
)

func openOrders(t testing.TB, path string) Reader {
	t.Helper()
	reader, err := OpenFiles([]string{path}, 0, model.File{}, fieldsOf(t, ordersPorts))
	require.NoError(t, err)
	return reader
}

func ordersBatch(t testing.TB) (batch *value.Batch, bytes int64) {
	t.Helper()
	rows := numberedRows(value.BatchRows, ordersRow)
	reader := openOrders(t, saved(t, "in.csv", ordersHeader+rows))
	chunk, err := reader.Read(value.BatchRows)
	require.NoError(t, err)
	require.Empty(t, chunk.Faults)
	require.NoError(t, reader.Close())
	return chunk.Batch, int64(len(rows))
}

func ordersWriter(t testing.TB, path string) Writer {
	t.Helper()
	fields := fieldsOf(t, ordersPorts)
	writer, err := NewWriter(Output{To: io.Discard, File: model.File{Path: path}, Fields: fields, Columns: value.All(len(fields)), Scratch: &Scratch{}})
	require.NoError(t, err)
	return writer
}

func TestRowsAllocateNothing(t *testing.T) {
	const runs, allowedPerBatch = 40, 60
	reader := openOrders(t, saved(t, "in.csv", ordersHeader+numberedRows((runs+1)*value.BatchRows, ordersRow)))
	var chunk Chunk
	var err error
	reading := testing.AllocsPerRun(runs, func() { chunk, err = reader.Read(value.BatchRows) })
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	require.Equal(t, value.BatchRows, chunk.Batch.Rows())
	assert.Less(t, reading, float64(allowedPerBatch))

	writer := ordersWriter(t, "out.csv")
	writing := testing.AllocsPerRun(runs, func() { err = writer.Write(chunk.Batch, chunk.Batch.Selection) })
	require.NoError(t, err)
	assert.Less(t, writing, float64(allowedPerBatch))
}

func ordersFile(b *testing.B) string {
	b.Helper()
	content := ordersHeader + numberedRows(100_000, ordersRow)
	b.SetBytes(int64(len(content)))
	return saved(b, "in.csv", content)
}

func BenchmarkRead(b *testing.B) {
	path := ordersFile(b)
	for b.Loop() {
		readToEnd(b, path)
	}
}

func readToEnd(b *testing.B, path string) {
	b.Helper()
	reader := openOrders(b, path)
	var err error
	for err == nil {
		_, err = reader.Read(value.BatchRows)
	}
	require.Equal(b, io.EOF, err)
	require.NoError(b, reader.Close())
}

func BenchmarkInspect(b *testing.B) {
	path := ordersFile(b)
	for b.Loop() {
		_, err := Inspect(b.Context(), path, model.File{})
		require.NoError(b, err)
	}
}

func BenchmarkWrite(b *testing.B) {
	batch, bytes := ordersBatch(b)
	for _, path := range []string{"out.csv", "out.xlsx"} {
		b.Run(path, func(b *testing.B) {
			const batches = 10
			b.SetBytes(batches * bytes)
			for b.Loop() {
				writer := ordersWriter(b, path)
				for range batches {
					require.NoError(b, writer.Write(batch, batch.Selection))
				}
				require.NoError(b, writer.Close())
			}
		})
	}
}

func BenchmarkReadWorkbook(b *testing.B) {
	batch, _ := ordersBatch(b)
	content, err := written("", model.File{Path: "in.xlsx"}, fieldsOf(b, ordersPorts), batch)
	require.NoError(b, err)
	path := saved(b, "in.xlsx", content)
	for b.Loop() {
		readToEnd(b, path)
	}
}
