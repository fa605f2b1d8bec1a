package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"mapwright/runtime/commit"
)

// sqliteConn is what the driver's connection offers. Going past database/sql saves a pool, and a conversion of each value.
type sqliteConn interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	sqlite.AuthorizerRegisterer
	sqlite.DBStatus
	ColumnInfo(query string) ([]sqlite.ColumnInfo, error)
}

type sqliteSession struct {
	conn sqliteConn
	// name is the file's, for messages.
	name string
	// reading is the cursor that is open, if one is, and statements those that were prepared. The file stays locked until all are closed.
	reading    driver.Rows
	statements []driver.Stmt
	// version is the file's as the transaction found it.
	version string
}

const sqliteSchema = "main"

var sqliteDriver = newSQLiteDriver()

func newSQLiteDriver() *sqlite.Driver {
	d := new(sqlite.Driver)
	d.MustRegisterCollationUtf8(momentCollation, compareMoments)
	return d
}

// Companions are what SQLite adds to a database's name for the files that it keeps beside it.
var Companions = []string{"-journal", "-wal", "-shm"}

// openSQLite never creates the file.
func openSQLite(ctx context.Context, path, name string, purpose access) (session, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the database %s does not exist", name)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("the database %s is not a regular file", name)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=rw"}
	if purpose == browsing {
		uri.RawQuery = "mode=ro"
	}
	s := &sqliteSession{name: name}
	conn, err := sqliteDriver.Open(uri.String())
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	s.conn, _ = conn.(sqliteConn)
	if err := s.begin(ctx, purpose); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func waitForLocks() string { return fmt.Sprintf("PRAGMA busy_timeout = %d;", lockWait.Milliseconds()) }

func (s *sqliteSession) begin(ctx context.Context, purpose access) error {
	// A transaction sees the file as it is at its first read.
	start := "PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM sqlite_schema"
	switch purpose {
	case writing:
		// A full cache is written out only if no one is reading. To wait for that would be to wait at every row.
		start = "PRAGMA foreign_keys = ON; BEGIN IMMEDIATE; PRAGMA busy_timeout = 0"
	case building:
		start = "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN IMMEDIATE"
	}
	if _, err := s.exec(ctx, waitForLocks()+start); err != nil {
		return err
	}
	if purpose == writing {
		s.version = s.readVersion(ctx)
	}
	return nil
}

var codeInMessage = regexp.MustCompile(`^(SQL logic error|constraint failed): | \(\d+\)( \(\w+\))?$`)

// explain puts an error of the driver's into words.
func (s *sqliteSession) explain(ctx context.Context, err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if !ok {
		return err
	}
	reason := codeInMessage.ReplaceAllString(failure.Error(), "")
	if failure.Code() == sqlite3.SQLITE_READONLY_ROLLBACK {
		return fmt.Errorf("a program was killed while it wrote %s; the next run undoes that, but a preview changes nothing", s.name)
	}
	switch primary := failure.Code() & 0xff; primary {
	case sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG:
		return refuseRow(reason, failure.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY || failure.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another run or program is using %s, and did not finish within %v", s.name, lockWait)
	case sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%s is not a SQLite database", s.name)
	case sqlite3.SQLITE_AUTH:
		return errNotSelect
	}
	return fmt.Errorf("%s: %s", s.name, reason)
}

func (s *sqliteSession) exec(ctx context.Context, statement string) (int64, error) {
	result, err := s.conn.ExecContext(ctx, statement, nil)
	if err != nil {
		return 0, s.explain(ctx, err)
	}
	return result.RowsAffected()
}

// ask returns all the rows of one of the package's own statements.
func (s *sqliteSession) ask(ctx context.Context, statement string, arguments ...driver.Value) ([][]cell, error) {
	rows, err := s.start(ctx, statement, arguments, nil)
	if err != nil {
		return nil, err
	}
	defer rows.close(ctx)
	var all [][]cell
	for {
		more, err := rows.fetch(ctx, 100)
		if all = append(all, more...); err != nil || len(more) == 0 {
			return all, err
		}
	}
}

func (s *sqliteSession) tables(ctx context.Context) ([]table, error) {
	rows, err := s.ask(ctx, `SELECT name, type FROM sqlite_schema
		WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name COLLATE NOCASE`)
	tables := make([]table, len(rows))
	for i, row := range rows {
		tables[i] = table{schema: sqliteSchema, name: row[0].text, visible: true, view: row[1].text == "view"}
	}
	return tables, err
}

func (s *sqliteSession) columns(ctx context.Context, t table) ([]column, error) {
	rows, err := s.ask(ctx, "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid", t.name)
	columns := make([]column, len(rows))
	for i, row := range rows {
		columns[i] = sqliteColumn(row[0].text, row[1].text)
		columns[i].key, _ = strconv.Atoi(row[2].text)
	}
	return columns, err
}

func (s *sqliteSession) references(ctx context.Context) ([]reference, error) {
	rows, err := s.ask(ctx, `SELECT child.name, parent.name, k."from", k.seq, k.on_delete
		FROM sqlite_schema child, pragma_foreign_key_list(child.name) k
		JOIN sqlite_schema parent ON parent.type = 'table' AND parent.name = k."table" COLLATE NOCASE
		WHERE child.type = 'table' ORDER BY child.name, k.id, k.seq`)
	var references []reference
	for _, row := range rows {
		if row[3].text == "0" {
			references = append(references, reference{
				child: table{schema: sqliteSchema, name: row[0].text}.sql(), parent: table{schema: sqliteSchema, name: row[1].text}.sql(),
				spreads: !slices.Contains([]string{"NO ACTION", "RESTRICT"}, row[4].text),
			})
		}
		last := &references[len(references)-1]
		last.columns = append(last.columns, quote(row[2].text))
	}
	return references, err
}

// place takes a dot for part of the name, since a file has only one schema.
func (*sqliteSession) place(_ context.Context, text string) (table, error) {
	schema, name := splitName(text)
	if schema != "" && !strings.EqualFold(schema, sqliteSchema) {
		name = text
	}
	return table{schema: sqliteSchema, name: name, visible: true}, nil
}

// lock has nothing to do: the transaction began by locking the whole file.
func (*sqliteSession) lock(context.Context, table) error { return nil }

// readVersion returns the counter in the file's header that every commit raises. It is empty for a file with a
// write-ahead log, where none does. To read the header past SQLite would release the process's locks on the file.
func (s *sqliteSession) readVersion(ctx context.Context) string {
	rows, _ := s.ask(ctx, "SELECT hex(substr(data, 25, 4)) FROM sqlite_dbpage WHERE pgno = 1 AND substr(data, 19, 1) = x'01'")
	if len(rows) == 0 {
		return ""
	}
	return rows[0][0].text
}

func (s *sqliteSession) prepare(context.Context) (string, error) {
	broken, _, err := s.conn.Status(sqlite.DBStatusDeferredFKs, false)
	if broken > 0 {
		err = errors.New("a deferred FOREIGN KEY constraint failed")
	}
	return s.version, err
}

func (s *sqliteSession) commit(ctx context.Context) error {
	_, err := s.exec(ctx, waitForLocks()+"COMMIT")
	return err
}

// judge can be sure only that nothing was committed: a counter that has moved may be another program's doing.
func (s *sqliteSession) judge(ctx context.Context, version string) commit.Outcome {
	if version != "" && version == s.readVersion(ctx) {
		return commit.RolledBack
	}
	return commit.Unknown
}

func (s *sqliteSession) close() {
	s.stopReading()
	for _, statement := range s.statements {
		_ = statement.Close()
	}
	_ = s.conn.Close()
}
