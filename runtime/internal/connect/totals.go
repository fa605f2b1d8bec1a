package connect

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"
)

// maxFooterRows is how far from a table's end its totals may be, with remarks or averages after them.
const maxFooterRows = 5

// textRow is a row of a table in any format, with its values as text.
type textRow struct {
	// line is the number of its first line, or of its row in a sheet, and breaks counts the line ends inside it.
	line, breaks int64
	cells        []string
}

// hasTotalsLabel reports whether a row could be one of totals. Only [findTotals] can tell that it is.
func (r textRow) hasTotalsLabel() bool { return slices.ContainsFunc(r.cells, isTotalsLabel) }

// endsWithoutLabel reports whether the last row has no words, and is empty where a row above it has a label:
// in the first column, or one of words.
func endsWithoutLabel(rows []textRow) bool {
	if len(rows) == 0 {
		return false
	}
	last := rows[len(rows)-1].cells
	if strings.ContainsFunc(strings.Join(last, ""), unicode.IsLetter) {
		return false
	}
	for _, row := range rows[:len(rows)-1] {
		for i, cell := range row.cells {
			isEmptyBelow := i >= len(last) || kindOf(last[i]) == 0
			if kind := kindOf(cell); isEmptyBelow && (kind == looksWords || i == 0 && kind != 0) {
				return true
			}
		}
	}
	return false
}

// isRule reports whether a row is only a line drawn under the columns.
func (r textRow) isRule() bool {
	text := strings.Join(r.cells, "")
	return len(text) > 1 && strings.Trim(text, "-=_ ") == ""
}

// mayFollowTotals reports whether a row is a remark, a statistic or another total.
func (r textRow) mayFollowTotals() bool {
	hasNumber := slices.ContainsFunc(r.cells, func(cell string) bool { return looksLikeNumber(cell) })
	return !hasNumber || r.hasTotalsLabel() || slices.ContainsFunc(r.cells, statisticLabel.MatchString)
}

// totals is a row at the end of a table that has the sums of its columns.
type totals struct {
	line int64
	// footer counts the lines from it, or a rule above it, to the last that is not blank.
	footer int
	// subtotal is the line of the first other row that has such a label, or 0.
	subtotal int64
}

// err is what stops a source that has no footer. The caller adds the place.
func (t *totals) err() error {
	return fmt.Errorf("the row has the totals of the rows above it, which would be counted twice: "+
		"set footer to %d to pass over it, or to 0 to read it as a row", t.footer)
}

// notes are what an inspection says when it sets the footer. The unit is "line" or "row".
func (t *totals) notes(unit string) []string {
	notes := []string{fmt.Sprintf("%s %d has the columns' totals, so footer passes over the last %s",
		unit, t.line, english.Plural(t.footer, unit, ""))}
	if t.subtotal > 0 {
		notes = append(notes, fmt.Sprintf(
			"%s %d looks like a subtotal, and is read as a row: remove such rows with a filter", unit, t.subtotal))
	}
	return notes
}

// findTotals returns the totals that a table ends with, or nil. It is given the rows after the header that are not
// blank, with all their columns, and keeps the last few.
func findTotals(rows iter.Seq2[textRow, error]) (*totals, error) {
	var sums tableSums
	var last []textRow
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		last = append(last, row)
		if len(last) > maxFooterRows {
			sums.add(last[0])
			last = slices.Delete(last, 0, 1)
		}
	}
	for i, row := range last {
		endsTable := !slices.ContainsFunc(last[i+1:], func(later textRow) bool { return !later.mayFollowTotals() })
		mayBeTotals := endsTable && row.hasTotalsLabel() || i == len(last)-1 && endsWithoutLabel(last)
		if mayBeTotals && (sums.all.areIn(row) || sums.details.areIn(row)) {
			end := last[len(last)-1]
			first := row.line
			if i > 0 && last[i-1].isRule() {
				first = last[i-1].line
			}
			footer := int(end.line + end.breaks - first + 1)
			return &totals{line: row.line, footer: footer, subtotal: sums.subtotal}, nil
		}
		sums.add(row)
	}
	return nil, nil //nolint:nilnil // Most tables have no totals.
}

const footerAdvice = "if the line is a total or a remark at the end, set footer to the number of such lines; " +
	"otherwise remove it, or set on_error to reject"

// withFooterAdvice adds to a field's error, if its line looks like the sum of those above it.
func withFooterAdvice(err error, line []byte) error {
	if hasTotalsWord(line) {
		return fmt.Errorf("%w; %s", err, footerAdvice)
	}
	return err
}
