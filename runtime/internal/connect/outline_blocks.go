package connect

import (
	"slices"
	"strings"
)

// mostRowsAbove is the length of the longest summary or list of details that is looked for above a table.
const mostRowsAbove = 12

// endOfSummaries returns the first record after any small tables that stand above a larger one, with a blank between.
func endOfSummaries(records []outline) (start int) {
	for end := 1; end < len(records) && end-start <= mostRowsAbove; end++ {
		if !records[end-1].blankAfter {
			continue
		}
		summary, table := records[start:end], records[end:]
		isAsWide := table[0].reach == widest(summary) && (len(table) > len(summary) || areDetails(summary))
		isWider := table[0].filled > widest(summary) && !isLongerTable(summary, table)
		isOther := !slices.ContainsFunc(summary, func(r outline) bool { return slices.Equal(r.cells, table[0].cells) })
		if len(summary) > 1 && (isAsWide || isWider) && isOther && table[0].numbers == 0 && isSurelyHeader(table) {
			start = end
		}
	}
	return start
}

// withoutSummaryBelow drops a wider block that follows a longer table after a blank.
// Beside it, the rows of the table would look like titles.
func withoutSummaryBelow(records []outline) []outline {
	for end := 1; end < len(records); end++ {
		table, rest := records[:end], records[end:]
		if table[end-1].blankAfter && widest(rest) > widest(table) && isLongerTable(table, rest) {
			return table
		}
	}
	return records
}

func isLongerTable(block, other []outline) bool {
	return countRecords(block, func(r outline) bool { return r.filled > 1 }) > len(other) && !areDetails(block)
}

// areDetails reports whether a block is a list of labels and values: half have the usual labels of details,
// or it starts with a number and goes on to values that are words.
func areDetails(block []outline) bool {
	pairs := slices.DeleteFunc(slices.Clone(block), func(r outline) bool { return r.filled < 2 })
	if len(pairs) == 0 || widest(block) > 2 {
		return false
	}
	hasWords := func(r outline) bool { return !isFigure(r.cells[1]) }
	isMixed := isLabelAndValue(pairs[0].cells) && !hasWords(pairs[0]) && 3*countRecords(pairs, hasWords) >= len(pairs)
	return isMixed || 2*countRecords(pairs, outline.isDetail) >= len(pairs)
}

func (o outline) isDetail() bool { return o.filled == 2 && isDetail(o.cells) }

func (o outline) hasColonLabel() bool {
	return o.filled == 2 && strings.HasSuffix(o.cells[0], ":") && !strings.HasSuffix(o.cells[1], ":")
}

// endOfDetails returns the header that follows details such as "Author,Ann", which are as wide as a table of two
// columns, or else 0. One such line may well be the header, unless its label has a colon.
func endOfDetails(records []outline) int {
	for at := 1; at < min(len(records)-1, mostRowsAbove+1) && records[at-1].reach <= 2; at++ {
		above, next := records[:at], records[at]
		if next.numbers > 0 || next.filled < 2 || next.hasColonLabel() {
			continue
		}
		colons := countRecords(above, outline.hasColonLabel)
		hasLabels := (colons > 0 || countRecords(above, outline.isDetail) > 1) && areDetails(above)
		if hasLabels && isSurelyHeader(records[at:]) || colons == at && !isSurelyHeader(records[at+1:]) {
			return at
		}
	}
	return 0
}

func countRecords(records []outline, test func(outline) bool) (count int) {
	for _, record := range records {
		if test(record) {
			count++
		}
	}
	return count
}

func widest(records []outline) (reach int) {
	for _, record := range records {
		reach = max(reach, record.reach)
	}
	return reach
}
