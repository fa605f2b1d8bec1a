package connect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// ErrNoMatch is wrapped by the error for a pattern that no file matches.
var ErrNoMatch = errors.New("no file matches")

// Expand returns the files that a source's path names, in name order. The path is relative to dir
// unless it is absolute. It is a glob only if no file has that very name, and dir never is one.
// As in a shell, a glob skips names that start with a dot.
func Expand(dir, pattern string) ([]string, error) {
	path, glob := pattern, SystemPattern(pattern)
	if !filepath.IsAbs(pattern) {
		path, glob = filepath.Join(dir, pattern), filepath.Join(escapeGlob(dir), glob)
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder: name a file in it, or several with a pattern such as *.csv", path)
	case err == nil:
		return []string{path}, nil
	case strings.ContainsAny(pattern, "*?["):
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	default:
		return nil, InFile(path, err)
	}
	matches, err := filepath.Glob(glob)
	if err != nil {
		return nil, fmt.Errorf("%s is neither a file nor a valid pattern", path)
	}
	matches = slices.DeleteFunc(matches, func(match string) bool {
		info, err := os.Stat(match)
		return err == nil && info.IsDir() || isHidden(match) && !isHidden(pattern)
	})
	if len(matches) == 0 {
		return nil, fmt.Errorf("%w %s", ErrNoMatch, path)
	}
	slices.Sort(matches)
	return matches, nil
}

// SystemPattern returns a glob that ignores the case of letters on Windows, as all its own programs do.
func SystemPattern(pattern string) string {
	if runtime.GOOS != "windows" {
		return pattern
	}
	elements := strings.Split(filepath.FromSlash(pattern), `\`)
	for i, element := range elements {
		// A name with no wildcard is opened, and not matched.
		if strings.ContainsAny(element, "*?[") {
			elements[i] = inAnyCase(element)
		}
	}
	return strings.Join(elements, `\`)
}

// inAnyCase leaves the classes in brackets as they are.
func inAnyCase(pattern string) string {
	var folded strings.Builder
	inClass := false
	for _, r := range pattern {
		inClass = r == '[' || inClass && r != ']'
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper && !inClass {
			fmt.Fprintf(&folded, "[%c%c]", lower, upper)
		} else {
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// escapeGlob uses brackets because on Windows a backslash escapes nothing.
func escapeGlob(path string) string {
	if filepath.Separator != '\\' {
		path = strings.ReplaceAll(path, `\`, `\\`)
	}
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(path)
}
