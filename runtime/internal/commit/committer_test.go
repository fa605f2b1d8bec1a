package commit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errDisk = errors.New("the disk failed")

func TestFilesAppearOnlyAtPublish(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	assert.Equal(t, beforeJob, treeOf(t, dir).visible())
	require.NoError(t, c.Publish())
	c.Abort()
	assert.Equal(t, afterJob, treeOf(t, dir))
}

func TestAbortLeavesNothing(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, filepath.Join(dir, "new", "out"))
	require.NoError(t, stageJob(c, dir))
	file, err := c.Create(filepath.Join(dir, "new", "out", "a.csv"), "A")
	require.NoError(t, err)
	c.Abort()

	_, err = file.Write([]byte("late"))
	assert.ErrorIs(t, err, errEnded)
	_, err = c.Create(filepath.Join(dir, "late.csv"), "LATE")
	assert.ErrorIs(t, err, errEnded)
	assert.ErrorIs(t, c.Publish(), errEnded)
	assert.Equal(t, beforeJob, treeOf(t, dir))
}

func TestAFailureAtAnyStepIsAllOrNothing(t *testing.T) {
	for _, hasLinks := range []bool{true, false} {
		failures := 0
		for failAt := int64(1); ; failAt++ {
			var steps atomic.Int64
			dir := folderWith(t, beforeJob)
			c := begun(t, interrupted(func(call string) error {
				if call == "link" && !hasLinks || steps.Add(1) == failAt {
					return errDisk
				}
				return nil
			}), dir)
			require.NoError(t, stageJob(c, dir))
			if err := c.Publish(); err != nil {
				failures++
				assert.ErrorIs(t, err, errDisk)
				assert.Equal(t, beforeJob, treeOf(t, dir), "step %d", failAt)
				continue
			}
			assert.Equal(t, afterJob, treeOf(t, dir).visible(), "step %d", failAt)
			begun(t, realDisk, dir).Abort()
			assert.Equal(t, afterJob, treeOf(t, dir), "the next run clears up after step %d", failAt)
			if steps.Load() < failAt {
				break
			}
		}
		assert.Greater(t, failures, len(afterJob))
	}
}

func TestARollBackRestoresAnEmptyFileFromTheEpoch(t *testing.T) {
	before := tree{"replaced.csv": "", "rejects.csv": "old"}
	dir := folderWith(t, before)
	require.NoError(t, os.Chtimes(filepath.Join(dir, "replaced.csv"), time.Time{}, time.Unix(0, 0)))
	var failed atomic.Bool
	c := begun(t, interrupted(func(call string) error {
		if call == "remove" && !failed.Swap(true) {
			return errDisk
		}
		return nil
	}), dir)
	require.NoError(t, stageJob(c, dir))
	require.ErrorIs(t, c.Publish(), errDisk)
	assert.Equal(t, before, treeOf(t, dir))
}

func TestARollBackThatFailsIsLeftToTheNextRun(t *testing.T) {
	dir, renames := folderWith(t, beforeJob), 0
	c := begun(t, interrupted(func(call string) error {
		if call != "rename" {
			return nil
		}
		renames++
		if renames > 1 {
			return errDisk
		}
		return nil
	}), dir)
	require.NoError(t, stageJob(c, dir))
	assert.ErrorContains(t, c.Publish(), "the rollback failed too")
	begun(t, realDisk, dir).Abort()
	assert.Equal(t, afterJob, treeOf(t, dir))
}

func TestAppend(t *testing.T) {
	dir := folderWith(t, tree{"log.csv": "old", "replaced.csv": "old"})
	c := begun(t, realDisk, dir)
	for name, want := range map[string]string{"log.csv": "old", "new.csv": "", "replaced.csv": ""} {
		open := c.Append
		if name == "replaced.csv" {
			open = c.Create
		}
		file, err := open(filepath.Join(dir, name), "OUT")
		require.NoError(t, err)
		content, err := file.Content()
		require.NoError(t, err)
		_, err = file.Write(make([]byte, fileBuffer))
		require.NoError(t, err)
		existing, err := io.ReadAll(content)
		require.NoError(t, err)
		assert.Equal(t, want, string(existing))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "log.csv"), []byte("old, and more"), 0o666))
	assert.ErrorIs(t, c.Publish(), errChanged)
	assert.Equal(t, tree{"log.csv": "old, and more", "replaced.csv": "old"}, treeOf(t, dir))
}

func TestRemoveSparesWhatIsStaged(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	require.NoError(t, c.claims.Claim(filepath.Join(dir, "absent.csv"), "OUT"))
	c.Remove(filepath.Join(dir, "absent.csv"))
	c.Remove(filepath.Join(dir, "replaced.csv"))
	require.NoError(t, c.Publish())
	assert.Equal(t, afterJob, treeOf(t, dir))
}

func TestWhatCannotBeStagedIsNamed(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	other := filepath.Join(dir, "other.csv")
	_, err := c.Stage(other)
	assert.ErrorContains(t, err, "other.csv: it was not claimed")
	_, err = c.Stage(filepath.Join(dir, "log.csv"))
	assert.ErrorContains(t, err, "log.csv: this run already writes that file")
	_, err = c.Create(filepath.Join(dir, journalName), "OUT")
	assert.ErrorContains(t, err, "it is the journal of this run")
	require.NoError(t, os.Chmod(other, 0o444))
	_, err = c.Create(other, "OUT")
	assert.ErrorContains(t, err, "other.csv: it is read-only")

	c.claims.Protect(filepath.Join(dir, "log.csv"), "the file that SRC reads")
	assert.ErrorContains(t, c.Publish(), "log.csv: it is the file that SRC reads")
	assert.Equal(t, beforeJob, treeOf(t, dir))
}

func TestAFailedWriteDoomsTheRun(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "made")))
	_, err := c.files[1].Write(make([]byte, fileBuffer))
	require.ErrorContains(t, err, "cannot write "+filepath.Join(dir, "made", "deep", "new.csv"))
	assert.Equal(t, err, c.Publish())
	assert.Equal(t, beforeJob, treeOf(t, dir))
}

func TestManyFilesShareFewHandlesAndLittleMemory(t *testing.T) {
	const files = 2 * totalBuffer / fileBuffer
	dir, want := folderWith(t, nil), tree{}
	c := begun(t, interrupted(func(string) error { return nil }), dir)
	var writers sync.WaitGroup
	for i := range files {
		name := fmt.Sprint(i, ".csv")
		large := strings.Repeat("x", fileBuffer*3/4)
		want[name] = name + large + name
		file, err := c.Create(filepath.Join(dir, name), "OUT")
		require.NoError(t, err)
		writers.Go(func() {
			_, first := io.WriteString(file, name)
			_, second := io.WriteString(file, large+name)
			assert.NoError(t, cmp.Or(first, second))
		})
	}
	writers.Wait()
	assert.LessOrEqual(t, len(c.open), maxHandles)
	assert.LessOrEqual(t, c.buffered, totalBuffer)
	require.NoError(t, c.Publish())
	assert.Equal(t, want, treeOf(t, dir))
}

func TestASecondRunIsBusy(t *testing.T) {
	dir := folderWith(t, beforeJob)
	first := begun(t, realDisk, dir)
	require.NoError(t, stageJob(first, dir))
	_, err := Begin(t.Context(), filepath.Join(dir, journalName), NewClaims(), nil)
	assert.ErrorIs(t, err, ErrBusy)
	require.NoError(t, first.Publish())
	begun(t, realDisk, dir).Abort()
	assert.Equal(t, afterJob, treeOf(t, dir))
}
