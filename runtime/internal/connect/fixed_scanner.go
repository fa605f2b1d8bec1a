package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// fixedScanner steps through the records of a fixed-width file.
type fixedScanner struct {
	*scanner
	fixedLayout
	hasLines bool
}

func newFixedScanner(raw io.Reader, file model.File, l fixedLayout) (*fixedScanner, error) {
	s := &fixedScanner{fixedLayout: l, hasLines: file.Newline != model.NoNewline}
	skip := int64(file.Skip)
	if s.hasLines {
		skip = 0
	} else {
		file.Skip = 0
	}
	var err error
	s.scanner, err = newScannerUpTo(raw, file, func(text *scanner, held []byte) int {
		return s.startOfLastRecords(held, footerOf(file), newRuler(file.Widths, text.charset))
	})
	if err != nil {
		return nil, err
	}
	s.ruler = newRuler(file.Widths, s.charset)
	err = s.check()
	for err == nil && s.line <= skip {
		if err = s.peekRecord(); err == nil {
			s.advance()
		}
	}
	return s, err
}

// openFixedTable returns a scanner at a source's first row.
func openFixedTable(raw io.Reader, file model.File, fields []Field) (*fixedScanner, error) {
	l, err := checkedLayout(file, fields, false)
	if err != nil {
		return nil, err
	}
	s, err := newFixedScanner(raw, file, l)
	if err == nil && file.Header == model.WithHeader {
		err = s.passHeader(file.Bind)
	}
	return s, err
}

// startOfLastRecords returns where the last count records of text start.
func (s *fixedScanner) startOfLastRecords(text []byte, count int, units ruler) int {
	if s.hasLines {
		return startOfLastLines(text, count)
	}
	text = bytes.TrimRight(text, "\r\n"+endOfFile)
	for left := min(count, len(text)) * s.length; left > 0 && len(text) > 0; {
		last, size := utf8.DecodeLastRune(text)
		text, left = text[:len(text)-size], left-units.sizeOf(last)
	}
	return len(text)
}

// peekRecord finds the current record's text without moving past it. At the end it returns [io.EOF].
func (s *fixedScanner) peekRecord() error {
	if s.hasLines {
		err := s.peekLine()
		if errors.Is(err, errTooLong) {
			return atLine(s.line, fmt.Errorf("the line is longer than the limit of %d MiB: "+
				"if the records have no line ends, set newline to %q", maxRecordBytes>>20, model.NoNewline))
		}
		return err
	}
	if err := s.peekUnits(); err != nil {
		return err
	}
	switch {
	case s.drained && len(bytes.TrimLeft(s.unread, "\r\n")) == 0:
		return io.EOF
	case bytes.ContainsAny(s.text, "\r\n"):
		return atLine(s.line, fmt.Errorf("the record has a line end: the ports' widths add up to %d, which may be wrong, "+
			"or else newline should not be %q", s.length, model.NoNewline))
	}
	return nil
}

// peekUnits is peek for a record that has no line end. The last may be short.
func (s *fixedScanner) peekUnits() error {
	for len(s.unread) <= (s.length+1)*utf8.UTFMax && !s.drained {
		if err := s.fill(); err != nil {
			return err
		}
	}
	s.size = 0
	for left := s.length; left > 0 && s.size < len(s.unread); {
		character, size := utf8.DecodeRune(s.unread[s.size:])
		s.size, left = s.size+size, left-s.sizeOf(character)
	}
	s.text, s.breaks = s.unread[:s.size], 0
	return s.checkEncoding()
}

// passHeader moves past the header and any titles. A line that does not name the ports is never taken for it,
// so that a file with no header does not lose its first row.
func (s *fixedScanner) passHeader(bind model.Binding) error {
	var first error
	var above []textRow
	for range headerLines {
		if err := s.peekRecord(); err != nil {
			return cmp.Or(first, err)
		}
		isBlank := len(bytes.TrimSpace(s.text)) == 0
		if !isBlank && (bind == model.BindByPosition || s.isHeader(s.text)) {
			line := s.line
			if s.advance(); s.peekRecord() == nil && isRule(s.text) {
				s.advance()
			}
			return s.table().check(above, line, "line")
		}
		above = append(above, textRow{line: s.line, cells: s.cut(s.text)})
		if !isBlank && first == nil {
			first = atLine(s.line, fmt.Errorf("%s is not a header with the ports' names in their places: if the file has none, "+
				"set header to false; if it has other names, set bind to position", value.Quote(s.text)))
		}
		s.advance()
	}
	return cmp.Or(first, errFarHeader)
}
