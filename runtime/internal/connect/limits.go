package connect

import (
	"fmt"
	"io"
)

const (
	// blockBytes is how much is read or written at a time.
	blockBytes = 64 << 10
	// maxRecordBytes limits the memory that a file with no line ends, or an unclosed quote, can take.
	maxRecordBytes = 16 << 20
	// maxColumns is as many columns as a spreadsheet has.
	maxColumns = 16_384
)

// errTooWide says that a row has more than [maxColumns].
var errTooWide = fmt.Errorf("the row has more than the limit of %d columns", maxColumns)

var errLongRecord = fmt.Errorf("the record is longer than the limit of %d MiB", maxRecordBytes>>20)

// rationedReader feeds a decoder that would take in a token of any size.
type rationedReader struct {
	source io.Reader
	left   int
	excess error
}

// renew allows the bytes of one more token or record.
func (r *rationedReader) renew() { r.left = maxRecordBytes }

func (r *rationedReader) Read(buffer []byte) (int, error) {
	if r.left <= 0 {
		return 0, r.excess
	}
	size, err := r.source.Read(buffer)
	r.left -= size
	return size, err
}
