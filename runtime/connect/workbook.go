package connect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/value"
)

// firstSheet is the name of the sheet that a new workbook has.
const firstSheet = "Sheet1"

// workbookWriter writes an .xlsx file. The library keeps the rows, in memory and then in a
// temporary file, until Close packs them.
type workbookWriter struct {
	to      io.Writer
	book    *excelize.File
	file    model.File
	fields  []Field
	columns []int
	// styles has the id of each number format that has been used.
	styles map[string]int
	widths []int
	sheet  *excelize.StreamWriter
	sheets int
	// rows counts those on the current sheet, which holds sheetRows.
	rows, sheetRows int
	cells           []any
	text            []byte
}

func newWorkbookWriter(out Output) (Writer, error) {
	if len(out.Fields) > excelize.MaxColumns {
		return nil, fmt.Errorf("a sheet holds %d columns, and the target has %d", excelize.MaxColumns, len(out.Fields))
	}
	return newSpool(out, func(out Output, _ *spool) (Writer, error) { return startWorkbook(out), nil }), nil
}

func startWorkbook(out Output) *workbookWriter {
	to, file, fields, columns := out.To, out.File, out.Fields, out.Columns
	file.Sheet = cmp.Or(file.Sheet, firstSheet)
	return &workbookWriter{
		to: to, book: excelize.NewFile(), file: file, fields: fields, columns: columns,
		styles: map[string]int{}, sheetRows: excelize.TotalRows, cells: make([]any, len(fields)),
	}
}

func checkSheetName(name string) error {
	if name == "" {
		return nil
	}
	if _, err := excelize.NewFile().GetSheetIndex(name); err != nil {
		return fmt.Errorf("%q cannot name a sheet: %w", name, err)
	}
	return nil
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
		for i := range w.fields {
			if err := w.setCell(i, batch, row); err != nil {
				return err
			}
		}
		if err := w.addRow(); err != nil {
			return err
		}
	}
	return nil
}

// measure fits the columns to their names and first rows. A sheet states its widths before any row.
func (w *workbookWriter) measure(batch *value.Batch, rows value.Selection) {
	const margin, widest = 2, 60
	w.widths = make([]int, len(w.fields))
	for i, field := range w.fields {
		width := max(utf8.RuneCountInString(field.Name), usualWidth(field.Type))
		for _, row := range rows {
			if column := batch.Columns[w.columns[i]]; column != nil && !column.IsNull(row) {
				w.text = column.AppendText(w.text[:0], row)
				width = max(width, utf8.RuneCount(w.text))
			}
		}
		w.widths[i] = min(width+margin, widest)
	}
}

func (w *workbookWriter) startSheet() (err error) {
	w.sheets++
	name := sheetName(w.file.Sheet, w.sheets)
	if w.sheet == nil {
		err = w.book.SetSheetName(firstSheet, name)
	} else if err = w.sheet.Flush(); err == nil {
		_, err = w.book.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if w.sheet, err = w.book.NewStreamWriter(name); err != nil {
		return err
	}
	w.rows = 0
	for i, width := range w.widths {
		if err := w.sheet.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	if w.file.Header == model.NoHeader {
		return nil
	}
	return w.addHeader()
}

// sheetName numbers the sheets after the first, within the length that a name may have.
func sheetName(name string, number int) string {
	if number == 1 {
		return name
	}
	suffix := fmt.Sprintf(" (%d)", number)
	kept := []rune(name)
	for len(utf16.Encode(kept))+len(suffix) > excelize.MaxSheetNameLength {
		kept = kept[:len(kept)-1]
	}
	return string(kept) + suffix
}

func (w *workbookWriter) addHeader() error {
	bold, err := w.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := w.sheet.SetPanes(frozen); err != nil {
		return err
	}
	for i, field := range w.fields {
		w.cells[i] = excelize.Cell{StyleID: bold, Value: field.Name}
	}
	return w.addRow()
}

func (w *workbookWriter) addRow() error {
	w.rows++
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), w.cells)
}

func (w *workbookWriter) setCell(i int, batch *value.Batch, row int) error {
	column := batch.Columns[w.columns[i]]
	if column == nil || column.IsNull(row) {
		if w.cells[i] = nil; w.file.Null != "" {
			w.cells[i] = w.file.Null
		}
		return nil
	}
	w.text = column.AppendText(w.text[:0], row)
	if reason := unfitForCell(w.text); reason != "" {
		return cellError(w.fields[i], w.text, batch.Hidden[row].Origin, reason)
	}
	cell, format := typedCell(column, row, w.text)
	style, known := w.styles[format]
	if !known && format != "" {
		var err error
		if style, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: new(format)}); err != nil {
			return err
		}
		w.styles[format] = style
	}
	cell.StyleID = style
	w.cells[i] = cell
	return nil
}

func (w *workbookWriter) Close() error {
	return errors.Join(w.pack(), w.book.Close())
}

func (w *workbookWriter) pack() error {
	if w.sheet == nil {
		w.measure(nil, nil)
		if err := w.startSheet(); err != nil {
			return err
		}
	}
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	return w.book.Write(w.to)
}

func (w *workbookWriter) Abort() {
	_ = w.book.Close() // It only removes temporary files, and the run has already failed.
}
