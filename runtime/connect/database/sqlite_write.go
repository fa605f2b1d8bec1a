package database

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"strings"

	"mapwright/runtime/value"
)

// sqliteWriter runs a prepared statement for each row, which within one transaction is SQLite's bulk load.
type sqliteWriter struct {
	session    *sqliteSession
	layout     *layout
	statements [upsert]*sqliteStatement
}

type sqliteStatement struct {
	driver.StmtExecContext
	bindings  []sqliteBinding
	arguments []driver.NamedValue
}

func (s *sqliteSession) applier(l *layout) applier {
	return (&sqliteWriter{session: s, layout: l}).apply
}

func (w *sqliteWriter) apply(ctx context.Context, batch *value.Batch, steps []step) error {
	for i := range steps {
		s, first := &steps[i], steps[i].wanted
		if first == upsert {
			first = update
		}
		err := w.run(ctx, first, batch, s)
		if err == nil && s.wanted == upsert && s.done == nothing {
			err = w.run(ctx, insert, batch, s)
		}
		if err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), w.session.explain(ctx, err))
		}
	}
	return nil
}

func (w *sqliteWriter) run(ctx context.Context, a action, batch *value.Batch, s *step) (err error) {
	if w.statements[a] == nil {
		if w.statements[a], err = w.prepare(ctx, a); err != nil {
			return err
		}
	}
	statement := w.statements[a]
	for i := range statement.bindings {
		b := &statement.bindings[i]
		if statement.arguments[i].Value, err = b.valueAt(batch.Columns[b.port], s.row); err != nil {
			return err
		}
	}
	// A context that can be cancelled would cost a goroutine for each row.
	result, err := statement.ExecContext(context.Background(), statement.arguments)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	s.settle(a, changed)
	return err
}

func (w *sqliteWriter) prepare(ctx context.Context, a action) (*sqliteStatement, error) {
	if w.layout.table.view && a != insert {
		return nil, errors.New("it is a view, of which SQLite does not say whether a row was found")
	}
	prepared, err := w.session.conn.PrepareContext(ctx, w.layout.statement(a, "?"))
	if err != nil {
		return nil, err
	}
	w.session.statements = append(w.session.statements, prepared)
	statement := &sqliteStatement{}
	statement.StmtExecContext, _ = prepared.(driver.StmtExecContext)
	for i, b := range w.layout.arguments(a) {
		statement.bindings = append(statement.bindings,
			sqliteBinding{binding: b, affinity: affinityOf(b.declared), isBlob: strings.EqualFold(b.declared, "BLOB")})
		statement.arguments = append(statement.arguments, driver.NamedValue{Ordinal: i + 1})
	}
	return statement, nil
}
