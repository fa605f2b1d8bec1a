package delimited_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/value"
)

func TestFields(t *testing.T) {
	for _, c := range []struct {
		ports, row string
		file       model.File
		want       string
	}{
		{"a b", `,""`, model.File{}, "∅/∅"},
		{"a b", ` x ," y "`, model.File{}, " x / y "},
		{"a b", `"a 5"" nail, bent","dir\"`, model.File{}, `a 5" nail, bent/dir\`},
		{"a b", `6" pipe, "x"`, model.File{}, `6" pipe/ "x"`},
		{"a b", `"""","x" `, model.File{}, `"/x`},
		{"a b", "\"top\r\n\nbottom\",\ufffd", model.File{}, "top\r\n\nbottom/\ufffd"},
		{"a b", `'it''s, so',"x`, model.File{Quote: "'"}, `it's, so/"x`},
		{"a:integer b:date", " 008 , 2024-02-29 ", model.File{}, "8/2024-02-29"},
		{"a:integer b:date", ` ," "`, model.File{}, "∅/∅"},
		{"a:integer b", `\N,\N`, model.File{Null: `\N`}, "∅/∅"},
		{"a:integer b", " NA, NA", model.File{Null: "NA"}, "∅/ NA"},
		{"a b", "NULL,NA", model.File{}, "NULL/NA"},
		{"a:decimal(5,2) b:double", `"1,5","2,5e1"`, model.File{DecimalSeparator: ","}, "1.50/25"},
		{"a:date:DD.MM.YYYY b:string(2)", "1.2.2024,äöü", model.File{}, "2024-02-01/äö"},
	} {
		got := formattest.ReadText(t, "a,b\n"+c.row+"\n", c.file, c.ports)
		assert.NoError(t, got.Err, c.row)
		assert.Empty(t, got.Faults, c.row)
		assert.Equal(t, []string{c.want}, got.Rows)
	}
}

func TestBlankLinesAndLineNumbers(t *testing.T) {
	for name, c := range map[string]struct {
		ports, content string
		rows           []string
		lines          []int64
		skipped        int64
	}{
		"blank rows are skipped": {"a b", "a,b\n\n1,2\n,\n \n,,,\n3,4\n\n", []string{"1/2", "3/4"}, []int64{3, 7}, 5},
		"one column has NULLs": {
			"a", "a\n\n1\n\n\n2\n\n\n", []string{"∅", "1", "∅", "∅", "2"}, []int64{2, 3, 4, 5, 6}, 2,
		},
		"one column keeps spaces":  {"a", "a\n \n,\n\"\"\n", []string{" ", "∅"}, []int64{2, 4}, 1},
		"one port is not a column": {"a", "a,b\n1,2\n\n3,4\n", []string{"1", "3"}, []int64{2, 4}, 1},
		"fields of several lines": {
			"a", "Title\r\na,\"b\r\nb\"\r\n1,\"x\r\ny\rz\n\"\r\n2,x\r\n", []string{"1", "2"}, []int64{4, 8}, 0,
		},
	} {
		got := formattest.ReadText(t, c.content, model.File{}, c.ports)
		assert.NoError(t, got.Err, name)
		assert.Equal(t, c.rows, got.Rows, name)
		assert.Equal(t, c.lines, got.Lines(), name)
		assert.Equal(t, c.skipped, got.Skipped, name)
	}
}

func TestAFaultyRowKeepsItsPlace(t *testing.T) {
	for _, c := range []struct {
		record, row string
		field       int
		value, want string
	}{
		{
			"2,Ash, Green", "∅/∅", connect.WholeRow, "",
			`the row has 3 fields, but the header has 2 columns: a field that holds "," needs`,
		},
		{`2, "Ash, Green"`, "∅/∅", connect.WholeRow, "", `remove the space before it or set delimiter to ", "`},
		{"2", "∅/∅", connect.WholeRow, "", "the row has 1 field, but the header has 2 columns"},
		{`2,"Big" Ash`, "∅/∅", connect.WholeRow, "", "text follows a field's closing quote"},
		{"2,Ash,", "∅/∅", connect.WholeRow, "", "it ends with an extra separator"},
		{"\ufeffid,town", "∅/∅", connect.WholeRow, "", "the line repeats the header"},
		{"End of report", "∅/∅", connect.WholeRow, "", "if the line is a total or a remark"},
		{"Total,2", "∅/2", 0, "Total", "if the line is a total or a remark"},
		{"2.6,Ash", "∅/Ash", 0, "2.6", `"2.6" is not an integer`},
	} {
		got := formattest.ReadText(t, "id,town\n1,a\n"+c.record+"\n3,c\n", model.File{}, "id:integer town")
		assert.Equal(t, []string{"1/a", c.row, "3/c"}, got.Rows)
		require.Len(t, got.Faults, 1, c.record)
		fault := got.Faults[0]
		assert.ErrorContains(t, fault.Err, c.want)
		assert.Equal(t, connect.Fault{Row: 1, Field: c.field, Value: c.value, Record: c.record, Err: fault.Err}, fault)
	}
	got := formattest.ReadText(t, "1;a;x\n2;b\n", formattest.NoHeader, "id town")
	assert.Equal(t, []string{"∅/∅", "2/b"}, got.Rows)
	assert.ErrorContains(t, got.Faults[0].Err, "the source has 2 ports")
}

func TestWhatStopsTheReadingComesAfterTheRowsBeforeIt(t *testing.T) {
	for _, c := range []struct{ rest, encoding, want string }{
		{"2,\"open\n3,c\n", "", "in.csv, line 3: a field starts with a quote that is not closed"},
		{"2,\"open\n3,\"c\"\n", "", "line 3: a field starts with a quote that is not closed"},
		{"\"2\n\",\"open\n", "", "line 4: a field starts with a quote that is not closed"},
		{"2,S\xe3o\n", "", "in.csv, line 3: the text is not valid UTF-8: set encoding"},
		{"2,\"x\ny\xc3\"\n", "utf-8", "line 4: the text is not valid utf-8"},
		{"2,\x81\n", "windows-1252", "line 3: the text is not valid windows-1252"},
		{"2,\xaa\n", "windows-1253", "line 3: the text is not valid windows-1253"},
		{strings.Repeat(",", connect.MaxColumns), "", "line 3: the row has more than the limit of 16384 columns"},
		{"2,\xe9\n", "US-ASCII", "line 3: the text is not valid US-ASCII"},
		{
			"2,\"" + strings.Repeat("x", connect.MaxRecordBytes), "",
			"line 3: the row is longer than the limit of 16 MiB",
		},
	} {
		got := formattest.ReadText(t, "id,town\n1,a\n"+c.rest, model.File{Encoding: c.encoding}, "id town")
		assert.Equal(t, []string{"1/a"}, got.Rows, c.want)
		assert.ErrorContains(t, got.Err, c.want)
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	workbook, err := formattest.Write("", model.File{Path: "a.xlsx"}, nil, &value.Batch{})
	require.NoError(t, err)
	assert.ErrorContains(t, formattest.ReadText(t, workbook, model.File{}, "id").Err, "end its name in .xlsx")
	assert.ErrorContains(t, formattest.ReadText(t, formattest.UTF16Text("id\n1\n"), model.File{}, "id").Err,
		"such as UTF-16LE")
}

func TestARecordReadsTheSameWhereverABlockEnds(t *testing.T) {
	const header, record = "a¦b\r\n", "\"é\"\"\r\n\"¦é\r\n"
	for inBlock := range len(record) + 1 {
		padding := strings.Repeat("x", connect.BlockBytes-len(header+"¦x\r\n")-inBlock)
		got := formattest.ReadText(t, header+padding+"¦x\r\n"+record+"1¦2", model.File{Delimiter: "¦"}, "a b")
		require.NoError(t, got.Err)
		assert.Equal(t, []string{"é\"\r\n/é", "1/2"}, got.Rows[1:])
		assert.Equal(t, []int64{2, 3, 5}, got.Lines())
		assert.Zero(t, got.Skipped)
	}
}

func TestChunksAreBounded(t *testing.T) {
	long := strings.Repeat("x", value.BatchBytes/2) + "\n"
	for _, c := range []struct {
		rows    string
		maxRows int
		want    []int
	}{
		{"1\n\n\n\n2\n", 2, []int{1, 2, 2}},
		{strings.Repeat("1\n", value.BatchRows+1), 1 << 30, []int{value.BatchRows, 1}},
		{strings.Repeat(long, 3), 100, []int{1, 1, 1}},
	} {
		reader, err := formats.OpenFiles([]string{formattest.TempFile(t, "in.csv", "a\n"+c.rows)}, 0, model.File{},
			formattest.FieldsOf(t, "a"))
		require.NoError(t, err)
		for _, want := range c.want {
			chunk, err := reader.Read(c.maxRows)
			require.NoError(t, err)
			assert.Equal(t, want, chunk.Batch.Rows())
		}
		_, err = reader.Read(c.maxRows)
		assert.Equal(t, io.EOF, err)
		done, total := reader.Progress()
		assert.EqualValues(t, len(c.rows)+2, done)
		assert.Equal(t, done, total)
		assert.NoError(t, reader.Close())
	}
}

func TestAnUnusedFieldIsRequiredButNotConverted(t *testing.T) {
	fields := formattest.FieldsOf(t, "id:integer town")
	fields[0].Unused = true
	got := formattest.ReadFile(formattest.TempFile(t, "in.csv", "id,town\nbad,a\n"), model.File{}, fields)
	assert.Equal(t, []string{"∅/a"}, got.Rows)
	assert.Empty(t, got.Faults)
	_, err := formats.OpenFiles([]string{formattest.TempFile(t, "in.csv", "town\na\n")}, 0, model.File{}, fields)
	assert.ErrorContains(t, err, `no column "id"`)
}

func TestEachFileHasItsOwnHeader(t *testing.T) {
	paths := []string{
		formattest.TempFile(t, "a.csv", ""), formattest.TempFile(t, "b.csv", "id,town\n1,a"),
		formattest.TempFile(t, "c.csv", "id,town\n"),
		formattest.TempFile(t, "d.csv", "Title\ntown;id\nb;2\n"), formattest.TempFile(t, "e.csv", "id,city\n3,c\n"),
	}
	got := formattest.ReadAll(formats.OpenFiles(paths, 10, model.File{}, formattest.FieldsOf(t, "id town")))
	assert.Equal(t, []string{"1/a", "2/b"}, got.Rows)
	assert.Equal(t, []value.Origin{{Line: 2, File: 11}, {Line: 3, File: 13}}, got.Origins)
	assert.ErrorContains(t, got.Err, `e.csv: there is no column "town"`)
}
