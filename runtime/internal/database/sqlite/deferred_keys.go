package sqlite

import (
	"context"

	"modernc.org/sqlite"

	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// applyDeferred checks the foreign keys after the last change, as PostgreSQL's COPY does.
func (w *writer) applyDeferred(ctx context.Context, batch *value.Batch, changes []database.RowChange) error {
	s := w.session
	// SQLite has one count of broken keys. If it is not 0, it cannot show what the changes add.
	if s.hasBrokenKeys() {
		return w.applyEach(ctx, batch, changes)
	}
	if _, err := s.Exec(ctx, "PRAGMA defer_foreign_keys = ON"); err != nil {
		return err
	}
	err := w.applyEach(ctx, batch, changes)
	if err == nil && s.hasBrokenKeys() {
		err = database.RefuseRow("FOREIGN KEY constraint failed", false)
	}
	if _, ending := s.Exec(ctx, "PRAGMA defer_foreign_keys = OFF"); ending != nil {
		return ending
	}
	return err
}

func (s *session) hasBrokenKeys() bool {
	broken, _, err := s.conn.Status(sqlite.DBStatusDeferredFKs, false)
	return broken > 0 || err != nil
}
