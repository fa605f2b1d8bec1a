package locate

import (
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
)

// CellKinds is a set of the ways in which a cell can look.
type CellKinds uint8

const (
	// KindWords is a cell that does not look like a number or a date.
	KindWords CellKinds = 1 << iota
	kindNumber
	// kindYear is separate from other numbers, because years often name columns.
	kindYear
	// kindFigures has digits with other characters between them, as dates and phone numbers do.
	kindFigures
)

var (
	yearShape    = lazyregexp.New(`^(19|20)\d\d$`)
	numberShape  = lazyregexp.New(`^[-+]?\d[\d.,]*([eE][-+]?\d+)?$`)
	figuresShape = lazyregexp.New(`^[-+(]?\d[-+\d.,:/()\pZTZ]*$`)
)

// KindOf returns what a cell looks like, or 0 if it is blank.
func KindOf(cell string) CellKinds {
	cell = strings.TrimSpace(cell)
	switch {
	case cell == "":
		return 0
	case yearShape().MatchString(cell):
		return kindYear
	case numberShape().MatchString(cell):
		return kindNumber
	case figuresShape().MatchString(cell):
		return kindFigures
	}
	return KindWords
}

// IsNumeric reports whether a cell looks like a number, a date or another group of digits.
func IsNumeric(cell string) bool { return KindOf(cell)&^KindWords != 0 }

// StartsWithHeader reports whether the first of some rows names their columns. It is taken to, unless
// it is like the rows below it in every column that has no words there, and there is such a column.
func StartsWithHeader(rows [][]string) bool {
	var likeData, words int
	for column, cell := range rows[0] {
		var below CellKinds
		for _, row := range rows[1:] {
			if column < len(row) {
				below |= KindOf(row[column])
			}
		}
		switch first := KindOf(cell); {
		case first == 0:
		case len(rows) == 1 && first == KindWords:
			words++
		case len(rows) == 1:
			likeData++
		case below == 0 || below&KindWords != 0:
		case below&first == 0:
			return true
		default:
			likeData++
		}
	}
	return likeData == 0 || words > 0
}

// NonBlank returns the cells that are not blank.
func NonBlank(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}
