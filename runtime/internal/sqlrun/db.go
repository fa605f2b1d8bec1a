// Package sqlrun runs compiled statements over tables in a temporary SQLite database.
//
// A [DB] gets its rows through [Table.Append]. [DB.Prepare] takes a program from package compile, and the
// [Statement] then gives rows or changes them. It knows no files. The packages below it hold the rest:
//
//   - scalar has the values, and the form in which SQLite stores them.
//   - language and dialects have what each dialect's operators and functions compute.
//   - compile writes SQLite's SQL for a statement.
package sqlrun

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"modernc.org/sqlite"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/sqlrun/compile"
)

// Options limit what a database takes.
type Options struct {
	// Memory is the most bytes to hold. The rest goes to temporary files, which nothing else can open.
	Memory int64
	// TempDir, if set, takes those files. SQLite has one such folder for the whole program.
	TempDir string
}

// connection is what the library's connection offers. Using it without database/sql saves a conversion of each value.
type connection interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.ExecerContext
}

// DB is one temporary database. It is for one goroutine at a time.
type DB struct {
	conn connection
	// calls and aggregates are those of the statements that are prepared.
	calls      map[int64]*boundCall
	aggregates map[int64]*compile.Aggregate
	// failure is the error of the last function that failed. SQLite passes on only its text.
	failure error
	// cancelled is that of the context while the next row of a query is being found, and otherwise nil.
	cancelled <-chan struct{}
	// open has what must be closed with the database.
	open map[*prepared]bool
	// indexes counts, by name, the statements that need each index that exists.
	indexes map[string]int
}

// Open returns an empty database, which must be closed.
func Open(options Options) (*DB, error) {
	db := &DB{
		calls: map[int64]*boundCall{}, aggregates: map[int64]*compile.Aggregate{}, open: map[*prepared]bool{},
		indexes: map[string]int{},
	}
	// A database without a name has a file only once its cache is full, and that is deleted at once.
	conn, err := db.newLibrary().Open("")
	if err != nil {
		return nil, err
	}
	db.conn, _ = conn.(connection)
	// The cache of tables, each sort and each temporary index may all be full at once.
	const shares, leastKiB = 4, 2048
	cacheKiB := max(options.Memory/shares>>10, leastKiB)
	setup := fmt.Sprintf("PRAGMA cache_size = -%d; PRAGMA synchronous = OFF; BEGIN", cacheKiB)
	if options.TempDir != "" {
		setup = "PRAGMA temp_store_directory = '" + strings.ReplaceAll(options.TempDir, "'", "''") + "'; " + setup
	}
	if _, err := db.exec(context.Background(), setup); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// Close frees the database and all its statements.
func (db *DB) Close() {
	for each := range db.open {
		each.close()
	}
	_ = db.conn.Close()
}

// Commit makes all that was done so far the state to which [DB.Rollback] returns. No statement may be open.
func (db *DB) Commit() error {
	_, err := db.exec(context.Background(), "COMMIT; BEGIN")
	return err
}

// Rollback undoes all since the last [DB.Commit]. It frees every statement and editor, which must not be used again.
func (db *DB) Rollback() error {
	for each := range db.open {
		each.close()
	}
	clear(db.calls)
	clear(db.aggregates)
	clear(db.indexes)
	db.failure = nil
	// This fails if a statement that was interrupted has rolled back already. BEGIN tells whether it is done.
	_, _ = db.exec(context.Background(), "ROLLBACK")
	_, err := db.exec(context.Background(), "BEGIN")
	return err
}

// Savepoint runs one of SQLite's statements for savepoints.
func (db *DB) Savepoint(ctx context.Context, statement string) error {
	_, err := db.exec(context.WithoutCancel(ctx), statement)
	return err
}

// exec runs SQLite's own SQL, and returns the number of rows that it changed.
func (db *DB) exec(ctx context.Context, sql string) (int64, error) {
	result, err := db.conn.ExecContext(ctx, sql, nil)
	if err != nil {
		return 0, db.translate(ctx, err)
	}
	return result.RowsAffected()
}

// ErrEngine is wrapped by a failure of SQLite itself, such as a full disk, and not of a value.
var ErrEngine = errors.New("this cannot run over local tables")

var codeInMessage = lazyregexp.New(`^SQL logic error: | \(\d+\)( \(\w+\))?$`)

// translate returns the error for the user that is behind one of the library.
func (db *DB) translate(ctx context.Context, err error) error {
	failure := db.failure
	db.failure = nil
	own, isOwn := errors.AsType[*sqlite.Error](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case failure != nil:
		return failure
	case isOwn:
		return fmt.Errorf("%w: %s", ErrEngine, codeInMessage().ReplaceAllString(own.Error(), ""))
	}
	return err
}

// prepared is a statement in SQLite's own SQL.
type prepared struct {
	db   *DB
	stmt statement
	// rows is nil unless a query is being read.
	rows driver.Rows
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (db *DB) prepare(ctx context.Context, sql string) (*prepared, error) {
	stmt, err := db.conn.PrepareContext(ctx, sql)
	if err != nil {
		return nil, db.translate(ctx, err)
	}
	p := &prepared{db: db}
	p.stmt, _ = stmt.(statement)
	db.open[p] = true
	return p, nil
}

func (p *prepared) exec(ctx context.Context, arguments []driver.NamedValue) (int64, error) {
	result, err := p.stmt.ExecContext(ctx, arguments)
	if err != nil {
		return 0, p.db.translate(ctx, err)
	}
	return result.RowsAffected()
}

func (p *prepared) query(ctx context.Context, arguments []driver.NamedValue) (err error) {
	p.closeRows()
	if p.rows, err = p.stmt.QueryContext(ctx, arguments); err != nil {
		p.rows = nil
		return p.db.translate(ctx, err)
	}
	return nil
}

func (p *prepared) closeRows() {
	if p.rows != nil {
		_ = p.rows.Close()
		p.rows = nil
	}
}

func (p *prepared) close() {
	p.closeRows()
	_ = p.stmt.Close()
	delete(p.db.open, p)
}
