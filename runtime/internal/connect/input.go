package connect

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// input is a file that is being read.
type input struct {
	file   model.File
	fields []Field
	handle *os.File
	// index is the file's among those of the run.
	index int32
	// mayLackHeader lets an inspection decide that the first row is data.
	mayLackHeader bool
	warnings      []Warning
	*tally
}

// tally is how far a reader has come. Other goroutines may look.
type tally struct{ done, skipped atomic.Int64 }

// origin returns the place of the row that starts on a line, or is that record of the file.
func (in *input) origin(line int64) value.Origin { return value.Origin{Line: line, File: in.index} }

// stream returns the file's content from where the handle stands, unpacked if its name ends in .gz.
// It counts the file's own bytes as they are read.
func (in *input) stream() (io.Reader, error) {
	raw := countingReader{in.handle, &in.done}
	if in.file.IsGzipped() {
		return unpacked(raw)
	}
	return raw, nil
}

// rewound is stream from the file's start.
func (in *input) rewound() (io.Reader, error) {
	read, err := in.handle.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = in.handle.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errPipe
	}
	in.done.Add(-read)
	return in.stream()
}

var errPipe = errors.New("it must be read twice, so it cannot be a pipe")

// reread is rewound for a file whose bytes have all been counted.
func (in *input) reread() (io.Reader, error) {
	uncounted := input{file: in.file, handle: in.handle, tally: &tally{}}
	return uncounted.rewound()
}

type countingReader struct {
	source io.Reader
	count  *atomic.Int64
}

func (c countingReader) Read(buffer []byte) (int, error) {
	size, err := c.source.Read(buffer)
	c.count.Add(int64(size))
	return size, err
}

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

// lineError is a reason to stop at one line of a file.
type lineError struct {
	line int64
	err  error
}

func atLine(line int64, err error) error { return lineError{line, err} }

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

func (e lineError) Unwrap() error { return e.err }

// inFile puts a file's name before an error, once.
func inFile(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if _, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s, %w", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
