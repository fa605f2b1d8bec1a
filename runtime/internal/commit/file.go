package commit

import (
	"cmp"
	"io"
	"io/fs"
	"os"
)

// A run may write to thousands of files in turn with few handles to spare, so small writes
// are gathered in memory, and a file is reopened when enough of them wait.
const (
	maxHandles  = 4
	fileBuffer  = 64 << 10
	totalBuffer = 8 << 20
)

// syncBytes is how much of a file is written between syncs.
const syncBytes = 8 << 20

// A File is an output that is being staged. It buffers by itself and needs no closing.
// Once a write has failed, so does Publish.
type File struct {
	change
	committer *Committer
	path      string // as it was claimed
	appends   bool
	original  fs.FileInfo // the destination when it was staged, or nil
	waiting   []byte
	handle    *os.File
	unsynced  int
	syncing   chan error
}

// Write adds p to the end of the file.
func (f *File) Write(p []byte) (int, error) {
	c := f.committer
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return 0, cannotWrite(f.path, errEnded)
	}
	if c.failure != nil {
		return 0, c.failure
	}
	var err error
	if len(f.waiting)+len(p) >= fileBuffer {
		if err = f.flush(); err == nil {
			err = f.writeThrough(p)
		}
	} else {
		f.waiting = append(f.waiting, p...)
		c.buffered += len(p)
		if c.buffered > totalBuffer {
			err = c.flushAll()
		}
	}
	if err != nil {
		return 0, err
	}
	return len(p), nil
}

func (f *File) isPrivate() bool { return f.original != nil || f.readers.restricted }

// Content returns all that the file holds now, which for an appended file starts with the old content.
// It can be read until the run ends or the file is restarted.
func (f *File) Content() (*io.SectionReader, error) {
	path, err := f.StoredAt()
	if err != nil {
		return nil, err
	}
	return f.contentOf(path)
}

// StoredAt returns where all that was written so far can be read.
func (f *File) StoredAt() (string, error) {
	f.committer.mu.Lock()
	defer f.committer.mu.Unlock()
	return f.staging(), f.flush()
}

// Adopt gives a file that is still empty the content of a complete one, which it may move.
func (f *File) Adopt(path string) error {
	whole, err := os.OpenFile(path, os.O_RDWR, 0)
	// A file that is to be private, or that another user or another disk has, must be copied.
	if err == nil && whole.Close() == nil && !f.isPrivate() && os.Rename(path, f.staging()) == nil {
		return nil
	}
	if whole, err = os.Open(path); err != nil {
		return err
	}
	_, err = io.Copy(f, whole)
	return cmp.Or(err, whole.Close())
}

// Restart empties the file, for a format that cannot be added to at its end. It returns what the file held.
func (f *File) Restart() (*io.SectionReader, error) {
	c := f.committer
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return nil, cannotWrite(f.path, errEnded)
	}
	if err := cmp.Or(f.flush(), c.closeHandles(0)); err != nil {
		return nil, err
	}
	if err := f.disk.rename(f.staging(), f.previous()); err != nil {
		return nil, f.fail(err)
	}
	empty, err := createStaging(f.staging(), f.isPrivate())
	if err == nil {
		err = empty.Close()
	}
	if err != nil {
		return nil, f.fail(err)
	}
	return f.contentOf(f.previous())
}

func (f *File) contentOf(path string) (*io.SectionReader, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, cannotWrite(f.path, err)
	}
	return io.NewSectionReader(reopened(path), 0, info.Size()), nil
}

func (f *File) flush() error {
	waiting := f.waiting
	f.waiting = nil
	f.committer.buffered -= len(waiting)
	return f.writeThrough(waiting)
}

func (f *File) writeThrough(p []byte) error {
	if len(p) == 0 {
		return nil
	}
	if f.handle == nil {
		c := f.committer
		if err := c.closeHandles(maxHandles - 1); err != nil {
			return err
		}
		handle, err := os.OpenFile(f.staging(), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return f.fail(err)
		}
		f.handle = handle
		c.open = append(c.open, f)
	}
	_, err := f.handle.Write(p)
	f.unsynced += len(p)
	if err == nil && f.unsynced >= syncBytes && (f.syncing == nil || len(f.syncing) > 0) {
		err = f.syncAhead()
	}
	return f.fail(err)
}

// syncAhead has the disk take what was written while the run goes on, so that publishing has little to wait for.
func (f *File) syncAhead() error {
	if err := f.awaitSync(); err != nil {
		return err
	}
	syncing, handle, sync := make(chan error, 1), f.handle, f.disk.sync
	f.syncing, f.unsynced = syncing, 0
	go func() { syncing <- sync(handle) }()
	return nil
}

// awaitSync returns the error of any sync that was started, which the system reports only once.
func (f *File) awaitSync() error {
	syncing := f.syncing
	f.syncing = nil
	if syncing == nil {
		return nil
	}
	return <-syncing
}

// fail words an error, if there is one, and keeps the run from being published.
func (f *File) fail(err error) error {
	if err == nil {
		return nil
	}
	err = cannotWrite(f.path, err)
	f.committer.failure = cmp.Or(f.committer.failure, err)
	return err
}

func (c *Committer) flushAll() error {
	for _, f := range c.files {
		if err := f.flush(); err != nil {
			return err
		}
	}
	return nil
}

// closeHandles closes all but the newest few.
func (c *Committer) closeHandles(keep int) error {
	var err error
	for ; len(c.open) > keep; c.open = c.open[1:] {
		f := c.open[0]
		err = cmp.Or(err, f.fail(cmp.Or(f.awaitSync(), f.handle.Close())))
		f.handle = nil
	}
	return err
}

// reopened reads the file at a path without holding a handle between reads.
type reopened string

func (path reopened) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	n, err := file.ReadAt(p, offset)
	return n, cmp.Or(err, file.Close())
}
