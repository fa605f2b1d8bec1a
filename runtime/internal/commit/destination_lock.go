package commit

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Runs of different mappings have different journals, so two more locks keep them from undoing each other's work.
//
// A run holds the lock of each destination's folder while it publishes. No other run can then replace a file
// between the check that the file is unchanged and the rename. That alone prevents lost rows.
//
// A run that adds to a file also locks that file from the moment it copies it. A second run then waits for its turn,
// where it would otherwise fail that check at its end.

// maxFileLocks bounds the handles that locks take, since a run may add to thousands of files.
const maxFileLocks = 64

// fileLockWait is how long a run waits for a file.
// It needs a limit, because two runs may each hold what the other needs.
var fileLockWait = 10 * time.Second

func folderLockPath(dir string) string { return filepath.Join(dir, ".mapwright"+lockSuffix) }

func fileLockPath(dest string) string {
	dir, name := filepath.Split(dest)
	hash := sha256.Sum256([]byte(foldCase(name)))
	return fmt.Sprintf("%s.mapwright-%x%s", dir, hash[:8], lockSuffix)
}

// waitFor acquires a lock as soon as it is free.
func waitFor(ctx context.Context, path string) (lock, error) {
	const retry = 10 * time.Millisecond
	for {
		held, err := acquire(path)
		if !errors.Is(err, ErrBusy) {
			return held, err
		}
		select {
		case <-ctx.Done():
			return lock{}, context.Cause(ctx)
		case <-time.After(retry):
		}
	}
}

// locks are those that a run holds on its destinations.
type locks []lock

func (l *locks) addFile(ctx context.Context, dest string) error {
	if len(*l) >= maxFileLocks {
		return nil
	}
	tooLong := fmt.Errorf("another run is writing it, and did not finish within %v", fileLockWait)
	ctx, cancel := context.WithTimeoutCause(ctx, fileLockWait, tooLong)
	defer cancel()
	return l.add(ctx, fileLockPath(dest))
}

// addFolders locks in a fixed order, so that two runs never wait for each other.
func (l *locks) addFolders(ctx context.Context, changes []*change) error {
	var folders []string
	for _, c := range changes {
		folders = append(folders, filepath.Dir(c.dest))
	}
	slices.Sort(folders)
	for _, dir := range slices.Compact(folders) {
		if l.holds(folderLockPath(dir)) {
			continue
		}
		if err := l.add(ctx, folderLockPath(dir)); err != nil {
			return err
		}
	}
	return nil
}

// holds allows for a folder that has two spellings, as on a file system that ignores case.
func (l *locks) holds(path string) bool {
	named, err := os.Lstat(path)
	return err == nil && slices.ContainsFunc(*l, func(held lock) bool {
		info, err := held.file.Stat()
		return err == nil && os.SameFile(info, named)
	})
}

func (l *locks) add(ctx context.Context, path string) error {
	held, err := waitFor(ctx, path)
	if err == nil {
		*l = append(*l, held)
	}
	return err
}

func (l *locks) release() {
	for _, held := range *l {
		held.release()
	}
	*l = nil
}

// removeStaleLocks deletes the lock files that a killed run left beside a destination, unless a run holds them now.
func removeStaleLocks(dest string) {
	for _, path := range []string{fileLockPath(dest), folderLockPath(filepath.Dir(dest))} {
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if stale, err := acquire(path); err == nil {
			stale.release()
		}
	}
}
