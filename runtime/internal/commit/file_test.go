package commit

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFailedSyncDuringTheRunKeepsTheOldFile(t *testing.T) {
	dir := folderWith(t, tree{"out.csv": "old"})
	var isArmed atomic.Bool
	c := begun(t, interrupted(func(call string) error {
		// Like the system, it reports the fault only once.
		if call == "sync" && isArmed.Swap(false) {
			return errors.New("the disk is failing")
		}
		return nil
	}), dir)
	file, err := c.Create(filepath.Join(dir, "out.csv"), "OUT")
	require.NoError(t, err)
	isArmed.Store(true)
	_, err = file.Write(make([]byte, syncBytes))
	require.NoError(t, err)
	require.ErrorContains(t, c.Publish(), "the disk is failing")
	assert.Equal(t, tree{"out.csv": "old"}, treeOf(t, dir).visible())
}
