package connect

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/value"
)

// firstSheet is the name of the sheet that a new workbook has.
const firstSheet = "Sheet1"

const (
	sheetsFolder = "xl/worksheets/"
	sheetStart   = xml.Header + `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`
	frozenHeader = `<sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`
)

// workbookWriter writes batches in which field i is column i to an .xlsx file. It packs the sheets as their rows come,
// and takes every other part from the library, whose own stream of rows goes through a temporary file with a name.
type workbookWriter struct {
	Output
	archive *zip.Writer
	// book has the styles, and the sheets with nothing on them.
	book *excelize.File
	// styles has the id of each number format that has been used.
	styles  map[string]int
	letters []string
	widths  []int

	// sheet has been given sheetBytes, and pending follows those.
	sheet      io.Writer
	sheetBytes int64
	pending    bytes.Buffer
	sheets     int
	// rows counts those on the current sheet, which holds sheetRows.
	rows, sheetRows int
	text            []byte
}

func newWorkbookWriter(out Output) (Writer, error) {
	if len(out.Fields) > excelize.MaxColumns {
		return nil, fmt.Errorf("a sheet holds %d columns, and the target has %d", excelize.MaxColumns, len(out.Fields))
	}
	return newSpool(out, func(out Output, _ *spool) (Writer, error) { return startWorkbook(out), nil }), nil
}

func startWorkbook(out Output) *workbookWriter {
	w := &workbookWriter{
		Output: out, archive: zip.NewWriter(out.To), book: excelize.NewFile(), styles: map[string]int{"": 0}, sheetRows: excelize.TotalRows,
	}
	for i := range out.Fields {
		letters, _ := excelize.ColumnNumberToName(i + 1) // There are not too many.
		w.letters = append(w.letters, letters)
	}
	return w
}

func (w *workbookWriter) Write(batch *value.Batch, rows value.Selection) error {
	for _, row := range rows {
		if w.sheet == nil {
			w.measure(batch, rows)
		}
		if w.sheet == nil || w.rows == w.sheetRows {
			if err := w.startSheet(); err != nil {
				return err
			}
		}
		if err := w.addRow(func(i int) error { return w.addValue(i, batch, row) }); err != nil {
			return err
		}
	}
	return nil
}

// measure fits the columns to their names and first rows. A sheet states its widths before any row.
func (w *workbookWriter) measure(batch *value.Batch, rows value.Selection) {
	const margin, widest = 2, 60
	for i, field := range w.Fields {
		width := max(utf8.RuneCountInString(field.Name), usualWidth(field.Type))
		for _, row := range rows {
			if column := batch.Columns[i]; !column.IsNull(row) {
				w.text = column.AppendText(w.text[:0], row)
				width = max(width, utf8.RuneCount(w.text))
			}
		}
		w.widths = append(w.widths, min(width+margin, widest))
	}
}

func (w *workbookWriter) startSheet() (err error) {
	w.sheets++
	name := sheetName(cmp.Or(w.File.Sheet, firstSheet), w.sheets)
	if w.sheet == nil {
		err = w.book.SetSheetName(firstSheet, name)
	} else if err = w.endSheet(); err == nil {
		_, err = w.book.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if w.book.SheetCount < w.sheets {
		return fmt.Errorf("the rows go on in a sheet %q, which is the first one's name: set sheet to another", name)
	}
	if w.sheet, err = w.archive.Create(fmt.Sprintf("%ssheet%d.xml", sheetsFolder, w.sheets)); err != nil {
		return err
	}
	w.rows, w.sheetBytes = 0, 0
	return w.addHeading()
}

// addHeading adds all that comes before a sheet's first row of data.
func (w *workbookWriter) addHeading() error {
	if w.pending.WriteString(sheetStart); w.File.Header == model.WithHeader {
		w.pending.WriteString(frozenHeader)
	}
	if len(w.widths) > 0 {
		w.pending.WriteString("<cols>")
		for i, width := range w.widths {
			fmt.Fprintf(&w.pending, `<col min="%[1]d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
		}
		w.pending.WriteString("</cols>")
	}
	if w.pending.WriteString("<sheetData>"); w.File.Header == model.NoHeader {
		return nil
	}
	bold, err := w.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	return w.addRow(func(i int) error { return w.addText(i, bold, []byte(w.Fields[i].Name)) })
}

func (w *workbookWriter) addRow(addCell func(i int) error) error {
	w.rows++
	fmt.Fprintf(&w.pending, `<row r="%d">`, w.rows)
	for i := range w.Fields {
		if err := addCell(i); err != nil {
			return err
		}
	}
	if w.pending.WriteString("</row>"); w.pending.Len() < blockBytes {
		return nil
	}
	return w.flush()
}

func (w *workbookWriter) addValue(i int, batch *value.Batch, row int) (err error) {
	column := batch.Columns[i]
	if column.IsNull(row) {
		if w.File.Null == "" {
			return nil
		}
		return w.addText(i, 0, []byte(w.File.Null))
	}
	w.text = column.AppendText(w.text[:0], row)
	if reason := unfitForCell(w.text); reason != "" {
		return cellError(w.Fields[i], w.text, batch.Hidden[row].Origin, reason)
	}
	number, format := cellNumber(column, row, w.text)
	style, known := w.styles[format]
	if !known {
		if style, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: new(format)}); err != nil {
			return err
		}
		w.styles[format] = style
	}
	if format == textFormat {
		return w.addText(i, style, w.text)
	}
	w.pending.Write(append(appendPlainFloat(append(w.cellStart(i, style), "><v>"...), number, 64), "</v></c>"...))
	return nil
}

func (w *workbookWriter) addText(i, style int, text []byte) error {
	w.pending.Write(append(w.cellStart(i, style), ` t="inlineStr"><is><t`...))
	if len(bytes.TrimSpace(text)) < len(text) {
		w.pending.WriteString(` xml:space="preserve"`)
	}
	w.pending.WriteByte('>')
	err := xml.EscapeText(&w.pending, escapeCell(text))
	w.pending.WriteString("</t></is></c>")
	return err
}

// cellStart spells a cell's opening tag, but for its end, in the room after what is pending.
func (w *workbookWriter) cellStart(i, style int) []byte {
	tag := append(append(w.pending.AvailableBuffer(), `<c r="`...), w.letters[i]...)
	tag = append(strconv.AppendInt(tag, int64(w.rows), 10), `" s="`...)
	return append(strconv.AppendInt(tag, int64(style), 10), '"')
}

func (w *workbookWriter) flush() error {
	// For a larger part, the zip writer's headers are ones that Excel takes for damage.
	if w.sheetBytes += int64(w.pending.Len()); w.sheetBytes >= math.MaxUint32 {
		return fmt.Errorf("a sheet would unpack to more than the limit of %d GiB: write a CSV or Parquet file", maxSheetBytes>>30)
	}
	_, err := w.pending.WriteTo(w.sheet)
	return err
}

func (w *workbookWriter) endSheet() error {
	w.pending.WriteString("</sheetData></worksheet>")
	return w.flush()
}

func (w *workbookWriter) Close() error {
	if w.sheet == nil {
		w.measure(nil, nil)
		if err := w.startSheet(); err != nil {
			return err
		}
	}
	if err := w.endSheet(); err != nil {
		return err
	}
	if err := w.addOtherParts(); err != nil {
		return err
	}
	return w.archive.Close()
}

func (w *workbookWriter) addOtherParts() error {
	packed, err := w.book.WriteToBuffer()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		return err
	}
	for _, part := range parts.File {
		if strings.HasPrefix(part.Name, sheetsFolder) {
			continue
		}
		if err := w.archive.Copy(part); err != nil {
			return err
		}
	}
	return nil
}

func (*workbookWriter) Abort() {}
