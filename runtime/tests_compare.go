package runtime

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/rowdiff"
	"mapwright/runtime/value"
)

// Difference is a cell that is not as a test expects, or a whole row that is missing or extra.
type Difference struct {
	Kind   DifferenceKind
	Target *model.Node
	// Row counts from 1 among the expected rows, or for an [ExtraRow] among those that the target got.
	Row int
	// Port indexes the target's ports, for a [ChangedCell].
	Port int
	// Expected and Got are the whole rows. One is nil unless a cell has changed.
	Expected, Got model.Row
}

// DifferenceKind is the way in which a row differs.
type DifferenceKind uint8

// The kinds of difference.
const (
	ChangedCell DifferenceKind = iota
	MissingRow
	ExtraRow
)

// Place names the target and the row.
func (d Difference) Place() string { return fmt.Sprintf("%s, row %d", d.Target.Name, d.Row) }

// Subject names the column, or says what is wrong with the row as a whole.
func (d Difference) Subject() string {
	switch d.Kind {
	case MissingRow:
		return "missing"
	case ExtraRow:
		return "extra"
	default:
		return d.Target.Ports[d.Port].Name
	}
}

// Values writes the two sides for people to read. Text is in quotes, so that blanks show and NULL is not "NULL".
// Long text is cut to the part where the two begin to differ.
func (d Difference) Values() (expected, got string) {
	if d.Kind != ChangedCell {
		return d.showRow(d.Expected), d.showRow(d.Got)
	}
	const lead, fits = 12, 22
	left, right, skip := d.Expected[d.Port], d.Got[d.Port], 0
	if left != nil && right != nil {
		a, b := []rune(*left), []rune(*right)
		for skip < min(len(a), len(b)) && a[skip] == b[skip] {
			skip++
		}
		if skip -= lead; skip+lead < fits {
			skip = 0
		}
	}
	return showCell(d.Target.Ports[d.Port], left, skip), showCell(d.Target.Ports[d.Port], right, skip)
}

func (d Difference) String() string {
	expected, got := d.Values()
	if d.Kind != ChangedCell {
		return fmt.Sprintf("%s is %s: %s", d.Place(), d.Subject(), expected+got)
	}
	return fmt.Sprintf("%s, %s: expected %s, got %s", d.Place(), d.Subject(), expected, got)
}

func (d Difference) showRow(row model.Row) string {
	const mostCells = 20
	var cells []string
	for i, cell := range row[:min(len(row), mostCells)] {
		cells = append(cells, showCell(d.Target.Ports[i], cell, 0))
	}
	if len(row) > mostCells {
		cells = append(cells, "…")
	}
	return strings.Join(cells, ", ")
}

func showCell(port model.Port, cell *string, skip int) string {
	const longest = 100
	if cell == nil {
		return "NULL"
	}
	runes := []rune(*cell)[skip:]
	text := string(runes[:min(len(runes), longest)])
	if quoted := strconv.Quote(text); port.Type.Base == model.String || text == "" || len(quoted) > len(text)+len(`""`) {
		text = quoted
	}
	if skip > 0 {
		text = "…" + text
	}
	if len(runes) > longest {
		text += "…"
	}
	return text
}

// Summary counts the differences, as in "2 cells differ, 1 row is missing".
func (r *TestResult) Summary() string {
	counts := map[DifferenceKind]int{}
	for _, difference := range r.Differences {
		counts[difference.Kind]++
	}
	var parts []string
	for kind, words := range [...][2]string{
		ChangedCell: {"cell differs", "cells differ"},
		MissingRow:  {"row is missing", "rows are missing"},
		ExtraRow:    {"row is extra", "rows are extra"},
	} {
		if count := counts[DifferenceKind(kind)]; count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", words[min(count-1, 1)]))
		}
	}
	return strings.Join(parts, ", ")
}

// Remarks has a sentence for each thing that helps to understand the result.
func (r *TestResult) Remarks() (remarks []string) {
	for _, name := range r.Reordered {
		remarks = append(remarks, name+" got the expected rows in another order.")
	}
	for _, name := range r.Unchecked {
		remarks = append(remarks, name+" is not compared, since the test expects nothing of it.")
	}
	if r.Clock != "" && !r.Passed() {
		remarks = append(remarks, "The test's clock stands at "+r.Clock+".")
	}
	if r.Rejected == 1 {
		remarks = append(remarks, fmt.Sprintf("1 row was rejected: %v", r.FirstRejected))
	} else if r.Rejected > 1 {
		remarks = append(remarks, fmt.Sprintf("%d rows were rejected; the first: %v", r.Rejected, r.FirstRejected))
	}
	return remarks
}

func (r *TestResult) compare(target *model.Vertex, expected, got []model.Row) {
	numbers := cellNumbers{spellingsOf(target), map[string]uint32{}}
	left, right := numbers.of(expected), numbers.of(got)
	pairs := rowdiff.Align(left, right)
	if pairs != nil && rowdiff.Reordered(left, right) {
		r.Reordered = append(r.Reordered, target.Name)
	}
	for _, pair := range pairs {
		switch {
		case pair.Right == rowdiff.None:
			r.Differences = append(r.Differences, Difference{Kind: MissingRow, Target: target.Node, Row: pair.Left + 1, Expected: expected[pair.Left]})
		case pair.Left == rowdiff.None:
			r.Differences = append(r.Differences, Difference{Kind: ExtraRow, Target: target.Node, Row: pair.Right + 1, Got: got[pair.Right]})
		default:
			for port, cell := range left[pair.Left] {
				if cell != right[pair.Right][port] {
					r.Differences = append(r.Differences, Difference{ChangedCell, target.Node, pair.Left + 1, port, expected[pair.Left], got[pair.Right]})
				}
			}
		}
	}
}

// cellNumbers gives the same number to the cells of a column that mean the same, and 0 to NULL.
type cellNumbers struct {
	spellings []spelling
	known     map[string]uint32
}

func (n cellNumbers) of(rows []model.Row) []rowdiff.Row {
	numbered := make([]rowdiff.Row, len(rows))
	for i := range rows {
		numbered[i] = make(rowdiff.Row, len(n.spellings))
	}
	for port, spelling := range n.spellings {
		meaning := spelling.meaning()
		for i, row := range rows {
			// Only a string can be empty without being NULL.
			if cell := row[port]; cell != nil && (spelling.port.Type.Base == model.String || strings.TrimSpace(*cell) != "") {
				key := meaning(*cell)
				if n.known[key] == 0 {
					n.known[key] = uint32(len(n.known) + 1)
				}
				numbered[i][port] = n.known[key]
			}
		}
	}
	return numbered
}

// meaning returns the way to bring the spellings of one value to the same text: 1.0 and 1.00, or a date in ISO
// form and in the port's format. Text that is no value of the port's type stays as it is.
func (s spelling) meaning() func(text string) string {
	base := s.port.Type.Base
	switch {
	case base == model.String:
		return func(text string) string { return text }
	case base.IsWhole():
		base = model.Decimal
	}
	parse := value.NewParser(model.Type{Base: base})
	column := value.NewColumn(base, 1)
	return func(text string) string {
		plain := []byte(text)
		if base.IsNumber() {
			plain = []byte(strings.Replace(text, s.point, ".", 1))
		}
		if s.format != nil && s.format.Matches(plain) || parse(column, 0, plain) != nil || column.IsNull(0) {
			return text
		}
		if base == model.Decimal {
			column.SetDecimal(0, column.Decimal(0).Trim())
		}
		return s.write(column, 0)
	}
}
