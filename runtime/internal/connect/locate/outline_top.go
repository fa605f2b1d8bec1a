package locate

import (
	"regexp"
	"slices"
	"strings"
)

// CommentStart matches the start of a comment, and also that of a header with a prefix. # and #1 are not.
var CommentStart = regexp.MustCompile(`^(#[^,;|\t\d]|//|%[ %])`)

// WithoutComments drops the comments that the records start with. The last of them stays if it may be the header.
func WithoutComments(records []Outline) []Outline {
	count := slices.IndexFunc(records, func(r Outline) bool { return !r.IsComment })
	if count <= 0 {
		return records
	}
	if last, rest := records[count-1], records[count:]; last.Reach == rest[0].Reach && !isSurelyHeader(rest) {
		isProse := last.Spaced > rest[0].Spaced || strings.HasPrefix(last.firstCell(), "//") ||
			last.Reach == 1 && last.startsWithLoneMark()
		if !isProse || isSurelyData(rest, 0) {
			count--
		}
	}
	// Values such as #A1 and #A2 may start the rows of a file that has no header.
	if count > 0 && records[count-1].numbers > 0 && records[count-1].Reach == records[count].Reach &&
		isSurelyData(records, count-1) && !records[count-1].startsWithLoneMark() {
		return records
	}
	records[count].Titles = count
	return records[count:]
}

func (o *Outline) startsWithLoneMark() bool { return strings.Index(o.firstCell(), " ") == 1 }

func (o *Outline) firstCell() string {
	if len(o.Cells) == 0 {
		return ""
	}
	return o.Cells[0]
}

// isSurelyHeader reports whether the first record has a word above a column that has only numbers or dates.
func isSurelyHeader(records []Outline) bool {
	for column, cell := range records[0].Cells {
		var below CellKinds
		for _, record := range records[1:] {
			if column < len(record.Cells) {
				below |= KindOf(record.Cells[column])
			}
		}
		if KindOf(cell) == KindWords && below != 0 && below&KindWords == 0 {
			return true
		}
	}
	return false
}

// isSurelyData reports whether a record has numbers where those below it do, or a word that comes again in its column.
func isSurelyData(records []Outline, at int) bool {
	table, cells := records[at:], records[at].Cells
	if len(cells) == 0 || isSurelyHeader(table) {
		return false
	}
	if len(table) > 1 && !StartsWithHeader(CellsOf(table)) {
		return true
	}
	return slices.ContainsFunc(table[1:], func(other Outline) bool {
		same := 0
		for column, cell := range other.Cells[:min(len(cells), len(other.Cells))] {
			if cell == cells[column] && KindOf(cell) != 0 {
				same++
			}
		}
		// A header may come again, as on each page of a report.
		return same > 0 && same < records[at].Filled
	})
}

// topOfTable returns the record that a table really starts with, when the one at start may be only the first that is
// as wide as most. The narrower records right above it are then its header and first rows.
func topOfTable(records []Outline, start int) int {
	top := start
	for top > 0 && records[top-1].mayBeInTable() {
		top--
	}
	// Where all are words, one narrow record is more likely a title, unless it is a line that lacks only one field.
	// Several are a table. Details are neither.
	hasDetails := slices.ContainsFunc(records[top:start], func(r Outline) bool { return isDetail(r.Cells) })
	lacksOne := records[top].Width == records[start].Width-1 && records[top].Filled == records[top].Width
	isTable := (start-top > 1 || lacksOne) && !hasDetails && records[top].numbers == 0 &&
		!isSurelyHeader(records[start:])
	if top < start && records[top].Reach < records[start].Reach && (isTable || isSurelyData(records, start)) {
		return top
	}
	return start
}

func (o *Outline) mayBeInTable() bool {
	return o.Filled > 1 && !o.BlankAfter && o.Spaced < o.Width-1 && !strings.HasSuffix(o.Cells[0], ":")
}

// tableEdge returns the width of a grid's table. Beyond an empty column, what few rows have is a remark beside it.
func tableEdge(records []Outline, width int) int {
	isUsed := make([]bool, width)
	for _, record := range records {
		for column, cell := range record.Cells[:record.Reach] {
			isUsed[column] = isUsed[column] || strings.TrimSpace(cell) != ""
		}
	}
	for edge := slices.Index(isUsed, true) + 1; edge < width; edge++ {
		beyond := 0
		for _, record := range records {
			if record.Reach > edge {
				beyond++
			}
		}
		if !isUsed[edge] && 2*beyond <= len(records) {
			return edge
		}
	}
	return width
}
