package commit

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scripted is a transaction that has its name for a witness.
type scripted struct {
	name   string
	commit func() error
}

func (s scripted) String() string           { return s.name }
func (s scripted) Prepare() (string, error) { return s.name, nil }
func (s scripted) Commit() error            { return s.commit() }

func succeed() error { return nil }

// killedWhileCommitting returns a copy of a job's folder as it is during its first commit.
func killedWhileCommitting(t *testing.T) (copied string) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	require.NoError(t, c.Publish(scripted{"first", func() error {
		copied = folderWith(t, treeOf(t, dir))
		for name := range beforeJob {
			info, err := os.Stat(filepath.Join(dir, name))
			require.NoError(t, err)
			require.NoError(t, os.Chtimes(filepath.Join(copied, name), info.ModTime(), info.ModTime()))
		}
		return nil
	}}, scripted{"second", succeed}))
	require.Equal(t, afterJob, treeOf(t, dir))
	return copied
}

func recoverWith(dir string, first, second Outcome) error {
	c, err := Begin(context.Background(), filepath.Join(dir, journalName), NewClaims(),
		func(transactionID string) Outcome {
			return map[string]Outcome{"first": first, "second": second}[transactionID]
		})
	if err == nil {
		c.Abort()
	}
	return err
}

func TestAfterAKillTheFilesFollowTheDatabases(t *testing.T) {
	for outcome, want := range map[Outcome]tree{Committed: afterJob, RolledBack: beforeJob} {
		dir := killedWhileCommitting(t)
		require.NoError(t, recoverWith(dir, outcome, outcome))
		assert.Equal(t, want, treeOf(t, dir))
	}
}

func TestAnOutcomeInDoubtIsForTheUserToSettle(t *testing.T) {
	for suffix, want := range map[string]tree{finishSuffix: afterJob, discardSuffix: beforeJob} {
		dir := killedWhileCommitting(t)
		assert.ErrorContains(t, recoverWith(dir, Committed, RolledBack),
			"its rows reached first and did not reach second")
		assert.ErrorContains(t, recoverWith(dir, Unknown, Unknown), journalName+suffix)
		assert.Equal(t, beforeJob, treeOf(t, dir).visible())
		require.NoError(t, os.Rename(filepath.Join(dir, journalName), filepath.Join(dir, journalName+suffix)))
		require.NoError(t, recoverWith(dir, Unknown, Unknown))
		assert.Equal(t, want, treeOf(t, dir))
	}
}

func TestAFailedCommitNamesThoseThatStand(t *testing.T) {
	dir := folderWith(t, beforeJob)
	c := begun(t, realDisk, dir)
	require.NoError(t, stageJob(c, dir))
	err := c.Publish(scripted{"first", succeed}, scripted{"second", func() error { return errors.New("no") }})
	assert.EqualError(t, err,
		"cannot commit to second: no; but the earlier commit to first succeeded and cannot be undone")
	assert.Equal(t, beforeJob, treeOf(t, dir))
}

func TestFilesThatFailAfterACommitAreLeftForTheNextRun(t *testing.T) {
	dir, committed := folderWith(t, beforeJob), false
	c := begun(t, interrupted(func(call string) error {
		if committed && call == "rename" {
			return errors.New("no")
		}
		return nil
	}), dir)
	require.NoError(t, stageJob(c, dir))
	assert.ErrorContains(t, c.Publish(scripted{"first", func() error {
		committed = true
		return nil
	}}), "the database has this run's rows")
	require.NoError(t, recoverWith(dir, Unknown, Unknown))
	assert.Equal(t, afterJob, treeOf(t, dir))
}
