package recovery

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/ui/workspace"
)

func written(t *testing.T) (*Store, workspace.Draft) {
	store := NewStore(filepath.Join(t.TempDir(), "recovery"))
	t.Cleanup(store.Close)
	draft := workspace.Draft{
		Mapping: &model.Mapping{Name: "m", Nodes: []*model.Node{}, Links: []model.Link{}}, Path: "/maps/m.json",
		Dir: "/maps", Base: workspace.Digest{7},
	}
	c := store.NewCopy()
	c.Keep(draft)
	c.flush()
	return store, draft
}

func TestACopyIsAnOrphanOnlyOnceItsOwnerHasEnded(t *testing.T) {
	owner, draft := written(t)
	assert.Empty(t, NewStore(owner.dir).Orphans())
	assert.Empty(t, owner.Orphans())
	owner.Close()
	orphans := NewStore(owner.dir).Orphans()
	require.Len(t, orphans, 1)
	assert.Equal(t, draft, orphans[0].Draft)
}

func TestOnlyOneInstanceGetsAnOrphan(t *testing.T) {
	owner, _ := written(t)
	owner.Close()
	first, second := NewStore(owner.dir), NewStore(owner.dir)
	offered := second.Orphans()[0]
	c, _, err := first.Adopt(first.Orphans()[0])
	require.NoError(t, err)
	_, _, err = second.Adopt(offered)
	assert.ErrorIs(t, err, ErrTaken)

	c.Drop()
	first.Close()
	_, _, err = second.Adopt(offered)
	assert.ErrorIs(t, err, ErrTaken)
}

func TestADamagedCopyIsListedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "damaged.json")
	require.NoError(t, os.WriteFile(path, []byte(`{"mapping": {"version": 99}}`), 0o600))
	orphans := NewStore(filepath.Dir(path)).Orphans()
	require.Len(t, orphans, 1)
	assert.ErrorContains(t, orphans[0].Err, "newer release")
	assert.FileExists(t, path)
}

func TestCopiesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the user's folder gives the permissions")
	}
	store, _ := written(t)
	paths, err := filepath.Glob(filepath.Join(store.dir, "*"))
	require.NoError(t, err)
	require.Len(t, paths, 2)
	for _, path := range append(paths, store.dir) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
	}
}
