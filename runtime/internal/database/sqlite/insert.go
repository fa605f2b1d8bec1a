package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"slices"
	"strings"

	"mapwright/runtime/internal/ahead"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

const (
	// encodedRows is how many rows are encoded at a time.
	encodedRows = 256
	// One statement inserts up to maxStatementRows rows, if they have no more than maxStatementValues values.
	maxStatementRows, maxStatementValues = 16, 1024
)

// statementRows returns a number that divides encodedRows.
func statementRows(l *database.Layout) int {
	if len(l.Stored)*maxStatementRows > maxStatementValues {
		return 1
	}
	return maxStatementRows
}

// newPlainInsert numbers no placeholder, since the library looks up each one that has a number or a name.
func newPlainInsert(l *database.Layout, rows int) rowStatement {
	row := "(" + strings.Join(slices.Repeat([]string{"?"}, len(l.Stored)), ", ") + ")"
	values := strings.Join(slices.Repeat([]string{row}, rows), ", ")
	return rowStatement{text: "INSERT INTO " + l.TableAndColumns() + " VALUES " + values}
}

// insertsPlainly reports whether all the changes are inserts that need no look at the table, before or after.
func (w *writer) insertsPlainly(changes []database.RowChange) bool {
	return len(w.key)+len(w.primary) == 0 && !w.layout.MaySkip && len(w.layout.Stored) > 0 &&
		!slices.ContainsFunc(changes, func(s database.RowChange) bool { return s.Wanted != database.Insert })
}

// encodedInserts has the arguments of one row after another, up to the row that has the error.
type encodedInserts struct {
	arguments []driver.NamedValue
	err       error
}

// insertAll encodes the next rows on another core while SQLite stores some.
func (w *writer) insertAll(ctx context.Context, batch *value.Batch, changes []database.RowChange) error {
	var encoding ahead.Queue[encodedInserts]
	defer encoding.Abandon()
	var current encodedInserts
	var spare []driver.NamedValue
	for few := range slices.Chunk(changes, encodedRows) {
		encoding.Start(func() encodedInserts { return w.encodeInserts(spare[:0], batch, few) })
		if err := w.insertEncoded(ctx, current); err != nil {
			return err
		}
		current, spare = encoding.Next(), current.arguments
	}
	for i := range changes {
		changes[i].Done = database.Insert
	}
	return w.insertEncoded(ctx, current)
}

func (w *writer) encodeInserts(
	dst []driver.NamedValue, batch *value.Batch, changes []database.RowChange,
) encodedInserts {
	for _, change := range changes {
		for i := range w.layout.Stored {
			port := w.layout.Stored[i].Port
			argument, err := w.bindings[port].valueAt(batch.Columns[port], change.Row)
			if err != nil {
				return encodedInserts{dst[:len(dst)-i], err}
			}
			dst = append(dst, driver.NamedValue{Value: argument})
		}
	}
	return encodedInserts{arguments: dst}
}

func (w *writer) insertEncoded(ctx context.Context, rows encodedInserts) error {
	width := len(w.layout.Stored)
	for rest := rows.arguments; len(rest) > 0; {
		statement, values := &w.insertSeveral, width*statementRows(w.layout)
		if len(rest) < values {
			statement, values = &w.insertOne, width
		}
		if err := w.prepare(ctx, statement); err != nil {
			return err
		}
		for i := range values {
			rest[i].Ordinal = i + 1
		}
		// A context that can be cancelled would cost a goroutine for each statement.
		if _, err := statement.prepared.ExecContext(context.Background(), rest[:values]); err != nil {
			return err
		}
		rest = rest[values:]
	}
	return cmp.Or(ctx.Err(), rows.err)
}
