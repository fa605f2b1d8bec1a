package delimited

import (
	"bytes"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect/locate"
	"mapwright/runtime/internal/connect/textfile"
)

var errJoinedRows = model.Errorf("a quoted field has several lines, but each of them looks like a whole row: "+
	`%v if quotes are plain text in this file, or to " if the field does have line breaks`,
	model.Set(model.FieldQuote, "none"))

// joining says whether a record of several lines is really several rows, joined by two quotes that are plain text.
type joining uint8

const (
	notJoined joining = iota
	maybeJoined
	surelyJoined
)

func (s *splitter) joining(width int) joining {
	rows := s.linesAsRows(width)
	if len(rows) < 2 || bytes.Contains(s.unescaped, []byte{s.quote}) {
		return notJoined
	}
	hasFigures := false
	for column := range width {
		isOther := func(cells []string) bool { return !isBareFigure(cells[column]) }
		hasFigures = hasFigures || !slices.ContainsFunc(rows, isOther)
	}
	// Prose has a space after a separator, and an indented line has nothing before it.
	isLikeFirst := func(cells []string) bool {
		return (isSpaced(rows[0]) || !isSpaced(cells)) && (hasFigures || startsAlike(cells, rows[0]))
	}
	// An address may well have as many commas on each line, but not a number in the same place.
	switch isCommon := isCommonInText(string(s.delimiter)); {
	case isCommon && !hasFigures, !slices.ContainsFunc(rows[1:], isLikeFirst):
		return notJoined
	case !isCommon && (width > 2 || hasFigures && len(rows) > 2):
		return surelyJoined
	}
	return maybeJoined
}

// linesAsRows cuts a record of several lines as if it had no quotes. It returns nil unless each has that many fields.
func (s *splitter) linesAsRows(width int) (rows [][]string) {
	if s.breaks == 0 || width < 2 || s.escape != textfile.NoMark && bytes.IndexByte(s.text, s.escape) >= 0 {
		return nil
	}
	for line := range strings.Lines(string(s.text)) {
		if cells := strings.Split(line, string(s.delimiter)); len(cells) == width {
			rows = append(rows, cells)
		} else if strings.TrimSpace(line) != "" {
			return nil
		}
	}
	return rows
}

func isCommonInText(delimiter string) bool { return strings.ContainsAny(delimiter, ",; ") }

func isBareFigure(cell string) bool { return locate.IsNumeric(cell) && cell[0] != ' ' }

func isSpaced(cells []string) bool {
	return slices.ContainsFunc(cells[1:], func(cell string) bool { return strings.HasPrefix(cell, " ") })
}

func startsAlike(a, b []string) bool {
	return (a[0] == "") == (b[0] == "") && locate.IsNumeric(a[0]) == locate.IsNumeric(b[0])
}

// quoting reports whether a row of one line has a field in quotes, and whether that field could not do without them.
func (s *splitter) quoting() (isQuoted, isNeeded bool) {
	if s.breaks > 0 || s.strayText || s.quote == textfile.NoMark || bytes.IndexByte(s.text, s.quote) < 0 {
		return false, false
	}
	for i := range s.fields {
		if field := s.field(i); s.isLiteral(i) {
			isQuoted = true
			isNeeded = isNeeded || bytes.IndexByte(field, s.quote) >= 0 || bytes.Contains(field, s.delimiter)
		}
	}
	return isQuoted, isNeeded
}

// provesQuoting reports whether the next rows show that the file puts fields in quotes: one needs them, or most have
// them. A few fields of plain text may happen to start and end with a quote.
func (s *scanner) provesQuoting(width int) bool {
	var rows, quoted int
	for record := range s.recordsAhead(string(s.delimiter)) {
		if record.breaks > 0 || len(record.fields) != width {
			continue
		}
		isQuoted, isNeeded := record.quoting()
		if isNeeded {
			return true
		}
		rows++
		if isQuoted {
			quoted++
		}
	}
	return 2*quoted > rows
}
