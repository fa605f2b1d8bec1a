package formattest

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/value"
)

// ReadAnything reads whatever a file holds, for the fuzz targets. Only an error may stop that.
func ReadAnything(t *testing.T, name string, content []byte, ports string) {
	t.Helper()
	path, lists := TempFile(t, name, string(content)), [][]connect.Field{FieldsOf(t, ports)}
	if sketch, err := formats.Inspect(t.Context(), path, model.File{}); err == nil {
		require.NotEmpty(t, sketch.Ports)
		lists = append(lists, connect.FieldsOfPorts(sketch.Ports))
	}
	for _, fields := range lists {
		reader, err := formats.OpenFiles([]string{path}, 0, model.File{}, fields)
		if err != nil {
			continue
		}
		for chunks := 0; err == nil && chunks < 4; chunks++ {
			var chunk connect.Chunk
			chunk, err = reader.Read(value.BatchRows)
			for _, fault := range chunk.Faults {
				require.Less(t, fault.Row, chunk.Batch.Rows())
			}
		}
		require.NoError(t, reader.Close())
	}
}

// AddTextSeeds returns a function that saves content in one file, and gives its path.
func AddTextSeeds(f *testing.F) func(t *testing.T, content string) string {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"\ny\"\n", "sep=;\r\nTitle\r\na;b\r\n1.234,5;13.02.2024;\r\n2;1.2.2024;\x1a",
		"a, b\n1, \"x, y\"\n2, 3:05 PM\n",
		"\xff\xfea\x00\n\x00", "a  b   c\n-- --- -\n 1 é   12-\n\n001234567",
		"1|2024-02-29T01:02:03\n2|2024-03-01T00:00:00\n",
	} {
		f.Add(seed)
	}
	path := TempFile(f, "in.txt", "")
	return func(t *testing.T, content string) string {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		return path
	}
}

// Main runs a package's tests with a fixed seed for the property tests.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
