package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/value"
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
	footerStart := func(text []byte) int { return s.startOfLastRecords(text, footerOf(file)) }
	var err error
	for s.scanner, err = newScannerUpTo(raw, file, footerStart); err == nil && s.line <= skip; {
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
func (s *fixedScanner) startOfLastRecords(text []byte, count int) int {
	if s.hasLines {
		return startOfLastLines(text, count)
	}
	text = bytes.TrimRight(text, "\r\n"+endOfFile)
	for left := min(count, len(text)) * s.length; left > 0 && len(text) > 0; left-- {
		_, size := utf8.DecodeLastRune(text)
		text = text[:len(text)-size]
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
	if err := s.peekCharacters(s.length); err != nil {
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

// passHeader moves past the header and any titles. A line that does not name the ports is never taken for it,
// so that a file with no header does not lose its first row.
func (s *fixedScanner) passHeader(bind model.Binding) error {
	var first error
	for range headerLines {
		if err := s.peekRecord(); err != nil {
			return cmp.Or(first, err)
		}
		isBlank := len(bytes.TrimSpace(s.text)) == 0
		if !isBlank && (bind == model.BindByPosition || s.isHeader(s.text)) {
			if s.advance(); s.peekRecord() == nil && isRule(s.text) {
				s.advance()
			}
			return nil
		}
		if !isBlank && first == nil {
			first = atLine(s.line, fmt.Errorf("%s is not a header with the ports' names in their places: if the file has none, "+
				"set header to false; if it has other names, set bind to position", value.Quote(s.text)))
		}
		s.advance()
	}
	return cmp.Or(first, errFarHeader)
}
