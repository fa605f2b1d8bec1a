package connect

import (
	"bytes"
	"cmp"
	"fmt"

	"mapwright/runtime/internal/value"
)

// AmbiguityError is the Err of a [Fault] that casts doubt on the whole file, so that leaving the row out is no cure.
type AmbiguityError struct{ error }

// doubtsPoint reports whether 1.001 could be a thousand and one. Files that have semicolons mostly come from where
// the point marks thousands, so it could, unless a setting or a number in the next rows settles it.
func (l *delimitedLayout) doubtsPoint(s *scanner) bool {
	file := l.file
	if string(s.delimiter) != ";" || cmp.Or(file.Delimiter, file.DecimalSeparator, file.ThousandsSeparator) != "" {
		return false
	}
	for record := range s.recordsAhead(";") {
		for i, position := range l.positions {
			if position < len(record.fields) && l.fields[i].isNumber() && provesPoint(record.field(position)) {
				return false
			}
		}
	}
	return true
}

func (f *Field) isNumber() bool { return f.Type.Base.IsNumber() || f.Meant.IsNumber() }

func provesPoint(number []byte) bool {
	number = bytes.TrimSpace(number)
	return (notation{'.', 0}.factsOf(number) | notation{'.', ','}.factsOf(number)).has(provesNotation)
}

// mayBeThousands reports whether a number has one to three digits, a point and three more.
func mayBeThousands(number []byte) bool {
	if bytes.IndexByte(number, '.') < 0 {
		return false
	}
	whole, fraction, _ := bytes.Cut(bytes.Trim(number, " +-\u2212\u00a0"), []byte("."))
	return len(fraction) == 3 && len(whole) <= 3 && isDigits(whole) && isDigits(fraction) && whole[0] != '0'
}

func ambiguousPoint(number []byte) error {
	return AmbiguityError{fmt.Errorf(`%s has two meanings in a file with semicolons: if "." marks its fraction, `+
		`set decimal_separator to "."; if it marks thousands, set decimal_separator to "," `+
		`and thousands_separator to "."`,
		value.Quote(number))}
}
