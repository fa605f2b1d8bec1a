package commit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	doomedRunVariable = "COMMIT_TEST_DOOMED_RUN"
	killedStatus      = 9
)

// A doomedRun does the job in a process of its own, which dies before one step.
type doomedRun struct {
	dir    string
	killAt int64
	// rollsBack has the job's last change fail.
	rollsBack, hasLinks bool
}

func TestMain(m *testing.M) {
	var run doomedRun
	if _, err := fmt.Sscanf(os.Getenv(doomedRunVariable), "%q %d %t %t",
		&run.dir, &run.killAt, &run.rollsBack, &run.hasLinks); err != nil {
		m.Run()
	} else if err := run.live(); err != nil && !errors.Is(err, errDisk) {
		panic(err)
	}
}

func (r doomedRun) live() error {
	var steps atomic.Int64
	var failed atomic.Bool
	c, err := begin(context.Background(), interrupted(func(call string) error {
		if call == "link" && !r.hasLinks {
			return errDisk
		}
		if steps.Add(1) == r.killAt {
			os.Exit(killedStatus)
		}
		if call == "remove" && r.rollsBack && !failed.Swap(true) {
			return errDisk
		}
		return nil
	}), filepath.Join(r.dir, journalName), NewClaims(), nil)
	if err != nil {
		return err
	}
	return cmp.Or(stageJob(c, r.dir), c.Publish())
}

// wasKilled is false if the run ended before its step came.
func (r doomedRun) wasKilled(t *testing.T) bool {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0])
	process.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0",
		fmt.Sprintf("%s=%q %d %t %t", doomedRunVariable, r.dir, r.killAt, r.rollsBack, r.hasLinks))
	output, _ := process.CombinedOutput()
	require.Contains(t, []int{0, killedStatus}, process.ProcessState.ExitCode(), string(output))
	return process.ProcessState.ExitCode() == killedStatus
}

func TestTheNextRunRecoversFromAKillAtAnyStep(t *testing.T) {
	for _, run := range []doomedRun{{hasLinks: true}, {hasLinks: true, rollsBack: true}, {}, {rollsBack: true}} {
		t.Run(fmt.Sprintf("links %t, rolls back %t", run.hasLinks, run.rollsBack), func(t *testing.T) {
			finished := 0
			for run.killAt = 1; ; run.killAt++ {
				run.dir = folderWith(t, beforeJob)
				if !run.wasKilled(t) {
					break
				}
				left := treeOf(t, run.dir).visible()
				for _, name := range []string{"replaced.csv", "log.csv", "rejects.csv", "made/deep/new.csv"} {
					assert.Contains(t, []string{beforeJob[name], afterJob[name]}, left[name], "step %d", run.killAt)
				}
				next := begun(t, realDisk, run.dir)
				next.Abort()
				want := left
				if len(next.Recovered()) > 0 {
					want, finished = afterJob, finished+1
				}
				assert.Contains(t, []tree{beforeJob, afterJob}, want, "step %d", run.killAt)
				assert.Equal(t, want, treeOf(t, run.dir), "step %d", run.killAt)
			}
			assert.GreaterOrEqual(t, finished, len(afterJob))
		})
	}
}

// halfPublished returns the folder of a run that was killed with only its first file in place.
func halfPublished(t *testing.T) string {
	t.Helper()
	for run := (doomedRun{hasLinks: true, killAt: 1}); ; run.killAt++ {
		run.dir = folderWith(t, beforeJob)
		require.True(t, run.wasKilled(t))
		if treeOf(t, run.dir)["replaced.csv"] == afterJob["replaced.csv"] {
			return run.dir
		}
	}
}

func TestRecoveryRefusesToLoseLaterWork(t *testing.T) {
	dir := halfPublished(t)
	log := filepath.Join(dir, "log.csv")
	require.NoError(t, os.WriteFile(log, []byte("edited since"), 0o666))
	left := treeOf(t, dir).visible()
	_, err := Begin(context.Background(), filepath.Join(dir, journalName), NewClaims(), nil)
	assert.ErrorContains(t, err, log+" was changed after that run")
	assert.Equal(t, left, treeOf(t, dir).visible())

	require.NoError(t, os.Remove(log))
	begun(t, realDisk, dir).Abort()
	assert.Equal(t, afterJob, treeOf(t, dir))
}

func TestAMovedFolderRecoversItsOwnFiles(t *testing.T) {
	dir := filepath.Join(folderWith(t, nil), "moved")
	require.NoError(t, os.Rename(halfPublished(t), dir))
	next := begun(t, realDisk, dir)
	next.Abort()
	assert.Equal(t, afterJob, treeOf(t, dir))
	assert.Equal(t, []string{
		filepath.Join(dir, "made", "deep", "new.csv"), filepath.Join(dir, "log.csv"), filepath.Join(dir, "rejects.csv"),
	}, next.Recovered())
}

func TestAJournalAloneChangesNothing(t *testing.T) {
	const head = headerPrefix + "AAAAAAAAAAAAAAAA\n"
	for text, refused := range map[string]bool{
		"":                  false,
		head + `write "a.c`: false,
		head + "delete \"a.csv\" 0 0\npublish \".\" 0 0\n": false,
		"my notes\n":                  true,
		head + "move \"a.csv\" 0 0\n": true,
	} {
		want := tree{"a.csv": "kept", journalName: text}
		dir := folderWith(t, want)
		c, err := Begin(context.Background(), filepath.Join(dir, journalName), NewClaims(), nil)
		if refused {
			assert.ErrorIs(t, err, errNotJournal)
		} else {
			require.NoError(t, err)
			c.Abort()
			delete(want, journalName)
		}
		assert.Equal(t, want, treeOf(t, dir))
	}
}
