package connect

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/xuri/excelize/v2"

	"mapwright/model"
	"mapwright/runtime/value"
)

// sheetTable is where a sheet has a source's rows.
type sheetTable struct {
	layout
	sheet worksheet
	// above is the last row before them, and left their first column.
	above int64
	left  int
}

// head returns as text up to count rows of a sheet, blank ones too, after the first skip.
func (b *book) head(sheet worksheet, skip, count int) (rows [][]string, err error) {
	s, err := b.openSheet(sheet)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.content.Close()) }()
	for size := 0; size < maxRecordBytes; {
		if err := s.next(); isEnd(err) {
			break
		} else if err != nil {
			return nil, err
		}
		at := int(s.row) - skip - 1
		if at >= count {
			break
		}
		if at >= 0 && len(s.cells) > 0 {
			rows, size = append(append(rows, make([][]string, at-len(rows))...), s.texts()), size+s.size
		}
	}
	return rows, nil
}

// texts returns the row as string ports would have it.
func (s *sheetStream) texts() []string {
	texts := make([]string, len(s.cells))
	for i, cell := range s.cells {
		texts[i] = string(s.book.datumOf(cell, model.String, nil).text)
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

// locate returns the table on the first of the sheets that has one. If all are empty it returns [io.EOF].
func (b *book) locate(sheets []worksheet, file model.File, fields []Field) (sheetTable, error) {
	search, nearest := headerSearch{fields: fields, unit: "row"}, worksheet{}
	for _, sheet := range sheets {
		rows, err := b.head(sheet, file.Skip, headerLines)
		if err != nil {
			return sheetTable{}, inSheet(sheet, err)
		}
		first := slices.IndexFunc(rows, func(cells []string) bool { return slices.ContainsFunc(cells, hasText) })
		if first < 0 {
			if err := b.checkEmpty(sheet, file); err == nil {
				continue
			} else if file.Header == model.WithHeader || !errors.Is(err, errStartsLow) {
				return sheetTable{}, inSheet(sheet, err)
			}
		}
		if file.Header == model.NoHeader {
			return sheetTable{layout: layout{value.All(len(fields)), len(fields)}, sheet: sheet, above: int64(file.Skip)}, nil
		}
		if file.Bind == model.BindByPosition {
			return b.byPosition(sheet, rows[first:], int64(file.Skip+first+1), len(fields))
		}
		for i, cells := range rows {
			line := int64(file.Skip + i + 1)
			if slices.ContainsFunc(cells, hasText) && search.offer(line, withUnnamed(cells, fields)) {
				nearest = sheet
			}
			if search.isFound() {
				found, err := search.layout()
				return sheetTable{found, sheet, b.headerEnd(sheet, line), leftEdge(rows[i:])}, inSheet(sheet, err)
			}
		}
	}
	_, err := search.layout()
	if !isEnd(err) && search.foundNothing() {
		err = fmt.Errorf("%w. If the sheet has no header, set header to false; if the header is below row %d, set skip", err, headerLines)
	}
	if !isEnd(err) && len(b.sheets) > 1 {
		err = fmt.Errorf("%w. The workbook has the sheets %s", err, quotedList(b.sheetNames()))
	}
	return sheetTable{}, inSheet(nearest, err)
}

var errStartsLow = fmt.Errorf("the first %d rows are blank: set skip to reach the header", headerLines)

// checkEmpty makes sure that a sheet whose first rows are blank has nothing further down.
func (b *book) checkEmpty(sheet worksheet, file model.File) error {
	rows, err := b.openRows(sheetTable{sheet: sheet, above: int64(file.Skip), layout: layout{width: excelize.MaxColumns}}, file)
	if err != nil {
		return err
	}
	switch err = rows.next(); {
	case err == nil:
		err = errStartsLow
	case isEnd(err):
		err = nil
	}
	return errors.Join(err, rows.Close())
}

// withUnnamed extends a header to the columns that ports call by their place, since a sheet stores no empty cell.
func withUnnamed(header []string, fields []Field) []string {
	for _, field := range fields {
		digits, isPlace := strings.CutPrefix(nameKey(field.Name), "column")
		place, err := strconv.Atoi(digits)
		isNamed := func(cell string) bool { return nameKey(cell) == nameKey(field.Name) }
		if isPlace && err == nil && place > len(header) && place <= excelize.MaxColumns && !slices.ContainsFunc(header, isNamed) {
			header = append(header, make([]string, place-len(header))...)
		}
	}
	return header
}

// byPosition takes the first of the rows, which has that number, for the header.
func (b *book) byPosition(sheet worksheet, rows [][]string, line int64, count int) (sheetTable, error) {
	table := sheetTable{layout{width: len(rows[0])}, sheet, b.headerEnd(sheet, line), leftEdge(rows)}
	if columns := table.width - table.left; columns < count {
		return table, inSheet(sheet, fmt.Errorf("row %d has %s for %d ports: if it is a title, set skip", line, english.Plural(columns, "column", ""), count))
	}
	for i := range count {
		table.positions = append(table.positions, table.left+i)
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

// tableRows steps through the rows of a table that are not blank.
type tableRows struct {
	*sheetStream
	sheetTable
	// blanks counts the rows between the current one and that before it.
	blanks int64
	// reach is the number of columns in which a value makes a row.
	reach int
}

func (b *book) openRows(table sheetTable, file model.File) (*tableRows, error) {
	s, err := b.openSheet(table.sheet)
	r := &tableRows{sheetStream: s, sheetTable: table, reach: table.width}
	if file.Header == model.NoHeader {
		r.reach = excelize.MaxColumns
	}
	return r, err
}

func (r *tableRows) next() error {
	for {
		if err := r.sheetStream.next(); err != nil {
			return err
		}
		if r.row > r.above && slices.ContainsFunc(r.cells[:min(len(r.cells), r.reach)], r.counts) {
			r.blanks, r.above = r.row-r.above-1, r.row
			return nil
		}
	}
}

func (r *tableRows) isOneColumn() bool { return r.width-r.left == 1 }

func (r *tableRows) counts(cell sheetCell) bool {
	return !cell.isBlank() || r.isOneColumn() && cell.kind != nullDatum
}

func (r *tableRows) Close() error { return r.content.Close() }

// continuation returns the sheet that goes on from a full one, under the name that a target gives it.
func (r *tableRows) continuation(first worksheet, number int) (worksheet, bool) {
	if r.row < excelize.TotalRows {
		return worksheet{}, false
	}
	return r.book.find(sheetName(first.name, number))
}
