package commit

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// appendAs is a run of a mapping of its own, which adds its name to some files.
func appendAs(ctx context.Context, dir, mapping string, names ...string) error {
	c, err := Begin(ctx, filepath.Join(dir, "."+mapping+".journal"), NewClaims(), nil)
	if err != nil {
		return err
	}
	defer c.Abort()
	for _, name := range names {
		file, err := c.Append(filepath.Join(dir, name), "OUT")
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, mapping+" "); err != nil {
			return err
		}
	}
	return c.Publish()
}

func TestRunsThatAppendToOneFileTakeTurns(t *testing.T) {
	dir := folderWith(t, nil)
	var runs sync.WaitGroup
	var mappings []string
	for i := range 8 {
		mapping := fmt.Sprint("m", i)
		mappings = append(mappings, mapping)
		runs.Go(func() { assert.NoError(t, appendAs(t.Context(), dir, mapping, "log.csv")) })
	}
	runs.Wait()
	files := treeOf(t, dir)
	assert.Len(t, files, 1)
	assert.ElementsMatch(t, mappings, strings.Fields(files["log.csv"]))
}

func TestTheWaitForAFileEnds(t *testing.T) {
	dir := folderWith(t, tree{"log.csv": "old "})
	first := begun(t, realDisk, dir)
	_, err := first.Append(filepath.Join(dir, "log.csv"), "OUT")
	require.NoError(t, err)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, appendAs(cancelled, dir, "second", "log.csv"), context.Canceled)

	defer func(usual time.Duration) { fileLockWait = usual }(fileLockWait)
	fileLockWait = time.Millisecond
	assert.ErrorContains(t, appendAs(t.Context(), dir, "second", "log.csv"), "log.csv: another run is writing it")
	assert.NoError(t, appendAs(t.Context(), dir, "second", "other.csv"), "other files in the folder are free")

	require.NoError(t, first.Publish())
	assert.Equal(t, tree{"log.csv": "old ", "other.csv": "second "}, treeOf(t, dir))
}

func TestNoRunPublishesBetweenAnothersCheckAndRename(t *testing.T) {
	dir := folderWith(t, tree{"log.csv": "old "})
	replace := func(ctx context.Context) error {
		c, err := Begin(ctx, filepath.Join(dir, ".second.journal"), NewClaims(), nil)
		require.NoError(t, err)
		_, err = c.Create(filepath.Join(dir, "log.csv"), "OUT")
		require.NoError(t, err)
		return c.Publish()
	}
	var meanwhile error
	first := begun(t, interrupted(func(call string) error {
		if call == "rename" {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			meanwhile = replace(ctx)
		}
		return nil
	}), dir)
	_, err := first.Append(filepath.Join(dir, "log.csv"), "OUT")
	require.NoError(t, err)
	require.NoError(t, first.Publish())
	assert.ErrorIs(t, meanwhile, context.DeadlineExceeded)
	assert.Equal(t, tree{"log.csv": "old "}, treeOf(t, dir))
}

func TestAFileBeyondTheLimitOfLocksStillLosesNoRows(t *testing.T) {
	dir := folderWith(t, nil)
	first := begun(t, realDisk, dir)
	var last string
	for i := range maxFileLocks + 1 {
		last = fmt.Sprint(i, ".csv")
		_, err := first.Append(filepath.Join(dir, last), "OUT")
		require.NoError(t, err)
	}
	require.NoError(t, appendAs(t.Context(), dir, "second", last))
	assert.ErrorIs(t, first.Publish(), errChanged)
	assert.Equal(t, tree{last: "second "}, treeOf(t, dir))
}

func TestARestartedFileIsWrittenAgainFromItsOldContent(t *testing.T) {
	dir := folderWith(t, tree{"book": "a"})
	c := begun(t, realDisk, dir)
	file, err := c.Append(filepath.Join(dir, "book"), "OUT")
	require.NoError(t, err)
	for range 2 {
		old, err := file.Restart()
		require.NoError(t, err)
		_, err = io.Copy(file, io.MultiReader(strings.NewReader("("), old, strings.NewReader(")")))
		require.NoError(t, err)
	}
	require.NoError(t, c.Publish())
	assert.Equal(t, tree{"book": "((a))"}, treeOf(t, dir))
}
