package workflow

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	doc "mapwright/model/workflow"
	"mapwright/runtime"
	"mapwright/runtime/internal/job"
)

// DryRun runs a workflow on copies, in a temporary folder that stays until [Log.Close]. It changes nothing else: it
// runs no command, sends no mail, contacts no server, and does not wait. It ignores OutDir and Resume.
func DryRun(ctx context.Context, w *doc.Workflow, options Options) (*Log, error) {
	options.OutDir, options.Resume, options.Commands = "", false, runtime.SkipCommands
	options.Spark = nil
	r, err := prepare(w, options)
	if err == nil {
		err = r.startVariables()
	}
	if err == nil {
		r.sandbox, err = os.MkdirTemp(options.TempDir, "mapwright-dry-run-")
	}
	if err != nil {
		return nil, err
	}
	r.out = job.InSandbox(r.workFolder(), r.home)
	return r.execute(ctx), nil
}

// workFolder takes all that a dry run writes.
const workFolder = "work"

func (r *run) workFolder() string { return filepath.Join(r.sandbox, workFolder) }

// dryOptions returns the options with which a session runs, and those that show it later as it was at its start.
func (r *run) dryOptions(t *task, given runtime.Options) (running, showing runtime.Options, err error) {
	j, err := job.New(r.sessions[t.ID].Mapping, given)
	if err != nil {
		return running, showing, err
	}
	if v := j.ServerUser(); v != nil {
		return running, showing, fmt.Errorf("%s uses a database server, and a dry run contacts none: use local tables",
			v.Name)
	}
	before := filepath.Join(r.sandbox, t.ID.String())
	return given.Sandboxed(r.workFolder()), given.Sandboxed(before), snapshot(r.workFolder(), before)
}

func snapshot(from, to string) error {
	err := filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		copied := to + path[len(from):]
		if entry.IsDir() {
			return os.MkdirAll(copied, 0o700)
		}
		return linkOrCopy(path, copied)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil // No session has written anything yet.
	}
	return err
}

// linkOrCopy links most files, since a run replaces them. It copies a SQLite file, which is changed in place.
func linkOrCopy(from, to string) error {
	const sqliteStart = "SQLite format 3\x00"
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }()
	start := make([]byte, len(sqliteStart))
	if _, _ = io.ReadFull(original, start); string(start) != sqliteStart && os.Link(from, to) == nil {
		return nil
	}
	return copyFile(from, to)
}
