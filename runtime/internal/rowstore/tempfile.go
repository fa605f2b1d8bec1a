package rowstore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
)

// writeBytes is how much is gathered for one write.
const writeBytes = 64 << 10

// tempFile is where one buffer spills. It exists on disk only from its first write until it is discarded.
type tempFile struct {
	budget *Budget
	file   *os.File
	size   int64
	// growing guards size during writes.
	growing sync.Mutex
	// named is set where the system cannot remove an open file.
	named bool
}

// extent is a range of a temporary file's bytes.
type extent struct{ start, end int64 }

func (e extent) size() int64 { return e.end - e.start }

// write appends data. After a failure it only counts, so that buffers still let go of their memory.
// After the first write, several goroutines may write at once.
func (f *tempFile) write(data []byte) extent {
	f.growing.Lock()
	written := extent{f.size, f.size + int64(len(data))}
	f.size = written.end
	f.growing.Unlock()
	if len(data) == 0 || f.budget.Err() != nil || f.file == nil && !f.create() {
		return written
	}
	count, err := f.file.WriteAt(data, written.start)
	f.budget.spilled.Add(int64(count))
	if err != nil {
		f.fail("write", err, ": free some disk space there, or give the run more memory")
	}
	return written
}

// writeIfFull writes a buffer that has gathered enough, and returns it ready for more.
func (f *tempFile) writeIfFull(buffer []byte) []byte {
	if len(buffer) < writeBytes {
		return buffer
	}
	f.write(buffer)
	return buffer[:0]
}

func (f *tempFile) create() bool {
	file, err := os.CreateTemp(f.budget.tempDir, "mapwright-*.spill")
	if err != nil {
		f.fail("create", err, ": use another temporary folder, or give the run more memory")
		return false
	}
	// Without a name, the file goes even if the process is killed.
	f.file, f.named = file, os.Remove(file.Name()) != nil
	f.budget.files = append(f.budget.files, f)
	return true
}

// read fills data from an offset, and reports whether it could. Several goroutines may read at once.
func (f *tempFile) read(data []byte, offset int64) bool {
	if f.budget.Err() != nil {
		return false
	}
	_, err := f.file.ReadAt(data, offset)
	if err != nil {
		f.fail("read", err, "")
	}
	return err == nil
}

// discard gives back the file's space and its descriptor. The next write starts a new one.
func (f *tempFile) discard() {
	f.size = 0
	if f.file == nil {
		return
	}
	_ = f.file.Close() // Nothing in the file is wanted any more.
	if f.named {
		if err := os.Remove(f.file.Name()); err != nil {
			f.fail("remove", err, "")
		}
	}
	f.file, f.budget.files = nil, without(f.budget.files, f)
}

func (f *tempFile) fail(verb string, err error, advice string) {
	// The file's own name means nothing to the user.
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	folder := cmp.Or(f.budget.tempDir, os.TempDir())
	f.budget.fail(fmt.Errorf("cannot %s a temporary file in %s (%w)%s", verb, folder, err, advice))
}
