//go:build unix

package commit

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACopyHasNoMoreReadersThanItsSources(t *testing.T) {
	type modes map[string]fs.FileMode
	for name, c := range map[string]struct {
		modes modes
		want  fs.FileMode
	}{
		"public sources":           {modes{}, 0o664},
		"one private source":       {modes{"in/a.csv": 0o600}, 0o600},
		"a source for a group":     {modes{"in/a.csv": 0o640}, 0o640},
		"the narrower of two":      {modes{"in/a.csv": 0o640, "b.csv": 0o660}, 0o640},
		"a private folder":         {modes{"in": 0o700}, 0o600},
		"a folder for a group":     {modes{"in": 0o750}, 0o640},
		"a folder that holds both": {modes{".": 0o700}, 0o664},
		"an old private copy":      {modes{"in/a.csv": 0o640, "copy.csv": 0o600}, 0o600},
	} {
		t.Run(name, func(t *testing.T) {
			dir := folderWith(t, tree{"in/a.csv": "", "b.csv": "", "copy.csv": ""})
			for _, layer := range []modes{
				{"in": 0o755, "in/a.csv": 0o644, "b.csv": 0o644, "copy.csv": 0o664}, c.modes,
			} {
				for path, mode := range layer {
					require.NoError(t, os.Chmod(filepath.Join(dir, path), mode))
				}
			}
			path, run := filepath.Join(dir, "copy.csv"), begun(t, realDisk, dir)
			require.NoError(t, run.claims.Claim(path, "the copy"))
			readers := ReadersOf([]string{filepath.Join(dir, "in/a.csv"), filepath.Join(dir, "b.csv")}, path)
			_, err := run.StageWith(path, Staging{Readers: readers})
			require.NoError(t, err)
			require.NoError(t, run.Publish())
			info, err := os.Stat(path)
			require.NoError(t, err)
			assert.Equal(t, c.want, info.Mode().Perm())
		})
	}
}
