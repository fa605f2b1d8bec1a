package commit

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"syscall"
)

// recoverRun deals with what a killed run left, and lists the destinations that it changed in doing so.
//
// The journal is not trusted. A destination is touched only if a staging file named for it and for the
// journal's token lies beside it, and whoever could put that there could change the destination too.
func recoverRun(ctx context.Context, d disk, journalPath string, commitOutcome OutcomeFunc) ([]string, error) {
	journalPath, decision := userDecision(journalPath)
	if decision != Unknown {
		commitOutcome = func(string) Outcome { return decision }
	}
	info, err := regularAt(journalPath)
	if err == nil && info == nil {
		return nil, nil
	}
	var left leftovers
	if err == nil {
		left, err = readJournal(d, journalPath)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w; move it away and run again", journalPath, cause(err))
	}
	if !left.decided && left.attempts != nil {
		left.decided, err = shouldFinish(left.attempts, commitOutcome, journalPath)
		if err != nil {
			return nil, err
		}
	}
	var finished []string
	if left.decided {
		finished, err = finish(ctx, left.changes)
		if err != nil {
			return nil, fmt.Errorf("cannot finish the interrupted run in the journal %s: %w", journalPath, err)
		}
	}
	if err := left.discard(filepath.Dir(journalPath)); err != nil {
		return nil, fmt.Errorf("cannot clean up after the interrupted run in the journal %s: %w", journalPath, err)
	}
	return finished, d.remove(journalPath)
}

// finish applies the changes that are still pending, or none if any would lose later work.
func finish(ctx context.Context, changes []*change) ([]string, error) {
	var held locks
	defer held.release()
	staged := slices.DeleteFunc(slices.Clone(changes), func(c *change) bool {
		info, _ := regularAt(c.staging())
		return info == nil
	})
	if err := held.addFolders(ctx, staged); err != nil {
		return nil, err
	}
	var pending []*change
	for _, c := range changes {
		ok, err := c.pending()
		if err != nil {
			return nil, err
		}
		if ok {
			pending = append(pending, c)
		}
	}
	var finished []string
	for _, c := range pending {
		if err := c.apply(); err != nil {
			return nil, cannotWrite(c.dest, err)
		}
		finished = append(finished, c.dest)
	}
	syncFolders(pending)
	return finished, nil
}

func (c *change) pending() (bool, error) {
	staged, err := regularAt(c.staging())
	if err != nil {
		return false, fmt.Errorf("cannot use %s: %w", c.staging(), cause(err))
	}
	if staged == nil {
		return false, nil
	}
	current, err := replaceable(c.dest)
	switch {
	case err != nil:
		return false, cannotWrite(c.dest, err)
	case current == nil:
		return !c.deletes, nil
	case stampOf(current) == c.was:
		return true, nil
	case stampOf(current) == stampOf(staged):
		return false, nil // the run was killed halfway through undo
	}
	return false, fmt.Errorf("%s was changed after that run. To replace it, move it away. To keep it, delete %s",
		c.dest, c.staging())
}

// discard removes the hidden files, and the folders that the run made for them if they are now empty.
// Outside the journal's own folder, only a hidden file proves that the run made one.
func (r leftovers) discard(home string) error {
	for _, c := range r.changes {
		found, err := c.discard()
		if err != nil {
			return err
		}
		removeStaleLocks(c.dest)
		ours := found || isInside(c.dest, home)
		for dir := filepath.Dir(c.dest); ours && r.folders[dir]; dir = filepath.Dir(dir) {
			if syscall.Rmdir(dir) != nil {
				break
			}
		}
	}
	return nil
}
