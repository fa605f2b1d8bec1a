package database

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/commit"
)

// Transaction is all that a run writes to one database. It is a [commit.Transaction], and must be closed.
type Transaction struct {
	ctx        context.Context
	at         Location
	session    session
	loads      []*Load
	references []reference
	witness    string
}

// Begin starts a transaction on a database that exists, and keeps other runs off the named tables.
func Begin(ctx context.Context, at Location, tables []string) (*Transaction, error) {
	s, err := at.open(ctx, writing)
	if err != nil {
		return nil, err
	}
	t := &Transaction{ctx: ctx, at: at, session: s}
	if err = t.lock(tables); err == nil {
		t.references, err = s.references(ctx)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Build is Begin for a SQLite file that does not exist yet. It fills the empty file at staging, which is to take its name.
func Build(ctx context.Context, at Location, staging string) (*Transaction, error) {
	// SQLite would take what is left of a deleted database for part of the new one.
	for _, suffix := range Companions {
		if err := os.Remove(at.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	s, err := openSQLite(ctx, staging, at.path, building)
	if err != nil {
		return nil, err
	}
	return &Transaction{ctx: ctx, at: at, session: s}, nil
}

// lock takes the tables in a fixed order, so that two runs never each hold what the other waits for.
func (t *Transaction) lock(names []string) error {
	var tables []table
	for _, name := range names {
		found, _, err := t.find(name)
		if err != nil {
			return err
		}
		tables = append(tables, found)
	}
	slices.SortFunc(tables, func(a, b table) int { return strings.Compare(a.sql(), b.sql()) })
	for _, each := range tables {
		if err := t.session.lock(t.ctx, each); err != nil {
			return err
		}
	}
	return nil
}

// find returns a table, or where it would be created.
func (t *Transaction) find(name string) (found table, exists bool, err error) {
	if found, err = findTable(t.ctx, t.session, name); !errors.Is(err, errNoTable) {
		return found, true, err
	}
	found, err = t.session.place(t.ctx, name)
	return found, false, err
}

// Open readies a target's table, and creates it if it is missing.
func (t *Transaction) Open(target Target) (*Load, error) {
	found, exists, err := t.find(target.Table)
	if err != nil {
		return nil, err
	}
	if !exists {
		if _, err := t.session.exec(t.ctx, target.creation(found, t.session)); err != nil {
			return nil, fmt.Errorf("cannot create table %s: %w", target.Table, err)
		}
	}
	columns, err := t.session.columns(t.ctx, found)
	if err != nil {
		return nil, err
	}
	l := &Load{Target: target, transaction: t, Counts: Counts{Created: !exists}}
	if l.layout, err = target.layOut(found, columns); err != nil {
		return nil, err
	}
	l.apply, t.loads = t.session.applier(l.layout), append(t.loads, l)
	return l, nil
}

func (t *Transaction) refers(child, parent *Load) bool {
	from, to := child.layout.table.sql(), parent.layout.table.sql()
	return from != to && slices.ContainsFunc(t.references, func(r reference) bool { return r.child == from && r.parent == to })
}

// Ordered reports whether it matters which target is written first: they share a table, or one's refers to another's.
func (t *Transaction) Ordered() bool {
	for _, l := range t.loads {
		if slices.ContainsFunc(t.loads, func(other *Load) bool {
			return other != l && other.layout.table.sql() == l.layout.table.sql() || t.refers(l, other)
		}) {
			return true
		}
	}
	return false
}

// Order returns the loads as they were opened, but with parents before their children. A parent that only deletes comes after them.
func (t *Transaction) Order(onlyDeletes func(*Load) bool) []*Load {
	var order []*Load
	for left := slices.Clone(t.loads); len(left) > 0; {
		waits := func(l *Load) bool {
			return slices.ContainsFunc(left, func(other *Load) bool {
				return t.refers(l, other) && !onlyDeletes(other) || t.refers(other, l) && onlyDeletes(l)
			})
		}
		// Where tables refer to each other, the first goes first.
		next := max(slices.IndexFunc(left, func(l *Load) bool { return !waits(l) }), 0)
		order = append(order, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return order
}

// Truncate empties the table, if the target asks for that. It must come before any row is written.
//
// It deletes, since TRUNCATE would shut out every reader until the run ends, the run's own sources among them.
func (l *Load) Truncate() error {
	if l.Write != model.WriteTruncate {
		return nil
	}
	t := l.transaction
	err := t.spareChildren(l.layout.table)
	if err == nil {
		l.Emptied, err = t.session.exec(t.ctx, "DELETE FROM "+l.layout.table.sql())
	}
	if err != nil {
		return fmt.Errorf("cannot empty table %s: %w", l.Table, err)
	}
	return nil
}

// spareChildren refuses to empty a table if that would silently take rows or values from another.
func (t *Transaction) spareChildren(parent table) error {
	for _, r := range t.references {
		if r.parent != parent.sql() || r.child == r.parent || !r.spreads {
			continue
		}
		referring := "SELECT 1 FROM " + r.child + " WHERE " + strings.Join(r.columns, " IS NOT NULL AND ") + " IS NOT NULL LIMIT 1"
		rows, err := t.session.query(t.ctx, Query{text: referring}, 1)
		if err != nil {
			return err
		}
		found, err := rows.fetch(t.ctx, 1)
		if rows.close(t.ctx); err != nil {
			return err
		}
		if len(found) > 0 {
			return fmt.Errorf("that would also delete or change the rows of %s that refer to it; upsert instead, or truncate that table too", r.child)
		}
	}
	return nil
}

// String implements [commit.Transaction].
func (t *Transaction) String() string { return t.at.String() }

// Prepare implements [commit.Transaction].
func (t *Transaction) Prepare() (witness string, err error) {
	own, err := t.session.prepare(t.ctx)
	if err != nil {
		return "", err
	}
	t.witness = t.at.identity() + " " + own
	return t.witness, t.ctx.Err()
}

// errUnanswered marks a commit that may or may not have happened.
var errUnanswered = errors.New("there was no answer to the commit")

// Commit implements [commit.Transaction]. It cannot be cancelled. If the connection is lost, it asks for the outcome through another.
func (t *Transaction) Commit() error {
	ctx := context.WithoutCancel(t.ctx)
	err := t.session.commit(ctx)
	if t.Close(); !errors.Is(err, errUnanswered) {
		return err
	}
	switch Judge(ctx, t.at, t.witness) {
	case commit.Committed:
		return nil
	case commit.RolledBack:
		return err
	default:
		return fmt.Errorf("%w, and %w", err, commit.ErrInDoubt)
	}
}

// Judge says what became of the transaction that gave a witness, if that was on this database and it can tell.
func Judge(ctx context.Context, at Location, witness string) commit.Outcome {
	own, here := strings.CutPrefix(witness, at.identity()+" ")
	if !here {
		return commit.Unknown
	}
	outcome, _ := visit(ctx, at, reading, func(s session) (commit.Outcome, error) { return s.judge(ctx, own), nil })
	return outcome
}

// Close rolls back, unless the transaction was committed. It may be called again.
func (t *Transaction) Close() {
	if t.session != nil {
		t.session.close()
		t.session = nil
	}
}
