package commit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestClaims(t *testing.T) {
	t.Chdir(folderWith(t, tree{"in.csv": "", "old.csv": "", "sub/deep/x": ""}))
	require.NoError(t, os.Link("in.csv", "hard.csv"))
	require.NoError(t, os.Link("old.csv", "hard-old.csv"))
	symlink(t, "in.csv", "soft.csv")
	symlink(t, "café.csv", "dangling.csv")
	symlink(t, filepath.Join("sub", "deep"), "shortcut")
	symlink(t, "loop.csv", "loop.csv")
	absolute, err := filepath.Abs("in.csv")
	require.NoError(t, err)

	const read, written = "it is the file that SRC reads", "A also writes that file"
	for path, want := range map[string]string{
		"in.csv":               "B cannot write in.csv: " + read,
		"IN.csv":               read,
		absolute:               read + " (in.csv)",
		"missing/../in.csv":    read,
		"soft.csv":             read,
		"hard.csv":             read,
		"hard-old.csv":         written,
		"CAFE\u0301.csv":       written + " (café.csv; names are compared without case)",
		"dangling.csv":         written,
		"shortcut/out.csv":     written,
		"NEW":                  "A needs a folder with that name, for new/out.csv",
		"café.csv/part/1.csv":  "A writes café.csv as a file",
		"sub":                  "it is a folder",
		"other/":               "it has no file name",
		"loop.csv":             "links",
		"new/free.csv":         "",
		"shortcut/../deep.csv": "",
	} {
		claims := NewClaims()
		claims.Protect("in.csv", "the file that SRC reads")
		for _, taken := range []string{"café.csv", "old.csv", "new/out.csv", "sub/deep/out.csv"} {
			require.NoError(t, claims.Claim(taken, "A"))
		}
		if err := claims.Claim(path, "B"); want == "" {
			assert.NoError(t, err)
			assert.ErrorContains(t, claims.Claim(path, "B"), "it already writes that file")
		} else {
			assert.ErrorContains(t, err, want, path)
		}
	}
}
