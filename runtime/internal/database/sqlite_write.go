package database

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"slices"

	"mapwright/runtime/internal/value"
)

// sqliteWriter runs a prepared statement for each row, which within one transaction is SQLite's bulk load.
type sqliteWriter struct {
	session *sqliteSession
	layout  *layout
	// bindings are by port, and so are the values of the row in hand.
	bindings []*sqliteBinding
	values   []driver.Value
	// key and primary have those parts of the layout's that the table may spell in other ways.
	key, primary []*keySpellings

	changes                            [upsert]sqliteStatement
	findKey, findPrimary, totalChanges sqliteStatement
}

// sqliteStatement is prepared when it is first used.
type sqliteStatement struct {
	text      string
	bindings  []binding
	prepared  preparedStatement
	arguments []driver.NamedValue
}

type preparedStatement interface {
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (s *sqliteSession) applier(l *layout) applier {
	w := &sqliteWriter{session: s, layout: l, totalChanges: sqliteStatement{text: "SELECT total_changes()"}}
	for _, a := range []action{insert, update, remove} {
		w.changes[a] = sqliteStatement{text: l.statement(a, "?"), bindings: l.arguments(a)}
	}
	w.findKey = sqliteStatement{text: l.search(l.key, "?"), bindings: l.key}
	w.findPrimary = sqliteStatement{text: l.search(l.primary, "?"), bindings: l.primary}
	for _, b := range slices.Concat(l.stored, l.key) {
		w.bindings = append(w.bindings, make([]*sqliteBinding, max(b.port+1-len(w.bindings), 0))...)
		if w.bindings[b.port] != nil {
			continue
		}
		w.bindings[b.port] = newSQLiteBinding(b)
		spellings := newKeySpellings(s, l.table, w.bindings[b.port])
		if spellings != nil && b.inKey {
			w.key = append(w.key, spellings)
		}
		if spellings != nil && b.key > 0 && l.primary != nil {
			w.primary = append(w.primary, spellings)
		}
	}
	w.values = make([]driver.Value, len(w.bindings))
	return w.apply
}

func (w *sqliteWriter) apply(ctx context.Context, batch *value.Batch, steps []step) error {
	if slices.ContainsFunc(steps[:len(steps)-1], func(s step) bool { return s.joined }) {
		return w.applyDeferred(ctx, batch, steps)
	}
	return w.applyEach(ctx, batch, steps)
}

func (w *sqliteWriter) applyEach(ctx context.Context, batch *value.Batch, steps []step) error {
	for i := range steps {
		if err := w.applyStep(ctx, batch, &steps[i]); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), w.session.explain(ctx, err))
		}
	}
	return nil
}

func (w *sqliteWriter) applyStep(ctx context.Context, batch *value.Batch, s *step) (err error) {
	arguments := w.layout.arguments(s.wanted)
	for i := range arguments {
		port := arguments[i].port
		if w.values[port], err = w.bindings[port].valueAt(batch.Columns[port], s.row); err != nil {
			return err
		}
	}
	if s.wanted != insert {
		if err := w.changeByKey(ctx, batch, s); err != nil || s.wanted != upsert || s.done != nothing {
			return err
		}
	}
	if err := w.useStoredPrimaryKey(ctx, batch, s.row); err != nil {
		return err
	}
	changed, err := w.run(ctx, insert)
	s.settle(insert, changed, false)
	for _, keys := range [][]*keySpellings{w.key, w.primary} {
		for _, spellings := range keys {
			spellings.noteWritten(batch, s.row)
		}
	}
	return err
}

// changeByKey updates or deletes the rows that have a step's key in any spelling.
func (w *sqliteWriter) changeByKey(ctx context.Context, batch *value.Batch, s *step) error {
	a := update
	if s.wanted == remove {
		a = remove
	}
	var anyChanged, anyFound bool
	change := func() error {
		if w.layout.maySkip {
			row, err := w.first(ctx, &w.findKey)
			if err != nil || row == nil {
				return err
			}
			anyFound = true
		}
		changed, err := w.run(ctx, a)
		anyChanged = anyChanged || changed
		return err
	}
	err := change()
	if err == nil {
		err = w.inOtherSpellings(ctx, w.key, batch, s.row, change)
	}
	s.settle(a, anyChanged, anyFound)
	return err
}

// useStoredPrimaryKey spells a new row's primary key as the table already has it, so that SQLite sees the conflict.
func (w *sqliteWriter) useStoredPrimaryKey(ctx context.Context, batch *value.Batch, row int) error {
	var stored []driver.Value
	err := w.inOtherSpellings(ctx, w.primary, batch, row, func() error {
		found, err := w.first(ctx, &w.findPrimary)
		if found != nil {
			stored = slices.Clone(w.values)
		}
		return err
	})
	copy(w.values, stored)
	return err
}

// inOtherSpellings calls visit with each other spelling of a key among the values, and leaves them as they were.
func (w *sqliteWriter) inOtherSpellings(
	ctx context.Context, key []*keySpellings, batch *value.Batch, row int, visit func() error,
) error {
	if len(key) == 0 {
		return nil
	}
	if err := w.inOtherSpellings(ctx, key[1:], batch, row, visit); err != nil {
		return err
	}
	port := key[0].port
	own := w.values[port]
	others, err := key[0].of(ctx, batch.Columns[port], row)
	for _, text := range others {
		if err != nil || own == driver.Value(text) {
			continue
		}
		w.values[port] = text
		if err = visit(); err == nil {
			err = w.inOtherSpellings(ctx, key[1:], batch, row, visit)
		}
	}
	w.values[port] = own
	return err
}

// run reports whether an action changed anything. SQLite counts what a view's triggers do only in its total.
func (w *sqliteWriter) run(ctx context.Context, a action) (bool, error) {
	statement := &w.changes[a]
	err := w.bind(ctx, statement)
	var before driver.Value
	if err == nil && w.layout.table.view {
		before, err = w.first(ctx, &w.totalChanges)
	}
	if err != nil {
		return false, err
	}
	// A context that can be cancelled would cost a goroutine for each row.
	result, err := statement.prepared.ExecContext(context.Background(), statement.arguments)
	if err != nil {
		return false, err
	}
	if w.layout.table.view {
		after, err := w.first(ctx, &w.totalChanges)
		return after != before, err
	}
	changed, err := result.RowsAffected()
	return changed > 0, err
}

// first returns the first value that a query gives, or nil.
func (w *sqliteWriter) first(ctx context.Context, query *sqliteStatement) (driver.Value, error) {
	if err := w.bind(ctx, query); err != nil {
		return nil, err
	}
	rows, err := query.prepared.QueryContext(context.Background(), query.arguments)
	if err != nil {
		return nil, err
	}
	row := make([]driver.Value, 1)
	if err = rows.Next(row); errors.Is(err, io.EOF) {
		err = nil
	}
	return row[0], errors.Join(err, rows.Close())
}

// bind gives a statement the values of the row in hand.
func (w *sqliteWriter) bind(ctx context.Context, s *sqliteStatement) error {
	if s.prepared == nil {
		prepared, err := w.session.conn.PrepareContext(ctx, s.text)
		if err != nil {
			return err
		}
		w.session.statements = append(w.session.statements, prepared)
		s.prepared, _ = prepared.(preparedStatement)
		s.arguments = make([]driver.NamedValue, len(s.bindings))
	}
	for i := range s.bindings {
		s.arguments[i] = driver.NamedValue{Ordinal: i + 1, Value: w.values[s.bindings[i].port]}
	}
	return nil
}
