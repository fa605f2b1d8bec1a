package commit

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Readers says who, besides its owner, may read a file that repeats the content of others.
// The zero value is everybody, as far as the umask and the file that is replaced allow.
type Readers struct {
	restricted bool
	// group may read and write the file as far as groupBits says.
	group     int
	groupBits fs.FileMode
}

// OwnerOnly is the readers of a private file.
var OwnerOnly = Readers{restricted: true}

const (
	ownerBits                       = 0o600
	groupBits                       = 0o060
	groupMayRead, othersMayRead     = 0o040, 0o004
	groupMaySearch, othersMaySearch = 0o010, 0o001
)

// ReadersOf returns those who can read every one of the sources, for a file at path.
func ReadersOf(sources []string, path string) Readers {
	copied, err := locate(path)
	if err != nil {
		return OwnerOnly
	}
	var readers Readers
	for _, source := range sources {
		at, err := locate(source)
		if err != nil {
			return OwnerOnly
		}
		if at.info == nil || at.info.IsDir() {
			continue // The run itself makes it, from its other sources.
		}
		readers = readers.within(at.info, groupMayRead, othersMayRead, at.info.Mode())
		// A folder that holds both files keeps the same people from both.
		isTop := func(dir string) bool { return isInside(copied.real, dir) || dir == filepath.Dir(dir) }
		for dir := filepath.Dir(at.real); !isTop(dir); dir = filepath.Dir(dir) {
			info, err := os.Stat(dir)
			if err != nil {
				return OwnerOnly
			}
			readers = readers.within(info, groupMaySearch, othersMaySearch, groupMayRead)
		}
	}
	return readers
}

func isInside(path, dir string) bool { return strings.HasPrefix(path, dir+separator) }

// within leaves those of the readers who also have a permission on a file or folder. Its group gets at most granted.
func (r Readers) within(info fs.FileInfo, forGroup, forOthers, granted fs.FileMode) Readers {
	group, known := groupOf(info)
	switch mode := info.Mode(); {
	case !known, mode&forOthers != 0 && mode&forGroup != 0:
		return r
	case mode&forGroup == 0, r.restricted && r.group != group:
		return OwnerOnly
	case r.restricted:
		granted &= r.groupBits
	}
	return Readers{restricted: true, group: group, groupBits: granted & groupBits}
}

// grant opens a private file to the readers' group, unless the file that it replaces was closed to that group.
// A user who is not in the group cannot do so, and the file then stays private.
func (r Readers) grant(file *os.File, old fs.FileInfo) {
	granted := r.groupBits
	if old != nil {
		copyOwner(file, old)
		granted &= old.Mode()
	}
	if granted != 0 && file.Chown(-1, r.group) == nil {
		_ = file.Chmod(ownerBits | granted)
	}
}
