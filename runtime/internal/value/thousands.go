package value

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"mapwright/model"
)

// ThousandsMark returns the mark that a file's thousands_separator stands for, or 0 if it is empty.
func ThousandsMark(setting string, point byte) (byte, error) {
	mark, size := cutMark([]byte(setting))
	switch {
	case size != len(setting):
		return 0, fmt.Errorf(`%q is not a thousands separator: use ",", ".", " " or "'"`, setting)
	case mark == point:
		return 0, model.Errorf("%q is the decimal separator too: %v",
			setting, setMark(model.FieldDecimalSeparator, otherPoint(point)))
	}
	return mark, nil
}

// cutMark returns the mark that text starts with, and its size. Typeset spaces and apostrophes count as plain ones.
func cutMark(text []byte) (mark byte, size int) {
	switch r, size := utf8.DecodeRune(text); r {
	case ',', '.', ' ', '\'':
		return text[0], size
	case '\u00a0', '\u2009', '\u202f':
		return ' ', size
	case '’':
		return '\'', size
	}
	return 0, 0
}

// Groups is a whole number with marks between its thousands.
type Groups struct {
	Text []byte
	// Mark is one of those that [ThousandsMark] returns.
	Mark byte
	// count is how often the mark comes.
	count int
}

// ScanGroups returns the well-formed groups that text starts with: threes, or as in India, twos before a last three.
func ScanGroups(text []byte) (Groups, bool) {
	first, rest := cutDigits(text)
	mark, _ := cutMark(rest)
	if len(first) == 0 || len(first) > 3 || first[0] == '0' || mark == 0 {
		return Groups{}, false
	}
	var twos, threes int
	for next, size := cutMark(rest); next == mark; next, size = cutMark(rest) {
		var group []byte
		group, rest = cutDigits(rest[size:])
		switch {
		case len(group) == 3:
			threes++
		case len(group) == 2 && threes == 0 && len(first) < 3:
			twos++
		default:
			return Groups{}, false
		}
	}
	if threes == 0 || twos > 0 && threes > 1 {
		return Groups{}, false
	}
	return Groups{text[:len(text)-len(rest)], mark, twos + threes}, true
}

// AppendDigits appends the number without its marks.
func (g Groups) AppendDigits(dst []byte) []byte {
	for _, c := range g.Text {
		if c-'0' <= 9 {
			dst = append(dst, c)
		}
	}
	return dst
}

// MarkThousands puts a mark between the thousands of the number that text has from start on.
func MarkThousands(text []byte, start int, mark byte) []byte {
	if isSign(text[start]) {
		start++
	}
	whole, _ := cutDigits(text[start:])
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = slices.Insert(text, start+at, mark)
	}
	return text
}
