package connect_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/runtime/internal/connect"
)

func TestExpand(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data [old]")
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "folder.csv"), 0o777))
	for _, name := range []string{"b.csv", "a1.csv", "a[1].csv", "._b.csv", "c.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	for pattern, want := range map[string][]string{
		"*.csv":                     {"a1.csv", "a[1].csv", "b.csv"},
		".*":                        {"._b.csv"},
		"a[1].csv":                  {"a[1].csv"},
		"a[0-9].csv":                {"a1.csv"},
		filepath.Join(dir, "c.txt"): {"c.txt"},
	} {
		for i, name := range want {
			want[i] = filepath.Join(dir, name)
		}
		got, err := connect.Expand(dir, pattern)
		assert.NoError(t, err, pattern)
		assert.Equal(t, want, got)
	}
	for pattern, want := range map[string]string{
		"*.tsv": "no file matches", "folder.csv": "is a folder", "a[.csv": "neither a file nor a valid pattern",
	} {
		_, err := connect.Expand(dir, pattern)
		assert.ErrorContains(t, err, want)
	}
	_, err := connect.Expand(dir, "gone.csv")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "gone.csv")
}
