package connect

import (
	"regexp"
	"slices"
	"strings"
)

// commentStart matches the start of a comment, and also that of a header with a prefix. # and #1 are not.
var commentStart = regexp.MustCompile(`^(#[^,;|\t\d]|//|%[ %])`)

// withoutComments drops the comments that the records start with. The last of them stays if it may be the header.
func withoutComments(records []outline) []outline {
	count := slices.IndexFunc(records, func(r outline) bool { return !r.isComment })
	if count <= 0 {
		return records
	}
	if last, rest := records[count-1], records[count:]; last.reach == rest[0].reach && !isSurelyHeader(rest) {
		isProse := last.spaced > rest[0].spaced || strings.HasPrefix(last.firstCell(), "//") ||
			last.reach == 1 && last.startsWithLoneMark()
		if !isProse || isSurelyData(rest, 0) {
			count--
		}
	}
	// Values such as #A1 and #A2 may start the rows of a file that has no header.
	if count > 0 && records[count-1].numbers > 0 && records[count-1].reach == records[count].reach &&
		isSurelyData(records, count-1) && !records[count-1].startsWithLoneMark() {
		return records
	}
	records[count].titles = count
	return records[count:]
}

func (o *outline) startsWithLoneMark() bool { return strings.Index(o.firstCell(), " ") == 1 }

func (o *outline) firstCell() string {
	if len(o.cells) == 0 {
		return ""
	}
	return o.cells[0]
}

// isSurelyHeader reports whether the first record has a word above a column that has only numbers or dates.
func isSurelyHeader(records []outline) bool {
	for column, cell := range records[0].cells {
		var below cellKinds
		for _, record := range records[1:] {
			if column < len(record.cells) {
				below |= kindOf(record.cells[column])
			}
		}
		if kindOf(cell) == looksWords && below != 0 && below&looksWords == 0 {
			return true
		}
	}
	return false
}

// isSurelyData reports whether a record has numbers where those below it do, or a word that comes again in its column.
func isSurelyData(records []outline, at int) bool {
	table, cells := records[at:], records[at].cells
	if len(cells) == 0 || isSurelyHeader(table) {
		return false
	}
	if len(table) > 1 && !startsWithHeader(cellsOf(table)) {
		return true
	}
	return slices.ContainsFunc(table[1:], func(other outline) bool {
		same := 0
		for column, cell := range other.cells[:min(len(cells), len(other.cells))] {
			if cell == cells[column] && kindOf(cell) != 0 {
				same++
			}
		}
		// A header may come again, as on each page of a report.
		return same > 0 && same < records[at].filled
	})
}

// topOfTable returns the record that a table really starts with, when the one at start may be only the first that is
// as wide as most. The narrower records right above it are then its header and first rows.
func topOfTable(records []outline, start int) int {
	top := start
	for top > 0 && records[top-1].mayBeInTable() {
		top--
	}
	// Where all are words, one narrow record is more likely a title, unless it is a line that lacks only one field.
	// Several are a table. Details are neither.
	hasDetails := slices.ContainsFunc(records[top:start], func(r outline) bool { return isDetail(r.cells) })
	lacksOne := records[top].width == records[start].width-1 && records[top].filled == records[top].width
	isTable := (start-top > 1 || lacksOne) && !hasDetails && records[top].numbers == 0 &&
		!isSurelyHeader(records[start:])
	if top < start && records[top].reach < records[start].reach && (isTable || isSurelyData(records, start)) {
		return top
	}
	return start
}

func (o *outline) mayBeInTable() bool {
	return o.filled > 1 && !o.blankAfter && o.spaced < o.width-1 && !strings.HasSuffix(o.cells[0], ":")
}

// tableEdge returns the width of a grid's table. Beyond an empty column, what few rows have is a remark beside it.
func tableEdge(records []outline, width int) int {
	isUsed := make([]bool, width)
	for _, record := range records {
		for column, cell := range record.cells[:record.reach] {
			isUsed[column] = isUsed[column] || strings.TrimSpace(cell) != ""
		}
	}
	for edge := slices.Index(isUsed, true) + 1; edge < width; edge++ {
		beyond := 0
		for _, record := range records {
			if record.reach > edge {
				beyond++
			}
		}
		if !isUsed[edge] && 2*beyond <= len(records) {
			return edge
		}
	}
	return width
}
