package xlsx

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/locate"
	"mapwright/runtime/internal/value"
)

// sheetTable is where a sheet has a source's rows.
type sheetTable struct {
	locate.Layout
	sheet worksheet
	// above is the last row before them, and left their first column.
	above int64
	left  int
	// header is nil if there is none.
	header []string
}

func (t *sheetTable) isOneColumn() bool { return t.Width-t.left == 1 }

// repeatsHeader is false for a lone column, where a value may well be spelled as its name.
func (t *sheetTable) repeatsHeader(row sheetRow) bool {
	names := 0
	for i, name := range t.header {
		if string(row.cell(i).Text) != name {
			return false
		}
		if name != "" {
			names++
		}
	}
	return names > 1
}

// head returns as text up to count rows of a sheet, blank ones too, after the first skip.
func (b *book) head(sheet worksheet, skip, count int) (rows [][]string, err error) {
	s, err := b.openSheet(sheet)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.content.Close()) }()
	for size := 0; size < connect.MaxRecordBytes; {
		if err := s.next(); connect.IsEnd(err) {
			break
		} else if err != nil {
			return nil, err
		}
		at := int(s.number) - skip - 1
		if at >= count {
			break
		}
		if at >= 0 && len(s.cells) > 0 {
			rows, size = append(append(rows, make([][]string, at-len(rows))...), b.texts(s.sheetRow)), size+s.size
		}
	}
	return rows, nil
}

// texts returns the row as string ports would have it.
func (b *book) texts(row sheetRow) []string {
	texts := make([]string, len(row.cells))
	for i, cell := range row.cells {
		texts[i] = string(b.datumOf(cell, model.String, nil).Text)
	}
	return texts
}

func hasText(cell string) bool { return strings.TrimSpace(cell) != "" }

// leftEdge returns the first column in which any of the rows has a value.
func leftEdge(rows [][]string) int {
	left := excelize.MaxColumns
	for _, cells := range rows {
		if at := slices.IndexFunc(cells, hasText); at >= 0 {
			left = min(left, at)
		}
	}
	return left
}

// tableOn returns the table on a sheet, or [io.EOF] if the sheet is empty. If no row names every field, the error
// comes with the search, which has the nearest.
func (b *book) tableOn(
	sheet worksheet, file model.File, fields []connect.Field,
) (sheetTable, *locate.HeaderSearch, error) {
	rows, err := b.head(sheet, file.Skip, locate.HeaderLines)
	if err != nil {
		return sheetTable{}, nil, err
	}
	first := slices.IndexFunc(rows, func(cells []string) bool { return slices.ContainsFunc(cells, hasText) })
	if first < 0 {
		if err := b.checkEmpty(sheet, file); file.Header == model.WithHeader || !errors.Is(err, errStartsLow) {
			return sheetTable{}, nil, cmp.Or(err, io.EOF)
		}
	}
	if file.Header == model.NoHeader {
		all := locate.Layout{Positions: value.All(len(fields)), Width: len(fields)}
		return sheetTable{Layout: all, sheet: sheet, above: int64(file.Skip)}, nil, nil
	}
	if file.Bind == model.BindByPosition {
		table, err := b.byPosition(sheet, rows[first:], int64(file.Skip+first+1), len(fields))
		return table, nil, err
	}
	search := &locate.HeaderSearch{Fields: fields, Unit: "row"}
	for i, cells := range rows {
		line := int64(file.Skip + i + 1)
		if slices.ContainsFunc(cells, hasText) {
			search.Try(line, withUnnamed(cells, fields))
		}
		if search.IsFound() {
			found, err := search.Layout()
			return sheetTable{found, sheet, b.headerEnd(sheet, line), leftEdge(rows[i:]), cells}, search, err
		}
	}
	_, err = search.Layout()
	if search.FoundNothing() {
		err = model.Errorf("%w. If the sheet has no header, %v. If the header is below row %d, %v",
			err, model.Set(model.FieldHeader, "false"), locate.HeaderLines, model.Set(model.FieldSkip, ""))
	}
	return sheetTable{}, search, err
}

var errStartsLow = model.Errorf("the first %d rows are blank: %v to reach the header",
	locate.HeaderLines, model.Set(model.FieldSkip, ""))

// checkEmpty makes sure that a sheet whose first rows are blank has nothing further down.
func (b *book) checkEmpty(sheet worksheet, file model.File) error {
	found, err := b.hasRows(wholeSheet(sheet, int64(file.Skip)), file)
	if found {
		return errStartsLow
	}
	return err
}

// wholeSheet is a table of every column below a row.
func wholeSheet(sheet worksheet, above int64) sheetTable {
	return sheetTable{sheet: sheet, above: above, Layout: locate.Layout{Width: excelize.MaxColumns}}
}

func (b *book) hasRows(table sheetTable, file model.File) (bool, error) {
	file.Footer = nil
	rows, err := b.openRows(table, file, nil)
	if err != nil {
		return false, err
	}
	if _, err = rows.next(); connect.IsEnd(err) {
		return false, rows.Close()
	}
	return err == nil, errors.Join(err, rows.Close())
}

// withUnnamed extends a header to the columns that ports call by their place, since a sheet stores no empty cell.
func withUnnamed(header []string, fields []connect.Field) []string {
	for _, field := range fields {
		digits, isPlace := strings.CutPrefix(connect.NameKey(field.Name), "column")
		place, err := strconv.Atoi(digits)
		isNamed := func(cell string) bool { return connect.NameKey(cell) == connect.NameKey(field.Name) }
		if isPlace && err == nil && place > len(header) && place <= excelize.MaxColumns &&
			!slices.ContainsFunc(header, isNamed) {
			header = append(header, make([]string, place-len(header))...)
		}
	}
	return header
}

// byPosition takes the first of the rows, which has that number, for the header.
func (b *book) byPosition(sheet worksheet, rows [][]string, line int64, count int) (sheetTable, error) {
	table := sheetTable{locate.Layout{Width: len(rows[0])}, sheet, b.headerEnd(sheet, line), leftEdge(rows), rows[0]}
	if columns := table.Width - table.left; columns < count {
		return table, model.Errorf("row %d has %s for %d ports: if it is a title, %v",
			line, english.Plural(columns, "column", ""), count, model.Set(model.FieldSkip, ""))
	}
	for i := range count {
		table.Positions = append(table.Positions, table.left+i)
	}
	return table, nil
}

// headerEnd returns the last row of a header whose cells are merged downwards.
func (b *book) headerEnd(sheet worksheet, line int64) int64 {
	var ends []int64
	for _, m := range b.merges[sheet.part] {
		if m.top == line {
			ends = append(ends, m.bottom)
		}
	}
	if len(ends) == 0 {
		return line
	}
	return slices.Min(ends)
}
