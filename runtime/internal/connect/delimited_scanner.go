package connect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"mapwright/model"
)

var errUnclosed = errors.New("a field starts with a quote that is not closed: " +
	"close it, or set quote to none if quotes are plain text in this file")

// scanner steps through the records of a delimited file. A record may have several lines.
type scanner struct {
	lineScanner
	splitter
	// delimiters are those that the file may have, the most likely first.
	delimiters   []string
	headerPrefix string
}

// peek splits the current record without moving past it. At the end it returns [io.EOF].
func (s *scanner) peek() error {
	for len(s.unread) > 0 || !s.drained {
		switch s.split(s.unread, s.drained) {
		case splitDone:
			s.Text, s.Size, s.Breaks = s.text, s.size, s.breaks
			return s.checkEncoding()
		case splitUnclosed:
			return atLine(s.line+int64(s.breaks), s.unclosed())
		case splitTooWide:
			return atLine(s.line, errTooWide)
		case splitShort:
			if err := s.fill(); err != nil {
				return err
			}
		}
	}
	return io.EOF
}

func (s *scanner) unclosed() error {
	line, _, _ := bytes.Cut(s.unread, []byte("\n"))
	if s.mayLackEscape(line) {
		return fmt.Errorf("%w; %w", errUnclosed, errEscapedQuote)
	}
	return errUnclosed
}

// isEndless reports whether peek failed because the record has no end.
func isEndless(err error) bool {
	return errors.Is(err, errUnclosed) || errors.Is(err, errTooLong) || errors.Is(err, errTooWide)
}

// separatorLine is how a file tells Excel its delimiter.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([^\pL\pN"\r\n])"?[,;]*[\r\n]`)

func newDelimitedScanner(raw io.Reader, file model.File) (*scanner, error) {
	lines, err := newScanner(raw, file)
	if err != nil {
		return nil, err
	}
	s := &scanner{lineScanner: *lines}
	s.delimiters, s.quote, s.headerPrefix = delimitersOf(file), quoteOf(file), file.HeaderPrefix
	if file.Escape != "" {
		s.escape = file.Escape[0]
	}
	if stated := separatorLine.FindSubmatch(s.unread); stated != nil && s.line == 1 {
		if file.Delimiter == "" && stated[1][0] != s.quote {
			s.delimiters = []string{string(stated[1])}
		}
		err = s.skipLine()
	}
	s.delimiter = []byte(s.delimiters[0])
	return s, err
}
