package database

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"mapwright/runtime/internal/value"
)

type postgresStatement struct {
	name, text string
	bindings   []binding
}

// send applies the steps by prepared statements.
func (w *postgresWriter) send(ctx context.Context, batch *value.Batch, steps []step) (err error) {
	counts := w.careful && w.mayRedirect()
	if counts && w.changeCount == nil {
		if w.changeCount, err = w.prepare(ctx, w.changeCountStatement()); err != nil {
			return err
		}
	}
	var queued pgconn.Batch
	queueCount := func() {
		if counts {
			queued.ExecPrepared(w.changeCount[0].name, nil, nil, nil)
		}
	}
	queueCount()
	for _, s := range steps {
		if err := w.queue(ctx, &queued, batch, s); err != nil {
			return err
		}
		queueCount()
	}
	results, err := w.session.conn.ExecBatch(ctx, &queued).ReadAll()
	if err != nil {
		return w.session.explain(ctx, err)
	}
	for i := range steps {
		count, stored := len(w.statements[steps[i].wanted]), false
		if counts {
			stored, results = answer(results[0]) != answer(results[count+1]), results[1:]
		}
		settleByResults(&steps[i], results[:count], stored)
		results = results[count:]
	}
	return nil
}

func answer(result *pgconn.Result) string { return string(result.Rows[0][0]) }

func (w *postgresWriter) queue(ctx context.Context, queued *pgconn.Batch, batch *value.Batch, s step) (err error) {
	if w.statements[s.wanted] == nil {
		if w.statements[s.wanted], err = w.prepare(ctx, w.statementsFor(s.wanted)...); err != nil {
			return err
		}
	}
	for _, statement := range w.statements[s.wanted] {
		values := make([][]byte, len(statement.bindings))
		for i := range statement.bindings {
			b := &statement.bindings[i]
			from := batch.Columns[b.port]
			if from.IsNull(s.row) {
				continue
			}
			if values[i], err = w.speller.appendValue([]byte{}, b, from, s.row); err != nil {
				return err
			}
			if b.inKey && s.wanted != insert && b.roundsTime(from, s.row) {
				return b.refuseValue(values[i], "it could then be another row's key, so round it first")
			}
		}
		queued.ExecPrepared(statement.name, values, nil, nil)
	}
	return nil
}

// settleByResults is given the results of the statements that [postgresWriter.statementsFor] lists.
// Stored is set if the table's storage is known to have changed, whatever those say.
func settleByResults(s *step, results []*pgconn.Result, stored bool) {
	changed := func(i int) bool { return stored || results[i].CommandTag.RowsAffected() > 0 }
	found := len(results) > 1 && answer(results[0]) == "true"
	switch {
	case s.wanted != upsert:
		s.settle(s.wanted, changed(len(results)-1), found)
	case len(results) == 1 && changed(0):
		s.done = insert
	case len(results) == 1:
		s.done = update
	case found:
		s.settle(update, changed(1), true)
	default:
		s.settle(insert, changed(2), false)
	}
}

// statementsFor lists the statements that carry out an action on one row.
func (w *postgresWriter) statementsFor(a action) []postgresStatement {
	l := w.layout
	statement := func(text string) postgresStatement { return postgresStatement{text: text, bindings: l.arguments(a)} }
	insertIf := "INSERT INTO " + l.heading() + " SELECT " + l.placeholders("$") + " WHERE "
	switch {
	case a == upsert && !l.maySkip:
		// ON CONFLICT would need a unique index on the key, and a value for each NOT NULL column
		// even of a row that is there.
		return []postgresStatement{statement(
			"WITH found AS (" + l.statement(update, "$") + " RETURNING 1) " +
				insertIf + "NOT EXISTS (SELECT FROM found)")}
	case a == insert || !l.maySkip:
		return []postgresStatement{statement(l.statement(a, "$"))}
	}
	// That no row changed does not show that none has the key. A setting carries the answer to the insert,
	// so that the client need not wait for it.
	search := postgresStatement{
		text: "SELECT set_config('mapwright.found', EXISTS (" + l.search(
			l.key,
			"$",
		) + ")::text, true)",
		bindings: l.key,
	}
	if a != upsert {
		return []postgresStatement{search, statement(l.statement(a, "$"))}
	}
	return []postgresStatement{
		search,
		statement(l.statement(update, "$")),
		statement(insertIf + "current_setting('mapwright.found') = 'false'"),
	}
}

func (w *postgresWriter) changeCountStatement() postgresStatement {
	names := make([]string, len(w.layout.storage))
	for i, name := range w.layout.storage {
		names[i] = "'" + strings.ReplaceAll(name, "'", "''") + "'::regclass"
	}
	return postgresStatement{
		text: `SELECT sum(pg_stat_get_xact_tuples_inserted(t) + pg_stat_get_xact_tuples_updated(t) +
		pg_stat_get_xact_tuples_deleted(t)) FROM unnest(ARRAY[` + strings.Join(names, ", ") + "]) AS t",
	}
}

// prepare returns the statements with their names.
func (w *postgresWriter) prepare(ctx context.Context, statements ...postgresStatement) ([]postgresStatement, error) {
	for i, statement := range statements {
		var types []uint32
		for _, b := range statement.bindings {
			types = append(types, b.typeID)
		}
		// Behind a pooler the connection may have the statements of an earlier client.
		name := "mapwright_" + rand.Text()
		if _, err := w.session.conn.Prepare(ctx, name, statement.text, types); err != nil {
			return nil, w.session.explain(ctx, err)
		}
		statements[i].name, w.session.prepared = name, append(w.session.prepared, name)
	}
	return statements, nil
}
