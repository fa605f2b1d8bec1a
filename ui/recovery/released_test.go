package recovery

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/ui/workspace"
)

// Each folder of testdata/released has a copy that the release of that name wrote. It must never be changed.
func TestReleasedCopiesAreRestoredWhole(t *testing.T) {
	for release, path := range map[string]string{"0.1.0": "/maps/job.json", "0.2.0": "/maps/wf.workflow.json"} {
		t.Run(release, func(t *testing.T) {
			store := NewStore(t.TempDir())
			t.Cleanup(store.Close)
			require.NoError(t, os.CopyFS(store.dir, os.DirFS(filepath.Join("testdata", "released", release))))
			orphans := store.Orphans()
			require.Len(t, orphans, 1)
			_, orphan, err := store.Adopt(orphans[0])
			require.NoError(t, err)
			require.NoError(t, orphan.Err)
			assert.Equal(t, path, orphan.Path)
			assert.Equal(t, "/maps", orphan.Dir)
			assert.Equal(t, workspace.Digest(sha256.Sum256([]byte("saved"))), orphan.Base)

			saved, err := os.ReadFile(store.path(orphan.id, copySuffix))
			require.NoError(t, err)
			again, err := encode(orphan.Draft)
			require.NoError(t, err)
			assert.JSONEq(t, string(saved), string(again))
		})
	}
}
