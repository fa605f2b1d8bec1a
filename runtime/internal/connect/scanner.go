package connect

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"mapwright/model"
)

// endOfFile is the Ctrl-Z with which DOS programs end a file.
const endOfFile = "\x1a"

var errTooLong = fmt.Errorf("the row is longer than the limit of %d MiB: look for a quote that is not closed",
	maxRecordBytes>>20)

var errPieceEnds = errors.New("the piece has no more whole records")

var errNotText = errors.New("the file is not text, since it holds NUL bytes: read a SQLite file as a database, end a workbook's name in .xlsx, " +
	"unpack an archive, end a gzip file's name in .gz, or set encoding to the one that the text was saved in, such as UTF-16LE")

// lineScanner steps through the records of a text file. Its errors name the line but not the file.
type lineScanner struct {
	// Text is the current record without its line end, and Size is its length with the line end.
	Text []byte
	Size int
	// Breaks counts the line ends inside the current record.
	Breaks int
	source io.Reader
	// end has the last text that was read from source.
	end *tailReader
	// footer is nil unless the file has one.
	footer *footerReader
	// unread is the part of buffer that starts with the current record.
	buffer, unread []byte
	drained        bool
	// line is the line on which the current record starts.
	line     int64
	encoding string
	// charset is the text's own, which a byte order mark may have chosen.
	charset encoding.Encoding
	// marksBadBytes says that U+FFFD can only be the decoder's mark for a byte that it did not know.
	marksBadBytes bool
	// isChecked says that all the text is known to be valid.
	isChecked bool
}

// newScanner returns a scanner at the first line after those that file skips. It ends before the file's footer.
func newScanner(raw io.Reader, file model.File) (*lineScanner, error) {
	return newScannerUpTo(raw, file, func(_ *lineScanner, text []byte) int {
		return startOfLastLines(text, footerOf(file))
	})
}

func newScannerUpTo(raw io.Reader, file model.File, footerStart func(*lineScanner, []byte) int) (*lineScanner, error) {
	charset, err := findEncoding(file.Encoding)
	if err != nil {
		return nil, err
	}
	s := &lineScanner{line: 1, buffer: make([]byte, blockBytes), encoding: cmp.Or(file.Encoding, "UTF-8")}
	_, s.marksBadBytes = firstLacking(charset, []byte(string(utf8.RuneError)))
	buffered := bufio.NewReaderSize(raw, blockBytes)
	start, err := buffered.Peek(utf8.UTFMax)
	if err != nil && !isEnd(err) {
		return nil, err
	}
	s.charset, s.end = actualEncoding(start, charset), &tailReader{source: decoded(buffered, charset)}
	s.source = s.end
	if footerOf(file) > 0 {
		s.footer = &footerReader{source: s.source, footerStart: func(text []byte) int { return footerStart(s, text) }}
		s.source = s.footer
	}
	if err = s.fill(); err != nil {
		return nil, err
	}
	if isBinary(s.unread) {
		return nil, errNotText
	}
	for s.line <= int64(file.Skip) && err == nil {
		err = s.skipLine()
	}
	if err != nil && !isEnd(err) {
		return nil, err
	}
	return s, nil
}

// detached returns a scanner for the same encoding that has no source. It needs a call of [lineScanner.reset].
func (s *lineScanner) detached() lineScanner {
	return lineScanner{encoding: s.encoding, marksBadBytes: s.marksBadBytes}
}

// reset gives a detached scanner one piece of a file. Unless that is the last, it ends with [errPieceEnds].
func (s *lineScanner) reset(text []byte, line int64, isLast bool) {
	s.unread, s.line, s.drained, s.isChecked = text, line, isLast, s.isValid(text)
}

// isBinary tells other files from text that has zero bytes for padding.
func isBinary(start []byte) bool {
	line := start
	if end := bytes.IndexAny(start, "\r\n"); end >= 0 {
		line = start[:end]
	}
	isOdd := func(r rune) bool { return r > 0 && r < '\t' || r == utf8.RuneError }
	zero := bytes.IndexByte(start, 0)
	return zero >= 0 && (zero < min(len(line), 2) || bytes.ContainsFunc(line, isOdd))
}

// fill reads more text after what is unread.
func (s *lineScanner) fill() error {
	if s.source == nil {
		return errPieceEnds
	}
	if len(s.unread) == len(s.buffer) {
		if len(s.buffer) >= maxRecordBytes {
			return atLine(s.line, errTooLong)
		}
		s.buffer = make([]byte, 2*len(s.buffer))
	}
	kept := copy(s.buffer, s.unread)
	added, err := readUpTo(s.source, s.buffer[kept:])
	s.unread, s.drained = s.buffer[:kept+added], isEnd(err)
	if s.drained {
		s.unread = bytes.TrimRight(s.unread, endOfFile)
		return nil
	}
	return err
}

// readUpTo is [io.ReadFull] that passes on the source's own error, so that an end is told from a file that is cut short.
func readUpTo(source io.Reader, buffer []byte) (size int, err error) {
	for size < len(buffer) && err == nil {
		var count int
		count, err = source.Read(buffer[size:])
		size += count
	}
	return size, err
}

// advance moves past the record that peek found, whose fields last until the next peek.
func (s *lineScanner) advance() {
	s.unread = s.unread[s.Size:]
	s.line += int64(s.Breaks) + 1
}

// skipLine moves past one line, whatever quotes and bytes it has.
func (s *lineScanner) skipLine() error {
	err := s.findLine()
	if err == nil {
		s.advance()
	}
	return err
}

// peekLine is peek for a record that is one line and has no separators.
func (s *lineScanner) peekLine() error {
	if err := s.findLine(); err != nil {
		return err
	}
	return s.checkEncoding()
}

func (s *lineScanner) findLine() error {
	for len(s.unread) > 0 || !s.drained {
		end := bytes.IndexAny(s.unread, "\r\n")
		if end < 0 {
			end = len(s.unread)
		}
		if size, complete := lineEnd(s.unread[end:], s.drained); complete {
			s.Text, s.Size, s.Breaks = s.unread[:end], end+size, 0
			return nil
		}
		if err := s.fill(); err != nil {
			return err
		}
	}
	return io.EOF
}

func (s *lineScanner) isValid(text []byte) bool {
	return utf8.Valid(text) && (!s.marksBadBytes || !bytes.Contains(text, []byte(string(utf8.RuneError))))
}

func (s *lineScanner) checkEncoding() error {
	if s.isChecked || s.isValid(s.Text) {
		return nil
	}
	line := s.line + int64(countLineEnds(s.Text[:bytes.IndexRune(s.Text, utf8.RuneError)]))
	advice := "set encoding to the one that the file was saved in"
	if !s.marksBadBytes {
		advice += ", which for Windows programs in western languages is windows-1252"
	}
	return atLine(line, fmt.Errorf("the text is not valid %s: %s", s.encoding, advice))
}
