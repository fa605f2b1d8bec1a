package textfile

import (
	"bytes"
)

// LineEnd measures the line end that rest starts with, unless it takes more data to tell.
func LineEnd(rest []byte, last bool) (size int, complete bool) {
	switch {
	case len(rest) == 0:
		return 0, last
	case rest[0] == '\n':
		return 1, true
	case len(rest) == 1:
		return 1, last
	case rest[1] == '\n':
		return 2, true
	}
	return 1, true
}

// CountLineEnds counts LF, CRLF and a lone CR as one each.
func CountLineEnds(text []byte) int {
	count := bytes.Count(text, []byte{'\n'})
	if bytes.IndexByte(text, '\r') >= 0 {
		count += bytes.Count(text, []byte{'\r'}) - bytes.Count(text, []byte("\r\n"))
	}
	return count
}

// BlankBytes is all that a line may have and still be blank. A spreadsheet saves an empty row as separators.
const BlankBytes = " \t,;|\r\n\x1a"
