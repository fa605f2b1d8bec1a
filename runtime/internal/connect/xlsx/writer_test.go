package xlsx_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/xlsx"
	"mapwright/runtime/internal/value"
)

func libraryBook(t *testing.T, content string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(content))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, book.Close()) })
	return book
}

func TestCellsAreTypedUnlessExcelWouldChangeThem(t *testing.T) {
	// A cell with no stored number is text.
	cases := []struct{ port, value, stored, shown string }{
		{"a:integer", "-2", "-2", "-2"},
		{"a:bigint", "123456789012345", "123456789012345", "123456789012345"},
		{"a:bigint", "1234567890123456", "", "1234567890123456"},
		{"a:decimal", "1.50", "1.5", "1.50"},
		{"a:decimal", "98765432109876543211", "", "98765432109876543211"},
		{"a:double", "2.9999999999999996", "2.9999999999999996", "3"},
		{"a:double", "1234567890123456", "", "1234567890123456"},
		{"a:double", "1e308", "", "1e+308"},
		{"a:date", "2025-01-01", "45658", "2025-01-01"},
		{"a:date", "1900-03-01", "61", "1900-03-01"},
		{"a:date", "9999-12-31", "2958465", "9999-12-31"},
		{"a:date", "1899-12-31", "", "1899-12-31"},
		{"a:datetime", "2025-01-01 18:00:00", "45658.75", "2025-01-01 18:00:00"},
		{"a:datetime", "2025-01-01 18:00:00.000001", "", "2025-01-01 18:00:00.000001"},
		{"a:time", "00:00:00", "0", "00:00:00"},
		{"a:time", "01:00:00", "0.041666666666666664", "01:00:00"},
		{"a", "=1+1", "", "=1+1"},
		{"a", "007", "", "007"},
		{"a", "_x0041_x0042__x005F_", "", "_x0041_x0042__x005F_"},
		{"a", " <a> & _x000D_\r\n", "", " <a> & _x000D_\r\n"},
	}
	var fields []connect.Field
	var row []string
	for _, c := range cases {
		fields, row = append(fields, formattest.FieldsOf(t, c.port)...), append(row, c.value)
	}
	content, err := formattest.Write("", model.File{Path: "out.xlsx"}, fields, formattest.BatchOf(t, fields, row))
	require.NoError(t, err)
	book := libraryBook(t, content)
	shown, err := book.GetRows(xlsx.FirstSheet)
	require.NoError(t, err)
	stored, err := book.GetRows(xlsx.FirstSheet, excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	for i, c := range cases {
		cell, _ := excelize.CoordinatesToCellName(i+1, 2)
		kind, _ := book.GetCellType(xlsx.FirstSheet, cell)
		formula, _ := book.GetCellFormula(xlsx.FirstSheet, cell)
		assert.Empty(t, formula, c.value)
		assert.Equal(t, c.shown, shown[1][i])
		if assert.Equal(t, c.stored == "", kind == excelize.CellTypeInlineString, c.value) && c.stored != "" {
			assert.Equal(t, c.stored, stored[1][i])
		}
	}
}

func TestSheets(t *testing.T) {
	fields := formattest.FieldsOf(t, "id:integer town")
	batch := formattest.BatchOf(t, fields, []string{"1", "a"}, []string{"∅", "b"}, []string{"3", "c"})
	header, long := []string{"id", "town"}, strings.Repeat("x", excelize.MaxSheetNameLength)
	for name, c := range map[string]struct {
		file model.File
		rows value.Selection
		want map[string][][]string
	}{
		"no rows": {model.File{Sheet: "sheet1"}, nil, map[string][][]string{"sheet1": {header}}},
		"no header": {
			model.File{Header: model.NoHeader, Null: "-"}, value.Selection{1},
			map[string][][]string{xlsx.FirstSheet: {{"-", "b"}}},
		},
		"a full sheet is continued": {model.File{Sheet: long}, batch.Selection, map[string][][]string{
			long: {header, {"1", "a"}, {"", "b"}}, long[4:] + " (2)": {header, {"3", "c"}},
		}},
	} {
		var out bytes.Buffer
		writer, err := xlsx.StartWriter(connect.Output{To: &out, File: c.file, Fields: fields}, 3)
		require.NoError(t, err)
		require.NoError(t, writer.Write(batch, c.rows))
		require.NoError(t, writer.Close())
		book, got := libraryBook(t, out.String()), map[string][][]string{}
		for _, sheet := range book.GetSheetList() {
			rows, err := book.GetRows(sheet)
			require.NoError(t, err)
			got[sheet] = rows
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestTextThatACellCannotHoldIsRefused(t *testing.T) {
	fields := formattest.FieldsOf(t, "note")
	for text, want := range map[string]string{
		"a\x00":                     `column "note", from line 2: "a\x00" has the control character U+0000`,
		"a\xff":                     "is not valid UTF-8",
		strings.Repeat("😀", 16_384): "has 32768 characters, and a cell holds 32767",
	} {
		_, err := formattest.Write("", model.File{Path: "out.xlsx"}, fields,
			formattest.BatchOf(t, fields, []string{text}))
		assert.ErrorContains(t, err, want)
	}
}

func TestAContinuationNeverTakesTheFirstSheetsPlace(t *testing.T) {
	fields := formattest.FieldsOf(t, "id")
	batch := formattest.BatchOf(t, fields, []string{"1"}, []string{"2"})
	file := model.File{Sheet: xlsx.SheetName(strings.Repeat("x", 30), 2)}
	writer, err := xlsx.StartWriter(connect.Output{To: io.Discard, File: file, Fields: fields}, 2)
	require.NoError(t, err)
	assert.ErrorContains(t, writer.Write(batch, batch.Selection), "the first sheet has that name")
}

func TestALargeSheetMakesNoTemporaryFile(t *testing.T) {
	fields, dir := formattest.FieldsOf(t, "text"), t.TempDir()
	t.Setenv("TMPDIR", dir)
	batch := formattest.BatchOf(t, fields, []string{strings.Repeat("x", excelize.TotalCellChars)})
	writer, err := xlsx.StartWriter(connect.Output{To: io.Discard, Fields: fields}, excelize.TotalRows)
	require.NoError(t, err)
	for range 1 + excelize.StreamChunkSize/excelize.TotalCellChars {
		require.NoError(t, writer.Write(batch, batch.Selection))
	}
	assert.Empty(t, formattest.NamesIn(t, dir))
	assert.NoError(t, writer.Close())
}
