package workspace

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mapwright/model"
)

// Digest identifies the content of a file. It is zero for one that could not be read.
type Digest [sha256.Size]byte

// ErrMergeConflict is the error for a file in which version control has left both sides of a change.
var ErrMergeConflict = errors.New("the file has merge conflict markers: resolve the conflict first")

// Snapshot is a mapping's file as it was at one moment. It has either a Mapping or an Err.
type Snapshot struct {
	Path    string
	Digest  Digest
	Mapping *model.Mapping
	Err     error
	// settled is set only if the file was so old that any later write must change its modification time.
	settled fs.FileInfo
}

// Read may be slow, and may be called from any goroutine.
func Read(path string) Snapshot {
	path, err := filepath.Abs(path)
	if err != nil {
		return Snapshot{Err: err}
	}
	return Snapshot{Path: path}.Again()
}

// Again returns the file as it is now, and skips reading it if its size and time are unchanged.
func (s Snapshot) Again() Snapshot {
	now := Snapshot{Path: s.Path}
	info, err := os.Stat(s.Path)
	switch old := s.settled; {
	case err != nil:
		now.Err = err
		return now
	case !info.Mode().IsRegular():
		now.Err = fmt.Errorf("%q is not a regular file", s.Path)
		return now
	case os.SameFile(old, info) && old.Size() == info.Size() && old.ModTime().Equal(info.ModTime()):
		return s
	}
	const coarsestClock = 2 * time.Second
	isSettled := time.Since(info.ModTime()) > coarsestClock
	data, err := os.ReadFile(s.Path)
	now.Err = err
	if err != nil {
		return now
	}
	now.Digest = sha256.Sum256(data)
	if isSettled {
		now.settled = info
	}
	now.Mapping, err = model.Decode(data)
	if err != nil {
		if bytes.HasPrefix(data, []byte("<<<<<<< ")) || bytes.Contains(data, []byte("\n<<<<<<< ")) {
			err = ErrMergeConflict
		}
		now.Mapping, now.Err = nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return now
}

// SameFile reports whether two paths name one file, if need be through links.
func SameFile(a, b string) bool {
	if a == "" || b == "" || a == b {
		return a != "" && a == b
	}
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Open starts work on a mapping's file. Prepare is applied first, and does not count as a change.
func (s Snapshot) Open(prepare model.Edit) (*Workspace, error) {
	if s.Err != nil {
		return nil, s.Err
	}
	m, err := s.Mapping.With(prepare)
	if err != nil {
		return nil, err
	}
	w := New(m)
	w.path, w.stored = s.Path, s.Digest
	w.OwnTargets(w.Dir(), m.Nodes...)
	return w, nil
}

// Stored identifies what the file held when it was last opened, saved or reloaded.
func (w *Workspace) Stored() Digest { return w.stored }

// ChangedOnDisk reports whether another program has written the mapping's file since it was opened or saved.
func (w *Workspace) ChangedOnDisk() bool {
	now := Read(w.path)
	return !errors.Is(now.Err, fs.ErrNotExist) && now.Digest != w.stored
}

// Reload loads the file's mapping as one undo step, after which nothing is unsaved.
func (w *Workspace) Reload(s Snapshot, prepare model.Edit) error {
	if s.Err != nil {
		return s.Err
	}
	loaded, err := s.Mapping.With(prepare)
	if err != nil {
		return err
	}
	nothing := func(*model.Mapping) error { return nil }
	if err := w.document.Apply(func(m *model.Mapping) error { *m = *loaded; return nil }); err != nil {
		return err
	}
	if err := w.document.Save(nothing, nothing); err != nil {
		return err
	}
	w.stored, w.unsaved = s.Digest, false
	w.OnChange()
	return nil
}

// MarkUnsaved makes the mapping count as modified until it is saved or reloaded, since its file does not hold it.
func (w *Workspace) MarkUnsaved() {
	w.unsaved = true
	w.OnChange()
}

// Draft is unsaved work, with everything that is needed to continue it.
type Draft struct {
	Mapping *model.Mapping
	// Path is empty for a mapping that has never been saved. Dir is where its relative paths start.
	Path, Dir string
	// Base is the version of the file that the work started from.
	Base Digest
}

// Draft returns the present state, which may be handed to other goroutines.
func (w *Workspace) Draft() Draft { return Draft{w.Mapping(), w.path, w.Dir(), w.stored} }

// Resume continues a draft. Its targets ask again before they replace a file.
func Resume(draft Draft) *Workspace {
	w := New(draft.Mapping)
	w.path, w.home, w.stored, w.unsaved = draft.Path, draft.Dir, draft.Base, true
	return w
}
