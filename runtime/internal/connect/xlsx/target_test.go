package xlsx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/xlsx"
)

func sectionOf(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

// rewritten writes rows of an id and a day to a sheet of an old workbook. A sheet holds three rows.
func rewritten(t testing.TB, old, sheet string, ids ...string) (string, error) {
	t.Helper()
	fields := formattest.FieldsOf(t, "id:integer day:date")
	var rows [][]string
	for _, id := range ids {
		rows = append(rows, []string{id, "2025-01-01"})
	}
	var out bytes.Buffer
	file := model.File{Path: "out.xlsx", Sheet: sheet}
	writer, err := xlsx.StartWriter(connect.Output{To: &out, File: file, Fields: fields, Existing: sectionOf(old)}, 3)
	if err != nil {
		return "", err
	}
	batch := formattest.BatchOf(t, fields, rows...)
	if err := writer.Write(batch, batch.Selection); err != nil {
		return "", err
	}
	err = writer.Close()
	return out.String(), err
}

func mustRewrite(t testing.TB, old, sheet string, ids ...string) string {
	t.Helper()
	content, err := rewritten(t, old, sheet, ids...)
	require.NoError(t, err)
	return content
}

// reportBook has a sheet Data with two rows between the sheets Notes and Sums, and what edit adds.
func reportBook(t testing.TB, edit func(*excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetName(xlsx.FirstSheet, "Notes"))
	for _, name := range []string{"Data", "Sums"} {
		_, err := book.NewSheet(name)
		require.NoError(t, err)
	}
	require.NoError(t, book.SetCellStr("Notes", "A1", "keep me"))
	require.NoError(t, book.SetSheetRow("Data", "A1", &[]string{"id", "day"}))
	require.NoError(t, book.SetSheetRow("Data", "A2", &[]int{90, 91}))
	if edit != nil {
		require.NoError(t, edit(book))
	}
	packed, err := book.WriteToBuffer()
	require.NoError(t, err)
	return packed.String()
}

func unpackedParts(t *testing.T, content string) map[string]string {
	t.Helper()
	parts, err := xlsx.OpenParts(sectionOf(content))
	require.NoError(t, err)
	texts := map[string]string{}
	for key := range parts {
		require.NoError(t, parts.EachTag(key, func(tag xlsx.XMLTag) { texts[key] += string(tag) }))
	}
	return texts
}

func sheetRowsOf(t *testing.T, content, sheet string) [][]string {
	t.Helper()
	rows, err := libraryBook(t, content).GetRows(sheet)
	require.NoError(t, err)
	return rows
}

func TestATargetReplacesOnlyItsSheet(t *testing.T) {
	chart := &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Data!$A$2:$A$3"}}}
	old := reportBook(t, func(book *excelize.File) error {
		require.NoError(t, book.SetCellStr("Data", "A3", "a secret"))
		require.NoError(t, book.SetCellStr("Sums", "A1", "a later text"))
		require.NoError(t, book.AddChart("Notes", "C1", chart))
		require.NoError(t, book.AddChart("Data", "D1", chart))
		return book.SetDefinedName(&excelize.DefinedName{Name: "Ids", RefersTo: "Data!$A:$A"})
	})
	content := mustRewrite(t, old, "DATA", "1")
	assert.Equal(t, []string{"Notes", "Data", "Sums"}, libraryBook(t, content).GetSheetList())
	assert.Equal(t, [][]string{{"id", "day"}, {"1", "2025-01-01"}}, sheetRowsOf(t, content, "Data"))
	assert.Len(t, libraryBook(t, content).GetDefinedName(), 1)
	before, after := unpackedParts(t, old), unpackedParts(t, content)
	for _, part := range []string{"/xl/worksheets/sheet1.xml", "/xl/charts/chart1.xml"} {
		assert.NotEmpty(t, after[part])
		assert.Equal(t, before[part], after[part])
	}
	assert.Equal(t, [][]string{{"keep me"}}, sheetRowsOf(t, content, "Notes"))
	assert.Equal(t, [][]string{{"a later text"}}, sheetRowsOf(t, content, "Sums"))
	assert.Contains(t, before["/xl/sharedstrings.xml"], "a secret")
	assert.NotContains(t, after["/xl/sharedstrings.xml"], "a secret")
	assert.NotContains(t, slices.Collect(maps.Keys(after)), "/xl/charts/chart2.xml")
	assert.NotContains(t, after["/[content_types].xml"], "chart2")
	assert.Equal(t, after, unpackedParts(t, mustRewrite(t, content, "Data", "1")), "a second run adds nothing")

	added := mustRewrite(t, content, "New", "2")
	assert.Equal(t, []string{"Notes", "Data", "Sums", "New"}, libraryBook(t, added).GetSheetList())
	assert.Equal(t, [][]string{{"id", "day"}, {"2", "2025-01-01"}}, sheetRowsOf(t, added, "New"))
}

func TestResultsOfTheOldRowsAreRemoved(t *testing.T) {
	for formula, isOutdated := range map[string]bool{
		"SUM(Data!A:A)": true, "'data'!A2": true, "SUM(Ids)": true, "Sums!A1": true, "SUM(Notes:Sums!B2)": true,
		`INDIRECT(B1)`: true, "SUM(Orders[id])": true, "B1+1": false, `"Data!A1"`: false,
	} {
		old := reportBook(t, func(book *excelize.File) error {
			require.NoError(t, book.SetDefinedName(&excelize.DefinedName{Name: "Ids", RefersTo: "Data!$A:$A"}))
			require.NoError(t, book.AddTable("Data", &excelize.Table{Name: "Orders", Range: "A1:B2"}))
			require.NoError(t, book.SetCellFormula("Sums", "A1", "Data!A2"))
			require.NoError(t, book.SetCellInt("Notes", "A2", 4242))
			require.NoError(t, book.SetCellInt("Notes", "A3", 7777))
			return book.SetCellFormula("Notes", "A2", formula)
		})
		require.Contains(t, unpackedParts(t, old)["/xl/worksheets/sheet1.xml"], "4242")
		content := mustRewrite(t, old, "Data", "1")
		parts := unpackedParts(t, content)
		assert.Equal(t, !isOutdated, strings.Contains(parts["/xl/worksheets/sheet1.xml"], "4242"), formula)
		assert.Contains(t, parts["/xl/worksheets/sheet1.xml"], "7777")
		assert.Contains(t, parts["/xl/workbook.xml"], `fullCalcOnLoad="1"`)
		kept, err := libraryBook(t, content).GetCellFormula("Notes", "A2")
		require.NoError(t, err)
		assert.Equal(t, formula, kept)
	}
}

func TestATableOnTheSheetCoversTheNewRows(t *testing.T) {
	withTable := func(column, formula string) string {
		return reportBook(t, func(book *excelize.File) error {
			require.NoError(t, book.SetCellStr("Data", "A1", column))
			require.NoError(t, book.SetCellFormula("Sums", "A1", formula))
			return book.AddTable("Data", &excelize.Table{Name: "Orders", Range: "A1:A2", StyleName: "TableStyleLight1"})
		})
	}
	tables, err := libraryBook(t,
		mustRewrite(t, withTable("id", "SUM(Orders[id])"), "Data", "1", "2")).GetTables("Data")
	require.NoError(t, err)
	require.Len(t, tables, 1)
	assert.Equal(t, "Orders A1:B3 TableStyleLight1", tables[0].Name+" "+tables[0].Range+" "+tables[0].StyleName)

	tables, err = libraryBook(t, mustRewrite(t, withTable("other", "1+1"), "Data", "1")).GetTables("Data")
	require.NoError(t, err)
	assert.Empty(t, tables)

	_, err = rewritten(t, withTable("other", "SUM(Orders[other])"), "Data", "1")
	assert.ErrorContains(t, err, `refers to the table "Orders" on sheet "Data"`)
}

func TestOldContinuationsGoButCopiesStay(t *testing.T) {
	long := mustRewrite(t, reportBook(t, nil), "Data", "1", "2", "3", "4", "5")
	long = mustRewrite(t, long, "Last", "9")
	book := libraryBook(t, long)
	require.Equal(t, []string{"Notes", "Data", "Sums", "Data (2)", "Data (3)", "Last"}, book.GetSheetList())
	require.NoError(t, book.SetDefinedName(&excelize.DefinedName{Name: "Own", RefersTo: "Last!$A$1", Scope: "Last"}))
	require.NoError(t, book.SetCellFormula("Sums", "A1", "SUM('Data (2)'!A:A)"))
	packed, err := book.WriteToBuffer()
	require.NoError(t, err)
	emptied := mustRewrite(t, long, "Data")
	assert.Equal(t, []string{"Notes", "Data", "Sums", "Last"}, libraryBook(t, emptied).GetSheetList())

	short := mustRewrite(t, packed.String(), "Data", "1")
	assert.Equal(t, []string{"Notes", "Data", "Sums", "Data (2)", "Last"}, libraryBook(t, short).GetSheetList())
	assert.Equal(t, [][]string{{"id", "day"}}, sheetRowsOf(t, short, "Data (2)"), "a formula refers to it")
	assert.Equal(t, "Last", libraryBook(t, short).GetDefinedName()[0].Scope)

	copied := mustRewrite(t, reportBook(t, nil), "Data (2)", "7")
	assert.Len(t, sheetRowsOf(t, mustRewrite(t, copied, "Data", "1"), "Data (2)"), 2)
	_, err = rewritten(t, copied, "Data", "1", "2", "3")
	assert.ErrorContains(t, err, `the rows need a sheet "Data (2)"`)
}

func TestDatesFollowTheOldWorkbooksSystem(t *testing.T) {
	old := reportBook(t, func(book *excelize.File) error {
		return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
	})
	assert.Equal(t, []string{"1", "2025-01-01"}, sheetRowsOf(t, mustRewrite(t, old, "Data", "1"), "Data")[1])
}

func TestWhatCannotBeKeptIsNotOverwritten(t *testing.T) {
	pivot := reportBook(t, func(book *excelize.File) error {
		return book.AddPivotTable(&excelize.PivotTableOptions{
			DataRange: "Data!A1:B2", PivotTableRange: "Sums!A1:C5",
			Rows: []excelize.PivotTableField{{Data: "day"}}, Data: []excelize.PivotTableField{{Data: "id"}},
		})
	})
	for _, c := range []struct{ old, sheet, want string }{
		{"id,day\n", "Data", "other sheets cannot be kept"},
		{xlsx.CompoundFileMark + "locked", "", "has a password"},
		{reportBook(t, nil), "", `the sheets "Notes", "Data", "Sums", which would be lost: set sheet`},
		{pivot, "Sums", `sheet "Sums" has a pivot table`},
	} {
		_, err := rewritten(t, c.old, c.sheet, "1")
		assert.ErrorContains(t, err, c.want)
	}
	cache := unpackedParts(t, mustRewrite(t, pivot, "Data", "1"))["/xl/pivotcache/pivotcachedefinition1.xml"]
	assert.Contains(t, cache, `refreshOnLoad="1"`)
}

func TestATargetWithNoSheet(t *testing.T) {
	for old, want := range map[string][]string{
		"not a workbook": {xlsx.FirstSheet},
		mustRewrite(t, "", "Only", "1", "2", "3"):           {xlsx.FirstSheet},
		mustRewrite(t, mustRewrite(t, "", "", "1"), "Mine"): {xlsx.FirstSheet, "Mine"},
	} {
		content := mustRewrite(t, old, "", "5")
		assert.Equal(t, want, libraryBook(t, content).GetSheetList())
		assert.Equal(t, "5", sheetRowsOf(t, content, xlsx.FirstSheet)[1][0])
	}
}

// FuzzOldWorkbook puts any bytes in one part of the old workbook. What is written must be a workbook with the sheet.
func FuzzOldWorkbook(f *testing.F) {
	parts, err := xlsx.OpenParts(sectionOf(reportBook(f, func(book *excelize.File) error {
		require.NoError(f, book.SetCellFormula("Sums", "A1", "SUM(Orders[id])"))
		return book.AddTable("Data", &excelize.Table{Name: "Orders", Range: "A1:B2"})
	})))
	require.NoError(f, err)
	keys := slices.Sorted(maps.Keys(parts))
	for i, key := range keys {
		var content []byte
		require.NoError(f, parts.EachTag(key, func(tag xlsx.XMLTag) { content = append(content, tag...) }))
		f.Add(uint8(i), content)
	}
	f.Fuzz(func(t *testing.T, place uint8, content []byte) {
		var old bytes.Buffer
		archive := zip.NewWriter(&old)
		for i, key := range keys {
			if i != int(place)%len(keys) {
				require.NoError(t, archive.Copy(parts[key]))
				continue
			}
			require.NoError(t, xlsx.AddPart(archive, parts[key].Name, func(to io.Writer) error {
				_, err := to.Write(content)
				return err
			}))
		}
		require.NoError(t, archive.Close())
		if content, err := rewritten(t, old.String(), "Data", "1"); err == nil {
			book, err := xlsx.ReadBook(sectionOf(content))
			require.NoError(t, err)
			found := book.HasSheet("Data")
			assert.True(t, found)
		}
	})
}
