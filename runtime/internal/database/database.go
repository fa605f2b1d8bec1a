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
var servers = map[string]func(context.Context, Location, access) (session, error){
	"postgres": openPostgres, "postgresql": openPostgres,
}

// access is what a session is for.
type access uint8

const (
	// browsing changes nothing at all.
	browsing access = iota
	// reading may also finish undoing what a killed program left in a SQLite file.
	reading
	writing
	// building writes a new SQLite file that nothing else can see yet.
	building
)

// session is one connection, in one transaction from start to end. It is for one goroutine at a time.
type session interface {
	// tables lists the tables and views.
	tables(ctx context.Context) ([]table, error)
	columns(ctx context.Context, t table) ([]column, error)
	references(ctx context.Context) ([]reference, error)
	traits(ctx context.Context, t table) (traits, error)
	// scan reads a table, and query a user's SQL. A limit that is not 0 says how many rows will be fetched at most.
	scan(ctx context.Context, t table, columns []column, limit int) (cursor, error)
	query(ctx context.Context, q Query, limit int) (cursor, error)

	// exec runs a statement that has no values, and returns the number of rows that it changed.
	exec(ctx context.Context, statement string) (int64, error)
	// place says where a table of that name would be created, and declare what type it gives a port's column.
	place(ctx context.Context, name string) (table, error)
	declare(port model.Port, role keyRole) (string, error)
	// empty deletes a table's rows, and says what that did to each table, if the database can tell.
	empty(ctx context.Context, t table) (emptying, error)
	// lock keeps other runs off a table, which need not exist, until the transaction ends.
	lock(ctx context.Context, t table) error
	applier(l *layout) applier
	// prepare does the checks that were put off until the commit. From its witness a later session can judge the outcome.
	prepare(ctx context.Context) (witness string, err error)
	commit(ctx context.Context) error
	judge(ctx context.Context, witness string) commit.Outcome
	// close rolls back whatever was not committed.
	close()
}

// cursor gives the rows of a table or a query.
type cursor interface {
	columns() []column
	// fetch returns at most that many rows, and none at the end.
	fetch(ctx context.Context, rows int) ([][]cell, error)
	close(ctx context.Context)
}

// applier carries out steps on one table, and notes what each did. If a row is at fault, the error is a [*refusal].
type applier func(ctx context.Context, batch *value.Batch, steps []step) error

// Location is where a database is.
type Location struct {
	path, connection string
	address          address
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
		return l.address.public
	}
	if path, err := filepath.Abs(l.path); err == nil {
		return path
	}
	return l.path
}

func (l Location) open(ctx context.Context, purpose access) (session, error) {
	if l.path != "" {
		return openSQLite(ctx, l.path, l.path, purpose)
	}
	return servers[l.address.scheme](ctx, l, purpose)
}

// visit does some work in a session of its own.
func visit[T any](ctx context.Context, at Location, purpose access, work func(session) (T, error)) (result T, err error) {
	s, err := at.open(ctx, purpose)
	if err != nil {
		return result, err
	}
	defer s.close()
	return work(s)
}
