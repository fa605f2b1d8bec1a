package connect

import (
	"fmt"
	"io"
)

const (
	// BlockBytes is how much is read or written at a time.
	BlockBytes = 64 << 10
	// MaxRecordBytes limits the memory that a file with no line ends, or an unclosed quote, can take.
	MaxRecordBytes = 16 << 20
	// MaxColumns is as many columns as a spreadsheet has.
	MaxColumns = 16_384
)

// ErrTooWide says that a row has more than [MaxColumns] columns.
var ErrTooWide = fmt.Errorf("the row has more than the limit of %d columns", MaxColumns)

// ErrLongRecord says that a record has more than [MaxRecordBytes] bytes.
var ErrLongRecord = fmt.Errorf("the record is longer than the limit of %d MiB", MaxRecordBytes>>20)

// TokenLimiter limits the input of a decoder that would accept a token of any size.
type TokenLimiter struct {
	Source io.Reader
	left   int
	// TooLong is the error after [MaxRecordBytes] bytes with no call of Reset.
	TooLong error
}

// Reset allows the bytes of one more token or record.
func (r *TokenLimiter) Reset() { r.left = MaxRecordBytes }

func (r *TokenLimiter) Read(buffer []byte) (int, error) {
	if r.left <= 0 {
		return 0, r.TooLong
	}
	size, err := r.Source.Read(buffer)
	r.left -= size
	return size, err
}
