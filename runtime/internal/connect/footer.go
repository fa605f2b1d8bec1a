package connect

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode"

	"mapwright/runtime/internal/value"
)

var errLongFooter = fmt.Errorf("the footer and the blank lines after it are longer than the limit of %d MiB",
	maxRecordBytes>>20)

// startOfLastLines returns where the last count lines of text start. Blank lines at its end are not counted.
func startOfLastLines(text []byte, count int) int {
	text = bytes.TrimRight(text, blankBytes)
	for {
		start := bytes.LastIndexAny(text, "\r\n") + 1
		if count--; count <= 0 || start == 0 {
			return start
		}
		text = bytes.TrimSuffix(bytes.TrimSuffix(text[:start], []byte("\n")), []byte("\r"))
	}
}

// footerReader gives a text without its footer. It holds back whatever would be the footer if the text ended now.
type footerReader struct {
	source      io.Reader
	footerStart func(text []byte) int
	// buffer[given:ready] is known to come before the footer.
	buffer       []byte
	given, ready int
	err          error
}

func (r *footerReader) Read(buffer []byte) (int, error) {
	for r.given == r.ready {
		if r.err != nil {
			return 0, r.err
		}
		r.fill()
	}
	size := copy(buffer, r.buffer[r.given:r.ready])
	r.given += size
	return size, nil
}

func (r *footerReader) fill() {
	held := copy(r.buffer, r.buffer[r.ready:])
	if held > maxRecordBytes {
		r.err = errLongFooter
		return
	}
	more := max(held, blockBytes)
	r.buffer = slices.Grow(r.buffer[:held], more)
	added, err := readUpTo(r.source, r.buffer[held:held+more])
	r.buffer, r.err = r.buffer[:held+added], err
	r.given, r.ready = 0, r.footerStart(r.buffer)
}

// firstLine returns that of the footer which is not blank, once all the text has been read.
func (r *footerReader) firstLine() []byte {
	for line := range bytes.Lines(r.buffer[r.ready:]) {
		if len(bytes.Trim(line, blankBytes)) > 0 {
			return bytes.TrimRight(line, "\r\n"+endOfFile)
		}
	}
	return nil
}

// trailerLabel matches the start of a record that closes a file, which may well have the fields of a row.
var trailerLabel = regexp.MustCompile(`(?i)^\W*(t|trl|tlr|trailer|eof|end|footer|9+)\b`)

// warnOfFooter warns if the footer starts with what looks like a row, as when today's file lacks its totals.
func warnOfFooter(in *input, footer *footerReader, table tableShape, cut func(line []byte) []string) {
	if footer == nil {
		return
	}
	line := footer.firstLine()
	if line != nil && !hasTotalsWord(line) && !trailerLabel.Match(line) && table.weigh(cut(line)) > 0 {
		in.warn("footer passed over %s, which looks like a row", value.Quote(line))
	}
}

// tailBytes is how much of a text's end is searched for a label of totals.
const tailBytes = 8 << 10

// tailReader keeps the last bytes that were read through it.
type tailReader struct {
	source io.Reader
	tail   []byte
	// isPartial says that the text is longer than the tail.
	isPartial bool
}

func (r *tailReader) Read(buffer []byte) (int, error) {
	size, err := r.source.Read(buffer)
	read := buffer[max(size-tailBytes, 0):size]
	excess := max(len(r.tail)+len(read)-tailBytes, 0)
	r.tail = append(slices.Delete(r.tail, 0, excess), read...)
	r.isPartial = r.isPartial || excess > 0 || len(read) < size
	return size, err
}

// mayEndWithTotals reports whether the text that was read may end with a line of totals.
// Only then is it worth reading again, to add up its columns.
func (r *tailReader) mayEndWithTotals() bool {
	const linesWithBlanks = 2 * maxFooterRows
	tail := bytes.TrimRight(r.tail, blankBytes)
	if r.isPartial && !bytes.ContainsAny(tail, "\r\n") {
		return true
	}
	lines := tail[startOfLastLines(tail, linesWithBlanks):]
	return hasTotalsWord(lines) || lastLineLacksLabel(lines)
}

// lastLineLacksLabel is a quick form of [endsWithoutLabel], for lines that are not yet cut into fields.
func lastLineLacksLabel(lines []byte) bool {
	start := startOfLastLines(lines, 1)
	last, above := lines[start:], bytes.TrimRight(lines[:start], blankBytes+"-=_")
	above = above[startOfLastLines(above, 1):]
	startsEmpty := func(line []byte) bool {
		return bytes.IndexAny(bytes.TrimPrefix(line, []byte(`""`)), blankBytes) == 0
	}
	return !bytes.ContainsFunc(last, unicode.IsLetter) &&
		(bytes.ContainsFunc(above, unicode.IsLetter) || startsEmpty(last) && !startsEmpty(above))
}
