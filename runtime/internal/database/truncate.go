package database

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mapwright/model"
)

// emptying is what came of deleting all of a table's rows.
type emptying struct {
	rows int64
	// changes has the tables by [table.sql]. It is nil if the database cannot tell.
	changes map[string]change
}

// change counts a table's rows.
type change struct{ deleted, updated int64 }

// Truncate empties the table, if the target asks for that. It must come before any row is written.
// After an error the transaction must be rolled back.
//
// It deletes, since TRUNCATE would shut out every reader until the run ends, the run's own sources among them.
func (l *Load) Truncate() error {
	if l.Write != model.WriteTruncate {
		return nil
	}
	if err := l.empty(); err != nil {
		return fmt.Errorf("cannot empty table %s: %w", l.Table, err)
	}
	return nil
}

// empty judges the DELETE by what it did, since no catalog says what a trigger will do, or what row security hides.
func (l *Load) empty() error {
	t := l.transaction
	if err := l.exec(savepoint); err != nil {
		return err
	}
	result, err := t.session.empty(t.ctx, l.layout.table)
	switch l.Emptied = result.rows; {
	case err != nil:
	case result.changes == nil:
		err = l.checkChildren()
	default:
		err = l.checkChanges(result)
	}
	if err == nil && l.layout.maySkip {
		err = l.checkEmpty()
	}
	if err != nil {
		return err
	}
	return l.exec("RELEASE " + savepoint)
}

func changesOtherTable(name string) error {
	return fmt.Errorf("that would also delete or change the rows of %s; "+
		"upsert instead, or truncate that table first", name)
}

// checkChanges refuses if rows or values were taken that the table does not show. A trigger may still add rows
// to another table, as an audit does, or update one that does not refer to this, as a running total does.
func (l *Load) checkChanges(result emptying) error {
	for _, name := range slices.Sorted(maps.Keys(result.changes)) {
		c, own := result.changes[name], slices.Contains(l.layout.storage, name)
		if c == (change{}) {
			continue
		}
		if !own && c.deleted > 0 {
			return changesOtherTable(name)
		}
		for _, r := range l.transaction.references {
			if r.child != name || result.changes[r.parent].deleted == 0 && !slices.Contains(l.layout.related, r.parent) {
				continue
			}
			switch cascades := r.spreads && l.layout.table.view && result.changes[r.parent].deleted > 0; {
			case !own, cascades && r.parent != name:
				return changesOtherTable(name)
			case cascades && c.deleted+c.updated > result.rows:
				return fmt.Errorf("that would also delete or change rows of %s that it may not show; "+
					"upsert instead", name)
			}
		}
	}
	return nil
}

// checkChildren stands in for checkChanges where the database counts nothing. It looks at the rows as they were.
func (l *Load) checkChildren() error {
	t := l.transaction
	if err := l.exec("ROLLBACK TO " + savepoint); err != nil {
		return err
	}
	for _, r := range t.references {
		if !r.spreads || !slices.Contains(l.layout.storage, r.parent) ||
			slices.Contains(l.layout.storage, r.child) && !l.layout.table.view {
			continue
		}
		tests := make([]string, len(r.columns))
		for i, name := range r.columns {
			tests[i] = quote(name) + " IS NOT NULL"
		}
		if found, err := t.hasRow(r.child + " WHERE " + strings.Join(tests, " AND ")); err != nil {
			return err
		} else if found {
			return changesOtherTable(r.child)
		}
	}
	return l.exec("DELETE FROM " + l.layout.table.sql())
}

func (l *Load) checkEmpty() error {
	found, err := l.transaction.hasRow(l.layout.table.sql())
	if found {
		return errors.New("a trigger, a rule or row security keeps some of its rows from being deleted; upsert instead")
	}
	return err
}

// hasRow is given what follows FROM.
func (t *Transaction) hasRow(from string) (bool, error) {
	rows, err := t.session.query(t.ctx, Query{text: "SELECT 1 FROM " + from + " LIMIT 1"}, 1)
	if err != nil {
		return false, err
	}
	defer rows.close(t.ctx)
	found, err := rows.fetch(t.ctx, 1)
	return len(found) > 0, err
}
