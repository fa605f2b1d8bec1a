package postgres

import (
	"context"
	"fmt"
	"slices"

	"mapwright/runtime/internal/database"
)

// serialsQuery lists a table's serial and identity columns whose sequences count upwards
// and may be changed by this user.
const serialsQuery = `SELECT a.attname, q.seqrelid FROM pg_catalog.pg_attribute a
	JOIN pg_catalog.pg_sequence q ON q.seqrelid = pg_get_serial_sequence($1, a.attname)::regclass
	WHERE a.attrelid = $1::regclass AND a.attnum > 0 AND NOT a.attisdropped AND q.seqincrement > 0 AND NOT q.seqcycle
	AND has_sequence_privilege(q.seqrelid, 'UPDATE') AND has_sequence_privilege(q.seqrelid, 'USAGE, SELECT')
	AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')`

// advanceQuery never moves a sequence back. It ignores a placeholder key at the very end of the sequence's range.
const advanceQuery = `SELECT setval(q.seqrelid, used.largest) FROM pg_catalog.pg_sequence q,
	(SELECT max(%s)::bigint AS largest FROM %s) used
	WHERE q.seqrelid = $1::oid AND used.largest < q.seqmax
	AND used.largest > coalesce(pg_sequence_last_value(q.seqrelid), q.seqstart - 1)`

// advanceSerials moves the sequences of a table's columns past the values that the run gave those columns.
// Otherwise the next row that an application inserts would get a key that is taken.
func (s *session) advanceSerials(ctx context.Context, l *database.Layout) error {
	serials, err := s.queryAll(ctx, serialsQuery, l.Table.SQL(dialect))
	if err != nil {
		return err
	}
	for _, serial := range serials {
		name, sequence := serial[0], serial[1]
		if !slices.ContainsFunc(l.Stored, func(b database.BoundColumn) bool { return b.Name == name }) {
			continue
		}
		advance := fmt.Sprintf(advanceQuery, dialect.Quote(name), l.Table.SQL(dialect))
		if _, err := s.queryAll(ctx, advance, sequence); err != nil {
			return err
		}
	}
	return nil
}
