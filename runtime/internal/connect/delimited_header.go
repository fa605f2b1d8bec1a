package connect

import (
	"fmt"
	"io"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// findLayout sets the scanner's delimiter, moves it past any header, and returns the place in a record of each field.
// For an empty file it returns [io.EOF].
func findLayout(s *scanner, file model.File, fields []Field) (positions []int, shape recordShape, err error) {
	s.skipsSpace, s.escapesLess = file.Delimiter == "", followsPowerCenter(fields)
	if file.Header == model.WithHeader && file.Bind == model.BindByName {
		var found layout
		found, err = bindByName(s, fields)
		positions = found.positions
	} else {
		positions, err = value.All(len(fields)), bindByPosition(s, file, len(fields))
	}
	if err == nil {
		err = s.settleSpacing()
	}
	switch {
	case err != nil:
		return nil, shape, err
	case file.Header == model.NoHeader:
		return positions, recordShape{width: len(fields)}.allowingTrailer(s), nil
	}
	needed := 0
	for _, position := range positions {
		if position != absent {
			needed = max(needed, position+1)
		}
	}
	return positions, s.passHeader(needed), nil
}

// settleSpacing goes on skipping spaces only in a table that was typed with one after each separator: all through
// the record that was peeked at, and in the rows after it. In any other file a space belongs to its text.
func (s *scanner) settleSpacing() error {
	s.skipsSpace = s.spaced > 0 && s.spaced == len(s.fields)-1 && s.allAhead(func(r *splitter) bool { return r.spaced > 0 })
	return s.peek()
}

// bindByName peeks at the first line that names all the fields.
func bindByName(s *scanner, fields []Field) (layout, error) {
	search := headerSearch{fields: fields, unit: "line"}
	var best string
	var broken error
	for range headerLines {
		for _, delimiter := range s.delimiters {
			s.delimiter = []byte(delimiter)
			switch err := s.peek(); {
			case isEndless(err):
				broken = err
			case err != nil && !isEnd(err):
				return layout{}, err
			case err == nil && !s.isBlank() && search.offer(s.line, s.names()):
				best = delimiter
			}
		}
		if search.isFound() {
			s.delimiter = []byte(best)
			if err := s.peek(); err != nil {
				return layout{}, err
			}
			return search.layout()
		}
		if err := s.skipLine(); isEnd(err) {
			break
		} else if err != nil {
			return layout{}, err
		}
	}
	switch _, err := search.layout(); {
	case !search.foundNothing():
		return layout{}, err
	case broken != nil:
		return layout{}, broken
	case search.nearest != nil:
		return layout{}, fmt.Errorf("%w. If the file has no header, set header to false; if the header is below line %d, "+
			"set skip; if its separator is not one of , ; | tab, set delimiter", err, headerLines)
	case isEnd(skipBlanks(s)):
		return layout{}, io.EOF
	}
	return layout{}, errFarHeader
}

// names returns the record's fields as the cells of a header.
func (s *scanner) names() []string {
	cells := s.cells()
	cells[0] = strings.TrimPrefix(cells[0], s.headerPrefix)
	return cells
}

// skipBlanks moves to the next record that is not blank, and peeks at it.
func skipBlanks(s *scanner) error {
	for {
		if err := s.peek(); err != nil || !s.isBlank() {
			return err
		}
		s.advance()
	}
}
