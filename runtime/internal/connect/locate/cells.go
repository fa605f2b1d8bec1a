package locate

import (
	"regexp"
	"slices"
	"strings"
)

// CellKinds is a set of the ways in which a cell can look.
type CellKinds uint8

const (
	LooksWords CellKinds = 1 << iota
	looksNumber
	// looksYear is apart from other numbers because years often name columns.
	looksYear
	// looksFigures has digits with other marks between them, as dates and phone numbers do.
	looksFigures
)

var (
	yearShape    = regexp.MustCompile(`^(19|20)\d\d$`)
	numberShape  = regexp.MustCompile(`^[-+]?\d[\d.,]*([eE][-+]?\d+)?$`)
	figuresShape = regexp.MustCompile(`^[-+(]?\d[-+\d.,:/()\pZTZ]*$`)
)

func KindOf(cell string) CellKinds {
	switch cell = strings.TrimSpace(cell); {
	case cell == "":
		return 0
	case yearShape.MatchString(cell):
		return looksYear
	case numberShape.MatchString(cell):
		return looksNumber
	case figuresShape.MatchString(cell):
		return looksFigures
	}
	return LooksWords
}

func IsNumeric(cell string) bool { return KindOf(cell)&^LooksWords != 0 }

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
		case len(rows) == 1 && first == LooksWords:
			words++
		case len(rows) == 1:
			likeData++
		case below == 0 || below&LooksWords != 0:
		case below&first == 0:
			return true
		default:
			likeData++
		}
	}
	return likeData == 0 || words > 0
}

func Filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}
