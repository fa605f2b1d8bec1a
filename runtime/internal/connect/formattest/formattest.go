package formattest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/value"
)

// FieldsOf reads a list such as "id:integer town day:date:DD.MM.YYYY".
func FieldsOf(t testing.TB, list string) []connect.Field {
	t.Helper()
	var fields []connect.Field
	for item := range strings.FieldsSeq(list) {
		name, rest, typed := strings.Cut(item, ":")
		typeName, format, _ := strings.Cut(rest, ":")
		field := connect.Field{Name: name, Port: name, Format: format}
		if typed {
			require.NoError(t, field.Type.UnmarshalText([]byte(typeName)))
		}
		fields = append(fields, field)
	}
	return fields
}

func TempFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// Result is all that a reader gave.
type Result struct {
	// Rows have their fields joined by slashes, with ∅ for NULL.
	Rows    []string
	Origins []value.Origin
	Faults  []connect.Fault
	Skipped int64
	Err     error
}

func (o Result) Lines() (lines []int64) {
	for _, origin := range o.Origins {
		lines = append(lines, origin.Line)
	}
	return lines
}

func ReadAll(reader connect.Reader, err error) (o Result) {
	if err != nil {
		return Result{Err: err}
	}
	for {
		chunk, err := reader.Read(value.BatchRows)
		if err != nil {
			if o.Skipped, o.Err = reader.Skipped(), reader.Close(); !connect.IsEnd(err) {
				o.Err = err
			}
			return o
		}
		o.Faults = append(o.Faults, chunk.Faults...)
		for _, row := range chunk.Batch.Selection {
			o.Rows = append(o.Rows, RowText(chunk.Batch, row))
			o.Origins = append(o.Origins, chunk.Batch.Hidden[row].Origin)
		}
	}
}

func RowText(batch *value.Batch, row int) string {
	cells := make([]string, len(batch.Columns))
	for i, column := range batch.Columns {
		if cells[i] = "∅"; column != nil && !column.IsNull(row) {
			cells[i] = column.Format(row)
		}
	}
	return strings.Join(cells, "/")
}

func ReadText(t testing.TB, content string, file model.File, ports string) Result {
	t.Helper()
	return ReadAll(formats.OpenFiles([]string{TempFile(t, "in.csv", content)}, 0, file, FieldsOf(t, ports)))
}

// BatchOf makes a batch from rows of ISO text, with ∅ for NULL.
func BatchOf(t testing.TB, fields []connect.Field, rows ...[]string) *value.Batch {
	t.Helper()
	batch := &value.Batch{Hidden: make([]value.Hidden, len(rows)), Selection: value.All(len(rows))}
	for i, field := range fields {
		parse := value.NewParser(field.Type)
		column := value.NewColumn(field.Type.Base, len(rows))
		for row, cells := range rows {
			if batch.Hidden[row].Line = int64(row + 2); cells[i] != "∅" {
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

// UTF16Text spells text from the basic plane in UTF-16, least significant byte first.
func UTF16Text(text string) string {
	var encoded []byte
	for _, r := range text {
		encoded = append(encoded, byte(r), byte(r>>8))
	}
	return string(encoded)
}

func NumberedRows(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// ReadCase is a file, how it is read, and what comes of that.
type ReadCase struct {
	Content string
	File    model.File
	Ports   string
	// Rows are joined by spaces. fault is part of the first fault's message, and err of the reader's error.
	Rows, Fault, Err string
}

func CheckReads(t *testing.T, name string, cases map[string]ReadCase) {
	t.Helper()
	for about, c := range cases {
		t.Run(about, func(t *testing.T) {
			got := ReadAll(formats.OpenFiles([]string{TempFile(t, name, c.Content)}, 0, c.File, FieldsOf(t, c.Ports)))
			if c.Err != "" {
				require.ErrorContains(t, got.Err, c.Err)
				return
			}
			require.NoError(t, got.Err)
			assert.Equal(t, c.Rows, strings.Join(got.Rows, " "))
			if c.Fault == "" {
				assert.Empty(t, got.Faults)
			} else if assert.NotEmpty(t, got.Faults) {
				assert.ErrorContains(t, got.Faults[0].Err, c.Fault)
			}
		})
	}
}

// SketchOf inspects a file, and reads it with what that gives.
func SketchOf(t *testing.T, name, content string) (ports string, file model.File, rows string) {
	t.Helper()
	path := TempFile(t, name, content)
	sketch, err := formats.Inspect(t.Context(), path, model.File{})
	require.NoError(t, err)
	got := ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
	require.NoError(t, got.Err)
	require.Empty(t, got.Faults)
	var described []string
	for _, port := range sketch.Ports {
		described = append(described, port.ColumnName()+":"+port.Type.String())
	}
	return strings.Join(described, " "), sketch.File, strings.Join(got.Rows, " ")
}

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

var (
	NoHeader   = model.File{Header: model.NoHeader}
	ByPosition = model.File{Bind: model.BindByPosition}
)

// ReadGuessed reads a file as a new source does.
func ReadGuessed(t *testing.T, path string) (connect.Sketch, Result) {
	t.Helper()
	sketch, err := formats.InspectUnknown(t.Context(), path, model.File{})
	require.NoError(t, err)
	return sketch, ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
}

// AddTextSeeds returns a function that saves content in one file, and gives its path.
func AddTextSeeds(f *testing.F) func(t *testing.T, content string) string {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"\ny\"\n", "sep=;\r\nTitle\r\na;b\r\n1.234,5;13.02.2024;\r\n2;1.2.2024;\x1a", "a, b\n1, \"x, y\"\n2, 3:05 PM\n",
		"\xff\xfea\x00\n\x00", "a  b   c\n-- --- -\n 1 é   12-\n\n001234567", "1|2024-02-29T01:02:03\n2|2024-03-01T00:00:00\n",
	} {
		f.Add(seed)
	}
	path := TempFile(f, "in.txt", "")
	return func(t *testing.T, content string) string {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		return path
	}
}

var (
	Fixed         = model.File{Format: model.Fixed}
	FixedNoHeader = model.File{Format: model.Fixed, Header: model.NoHeader}
	FixedNoLines  = model.File{Format: model.Fixed, Header: model.NoHeader, Newline: model.NoNewline}
)

// FixedFields is fieldsOf for a list such as "id:integer/4 amount:decimal/6v2 code/3@12": a width, an implied scale and an offset.
func FixedFields(t testing.TB, list string) (fields []connect.Field) {
	t.Helper()
	for item := range strings.FieldsSeq(list) {
		port, place, _ := strings.Cut(item, "/")
		field := FieldsOf(t, port)[0]
		place, offset, hasOffset := strings.Cut(place, "@")
		_, err := fmt.Sscanf(place+"v0", "%dv%d", &field.Width, &field.ImpliedScale)
		require.NoError(t, err)
		if hasOffset {
			field.Offset = new(int)
			_, err = fmt.Sscan(offset, field.Offset)
			require.NoError(t, err)
		}
		fields = append(fields, field)
	}
	return fields
}

func IsAmbiguous(o Result) bool {
	return len(o.Faults) > 0 && errors.As(o.Faults[0].Err, &connect.AmbiguityError{})
}

func ThreeWide(t *testing.T) []connect.Field {
	fields := FieldsOf(t, "name n:integer")
	fields[0].Width, fields[1].Width = 3, 3
	return fields
}

func PortsText(ports []model.Port) string {
	texts := make([]string, len(ports))
	for i, port := range ports {
		texts[i] = strings.TrimSuffix(strings.TrimSuffix(port.Name+":"+port.Type.String()+":"+port.Format, ":"), ":string")
	}
	return strings.Join(texts, " ")
}

// ReadAsGuessed returns a file's sketch, and what a source made from it reads.
func ReadAsGuessed(t testing.TB, path string, given model.File) (connect.Sketch, Result) {
	t.Helper()
	sketch, err := formats.InspectUnknown(t.Context(), path, given)
	require.NoError(t, err)
	return sketch, ReadAll(formats.OpenFiles([]string{path}, 0, sketch.File, connect.FieldsOfPorts(sketch.Ports)))
}

func Gzipped(t testing.TB, text string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, text)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func NamesIn(t *testing.T, dir string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(dir), "*")
	require.NoError(t, err)
	return names
}

// Main runs a package's tests with a fixed seed for the property tests.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
