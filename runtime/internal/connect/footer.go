package connect

import (
	"bytes"
	"fmt"
	"io"
	"slices"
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
