package xlsx_test

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/xlsx"
)

// madeBook is a workbook spelled out. Its cell styles are General, then madeFormats from 1.
type madeBook struct {
	settings, shared string
	// sheets alternate between the attributes of a sheet and its content.
	sheets []string
}

var madeFormats = []string{
	"14", "22", "21", "46", "9", "00000", `000\-00\-0000`, `[$-407]d\.\ mmmm\ yyyy;@`, `0.0 &quot;days&quot;;[Red]0`,
	"[mm]:ss", "0.00 USD",
}

func (b madeBook) pack(t testing.TB) string {
	t.Helper()
	link := func(id, role, target string) string {
		return fmt.Sprintf(`<Relationship Id=%q Type="http://x/%s" Target=%q/>`, id, role, target)
	}
	parts := map[string]string{"_rels/.rels": link("w", "officeDocument", "xl/workbook.xml"), "xl/shared.xml": b.shared}
	var tabs, codes, styles strings.Builder
	links := []string{link("s", "styles", "/xl/styles.xml"), link("t", "sharedStrings", "shared.xml")}
	for i := 0; i < len(b.sheets); i += 2 {
		name := fmt.Sprintf("s%d.xml", i)
		fmt.Fprintf(&tabs, `<sheet %s r:id=%q/>`, b.sheets[i], name)
		links, parts["xl/"+name] = append(links, link(name, "worksheet", name)), b.sheets[i+1]
	}
	for i, id := range madeFormats {
		if len(id) > 2 {
			fmt.Fprintf(&codes, `<numFmt numFmtId="%d" formatCode="%s"/>`, 164+i, id)
			id = fmt.Sprint(164 + i)
		}
		fmt.Fprintf(&styles, `<xf numFmtId=%q/>`, id)
	}
	parts["xl/workbook.xml"], parts["xl/_rels/workbook.xml.rels"] = b.settings+tabs.String(), strings.Join(links, "")
	parts["xl/styles.xml"] = "<numFmts>" + codes.String() + "</numFmts><cellStyleXfs><xf/></cellStyleXfs>" +
		"<cellXfs><xf/>" + styles.String() + "</cellXfs>"
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for name, content := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

// grid spells a sheet from rows of cells between bars. A cell is XML, a number or text. A row may start with "7:".
func grid(rows ...string) string {
	var sheet strings.Builder
	for _, row := range rows {
		number, cells, isNumbered := strings.Cut(row, ":|")
		if !isNumbered {
			number, cells = "", row
		}
		fmt.Fprintf(&sheet, `<row r=%q>`, number)
		for cell := range strings.SplitSeq(cells, "|") {
			switch {
			case strings.HasPrefix(cell, "<"):
				sheet.WriteString(cell)
			case strings.Trim(cell, "0123456789.") == "":
				sheet.WriteString(styled(0, cell))
			default:
				sheet.WriteString(`<c t="inlineStr"><is><t>` + cell + "</t></is></c>")
			}
		}
		sheet.WriteString("</row>")
	}
	return "<sheetData>" + sheet.String() + "</sheetData>"
}

func styled(style int, number string) string {
	return fmt.Sprintf(`<c s="%d"><v>%s</v></c>`, style, number)
}

func oneSheet(t testing.TB, content string) string {
	t.Helper()
	return madeBook{sheets: []string{`name="Data"`, content}}.pack(t)
}

func TestWorkbookCells(t *testing.T) {
	cases := map[string]formattest.ReadCase{}
	for _, c := range []struct{ settings, cell, port, want, fault string }{
		{cell: "0.30000000000000004", port: "decimal(6,2)", want: "0.30"},
		{cell: "0.30000000000000004", port: "double", want: "0.30000000000000004"},
		{cell: "0.305", port: "decimal(6,2)", fault: `sheet "Data", cell B2: 0.305 has more decimal places`},
		{cell: styled(0, "1E+15"), port: "string", want: "1000000000000000"},
		{cell: styled(0, "1.2E+15"), port: "bigint", want: "1200000000000000"},
		{cell: "12.0", port: "string", want: "12"},
		{cell: "9007199254740993", port: "bigint", want: "9007199254740993"},
		{cell: styled(5, "0.15"), port: "decimal", want: "0.15"},
		{cell: styled(6, "501"), port: "string", want: "00501"},
		{cell: styled(6, "1234567"), port: "string", want: "1234567"},
		{cell: styled(7, "12345678"), port: "string", want: "012-34-5678"},
		{cell: styled(7, "12345678"), port: "integer", want: "12345678"},
		{cell: styled(11, "3"), port: "string", want: "3"},
		{cell: styled(9, "3"), port: "string", want: "3"},
		{cell: styled(1, "45658"), port: "string", want: "2025-01-01"},
		{cell: styled(8, "45658"), port: "date:DD.MM.YYYY", want: "2025-01-01"},
		{cell: styled(1, "45658.5"), port: "string", want: "2025-01-01 12:00:00"},
		{cell: styled(1, "45658.5"), port: "date", fault: "make the port a datetime"},
		{cell: styled(2, "45658.999999999"), port: "datetime", want: "2025-01-02 00:00:00"},
		{cell: styled(1, "45658"), port: "integer", fault: "2025-01-01"},
		{cell: "45658", port: "date", fault: "is a number, not a date"},
		{cell: styled(1, "59"), port: "date", want: "1900-02-28"},
		{cell: styled(1, "60"), port: "date", fault: "29 February 1900"},
		{cell: styled(1, "61"), port: "date", want: "1900-03-01"},
		{cell: styled(1, "-1"), port: "date", fault: "negative"},
		{cell: styled(1, "1e300"), port: "date", fault: "outside the years"},
		{settings: `<workbookPr date1904="1"/>`, cell: styled(1, "44196"), port: "date", want: "2025-01-01"},
		{settings: `<workbookPr date1904="true"/>`, cell: styled(3, "0.5"), port: "time", want: "12:00:00"},
		{cell: styled(3, "4.1666666666666664E-2"), port: "time", want: "01:00:00"},
		{cell: styled(4, "1.5"), port: "string", want: "36:00:00"},
		{cell: styled(10, "1.5"), port: "decimal", want: "1.5"},
		{cell: `<c t="d"><v>2025-01-01T18:00:00.000Z</v></c>`, port: "datetime", want: "2025-01-01 18:00:00"},
		{cell: `<c t="d"><v>18:00:00</v></c>`, port: "time", want: "18:00:00"},
		{cell: "2/1/2025", port: "date:DD/MM/YYYY", want: "2025-01-02"},
		{cell: `<c t="b"><v>1</v></c>`, port: "string", want: "TRUE"},
		{cell: `<c t="b"><v>0</v></c>`, port: "integer", want: "0"},
		{cell: `<c t="s"><v>1</v></c>`, port: "string", want: "ab\r_x000D_😀"},
		{cell: `<c t="e"><f>x</f><v>#N/A</v></c>`, port: "string", fault: "the error #N/A"},
		{cell: `<c t="str"><f>x</f><v></v></c>`, port: "string"},
		{cell: `<c><f>1-1</f><v>0</v></c>`, port: "string", want: "0"},
		{cell: `<c><f>1+1</f><v/></c>`, port: "string", fault: "no stored result"},
		{cell: `<c t="str"><f>1+1</f></c>`, port: "string", fault: "no stored result"},
		{
			settings: `<calcPr fullCalcOnLoad="1"/>`,
			cell:     `<c><f>1+1</f><v>0</v></c>`,
			port:     "integer",
			fault:    "no stored result",
		},
	} {
		const shared = `<si><t/></si><si><r><t>a</t></r> <r><t>b_x000D__x005F_x000D__xD83D__xDE00_</t></r>` +
			`<rPh><t>guide</t></rPh></si>`
		if c.want == "" {
			c.want = "∅"
		}
		content := madeBook{c.settings, shared, []string{`name="Data"`, grid("id|a", "1|"+c.cell)}}.pack(t)
		cases[c.settings+c.cell+c.port] = formattest.ReadCase{
			Content: content, Ports: "a:" + c.port, Rows: c.want, Fault: c.fault,
		}
	}
	formattest.CheckReads(t, "in.xlsx", cases)
}

func TestWorkbookTables(t *testing.T) {
	several := madeBook{sheets: []string{
		`name="Old" state="hidden"`, grid("a|b", "0|0"), `name="Empty"`, grid(), `name="Notes"`, grid("a", "x"),
		`name="Data"`, grid("a|b", "1|2"), `name="Blank form"`, grid("a|b"),
	}}.pack(t)
	continued := madeBook{sheets: []string{
		`name="D"`, grid("a|b", "1048576:|1|2"),
		`name="D (2)"`, grid("a|b", "3|4"),
	}}.pack(t)
	merged := grid("a|b", "x|1", "|2", "|", "|3") + `<mergeCells><mergeCell ref="A2:A4"/></mergeCells>`
	formattest.CheckReads(t, "in.xlsx", map[string]formattest.ReadCase{
		"titles and moved columns": {
			Content: oneSheet(t, grid("Report", "4:|| B |x|A", "|1|9|2")), Ports: "a b", Rows: "2/1",
		},
		"sparse and empty rows": {
			Content: oneSheet(t, grid("a|b", `<c r="B2"><v>1</v></c>`, "| ", "9:|2", "|||note")),
			Ports:   "a b",
			Rows:    "∅/1 2/∅",
		},
		"gaps in one column": {Content: oneSheet(t, grid("a", "1", "4:|2", "")), Ports: "a", Rows: "1 ∅ 2"},
		"merged downwards":   {Content: oneSheet(t, merged), Ports: "a b", Rows: "x/1 x/2 ∅/3"},
		"a header of two rows": {
			Content: oneSheet(t, grid("id|Sales", "|q1|q2", "1|2|3")+`<mergeCell ref="A1:A2"/>`),
			Ports:   "id q2",
			Rows:    "1/3",
		},
		"no header": {
			Content: oneSheet(t, grid("t", "1|2", "3|4|5")),
			File:    model.File{Header: model.NoHeader, Skip: 1},
			Ports:   "a b",
			Rows:    "1/2 ∅/∅",
			Fault:   "cell C3",
		},
		"by position": {
			Content: oneSheet(t, grid("2:||x|y", "|1|2")),
			File:    model.File{Bind: model.BindByPosition},
			Ports:   "a b",
			Rows:    "1/2",
		},
		"typed as text": {
			Content: oneSheet(t, grid("a|b|c", `1,5|1.5|<c t="e"><v>#N/A</v></c>`)),
			File:    model.File{DecimalSeparator: ",", Null: "#N/A"},
			Ports:   "a:decimal b:decimal c",
			Rows:    "1.5/1.5/∅",
		},
		"the one that has them": {Content: several, Ports: "a b", Rows: "1/2"},
		"a named sheet":         {Content: several, File: model.File{Sheet: "old"}, Ports: "a b", Rows: "0/0"},
		"an unknown sheet": {
			Content: several,
			File:    model.File{Sheet: "x"},
			Ports:   "a",
			Err:     `no sheet "x": the workbook has "Old", "Empty"`,
		},
		"a missing column": {
			Content: several, Ports: "a b c", Err: `sheet "Data": there is no column "c": row 1 has "a", "b"`,
		},
		"a full sheet goes on": {Content: continued, Ports: "a b", Rows: "1/2 3/4"},
		"a low table":          {Content: oneSheet(t, grid("500:|a", "1")), Ports: "a", Err: "set skip"},
		"renamed text":         {Content: "a,b\n1,2\n", Ports: "a", Err: "set file.format to delimited"},
		"locked or old": {
			Content: xlsx.CompoundFileMark + "....", Ports: "a", Err: "has a password, or is in the old .xls format",
		},
		"a sheet cut short": {
			Content: oneSheet(t, strings.TrimSuffix(grid("a", "1"), "</sheetData>")), Ports: "a", Err: "damaged",
		},
		"a row with no start": {
			Content: oneSheet(t, strings.Replace(grid("a", "2:|1"), `<row r="2">`, "", 1)), Ports: "a", Err: "damaged",
		},
		"too wide": {
			Content: oneSheet(t, grid(`<c r="XFE1"/>`)), Ports: "a", Err: "limit of 16384 columns",
		},
		"a long cell": {
			Content: oneSheet(t, grid(strings.Repeat("x", connect.MaxRecordBytes+1))),
			Ports:   "a",
			Err:     "limit of 16 MiB",
		},
		"a bomb": {
			Content: oneSheet(t, strings.Repeat(" ", xlsx.MaxPartBytes+1)),
			Ports:   "a",
			Err:     "limit of 200 times its size",
		},
	})
}

func TestInspectWorkbook(t *testing.T) {
	ports, file, rows := formattest.SketchOf(t, "in.xlsx",
		madeBook{sheets: []string{`name="Empty"`, grid(), `name="Data"`, grid(
			"Report", "3:||id|code|day|at|mixed|digits",
			"|1|"+styled(6, "501")+"|"+styled(1, "45658")+"|"+styled(1, "45658")+`|1|<c t="str"><v>12</v></c>`,
			"|2.5|"+styled(6, "12345")+"||"+styled(1, "45658.5")+"|x||7",
		)}}.pack(t))
	assert.Equal(t, "id:decimal code:string day:date at:datetime mixed:string digits:string COLUMN8:integer", ports)
	assert.Equal(t, "Data", file.Sheet)
	assert.Equal(t, "1/00501/2025-01-01/2025-01-01 00:00:00/1/12/∅ 2.5/12345/∅/2025-01-01 12:00:00/x/∅/7", rows)

	ports, _, rows = formattest.SketchOf(t, "in.xlsx",
		madeBook{sheets: []string{`name="D"`, grid("a|b", "1048576:|1|2"), `name="D (2)"`, grid("a|b", "x|4")}}.pack(t))
	assert.Equal(t, "a:string b:integer", ports)
	assert.Equal(t, "1/2 x/4", rows)
}

func TestInspectPassesOverASheetOfNotes(t *testing.T) {
	notes := grid("Read me", "The figures are not final yet")
	for want, sheets := range map[string][]string{
		"Data":  {`name="Notes"`, notes, `name="Data"`, grid("a|b", "1|2")},
		"Notes": {`name="Notes"`, notes, `name="Empty"`, grid(), `name="Version"`, grid("v2")},
		"Sales": {
			`name="1"`, grid("Made by: |Ann", "Draft"), `name="Summary"`, grid("n|2"), `name="Sales"`, grid("a", "1"),
		},
		"Rows": {`name="Start"`, grid("Made by Ann", "Draft"), `name="Rows"`, grid("a|b", "1|2")},
		"List": {`name="List"`, grid("city", "New York", "Ely"), `name="Data"`, grid("a|b", "1|2")},
	} {
		_, file, _ := formattest.SketchOf(t, "in.xlsx", madeBook{sheets: sheets}.pack(t))
		assert.Equal(t, want, file.Sheet)
	}
}

func TestSheetsAndTheirFirstRows(t *testing.T) {
	path := formattest.TempFile(t, "in.xlsx", madeBook{sheets: []string{
		`name="A" state="veryHidden"`, grid(),
		`name="B"`, grid("t", "3:||"+styled(1, "45658"), "x"),
	}}.pack(t))
	sheets, err := formats.Sheets(path, model.File{})
	require.NoError(t, err)
	assert.Equal(t, []string{"A", "B"}, sheets)
	rows, err := formats.FirstRows(path, model.File{Sheet: ""}, 3)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"t"}, nil, {"", "2025-01-01"}}, rows)
}

// The archive is the standard library's to read, so this varies what is in it.
func FuzzWorkbook(f *testing.F) {
	f.Add(grid("t", "3:|a|b", `<c t="s"><v>0</v></c>|`+styled(2, "60.5"),
		`<c r="C5" t="d"><f/><v>1:02:03</v></c>|`+styled(7, "1"))+`<mergeCell ref="A4:B5"/>`,
		`<si><r><t>_x0041_</t></r><rPh/></si>`, `<workbookPr date1904="1"/>`)
	f.Fuzz(func(t *testing.T, sheet, shared, settings string) {
		formattest.ReadAnything(t, "in.xlsx", []byte(madeBook{settings, shared, []string{`name="D"`, sheet}}.pack(t)),
			"a b:datetime")
	})
}

func TestTextThatIsMeantForATypeReadsAsTheValueDid(t *testing.T) {
	fields := formattest.FieldsOf(t, "a:date:DD.MM.YYYY b:decimal c:integer d:time:HH24MI")
	file := model.File{DecimalSeparator: ","}
	path := formattest.TempFile(t, "in.xlsx",
		oneSheet(t, grid("a|b|c|d", styled(1, "45659")+`|1.5|<c t="b"><v>1</v></c>|`+styled(3, "0.75"))))
	for i := range fields {
		fields[i].Meant, fields[i].Type = fields[i].Type.Base, model.Type{}
	}
	assert.Equal(t, []string{"02.01.2025/1,5/1/1800"},
		formattest.ReadFile(path, file, fields).Rows)
}
