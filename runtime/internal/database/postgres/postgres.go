// Package postgres is the driver for PostgreSQL servers, and the only user of pgx outside the tests.
//
// It uses database, commit, value, model and sqltext.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/database"
)

// Driver connects to PostgreSQL servers.
var Driver = &database.Driver{
	Name:         "PostgreSQL",
	Schemes:      []string{"postgres", "postgresql"},
	Example:      "postgres://user:password@host:5432/database",
	MaxNameBytes: maxNameBytes,
	SQL:          dialect,
	Dialect:      sqltext.PostgreSQL,
	Open:         open,
}

type session struct {
	conn *pgconn.PgConn
	at   database.Location
	// prepared has the names of the statements, and cursors counts those that were declared.
	prepared []string
	cursors  int
	// written has the layouts of the tables that the session writes.
	written []*database.Layout
	// zone is the server's own time zone, in a session that writes. It is empty in one that only reads.
	zone string
}

// Values are sent and received as text, and these settings fix its form. Scans are not synchronized,
// since a scan that joined another half way would give its rows in another order.
const sessionSettings = `SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3;
	SET LOCAL standard_conforming_strings = on; SET LOCAL bytea_output = 'hex';
	SET LOCAL cursor_tuple_fraction = 1; SET LOCAL synchronize_seqscans = off;`

const (
	beginReading = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL TimeZone = 'UTC';`
	// A statement is planned once. A sequential scan suits a small table, but must not stay as the table grows.
	// The time zone stays the server's, since defaults and triggers take the date from it.
	beginWriting = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL enable_seqscan = off; SET LOCAL jit = off;`
)

func open(ctx context.Context, at database.Location, access database.Access) (database.Session, error) {
	config, err := parseConfig(at.Address())
	if err != nil {
		return nil, fmt.Errorf("%s: %s", at, at.Address().Redact(err.Error()))
	}
	s := &session{at: at}
	s.conn, err = pgconn.ConnectConfig(ctx, config)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case pgconn.Timeout(err) || errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%s: the server did not answer within %v", at, config.ConnectTimeout)
	case err != nil:
		return nil, fmt.Errorf("%s: %s", at, at.Address().Redact(strings.Join(strings.Fields(err.Error()), " ")))
	}
	if err := s.begin(ctx, access); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *session) begin(ctx context.Context, access database.Access) error {
	begin := beginReading
	if access == database.AccessWrite {
		begin = beginWriting
	}
	// The SELECT also takes the transaction's snapshot.
	lockTimeout := fmt.Sprintf("SELECT set_config('lock_timeout', '%d', true) "+
		"WHERE current_setting('lock_timeout') = '0'", database.LockWait().Milliseconds())
	if _, err := s.Exec(ctx, begin+sessionSettings+lockTimeout); err != nil || access != database.AccessWrite {
		return err
	}
	rows, err := s.queryAll(ctx, "SELECT quote_literal(current_setting('TimeZone'))")
	if err == nil {
		s.zone = rows[0][0]
	}
	return err
}

// asReader does some work as a session that only reads would: in UTC, and unable to change anything.
func (s *session) asReader(ctx context.Context, work func() error) error {
	if s.zone == "" {
		return work()
	}
	const enter = `SAVEPOINT as_reader; SET LOCAL transaction_read_only = on; SET LOCAL TimeZone = 'UTC';
		SET LOCAL enable_seqscan TO DEFAULT`
	if _, err := s.Exec(ctx, enter); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	// Of the three settings, only transaction_read_only ends with the savepoint.
	_, err := s.Exec(ctx, "RELEASE SAVEPOINT as_reader; SET LOCAL enable_seqscan = off; SET LOCAL TimeZone = "+s.zone)
	return err
}

// Codes and classes of errors.
const (
	lockNotAvailable = "55P03"
	syntaxError      = "42601"
)

// rowErrorCodes start the codes of errors that one row causes: a bad value, a constraint, a view's check,
// a trigger's exception, and a value too large for an index.
var rowErrorCodes = []string{"22", "23", "44", "P0001", "54000"}

var columnOfCopy = lazyregexp.New(`(?m)^COPY .*?, line \d+, (column .*?): `)

// translateError turns an error of the library into one for the user.
func (s *session) translateError(ctx context.Context, err error) error {
	failure, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case s.conn.IsClosed():
		return fmt.Errorf("%s was lost: %s", s.at, s.at.Address().Redact(err.Error()))
	case !answered:
		return err
	case failure.Code == lockNotAvailable:
		return s.at.BusyError()
	}
	reason := failure.Message
	if column := columnOfCopy().FindStringSubmatch(failure.Where); column != nil {
		reason = column[1] + ": " + reason
	}
	if more := strings.TrimSpace(failure.Detail + " " + failure.Hint); more != "" {
		reason += ". " + strings.TrimSuffix(more, ".")
	}
	if slices.ContainsFunc(rowErrorCodes, func(start string) bool { return strings.HasPrefix(failure.Code, start) }) {
		const uniqueViolation = "23505"
		return database.RefuseRow(reason, failure.Code == uniqueViolation)
	}
	return fmt.Errorf("%s: %s", s.at, reason)
}

func (s *session) Exec(ctx context.Context, statement string) (int64, error) {
	results, err := s.conn.Exec(ctx, statement).ReadAll()
	if err != nil {
		return 0, s.translateError(ctx, err)
	}
	return results[len(results)-1].CommandTag.RowsAffected(), nil
}

// queryAll returns all the rows of one of the package's own statements.
func (s *session) queryAll(ctx context.Context, statement string, arguments ...string) ([][]string, error) {
	values := make([][]byte, len(arguments))
	for i, argument := range arguments {
		values[i] = append([]byte{}, argument...)
	}
	result := s.conn.ExecParams(ctx, statement, values, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, field := range row {
			rows[i] = append(rows[i], string(field))
		}
	}
	return rows, s.translateError(ctx, result.Err)
}

// Lock makes only other runs wait. Other programs can still use the rows that the run has not changed.
func (s *session) Lock(ctx context.Context, t database.Table) error {
	const lock = "SELECT pg_advisory_xact_lock(hashtext('mapwright'), hashtext(lower($1)))"
	if _, err := s.queryAll(ctx, lock, t.SQL(dialect)); err != nil {
		return fmt.Errorf("cannot write to the table %q: %w", t.Name, err)
	}
	return nil
}

func (s *session) Prepare(ctx context.Context) (string, error) {
	if _, err := s.Exec(ctx, "SET CONSTRAINTS ALL IMMEDIATE"); err != nil {
		return "", err
	}
	for _, l := range s.written {
		if err := s.advanceSerials(ctx, l); err != nil {
			return "", err
		}
	}
	rows, err := s.queryAll(ctx, "SELECT txid_current()")
	if err != nil {
		return "", err
	}
	return rows[0][0], nil
}

func (s *session) Commit(ctx context.Context) error {
	// A pooler hands the connection to another client as soon as the transaction ends.
	for _, name := range s.prepared {
		if err := s.conn.Deallocate(ctx, name); err != nil {
			return s.translateError(ctx, err)
		}
	}
	_, err := s.Exec(ctx, "COMMIT")
	if err != nil && s.conn.IsClosed() {
		return fmt.Errorf("%w: %w", database.ErrCommitUnanswered, err)
	}
	return err
}

// CommitOutcome waits a while for a server that has not noticed yet that its client is gone.
func (s *session) CommitOutcome(ctx context.Context, transaction string) commit.Outcome {
	for end := time.Now().Add(database.LockWait()); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		switch rows, err := s.queryAll(ctx, "SELECT txid_status($1)", transaction); {
		case err != nil || rows[0][0] == "":
			return commit.Unknown
		case rows[0][0] == "committed":
			return commit.Committed
		case rows[0][0] == "aborted":
			return commit.RolledBack
		}
	}
	return commit.Unknown
}

// Disconnect implements [database.Remote].
func (s *session) Disconnect() { _ = s.conn.Conn().Close() }

// Close gives the driver a moment to tell the server to stop a statement that was cancelled.
func (s *session) Close() {
	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	_ = s.conn.Close(ctx)
	select {
	case <-s.conn.CleanupDone():
	case <-ctx.Done():
	}
}
