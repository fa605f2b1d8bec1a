// Package database reads and writes the tables of SQLite and PostgreSQL.
//
// All that differs between the two is behind [session]. Another kind of server needs an implementation of that,
// and its address's scheme in [servers].
package database

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/value"
)

const connectWait = 10 * time.Second

// lockWait is how long another program may hold what a run needs.
var lockWait = 10 * time.Second

// servers has, by the scheme of its addresses, how to connect to each kind of server.
var servers = map[string]func(context.Context, Location, Access) (Session, error){
	"postgres": openPostgres, "postgresql": openPostgres,
}

// Access is what a session is for.
type Access uint8

const (
	// AccessBrowse changes nothing at all.
	AccessBrowse Access = iota
	// AccessRead may also finish undoing what a killed program left in a SQLite file.
	AccessRead
	AccessWrite
	// AccessCreate writes a new SQLite file that nothing else can see yet.
	AccessCreate
)

// Session is one connection, in one transaction from start to end. It is for one goroutine at a time.
type Session interface {
	// Tables lists the tables and views.
	Tables(ctx context.Context) ([]Table, error)
	Columns(ctx context.Context, t Table) ([]Column, error)
	ForeignKeys(ctx context.Context) ([]ForeignKey, error)
	Traits(ctx context.Context, t Table) (Traits, error)
	// Scan reads a table, and query a user's SQL. A limit that is not 0 says how many rows will be fetched at most.
	Scan(ctx context.Context, t Table, columns []Column, limit int) (Cursor, error)
	Query(ctx context.Context, q Query, limit int) (Cursor, error)

	// Exec runs a statement that has no values, and returns the number of rows that it changed.
	Exec(ctx context.Context, statement string) (int64, error)
	// NameNewTable says where a table of that name would be created, and declare what type it gives a port's column.
	NameNewTable(ctx context.Context, name string) (Table, error)
	declare(port model.Port, role KeyRole) (string, error)
	// DeleteAll deletes a table's rows, and says what that did to each table, if the database can tell.
	DeleteAll(ctx context.Context, t Table) (Deletion, error)
	// Lock keeps other runs off a table, which need not exist, until the transaction ends.
	Lock(ctx context.Context, t Table) error
	NewWriter(l *Layout) Writer
	// Prepare does the checks that were put off until the commit. From its witness a later session can judge the outcome.
	Prepare(ctx context.Context) (transactionID string, err error)
	Commit(ctx context.Context) error
	CommitOutcome(ctx context.Context, transactionID string) commit.Outcome
	// Close rolls back whatever was not committed.
	Close()
}

// Cursor gives the rows of a table or a query.
type Cursor interface {
	Columns() []Column
	// Fetch returns at most that many rows, and none at the end.
	Fetch(ctx context.Context, rows int) ([][]Cell, error)
	Close(ctx context.Context)
}

// Writer carries out steps on one table, and notes what each did. If a row is at fault, the error is a [*refusal].
type Writer func(ctx context.Context, batch *value.Batch, changes []RowChange) error

// Location is where a database is.
type Location struct {
	path, connection string
	address          Address
}

// File returns the location of a SQLite file.
func File(path string) Location { return Location{path: path} }

// Path is empty unless the database is a SQLite file.
func (l Location) Path() string { return l.path }

// String names the database for people. It has no part of an address.
func (l Location) String() string {
	if l.path != "" {
		return l.path
	}
	return "the connection " + l.connection
}

// Same reports whether two locations are one file, or one address.
func (l Location) Same(other Location) bool {
	mine, myErr := os.Stat(l.path)
	theirs, theirErr := os.Stat(other.path)
	return myErr == nil && theirErr == nil && os.SameFile(mine, theirs) || l.identity() == other.identity()
}

// identity is the same from any working folder, and holds no secret.
func (l Location) identity() string {
	if l.path == "" {
		return l.address.Public
	}
	if path, err := filepath.Abs(l.path); err == nil {
		return path
	}
	return l.path
}

func (l Location) open(ctx context.Context, access Access) (Session, error) {
	if l.path != "" {
		return openSQLite(ctx, l.path, l.path, access)
	}
	return servers[l.address.scheme](ctx, l, access)
}

// withSession does some work in a session of its own.
func withSession[T any](ctx context.Context, at Location, access Access, work func(Session) (T, error)) (result T, err error) {
	s, err := at.open(ctx, access)
	if err != nil {
		return result, err
	}
	defer s.Close()
	return work(s)
}
