package delimited_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/value"
)

func TestWrittenText(t *testing.T) {
	for _, c := range []struct {
		ports string
		file  model.File
		row   []string
		want  string
	}{
		{"a b c", model.File{}, []string{" x;y ", "∅", "=1"}, "a,b,c\n x;y ,,=1\n"},
		{`a,b c"`, model.File{}, []string{"x,y", `5"`}, "\"a,b\",\"c\"\"\"\n\"x,y\",\"5\"\"\"\n"},
		{"a b", model.File{}, []string{"x\ny", "x\ry"}, "a,b\n\"x\ny\",\"x\ry\"\n"},
		{"a b", model.File{Path: "out.TSV"}, []string{"x,y", "x\ty"}, "a\tb\nx,y\t\"x\ty\"\n"},
		{"a b", model.File{Delimiter: "||", Header: model.NoHeader}, []string{"x|", "y"}, "\"x|\"||y\n"},
		{"a b", model.File{Quote: "'", Newline: "\r\n"}, []string{"it's", `5"`}, "a,b\r\n'it''s',5\"\r\n"},
		{"a b:integer", model.File{Null: `\N`}, []string{"", "∅"}, "a,b\n,\\N\n"},
		{"a:decimal(6,3) b:decimal c:bigint", model.File{}, []string{"1.5", "-0.10", "-7"}, "a,b,c\n1.500,-0.10,-7\n"},
		{"a:double b:double c:double", model.File{}, []string{"0.10", "1e6", "1e300"}, "a,b,c\n0.1,1000000,1e+300\n"},
		{"a:decimal b", model.File{DecimalSeparator: ","}, []string{"1.5", "1.5"}, "a,b\n\"1,5\",1.5\n"},
		{
			"a:date b:time c:datetime", model.File{}, []string{"0001-02-03", "4:05", "2024-02-29T01:02:03.250"},
			"a,b,c\n0001-02-03,04:05:00,2024-02-29 01:02:03.25\n",
		},
		{
			"a:datetime b:integer", model.File{Delimiter: " "}, []string{"2024-02-29", "1"},
			"a b\n\"2024-02-29 00:00:00\" 1\n",
		},
		{"a:date:MON,YYYY", model.File{}, []string{"2024-02-29"}, "a\n\"Feb,2024\"\n"},
		{
			"a:decimal b:integer c:integer d", model.File{ThousandsSeparator: ","},
			[]string{"-1234567.1234", "-123", "1000", "1000"}, "a,b,c,d\n\"-1,234,567.1234\",-123,\"1,000\",1000\n",
		},
		{
			"a:decimal", model.File{Delimiter: ";", ThousandsSeparator: ".", DecimalSeparator: ","},
			[]string{"123456.5"}, "a\n123.456,5\n",
		},
		{"é", model.File{Encoding: "windows-1252"}, []string{"€"}, "\xe9\n\x80\n"},
	} {
		fields := formattest.FieldsOf(t, c.ports)
		got, err := formattest.Write("", c.file, fields, formattest.BatchOf(t, fields, c.row))
		assert.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
}

func TestAWriterTakesTheSelectedRowsAndItsOwnColumns(t *testing.T) {
	batch := formattest.BatchOf(t, formattest.FieldsOf(t, "a b"), []string{"1", "2"}, []string{"3", "4"},
		[]string{"5", "6"})
	batch.Columns = append(batch.Columns, nil)
	var out bytes.Buffer
	writer, err := formats.NewWriter(connect.Output{
		To: &out, File: model.File{}, Fields: formattest.FieldsOf(t, "x y z"), Columns: []int{1, 2, 0},
	})
	require.NoError(t, err)
	assert.Equal(t, "x,y,z\n", out.String(), "a file with no rows has its header")
	require.NoError(t, writer.Write(batch, value.Selection{0, 2}))
	assert.Equal(t, "x,y,z\n2,,1\n6,,5\n", out.String())
}

func TestACharacterThatTheEncodingLacksIsNamed(t *testing.T) {
	fields, latin := formattest.FieldsOf(t, "id town"), model.File{Encoding: "ISO-8859-1"}
	_, err := formattest.Write("", latin, fields,
		formattest.BatchOf(t, fields, []string{"∅", "São"}, []string{"2", "Łódź"}))
	assert.ErrorContains(t, err,
		`column "town", from line 3: "Łódź" has the character 'Ł', which ISO-8859-1 does not have`)
	_, err = formattest.Write("", latin, formattest.FieldsOf(t, "€"), &value.Batch{})
	assert.ErrorContains(t, err, "the header, the delimiter or the null text has the character '€'")
}

func TestAppend(t *testing.T) {
	fields := formattest.FieldsOf(t, "id town")
	batch := formattest.BatchOf(t, fields, []string{"2", "é"})
	for _, c := range []struct {
		old   string
		file  model.File
		added string
	}{
		{"", model.File{}, "id,town\n2,é\n"},
		{"\ufeff", model.File{}, "id,town\n2,é\n"},
		{"id,town\n1,a\n", model.File{}, "2,é\n"},
		{"id,town\n1,a", model.File{}, "\n2,é\n"},
		{"\ufeff\"ID\", Town", model.File{Encoding: "windows-1252"}, "\n2,é\n"},
		{"Title\r\nid;town\r\n", model.File{Skip: 1, Delimiter: ";", Newline: "\r\n"}, "2;é\r\n"},
		{"1,a", formattest.NoHeader, "\n2,é\n"},
		{formattest.UTF16Text("\ufeffid,town\n"), model.File{}, formattest.UTF16Text("2,é\n")},
		{formattest.UTF16Text("\ufeffid,town"), model.File{Encoding: "UTF-16"}, formattest.UTF16Text("\n2,é\n")},
	} {
		c.file.Append = true
		got, err := formattest.Write(c.old, c.file, fields, batch)
		assert.NoError(t, err)
		assert.Equal(t, c.old+c.added, got)
	}
	for _, old := range []string{"town,id\n", "id;town\n", "id,town,x\n", "1,a\n"} {
		_, err := formattest.Write(old, model.File{Append: true}, fields, batch)
		assert.ErrorContains(t, err, "cannot append: the file's header has", old)
	}
}
