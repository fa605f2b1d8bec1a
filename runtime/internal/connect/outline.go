package connect

import (
	"slices"
	"strings"
)

// outline is the shape of one record under one delimiter: what tells a title from a header or a row.
type outline struct {
	delimiter string
	line      int64
	// width counts the fields, filled those that have anything in them, and reach all up to the last of those.
	width, filled, reach int
	// numbers counts the fields that start like a number, and spaced those that start with a space.
	numbers, spaced int
	blankAfter      bool
	// isComment says that the record starts as a comment does.
	isComment bool
	cells     []string
	// titles counts the records above the first of a table.
	titles int
}

func (o *outline) describe(cells []string) {
	o.width, o.cells = len(cells), cells
	for i, cell := range cells {
		if strings.HasPrefix(cell, " ") {
			o.spaced++
		}
		if cell = strings.TrimLeft(cell, " +-"); len(cell) > 0 && cell[0] >= '0' && cell[0] <= '9' {
			o.numbers++
		}
		if strings.TrimSpace(cells[i]) != "" {
			o.filled, o.reach = o.filled+1, i+1
		}
	}
}

func cellsOf(records []outline) [][]string {
	rows := make([][]string, len(records))
	for i, record := range records {
		rows[i] = record.cells
	}
	return rows
}

// findTableStart returns the place, among a grid's first rows, of the row that its table starts with, or -1 if all
// are blank. That row is the header, unless it is like those below it. Blank rows must be given too, and 200 are enough.
func findTableStart(rows [][]string) (start int, isHeader bool) {
	var records []outline
	width := 0
	for i, cells := range rows {
		record := outline{line: int64(i), isComment: len(cells) > 0 && commentStart.MatchString(cells[0])}
		if record.describe(cells); record.filled > 0 {
			records, width = append(records, record), max(width, record.reach)
		} else if len(records) > 0 {
			records[len(records)-1].blankAfter = true
		}
	}
	if len(records) == 0 {
		return -1, false
	}
	records = withoutComments(records)
	width = tableEdge(records, width)
	for i := range records {
		records[i].width, records[i].reach = width, min(records[i].reach, width)
	}
	table := records[findHeader(records, width):]
	return int(table[0].line), startsWithHeader(cellsOf(table))
}

// isOneValue reports whether the record looks like 1,50 or "Ash, Green", and not like a header.
func (o *outline) isOneValue() bool {
	return o.delimiter == "," && (o.numbers == o.width || o.spaced == o.width-1)
}

// headsLongerRows reports whether the record is names right above data that has more fields.
// To take it for a title would hide that fault, and make a header of the first row.
func (o *outline) headsLongerRows(next outline, width int) bool {
	return o.numbers == 0 && o.spaced < o.width-1 && next.width == width && next.numbers > 0
}

// isCaptionOf reports whether the record is a phrase with commas, or names groups of columns,
// above a table whose every row after the first has a number.
func (o *outline) isCaptionOf(table []outline) bool {
	isPhrase := o.spaced == o.width-1 && table[0].spaced == 0
	namesGroups := o.filled > 1 && 2*o.filled <= table[0].filled
	return (isPhrase || namesGroups) && !slices.ContainsFunc(table[1:], func(r outline) bool { return r.numbers == 0 })
}

// findHeader returns the record that a table starts with, given the width of its rows.
func findHeader(records []outline, width int) int {
	start := endOfSummaries(records)
	start += endOfDetails(records[start:])
	table := withoutSummaryBelow(records[start:])
	return start + topOfTable(table, firstAfterTitles(table, width))
}

func firstAfterTitles(records []outline, width int) int {
	reach, hasNumbers := 0, false
	for _, record := range records {
		if record.width == width {
			reach, hasNumbers = max(reach, record.reach), hasNumbers || record.numbers > 0
		}
	}
	for i, record := range records[:len(records)-1] {
		namesFollow := hasNumbers && records[i+1].numbers == 0
		var isTitle bool
		switch {
		case 2*record.reach <= reach:
			isTitle = true
		case record.width == width:
			isTitle = record.blankAfter && (record.reach < reach || namesFollow) ||
				namesFollow && record.isCaptionOf(records[i+1:])
		case record.reach != reach:
			isTitle = record.reach < reach && !record.headsLongerRows(records[i+1], width) || record.blankAfter || namesFollow
		}
		if !isTitle {
			return i
		}
	}
	return len(records) - 1
}
