package textfile

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"mapwright/runtime/internal/connect"
)

var errLongFooter = fmt.Errorf("the footer and the blank lines after it are longer than the limit of %d MiB",
	connect.MaxRecordBytes>>20)

// StartOfLastLines returns where the last count lines of text start. Blank lines at its end are not counted.
func StartOfLastLines(text []byte, count int) int {
	text = bytes.TrimRight(text, BlankBytes)
	for {
		start := bytes.LastIndexAny(text, "\r\n") + 1
		count--
		if count <= 0 || start == 0 {
			return start
		}
		text = bytes.TrimSuffix(bytes.TrimSuffix(text[:start], []byte("\n")), []byte("\r"))
	}
}

// FooterReader gives a text without its footer. It holds back whatever would be the footer if the text ended now.
type FooterReader struct {
	source      io.Reader
	footerStart func(text []byte) int
	// buffer[given:ready] is known to come before the footer.
	buffer       []byte
	given, ready int
	err          error
}

func (r *FooterReader) Read(buffer []byte) (int, error) {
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

func (r *FooterReader) fill() {
	held := copy(r.buffer, r.buffer[r.ready:])
	if held > connect.MaxRecordBytes {
		r.err = errLongFooter
		return
	}
	more := max(held, connect.BlockBytes)
	r.buffer = slices.Grow(r.buffer[:held], more)
	added, err := ReadUpTo(r.source, r.buffer[held:held+more])
	r.buffer, r.err = r.buffer[:held+added], err
	r.given, r.ready = 0, r.footerStart(r.buffer)
}

// FirstLine returns the footer's first line that is not blank. All the text must have been read.
func (r *FooterReader) FirstLine() []byte {
	for line := range bytes.Lines(r.buffer[r.ready:]) {
		if len(bytes.Trim(line, BlankBytes)) > 0 {
			return bytes.TrimRight(line, "\r\n"+CtrlZ)
		}
	}
	return nil
}

// tailBytes is how much of a text's end is searched for a label of totals.
const tailBytes = 8 << 10

// TailReader keeps the last bytes that were read through it.
type TailReader struct {
	source io.Reader
	Tail   []byte
	// IsPartial says that the text is longer than the tail.
	IsPartial bool
}

func (r *TailReader) Read(buffer []byte) (int, error) {
	size, err := r.source.Read(buffer)
	read := buffer[max(size-tailBytes, 0):size]
	excess := max(len(r.Tail)+len(read)-tailBytes, 0)
	r.Tail = append(slices.Delete(r.Tail, 0, excess), read...)
	r.IsPartial = r.IsPartial || excess > 0 || len(read) < size
	return size, err
}
