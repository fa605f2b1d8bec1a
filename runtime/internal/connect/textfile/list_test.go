package textfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/textfile"
	"mapwright/runtime/internal/value"
)

func TestListThatNamesNoUsableFile(t *testing.T) {
	for content, want := range map[string]string{
		"\r\n":                                "names no file",
		"\nid,name\n":                         "line 2: ",
		".\n":                                 "is a folder",
		strings.Repeat("x", value.BatchBytes): "too long to be a file name",
	} {
		_, err := textfile.Listed(formattest.TempFile(t, "files.lst", content), func(string) error { return nil })
		assert.ErrorContains(t, err, want)
	}
	_, err := textfile.Listed(filepath.Join(t.TempDir(), "none.lst"), nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
