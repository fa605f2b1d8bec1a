package connect

import (
	"bytes"
	"compress/gzip"
	"errors"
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
	"mapwright/runtime/internal/value"
)

// fieldsOf reads a list such as "id:integer town day:date:DD.MM.YYYY".
func fieldsOf(t testing.TB, list string) []Field {
	t.Helper()
	var fields []Field
	for item := range strings.FieldsSeq(list) {
		name, rest, typed := strings.Cut(item, ":")
		typeName, format, _ := strings.Cut(rest, ":")
		field := Field{Name: name, Port: name, Format: format}
		if typed {
			require.NoError(t, field.Type.UnmarshalText([]byte(typeName)))
		}
		fields = append(fields, field)
	}
	return fields
}

func saved(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// outcome is all that a reader gave.
type outcome struct {
	// rows have their fields joined by slashes, with ∅ for NULL.
	rows    []string
	origins []value.Origin
	faults  []Fault
	skipped int64
	err     error
}

func (o outcome) lines() (lines []int64) {
	for _, origin := range o.origins {
		lines = append(lines, origin.Line)
	}
	return lines
}

func drain(reader Reader, err error) (o outcome) {
	if err != nil {
		return outcome{err: err}
	}
	for {
		chunk, err := reader.Read(value.BatchRows)
		if err != nil {
			if o.skipped, o.err = reader.Skipped(), reader.Close(); !isEnd(err) {
				o.err = err
			}
			return o
		}
		o.faults = append(o.faults, chunk.Faults...)
		for _, row := range chunk.Batch.Selection {
			o.rows = append(o.rows, rowText(chunk.Batch, row))
			o.origins = append(o.origins, chunk.Batch.Hidden[row].Origin)
		}
	}
}

func rowText(batch *value.Batch, row int) string {
	cells := make([]string, len(batch.Columns))
	for i, column := range batch.Columns {
		if cells[i] = "∅"; column != nil && !column.IsNull(row) {
			cells[i] = column.Format(row)
		}
	}
	return strings.Join(cells, "/")
}

func readText(t testing.TB, content string, file model.File, ports string) outcome {
	t.Helper()
	return drain(OpenFiles([]string{saved(t, "in.csv", content)}, 0, file, fieldsOf(t, ports)))
}

// batchOf makes a batch from rows of ISO text, with ∅ for NULL.
func batchOf(t testing.TB, fields []Field, rows ...[]string) *value.Batch {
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

// written returns what a file that held old holds after a target has written the batch.
func written(old string, file model.File, fields []Field, batch *value.Batch) (string, error) {
	out := bytes.NewBufferString(old)
	writer, err := NewWriter(Output{
		To: out, File: file, Fields: fields, Columns: value.All(len(fields)),
		Existing: io.NewSectionReader(strings.NewReader(old), 0, int64(len(old))), Scratch: &Scratch{},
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

// utf16Text spells text from the basic plane in UTF-16, least significant byte first.
func utf16Text(text string) string {
	var encoded []byte
	for _, r := range text {
		encoded = append(encoded, byte(r), byte(r>>8))
	}
	return string(encoded)
}

func numberedRows(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// readCase is a file, how it is read, and what comes of that.
type readCase struct {
	content string
	file    model.File
	ports   string
	// rows are joined by spaces. fault is part of the first fault's message, and err of the reader's error.
	rows, fault, err string
}

func checkReads(t *testing.T, name string, cases map[string]readCase) {
	t.Helper()
	for about, c := range cases {
		t.Run(about, func(t *testing.T) {
			got := drain(OpenFiles([]string{saved(t, name, c.content)}, 0, c.file, fieldsOf(t, c.ports)))
			if c.err != "" {
				require.ErrorContains(t, got.err, c.err)
				return
			}
			require.NoError(t, got.err)
			assert.Equal(t, c.rows, strings.Join(got.rows, " "))
			if c.fault == "" {
				assert.Empty(t, got.faults)
			} else if assert.NotEmpty(t, got.faults) {
				assert.ErrorContains(t, got.faults[0].Err, c.fault)
			}
		})
	}
}

// sketchOf inspects a file, and reads it with what that gives.
func sketchOf(t *testing.T, name, content string) (ports string, file model.File, rows string) {
	t.Helper()
	path := saved(t, name, content)
	sketch, err := Inspect(t.Context(), path, model.File{})
	require.NoError(t, err)
	got := drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
	require.NoError(t, got.err)
	require.Empty(t, got.faults)
	var described []string
	for _, port := range sketch.Ports {
		described = append(described, port.ColumnName()+":"+port.Type.String())
	}
	return strings.Join(described, " "), sketch.File, strings.Join(got.rows, " ")
}

// survive reads whatever a file holds, for the fuzz targets. Only an error may stop that.
func survive(t *testing.T, name string, content []byte, ports string) {
	t.Helper()
	path, lists := saved(t, name, string(content)), [][]Field{fieldsOf(t, ports)}
	if sketch, err := Inspect(t.Context(), path, model.File{}); err == nil {
		require.NotEmpty(t, sketch.Ports)
		lists = append(lists, fieldsOfPorts(sketch.Ports))
	}
	for _, fields := range lists {
		reader, err := OpenFiles([]string{path}, 0, model.File{}, fields)
		if err != nil {
			continue
		}
		for chunks := 0; err == nil && chunks < 4; chunks++ {
			var chunk Chunk
			chunk, err = reader.Read(value.BatchRows)
			for _, fault := range chunk.Faults {
				require.Less(t, fault.Row, chunk.Batch.Rows())
			}
		}
		require.NoError(t, reader.Close())
	}
}

var (
	noHeader   = model.File{Header: model.NoHeader}
	byPosition = model.File{Bind: model.BindByPosition}
)

// readGuessed reads a file as a new source does.
func readGuessed(t *testing.T, path string) (Sketch, outcome) {
	t.Helper()
	sketch, err := InspectUnknown(t.Context(), path, model.File{})
	require.NoError(t, err)
	return sketch, drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
}

// addTextSeeds returns a function that saves content in one file, and gives its path.
func addTextSeeds(f *testing.F) func(t *testing.T, content string) string {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"\ny\"\n", "sep=;\r\nTitle\r\na;b\r\n1.234,5;13.02.2024;\r\n2;1.2.2024;\x1a", "a, b\n1, \"x, y\"\n2, 3:05 PM\n",
		"\xff\xfea\x00\n\x00", "a  b   c\n-- --- -\n 1 é   12-\n\n001234567", "1|2024-02-29T01:02:03\n2|2024-03-01T00:00:00\n",
	} {
		f.Add(seed)
	}
	path := saved(f, "in.txt", "")
	return func(t *testing.T, content string) string {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
		return path
	}
}

var (
	fixed         = model.File{Format: model.Fixed}
	fixedNoHeader = model.File{Format: model.Fixed, Header: model.NoHeader}
	fixedNoLines  = model.File{Format: model.Fixed, Header: model.NoHeader, Newline: model.NoNewline}
)

// placed is fieldsOf for a list such as "id:integer/4 amount:decimal/6v2 code/3@12": a width, an implied scale and an offset.
func placed(t testing.TB, list string) (fields []Field) {
	t.Helper()
	for item := range strings.FieldsSeq(list) {
		port, place, _ := strings.Cut(item, "/")
		field := fieldsOf(t, port)[0]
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

func isAmbiguous(o outcome) bool {
	return len(o.faults) > 0 && errors.As(o.faults[0].Err, &AmbiguityError{})
}

func threeWide(t *testing.T) []Field {
	fields := fieldsOf(t, "name n:integer")
	fields[0].Width, fields[1].Width = 3, 3
	return fields
}

func portsText(ports []model.Port) string {
	texts := make([]string, len(ports))
	for i, port := range ports {
		texts[i] = strings.TrimSuffix(strings.TrimSuffix(port.Name+":"+port.Type.String()+":"+port.Format, ":"), ":string")
	}
	return strings.Join(texts, " ")
}

// readAsGuessed returns a file's sketch, and what a source made from it reads.
func readAsGuessed(t testing.TB, path string, given model.File) (Sketch, outcome) {
	t.Helper()
	sketch, err := InspectUnknown(t.Context(), path, given)
	require.NoError(t, err)
	return sketch, drain(OpenFiles([]string{path}, 0, sketch.File, fieldsOfPorts(sketch.Ports)))
}

func gzipped(t testing.TB, text string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, text)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func namesIn(t *testing.T, dir string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(dir), "*")
	require.NoError(t, err)
	return names
}
