package formats_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/value"
)

const (
	ordersPorts  = "id:bigint name note amount:decimal(12,2) rate:double day:date at:datetime:DD.MM.YYYY-HH24:MI"
	ordersHeader = "id,name,note,amount,rate,day,at\n"
	ordersRow    = "%[1]d,Customer %[1]d,\"a 5\"\" nail, bent\",%[1]d.25,0.%[1]d,2024-02-29,1.2.2024-10:30\n"
)

func openOrders(t testing.TB, path string) connect.Reader {
	t.Helper()
	reader, err := formats.OpenFiles([]string{path}, 0, model.File{}, formattest.FieldsOf(t, ordersPorts))
	require.NoError(t, err)
	return reader
}

func ordersBatch(t testing.TB) (batch *value.Batch, bytes int64) {
	t.Helper()
	rows := formattest.NumberedRows(value.BatchRows, ordersRow)
	reader := openOrders(t, formattest.TempFile(t, "in.csv", ordersHeader+rows))
	chunk, err := reader.Read(value.BatchRows)
	require.NoError(t, err)
	require.Empty(t, chunk.Faults)
	require.NoError(t, reader.Close())
	return chunk.Batch, int64(len(rows))
}

func ordersWriter(t testing.TB, path string) connect.Writer {
	t.Helper()
	fields := formattest.FieldsOf(t, ordersPorts)
	writer, err := formats.NewWriter(connect.Output{
		To:      io.Discard,
		File:    model.File{Path: path},
		Fields:  fields,
		Columns: value.All(len(fields)),
		Scratch: &connect.Scratch{},
	})
	require.NoError(t, err)
	return writer
}

func TestRowsAllocateNothing(t *testing.T) {
	const runs, allowedPerBatch = 40, 60
	content := ordersHeader + formattest.NumberedRows((runs+1)*value.BatchRows, ordersRow)
	reader := openOrders(t, formattest.TempFile(t, "in.csv", content))
	var chunk connect.Chunk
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
	content := ordersHeader + formattest.NumberedRows(100_000, ordersRow)
	b.SetBytes(int64(len(content)))
	return formattest.TempFile(b, "in.csv", content)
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
		_, err := formats.Inspect(b.Context(), path, model.File{})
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
	content, err := formattest.Write("", model.File{Path: "in.xlsx"}, formattest.FieldsOf(b, ordersPorts), batch)
	require.NoError(b, err)
	path := formattest.TempFile(b, "in.xlsx", content)
	for b.Loop() {
		readToEnd(b, path)
	}
}
