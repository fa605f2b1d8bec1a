package database

import (
	"context"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"modernc.org/sqlite"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// asStored comes before a column to hide its declared type, for which the driver would make dates of its text.
const asStored = "+"

// scan gives a table's rows in the order in which they are stored, whichever columns are read.
func (s *sqliteSession) scan(ctx context.Context, t table, columns []column, limit int) (cursor, error) {
	if t.view {
		return s.query(ctx, Query{text: "SELECT * FROM " + t.sql()}, limit)
	}
	return s.start(ctx, "SELECT "+selectList(columns, asStored)+" FROM "+t.sql()+" NOT INDEXED"+limitClause(limit), nil, columns)
}

// query never runs the SQL as it is given, but as part of a SELECT. That computes all the rows before it gives the first,
// since the driver can interrupt a statement only until then.
func (s *sqliteSession) query(ctx context.Context, q Query, limit int) (cursor, error) {
	statement := q.sql("?")
	described, err := s.describe(statement)
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	columns, numbered := make([]column, len(described)), make([]column, len(described))
	for i, info := range described {
		columns[i], numbered[i].name = sqliteColumn(info.Name, info.DeclType), strconv.Itoa(i)
	}
	standIns, err := s.numericTables(ctx, statement)
	if err != nil {
		return nil, err
	}
	body := fmt.Sprintf("mapwright_given (%s) AS (\n%s\n), "+
		"mapwright_kept AS MATERIALIZED (SELECT %s FROM mapwright_given%s) SELECT * FROM mapwright_kept",
		selectList(numbered, ""), statement, selectList(numbered, asStored), limitClause(limit))
	statement = "WITH " + standIns + body
	if _, err := s.describe(statement); err != nil {
		// A stand-in has no rowid and no indexes to name.
		statement = "WITH " + body
		if _, err := s.describe(statement); err != nil {
			return nil, errNotSelect
		}
	}
	arguments := make([]driver.Value, len(q.arguments))
	for i, a := range q.arguments {
		if arguments[i] = a.text; a.base.IsNumber() {
			arguments[i], _ = sqliteNumber(a.text, a.base == model.Double)
		}
	}
	return s.start(ctx, statement, arguments, columns)
}

// describe compiles a statement without running it. That alone is enough for some pragmas to act.
func (s *sqliteSession) describe(statement string) ([]sqlite.ColumnInfo, error) {
	err := s.conn.RegisterAuthorizer(func(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
		// Full-text and spatial indexes ask for these two.
		if action == sqlite.AuthAttach || action == sqlite.AuthPragma && name != "data_version" && name != "page_size" {
			return sqlite.AuthorizerDeny
		}
		return sqlite.AuthorizerOK
	})
	if err != nil {
		return nil, err
	}
	described, err := s.conn.ColumnInfo(statement)
	return described, errors.Join(err, s.conn.RegisterAuthorizer(nil))
}

func (s *sqliteSession) start(ctx context.Context, statement string, arguments []driver.Value, columns []column) (cursor, error) {
	named := make([]driver.NamedValue, len(arguments))
	for i, argument := range arguments {
		named[i] = driver.NamedValue{Ordinal: i + 1, Value: argument}
	}
	rows, err := s.conn.QueryContext(ctx, statement, named)
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	c := &sqliteCursor{s, rows, columns, make([]driver.Value, len(rows.Columns()))}
	s.cursors = append(s.cursors, c)
	return c, nil
}

type sqliteCursor struct {
	session *sqliteSession
	// rows is nil once the cursor is closed.
	rows    driver.Rows
	heading []column
	values  []driver.Value
}

func (c *sqliteCursor) columns() []column { return c.heading }

func (c *sqliteCursor) fetch(ctx context.Context, count int) (rows [][]cell, err error) {
	for size := 0; len(rows) < count && size < value.BatchBytes && c.rows != nil; {
		if err := c.rows.Next(c.values); errors.Is(err, io.EOF) {
			// A statement that is stepped past its end starts again.
			c.close(ctx)
			break
		} else if err != nil {
			return nil, c.session.explain(ctx, err)
		}
		row := make([]cell, len(c.values))
		for i, stored := range c.values {
			row[i] = sqliteCell(stored)
			size += len(row[i].text)
		}
		rows = append(rows, row)
	}
	return rows, ctx.Err()
}

func (c *sqliteCursor) close(context.Context) {
	if c.rows != nil {
		_ = c.rows.Close()
		c.rows = nil
		c.session.cursors = slices.DeleteFunc(c.session.cursors, func(open *sqliteCursor) bool { return open == c })
	}
}

// hexPrefix starts bytes that are written as text, as PostgreSQL has them.
const hexPrefix = `\x`

func sqliteCell(stored driver.Value) cell {
	switch stored := stored.(type) {
	case int64:
		return cell{strconv.FormatInt(stored, 10), exactCell}
	case float64:
		if size := math.Abs(stored); size >= 1e21 || size != 0 && size < 1e-7 {
			return cell{strconv.FormatFloat(stored, 'g', -1, 64), floatCell}
		}
		return cell{strconv.FormatFloat(stored, 'f', -1, 64), floatCell}
	case string:
		return cell{stored, textCell}
	case []byte:
		return cell{hexPrefix + hex.EncodeToString(stored), textCell}
	}
	return cell{}
}
