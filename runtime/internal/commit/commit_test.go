package commit

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const journalName = ".journal"

// A tree has the content of each file by its path. An empty folder's path ends in a slash.
type tree map[string]string

func folderWith(t *testing.T, files tree) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func treeOf(t *testing.T, dir string) tree {
	t.Helper()
	found, files := tree{}, os.DirFS(dir)
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if !entry.IsDir() {
			content, err := fs.ReadFile(files, name)
			found[name] = string(content)
			return err
		}
		entries, err := fs.ReadDir(files, name)
		if len(entries) == 0 {
			found[name+"/"] = ""
		}
		return err
	}))
	return found
}

// visible leaves out the hidden files.
func (files tree) visible() tree {
	shown := tree{}
	for name, content := range files {
		if !strings.HasPrefix(filepath.Base(name), ".") && !strings.HasSuffix(name, "/") {
			shown[name] = content
		}
	}
	return shown
}

func begun(t *testing.T, d disk, dir string) *Committer {
	t.Helper()
	c, err := begin(t.Context(), d, filepath.Join(dir, journalName), NewClaims(), nil)
	require.NoError(t, err)
	t.Cleanup(c.Abort)
	return c
}

// Create and Append claim a path and stage it, as a run does.
func (c *Committer) Create(path, owner string) (*File, error) {
	return c.claimAndStage(path, owner, Staging{})
}

func (c *Committer) Append(path, owner string) (*File, error) {
	return c.claimAndStage(path, owner, Staging{KeepsContent: true})
}

func (c *Committer) claimAndStage(path, owner string, staging Staging) (*File, error) {
	if err := c.claims.Claim(path, owner); err != nil {
		return nil, err
	}
	return c.StageWith(path, staging)
}

// The job that stageJob does has a change of every kind.
var (
	beforeJob = tree{"replaced.csv": "old", "log.csv": "1", "rejects.csv": "old", "other.csv": "kept"}
	afterJob  = tree{"replaced.csv": "new!", "log.csv": "1,2", "made/deep/new.csv": "new", "other.csv": "kept"}
)

func stageJob(c *Committer, dir string) error {
	for _, name := range []string{"replaced.csv", "made/deep/new.csv", "log.csv"} {
		open, text := c.Create, afterJob[name]
		if name == "log.csv" {
			open, text = c.Append, ",2"
		}
		file, err := open(filepath.Join(dir, name), "OUT")
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, text); err != nil {
			return err
		}
	}
	c.Remove(filepath.Join(dir, "rejects.csv"))
	return c.claims.Claim(filepath.Join(dir, "rejects.csv"), "the rejects")
}

// interrupted returns a disk that calls before ahead of each step, and fails the step if that does.
// It does not sync, which only a power cut could show.
func interrupted(before func(call string) error) disk {
	unless := func(call string, step func() error) error {
		if err := before(call); err != nil {
			return err
		}
		return step()
	}
	return disk{
		rename: func(from, to string) error { return unless("rename", func() error { return os.Rename(from, to) }) },
		link:   func(from, to string) error { return unless("link", func() error { return os.Link(from, to) }) },
		remove: func(path string) error { return unless("remove", func() error { return os.Remove(path) }) },
		sync:   func(*os.File) error { return before("sync") },
	}
}

func symlink(t *testing.T, target, path string) {
	t.Helper()
	err := os.Symlink(target, path)
	if err == nil {
		_, err = os.Lstat(path) // Wine reports success, and makes none.
	}
	if err != nil {
		t.Skip("symbolic links cannot be made here:", err)
	}
}
