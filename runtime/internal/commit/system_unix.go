//go:build unix

package commit

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// absolute does not clean the path: after a symbolic link, .. is the parent of the link's target.
func absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	dir, err := os.Getwd()
	return dir + separator + path, err
}

func identify(at location) (fileID, bool) {
	if at.info == nil {
		return fileID{}, false
	}
	stat, ok := at.info.Sys().(*syscall.Stat_t)
	if !ok {
		return fileID{}, false
	}
	return fileID{device: uint64(stat.Dev), index: stat.Ino}, true //nolint:unconvert // Dev is narrower on macOS.
}

// checkWritable does not open the file, which would wake programs that watch it for writes.
func checkWritable(path string) error {
	return unix.Access(path, unix.W_OK)
}

// copyOwner does as much as the user is allowed: only root may give a file away.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// syncFolder asks that changes to a folder's names survive a power cut. Not every file system offers that.
func syncFolder(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

func groupOf(info fs.FileInfo) (group int, known bool) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, false
	}
	return int(stat.Gid), true
}

// checkNames has nothing to refuse, since any name means an ordinary file.
func checkNames(string) error { return nil }

func retryWhileHeld(try func() error) error { return try() }

func withAdvice(err error) error { return err }
