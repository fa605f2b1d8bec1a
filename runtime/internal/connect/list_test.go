package connect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/value"
)

func TestListThatNamesNoUsableFile(t *testing.T) {
	for content, want := range map[string]string{
		"\r\n":                                "names no file",
		"\nid,name\n":                         "line 2: ",
		".\n":                                 "is a folder",
		strings.Repeat("x", value.BatchBytes): "too long to name a file",
	} {
		_, err := Listed(saved(t, "files.lst", content), func(string) error { return nil })
		assert.ErrorContains(t, err, want)
	}
	_, err := Listed(filepath.Join(t.TempDir(), "none.lst"), nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}
