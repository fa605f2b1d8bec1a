package connect

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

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

func TestTypedFormatsReadBackWhatTheyWrite(t *testing.T) {
	fields := fieldsOf(t, "z:integer big:bigint text exact:decimal(38,4) cents:decimal(9,2) real:double day:date clock:time at:datetime")
	moment := func(layout string) *rapid.Generator[string] {
		return rapid.Custom(func(t *rapid.T) string {
			nanos := rapid.SampledFrom([]int64{0, 1e6, 999e6, 1e3, 1}).Draw(t, "nanos")
			return time.Unix(rapid.Int64Range(-62135596800, 253402300799).Draw(t, "seconds"), nanos).UTC().Format(layout)
		})
	}
	values := []*rapid.Generator[string]{
		rapid.StringMatching(`-?[1-9]\d{0,17}`), rapid.StringOfN(rapid.RuneFrom([]rune("=a0_xD<&\"\\é😀\t \r\n")), 1, 12, -1),
		rapid.StringMatching(`-?(0|[1-9]\d{0,33})\.\d{4}`), rapid.StringMatching(`-?(0|[1-9]\d{0,6})\.\d{2}`),
		rapid.StringMatching(`-?[1-9]\.\d{1,14}e-?\d{1,2}`),
		moment(time.DateOnly), moment("15:04:05.999999999"), moment("2006-01-02 15:04:05.999999999"),
	}
	row := rapid.Custom(func(t *rapid.T) []string {
		cells := []string{rapid.StringMatching(`-?[1-9]\d{0,8}`).Draw(t, "z")}
		for _, generator := range values {
			cells = append(cells, rapid.OneOf(generator, generator, rapid.Just("∅")).Draw(t, "cell"))
		}
		return cells
	})
	for _, name := range []string{"a.xlsx", "a.json", "a.jsonl", "a.json.gz", "a.parquet"} {
		t.Run(name, func(t *testing.T) {
			path := saved(t, name, "")
			rapid.Check(t, func(rt *rapid.T) {
				batch := batchOf(t, fields, rapid.SliceOfN(row, 0, 6).Draw(rt, "rows")...)
				content, err := written("", model.File{Path: name}, fields, batch)
				require.NoError(rt, err)
				require.NoError(rt, os.WriteFile(path, []byte(content), 0o666))
				got := drain(OpenFiles([]string{path}, 0, model.File{}, fields))
				require.NoError(rt, got.err)
				require.Empty(rt, got.faults)
				require.Len(rt, got.rows, batch.Rows())
				for i, text := range got.rows {
					require.Equal(rt, rowText(batch, i), text)
				}
			})
		})
	}
}

func TestTextThatIsMeantForATypeReadsAsTheValueDid(t *testing.T) {
	fields, file := fieldsOf(t, "a:date:DD.MM.YYYY b:decimal c:integer d:time:HH24MI"), model.File{DecimalSeparator: ","}
	path := saved(t, "in.xlsx", oneSheet(t, grid("a|b|c|d", styled(1, "45659")+`|1.5|<c t="b"><v>1</v></c>|`+styled(3, "0.75"))))
	for i := range fields {
		fields[i].Meant, fields[i].Type = fields[i].Type.Base, model.Type{}
	}
	assert.Equal(t, []string{"02.01.2025/1,5/1/1800"}, drain(OpenFiles([]string{path}, 0, file, fields)).rows)
}
