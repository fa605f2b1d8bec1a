// Package sqlite is the driver for SQLite files.
//
// SQLite has no date or decimal types, so much of the package keeps such values exact and compares them correctly.
// It uses database, commit, value, model and sqltext.
package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/database"
)

// connection is what the library's connection offers.
// Using it without database/sql saves a pool, and a conversion of each value.
type connection interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	sqlite.AuthorizerRegisterer
	sqlite.DBStatus
	sqlite.HookRegisterer
	ColumnInfo(query string) ([]sqlite.ColumnInfo, error)
}

// Driver opens SQLite files.
var Driver = &database.Driver{
	Name:    "SQLite",
	Files:   &database.Files{Suffixes: []string{"-journal", "-wal", "-shm"}, LogSuffix: "-wal", Copy: copyFile},
	SQL:     dialect,
	Dialect: sqltext.SQLite,
	Open:    open,
}

type session struct {
	conn connection
	// name is the file's, for messages.
	name string
	// cursors are those that are open, and statements those that were prepared.
	// The file stays locked until all are closed.
	cursors    []*cursor
	statements []driver.Stmt
	// version is the file's as the transaction found it.
	version string
}

const mainSchema = "main"

var library = newLibrary()

func newLibrary() *sqlite.Driver {
	d := new(sqlite.Driver)
	d.MustRegisterCollationUtf8(timeCollation, compareTimes)
	d.MustRegisterCollationUtf8(decimalCollation, compareDecimals)
	return d
}

func open(ctx context.Context, at database.Location, access database.Access) (database.Session, error) {
	s, err := openFile(ctx, at.Path(), at.String(), access)
	if err != nil {
		return nil, err
	}
	if err := s.begin(ctx, access); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// copyFile starts no transaction, since VACUUM cannot run in one.
func copyFile(ctx context.Context, from, to string) error {
	s, err := openFile(ctx, from, from, database.AccessBrowse)
	if err == nil {
		defer s.Close()
		_, err = s.conn.ExecContext(ctx, waitForLocks()+"VACUUM INTO ?", []driver.NamedValue{{Ordinal: 1, Value: to}})
	}
	if err != nil {
		return fmt.Errorf("cannot copy the database %q: %w", from, err)
	}
	return nil
}

// openFile never creates the file. The name is for messages.
func openFile(ctx context.Context, path, name string, access database.Access) (*session, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the database %q does not exist", name)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("the database %q is not a regular file", name)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw"}
	if access == database.AccessBrowse {
		uri.RawQuery = "mode=ro"
	}
	s := &session{name: name}
	conn, err := library.Open(uri.String())
	if err != nil {
		return nil, s.translateError(ctx, err)
	}
	s.conn, _ = conn.(connection)
	return s, nil
}

func waitForLocks() string {
	return fmt.Sprintf("PRAGMA busy_timeout = %d;", database.LockWait().Milliseconds())
}

func (s *session) begin(ctx context.Context, access database.Access) error {
	// A transaction sees the file as it is at its first read.
	start := "PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM sqlite_schema"
	switch access {
	case database.AccessWrite:
		// SQLite writes a full cache out only if no one is reading. With a timeout, it would wait at every row.
		start = "PRAGMA foreign_keys = ON; BEGIN IMMEDIATE; PRAGMA busy_timeout = 0"
	case database.AccessCreate:
		start = "PRAGMA foreign_keys = ON; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN IMMEDIATE"
	}
	if _, err := s.Exec(ctx, waitForLocks()+start); err != nil {
		return err
	}
	if access == database.AccessWrite {
		s.version = s.readVersion(ctx)
	}
	return nil
}

var codeInMessage = lazyregexp.New(`^(SQL logic error|constraint failed): | \(\d+\)( \(\w+\))?$`)

// translateError turns an error of the library into one for the user.
func (s *session) translateError(ctx context.Context, err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if !ok {
		return err
	}
	reason := codeInMessage().ReplaceAllString(failure.Error(), "")
	if failure.Code() == sqlite3.SQLITE_READONLY_ROLLBACK {
		return fmt.Errorf("a program was killed while it wrote to %q, and a preview cannot roll its changes back: "+
			"run the mapping, which does that first", s.name)
	}
	switch primary := failure.Code() & 0xff; primary {
	case sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG:
		repeatsKey := failure.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY ||
			failure.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE
		return database.RefuseRow(reason, repeatsKey)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another run or program is using %q, and did not finish within %v",
			s.name, database.LockWait())
	case sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("the file %q is not a SQLite database", s.name)
	case sqlite3.SQLITE_AUTH:
		return database.ErrNotSelect
	}
	return fmt.Errorf("%s: %s", s.name, reason)
}

func (s *session) Exec(ctx context.Context, statement string) (int64, error) {
	result, err := s.conn.ExecContext(ctx, statement, nil)
	if err != nil {
		return 0, s.translateError(ctx, err)
	}
	return result.RowsAffected()
}

// queryAll returns all the rows of one of the package's own statements.
func (s *session) queryAll(
	ctx context.Context, statement string, arguments ...driver.Value,
) ([][]database.Cell, error) {
	rows, err := s.openCursor(ctx, statement, arguments, nil)
	if err != nil {
		return nil, err
	}
	defer rows.Close(ctx)
	var all [][]database.Cell
	for {
		more, err := rows.Fetch(ctx, 100)
		all = append(all, more...)
		if err != nil || len(more) == 0 {
			return all, err
		}
	}
}

// Lock has nothing to do: the transaction began by locking the whole file.
func (*session) Lock(context.Context, database.Table) error { return nil }

// readVersion returns the counter in the file's header that every commit raises. It is empty for a file with a
// write-ahead log, where none does. Reading the header without SQLite would release the process's locks on the file.
func (s *session) readVersion(ctx context.Context) string {
	rows, _ := s.queryAll(ctx,
		"SELECT hex(substr(data, 25, 4)) FROM sqlite_dbpage WHERE pgno = 1 AND substr(data, 19, 1) = x'01'")
	if len(rows) == 0 {
		return ""
	}
	return rows[0][0].Text
}

func (s *session) Prepare(context.Context) (string, error) {
	if s.hasBrokenKeys() {
		return "", errors.New("a deferred FOREIGN KEY constraint failed")
	}
	return s.version, nil
}

func (s *session) Commit(ctx context.Context) error {
	_, err := s.Exec(ctx, waitForLocks()+"COMMIT")
	return err
}

// CommitOutcome can be sure only that nothing was committed, since another program may have raised the counter.
func (s *session) CommitOutcome(ctx context.Context, version string) commit.Outcome {
	if version != "" && version == s.readVersion(ctx) {
		return commit.RolledBack
	}
	return commit.Unknown
}

func (s *session) Close() {
	for len(s.cursors) > 0 {
		s.cursors[0].Close(context.Background())
	}
	for _, statement := range s.statements {
		_ = statement.Close()
	}
	_ = s.conn.Close()
}
