package delimited

import (
	"cmp"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/guess"
	"mapwright/runtime/internal/value"
)

// doubtsPoint reports whether 1.001 could be a thousand and one. Files that have semicolons mostly come from where
// the point marks thousands, so it could, unless a setting or a number in the next rows settles it.
func (l *fileLayout) doubtsPoint(s *scanner) bool {
	file := l.File
	if string(s.delimiter) != ";" || cmp.Or(file.Delimiter, file.DecimalSeparator, file.ThousandsSeparator) != "" {
		return false
	}
	for record := range s.recordsAhead(";") {
		for i, position := range l.positions {
			if position < len(record.fields) && l.Fields[i].IsNumber() &&
				guess.HasDecimalPoint(record.field(position)) {
				return false
			}
		}
	}
	return true
}

func ambiguousPoint(number []byte) error {
	return connect.AmbiguityError{Err: model.Errorf("%s has two meanings in a file with semicolons. "+
		`If "." is the decimal separator, %v. If it separates thousands, %v and %v`,
		value.Quote(number), model.Set(model.FieldDecimalSeparator, `"."`),
		model.Set(model.FieldDecimalSeparator, `","`), model.Set(model.FieldThousandsSeparator, `"."`).Also())}
}
