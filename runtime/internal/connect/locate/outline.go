package locate

import (
	"slices"
	"strings"
)

// Outline is the shape of one record under one delimiter: what tells a title from a header or a row.
type Outline struct {
	Delimiter string
	Line      int64
	// Width counts all the fields, Filled those that are not blank, and Reach all up to the last that is not blank.
	Width, Filled, Reach int
	// numbers counts the fields that start like a number.
	numbers int
	// Spaced counts the fields that start with a space.
	Spaced int
	// BlankAfter says that a blank line follows the record.
	BlankAfter bool
	// IsComment says that the record starts as a comment does.
	IsComment bool
	Cells     []string
	// Titles counts the records above the first of a table.
	Titles int
}

// SetCells sets the cells of a new outline, and the counts that come from them.
func (o *Outline) SetCells(cells []string) {
	o.Width, o.Cells = len(cells), cells
	for i, cell := range cells {
		if strings.HasPrefix(cell, " ") {
			o.Spaced++
		}
		cell = strings.TrimLeft(cell, " +-")
		if len(cell) > 0 && cell[0] >= '0' && cell[0] <= '9' {
			o.numbers++
		}
		if strings.TrimSpace(cells[i]) != "" {
			o.Filled, o.Reach = o.Filled+1, i+1
		}
	}
}

// CellsOf returns the cells of each record.
func CellsOf(records []Outline) [][]string {
	rows := make([][]string, len(records))
	for i, record := range records {
		rows[i] = record.Cells
	}
	return rows
}

// FindTableStart returns the place, among a grid's first rows, of the row that its table starts with, or -1 if all
// are blank. That row is the header, unless it is like those below it. Blank rows must be given too, and 200 are
// enough.
func FindTableStart(rows [][]string) (start int, isHeader bool) {
	var records []Outline
	width := 0
	for i, cells := range rows {
		record := Outline{Line: int64(i), IsComment: len(cells) > 0 && CommentStart.MatchString(cells[0])}
		record.SetCells(cells)
		if record.Filled > 0 {
			records, width = append(records, record), max(width, record.Reach)
		} else if len(records) > 0 {
			records[len(records)-1].BlankAfter = true
		}
	}
	if len(records) == 0 {
		return -1, false
	}
	records = WithoutComments(records)
	width = tableEdge(records, width)
	for i := range records {
		records[i].Width, records[i].Reach = width, min(records[i].Reach, width)
	}
	table := records[FindHeader(records, width):]
	return int(table[0].Line), StartsWithHeader(CellsOf(table))
}

// IsOneValue reports whether the record looks like 1,50 or "Ash, Green", and not like a header.
func (o *Outline) IsOneValue() bool {
	return o.Delimiter == "," && (o.numbers == o.Width || o.Spaced == o.Width-1)
}

// headsLongerRows reports whether the record is names right above data that has more fields.
// To take it for a title would hide that fault, and make a header of the first row.
func (o *Outline) headsLongerRows(next Outline, width int) bool {
	return o.numbers == 0 && o.Spaced < o.Width-1 && next.Width == width && next.numbers > 0
}

// isCaptionOf reports whether the record is a phrase with commas, or names groups of columns,
// above a table whose every row after the first has a number.
func (o *Outline) isCaptionOf(table []Outline) bool {
	isPhrase := o.Spaced == o.Width-1 && table[0].Spaced == 0
	namesGroups := o.Filled > 1 && 2*o.Filled <= table[0].Filled
	return (isPhrase || namesGroups) && !slices.ContainsFunc(table[1:], func(r Outline) bool { return r.numbers == 0 })
}

// FindHeader returns the record that a table starts with, given the width of its rows.
func FindHeader(records []Outline, width int) int {
	start := endOfSummaries(records)
	start += endOfDetails(records[start:])
	table := withoutSummaryBelow(records[start:])
	return start + topOfTable(table, firstAfterTitles(table, width))
}

func firstAfterTitles(records []Outline, width int) int {
	reach, hasNumbers := 0, false
	for _, record := range records {
		if record.Width == width {
			reach, hasNumbers = max(reach, record.Reach), hasNumbers || record.numbers > 0
		}
	}
	for i, record := range records[:len(records)-1] {
		namesFollow := hasNumbers && records[i+1].numbers == 0
		var isTitle bool
		switch {
		case 2*record.Reach <= reach:
			isTitle = true
		case record.Width == width:
			isTitle = record.BlankAfter && (record.Reach < reach || namesFollow) ||
				namesFollow && record.isCaptionOf(records[i+1:])
		case record.Reach != reach:
			isTitle = record.Reach < reach && !record.headsLongerRows(records[i+1], width) || record.BlankAfter ||
				namesFollow
		}
		if !isTitle {
			return i
		}
	}
	return len(records) - 1
}
