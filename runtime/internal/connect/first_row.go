package connect

import (
	"regexp"
	"slices"
	"strings"
)

// cellKinds is a set of the ways in which a cell can look.
type cellKinds uint8

const (
	looksWords cellKinds = 1 << iota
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

func kindOf(cell string) cellKinds {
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
	return looksWords
}

func isFigure(cell string) bool { return kindOf(cell)&^looksWords != 0 }

// startsWithHeader reports whether the first of some rows names their columns. It is taken to, unless
// it is like the rows below it in every column that has no words there, and there is such a column.
func startsWithHeader(rows [][]string) bool {
	var likeData, words int
	for column, cell := range rows[0] {
		var below cellKinds
		for _, row := range rows[1:] {
			if column < len(row) {
				below |= kindOf(row[column])
			}
		}
		switch first := kindOf(cell); {
		case first == 0:
		case len(rows) == 1 && first == looksWords:
			words++
		case len(rows) == 1:
			likeData++
		case below == 0 || below&looksWords != 0:
		case below&first == 0:
			return true
		default:
			likeData++
		}
	}
	return likeData == 0 || words > 0
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}
