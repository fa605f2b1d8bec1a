package picker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errNoName = errors.New("type a name, or choose a file from the list")

// unquoted drops the spaces and quotes that come with a path that was copied from elsewhere.
func unquoted(typed string) string {
	typed = strings.TrimSpace(typed)
	if len(typed) >= 2 && typed[0] == '"' && typed[len(typed)-1] == '"' {
		return typed[1 : len(typed)-1]
	}
	return typed
}

// absolute returns the path that a name, which is not empty, means when it is typed in dir.
func absolute(dir, typed string) (string, error) {
	switch {
	case typed == "~" || typed[0] == '~' && os.IsPathSeparator(typed[1]):
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot find the home folder: %w", err)
		}
		return filepath.Abs(filepath.Join(home, typed[1:]))
	case filepath.VolumeName(typed) != "":
		return filepath.Abs(typed)
	case os.IsPathSeparator(typed[0]):
		return filepath.Clean(filepath.VolumeName(dir) + typed), nil
	default:
		return filepath.Join(dir, typed), nil
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// nearestFolder returns dir as an absolute path or, if it has gone, the closest folder above it.
func nearestFolder(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return string(filepath.Separator)
	}
	for !isFolder(dir) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
	}
	return dir
}

// checkFile reports whether there is a file at path, and fails if there could not be one.
func checkFile(path string) (exists bool, err error) {
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return false, fmt.Errorf("there is a folder named %q", filepath.Base(path))
	case err == nil:
		return true, nil
	case !errors.Is(err, fs.ErrNotExist):
		return false, fmt.Errorf("cannot use %q: %w", filepath.Base(path), reason(err))
	case !isFolder(filepath.Dir(path)):
		return false, fmt.Errorf("there is no folder %q", filepath.Dir(path))
	default:
		return false, nil
	}
}

func makeFolder(dir, name string) (string, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", errors.New("give the folder a name without slashes")
	}
	path := filepath.Join(dir, name)
	if err := os.Mkdir(path, 0o777); err != nil {
		return "", fmt.Errorf("cannot create %q: %w", name, reason(err))
	}
	return path, nil
}

// reason strips the operation and the path from an error, to leave what fits on one line.
func reason(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
