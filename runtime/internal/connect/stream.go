package connect

import (
	"errors"
	"io"
	"sync/atomic"
)

// stream returns the file's content from where the handle stands, unpacked if its name ends in .gz.
// It counts the file's own bytes as they are read.
func stream(in *input) (io.Reader, error) {
	raw := countingReader{in.handle, &in.done}
	if in.file.IsGzipped() {
		return unpacked(raw)
	}
	return raw, nil
}

// rewound is stream from the file's start.
func rewound(in *input) (io.Reader, error) {
	read, err := in.handle.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = in.handle.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errPipe
	}
	in.done.Add(-read)
	return stream(in)
}

var errPipe = errors.New("it must be read twice, so it cannot be a pipe")

// reread is rewound for a file whose bytes have all been counted.
func reread(in *input) (io.Reader, error) {
	uncounted := input{file: in.file, handle: in.handle}
	return rewound(&uncounted)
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
