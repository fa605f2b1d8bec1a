package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"slices"

	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// writer runs a prepared statement for each row or each few, which within one transaction is SQLite's bulk load.
type writer struct {
	session *session
	layout  *database.Layout
	// bindings are by port, and so are the values of the current row.
	bindings []*columnEncoder
	values   []driver.Value
	// key and primary have those parts of the layout's that the table may have in other formats.
	key, primary []*keyFormats

	statements                         [database.Upsert]rowStatement
	findKey, findPrimary, totalChanges rowStatement
	insertOne, insertSeveral           rowStatement
}

// rowStatement is prepared when it is first used.
type rowStatement struct {
	text      string
	bindings  []database.BoundColumn
	prepared  preparedStatement
	arguments []driver.NamedValue
}

type preparedStatement interface {
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (s *session) NewWriter(l *database.Layout) database.Writer {
	w := &writer{session: s, layout: l, totalChanges: rowStatement{text: "SELECT total_changes()"}}
	for _, a := range []database.Action{database.Insert, database.Update, database.Delete} {
		w.statements[a] = rowStatement{text: l.Statement(a), bindings: l.Arguments(a)}
	}
	w.insertOne, w.insertSeveral = newPlainInsert(l, 1), newPlainInsert(l, statementRows(l))
	w.findKey = rowStatement{text: l.SearchStatement(l.Key), bindings: l.Key}
	w.findPrimary = rowStatement{text: l.SearchStatement(l.PrimaryKey), bindings: l.PrimaryKey}
	for _, b := range slices.Concat(l.Stored, l.Key) {
		w.bindings = append(w.bindings, make([]*columnEncoder, max(b.Port+1-len(w.bindings), 0))...)
		if w.bindings[b.Port] != nil {
			continue
		}
		w.bindings[b.Port] = newColumnEncoder(b)
		formats := newKeyFormats(s, l.Table, w.bindings[b.Port])
		if formats != nil && b.InKey {
			w.key = append(w.key, formats)
		}
		if formats != nil && b.KeyPosition > 0 && l.PrimaryKey != nil {
			w.primary = append(w.primary, formats)
		}
	}
	w.values = make([]driver.Value, len(w.bindings))
	return w.apply
}

func (w *writer) apply(ctx context.Context, batch *value.Batch, changes []database.RowChange) error {
	if slices.ContainsFunc(changes[:len(changes)-1], func(s database.RowChange) bool { return s.Joined }) {
		return w.applyDeferred(ctx, batch, changes)
	}
	if w.insertsPlainly(changes) {
		err := w.insertAll(ctx, batch, changes)
		return cmp.Or(ctx.Err(), w.session.translateError(ctx, err))
	}
	return w.applyEach(ctx, batch, changes)
}

func (w *writer) applyEach(ctx context.Context, batch *value.Batch, changes []database.RowChange) error {
	for i := range changes {
		if err := w.applyChange(ctx, batch, &changes[i]); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), w.session.translateError(ctx, err))
		}
	}
	return nil
}

func (w *writer) applyChange(ctx context.Context, batch *value.Batch, s *database.RowChange) (err error) {
	arguments := w.layout.Arguments(s.Wanted)
	for i := range arguments {
		port := arguments[i].Port
		w.values[port], err = w.bindings[port].valueAt(batch.Columns[port], s.Row)
		if err != nil {
			return err
		}
	}
	if s.Wanted != database.Insert {
		err := w.changeByKey(ctx, batch, s)
		if err != nil || s.Wanted != database.Upsert || s.Done != database.Unmatched {
			return err
		}
	}
	if err := w.useStoredPrimaryKey(ctx, batch, s.Row); err != nil {
		return err
	}
	changed, err := w.run(ctx, database.Insert)
	s.SetOutcome(database.Insert, changed, false)
	for _, keys := range [][]*keyFormats{w.key, w.primary} {
		for _, formats := range keys {
			formats.noteWritten(batch, s.Row)
		}
	}
	return err
}

// changeByKey updates or deletes the rows that have a row's key in any format.
func (w *writer) changeByKey(ctx context.Context, batch *value.Batch, s *database.RowChange) error {
	a := database.Update
	if s.Wanted == database.Delete {
		a = database.Delete
	}
	var anyChanged, anyFound bool
	change := func() error {
		if w.layout.MaySkip {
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
		err = w.forOtherFormats(ctx, w.key, batch, s.Row, change)
	}
	s.SetOutcome(a, anyChanged, anyFound)
	return err
}

// useStoredPrimaryKey writes a new row's primary key as the table already has it, so that SQLite sees the conflict.
func (w *writer) useStoredPrimaryKey(ctx context.Context, batch *value.Batch, row int) error {
	var stored []driver.Value
	err := w.forOtherFormats(ctx, w.primary, batch, row, func() error {
		found, err := w.first(ctx, &w.findPrimary)
		if found != nil {
			stored = slices.Clone(w.values)
		}
		return err
	})
	copy(w.values, stored)
	return err
}

// forOtherFormats calls visit with each other format of a key among the values, and leaves them as they were.
func (w *writer) forOtherFormats(
	ctx context.Context, key []*keyFormats, batch *value.Batch, row int, visit func() error,
) error {
	if len(key) == 0 {
		return nil
	}
	if err := w.forOtherFormats(ctx, key[1:], batch, row, visit); err != nil {
		return err
	}
	port := key[0].Port
	own := w.values[port]
	others, err := key[0].textsOf(ctx, batch.Columns[port], row)
	for _, text := range others {
		if err != nil || own == driver.Value(text) {
			continue
		}
		w.values[port] = text
		if err = visit(); err == nil {
			err = w.forOtherFormats(ctx, key[1:], batch, row, visit)
		}
	}
	w.values[port] = own
	return err
}

// run reports whether an action changed anything. SQLite counts what a view's triggers do only in its total.
func (w *writer) run(ctx context.Context, a database.Action) (bool, error) {
	statement := &w.statements[a]
	err := w.bind(ctx, statement)
	var before driver.Value
	if err == nil && w.layout.Table.View {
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
	if w.layout.Table.View {
		after, err := w.first(ctx, &w.totalChanges)
		return after != before, err
	}
	changed, err := result.RowsAffected()
	return changed > 0, err
}

// first returns the first value that a query gives, or nil.
func (w *writer) first(ctx context.Context, query *rowStatement) (driver.Value, error) {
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

// bind gives a statement the values of the current row.
func (w *writer) bind(ctx context.Context, s *rowStatement) error {
	if err := w.prepare(ctx, s); err != nil {
		return err
	}
	for i := range s.bindings {
		s.arguments[i] = driver.NamedValue{Ordinal: i + 1, Value: w.values[s.bindings[i].Port]}
	}
	return nil
}

func (w *writer) prepare(ctx context.Context, s *rowStatement) error {
	if s.prepared != nil {
		return nil
	}
	prepared, err := w.session.conn.PrepareContext(ctx, s.text)
	if err != nil {
		return err
	}
	w.session.statements = append(w.session.statements, prepared)
	s.prepared, _ = prepared.(preparedStatement)
	s.arguments = make([]driver.NamedValue, len(s.bindings))
	return nil
}
