package locate

import (
	"slices"
	"strings"
)

// mostRowsAbove is the length of the longest summary or list of details that is looked for above a table.
const mostRowsAbove = 12

// endOfSummaries returns the first record after any small tables that stand above a larger one, with a blank between.
func endOfSummaries(records []Outline) (start int) {
	for end := 1; end < len(records) && end-start <= mostRowsAbove; end++ {
		if !records[end-1].BlankAfter {
			continue
		}
		summary, table := records[start:end], records[end:]
		isAsWide := table[0].Reach == widest(summary) && (len(table) > len(summary) || areDetails(summary))
		isWider := table[0].Filled > widest(summary) && !isLongerTable(summary, table)
		isOther := !slices.ContainsFunc(summary, func(r Outline) bool { return slices.Equal(r.Cells, table[0].Cells) })
		if len(summary) > 1 && (isAsWide || isWider) && isOther && table[0].numbers == 0 && isSurelyHeader(table) {
			start = end
		}
	}
	return start
}

// withoutSummaryBelow drops a wider block that follows a longer table after a blank.
// Beside it, the rows of the table would look like titles.
func withoutSummaryBelow(records []Outline) []Outline {
	for end := 1; end < len(records); end++ {
		table, rest := records[:end], records[end:]
		if table[end-1].BlankAfter && widest(rest) > widest(table) && isLongerTable(table, rest) {
			return table
		}
	}
	return records
}

func isLongerTable(block, other []Outline) bool {
	return CountRecords(block, func(r Outline) bool { return r.Filled > 1 }) > len(other) && !areDetails(block)
}

// areDetails reports whether a block is a list of labels and values: half have the usual labels of details,
// or it starts with a number and goes on to values that are words.
func areDetails(block []Outline) bool {
	pairs := slices.DeleteFunc(slices.Clone(block), func(r Outline) bool { return r.Filled < 2 })
	if len(pairs) == 0 || widest(block) > 2 {
		return false
	}
	hasWords := func(r Outline) bool { return !IsNumeric(r.Cells[1]) }
	isMixed := isLabelAndValue(pairs[0].Cells) && !hasWords(pairs[0]) && 3*CountRecords(pairs, hasWords) >= len(pairs)
	return isMixed || 2*CountRecords(pairs, Outline.isDetail) >= len(pairs)
}

func (o Outline) isDetail() bool { return o.Filled == 2 && isDetail(o.Cells) }

func (o Outline) hasColonLabel() bool {
	return o.Filled == 2 && strings.HasSuffix(o.Cells[0], ":") && !strings.HasSuffix(o.Cells[1], ":")
}

// endOfDetails returns the header that follows details such as "Author,Ann", which are as wide as a table of two
// columns, or else 0. One such line may well be the header, unless its label has a colon.
func endOfDetails(records []Outline) int {
	for at := 1; at < min(len(records)-1, mostRowsAbove+1) && records[at-1].Reach <= 2; at++ {
		above, next := records[:at], records[at]
		if next.numbers > 0 || next.Filled < 2 || next.hasColonLabel() {
			continue
		}
		colons := CountRecords(above, Outline.hasColonLabel)
		hasLabels := (colons > 0 || CountRecords(above, Outline.isDetail) > 1) && areDetails(above)
		if hasLabels && isSurelyHeader(records[at:]) || colons == at && !isSurelyHeader(records[at+1:]) {
			return at
		}
	}
	return 0
}

// CountRecords counts the records that pass a test.
func CountRecords(records []Outline, test func(Outline) bool) (count int) {
	for _, record := range records {
		if test(record) {
			count++
		}
	}
	return count
}

func widest(records []Outline) (reach int) {
	for _, record := range records {
		reach = max(reach, record.Reach)
	}
	return reach
}
