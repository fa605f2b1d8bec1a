package delimited

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"mapwright/runtime/internal/connect"
)

// ParsePasted reads sample rows as a person types them or pastes them from a spreadsheet:
// separated by tabs if the first row has one, or else by commas. An empty field is NULL and a quoted
// empty one is empty text. A blank line is a NULL if no row has two fields, and otherwise nothing.
func ParsePasted(text string) ([][]*string, error) {
	unread := []byte(text)
	s := splitter{delimiter: []byte("\t"), quote: '"'}
	if s.split(bytes.TrimLeft(unread, "\r\n"), true) != splitDone || !slices.Contains(s.text, '\t') {
		s.delimiter = []byte(",")
	}
	var rows [][]*string
	for line := int64(1); len(unread) > 0; line += int64(s.breaks) + 1 {
		switch result := s.split(unread, true); {
		case result == splitUnclosed:
			return nil, connect.AtLine(line+int64(s.breaks),
				errors.New("a value starts with a quote that is not closed"))
		case result == splitTooWide:
			return nil, connect.AtLine(line, connect.ErrTooWide)
		case s.strayText:
			return nil, connect.AtLine(line, errStrayText)
		}
		cells := make([]*string, len(s.fields))
		for i := range cells {
			if !s.isAbsent(i) {
				cells[i] = new(string(s.field(i)))
			}
		}
		rows, unread = append(rows, cells), unread[s.size:]
	}
	if hasSeveralColumns(rows) {
		rows = slices.DeleteFunc(rows, isBlankRow)
	}
	return rows, nil
}

// FormatPasted returns sample rows as the text that [ParsePasted] reads, one to a line.
func FormatPasted(rows [][]*string) string {
	delimiter := ","
	hasTab := func(cell *string) bool { return cell != nil && strings.Contains(*cell, "\t") }
	if len(rows) > 0 && slices.ContainsFunc(rows[0], hasTab) {
		delimiter = "\t"
	}
	several := hasSeveralColumns(rows)
	var text strings.Builder
	for _, cells := range rows {
		if several && isBlankRow(cells) {
			text.WriteString(delimiter)
		}
		text.WriteString(connect.JoinCells(cells, delimiter))
		text.WriteByte('\n')
	}
	return text.String()
}

func hasSeveralColumns(rows [][]*string) bool {
	return slices.ContainsFunc(rows, func(cells []*string) bool { return len(cells) > 1 })
}

func isBlankRow(cells []*string) bool { return len(cells) == 0 || len(cells) == 1 && cells[0] == nil }
