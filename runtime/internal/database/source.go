package database

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// Source is what to read from a database.
type Source struct {
	// Table is empty for a query.
	Table string
	Query Query
	// Limit is the most rows that are wanted, or 0 for all.
	Limit int
}

// String names the source as in "row 12 of table orders".
func (s Source) String() string {
	if s.Table == "" {
		return "the query"
	}
	return "table " + s.Table
}

// subject names the source in a sentence.
func (s Source) subject() string {
	if s.Table == "" {
		return s.String()
	}
	return "the table " + strconv.Quote(s.Table)
}

// open starts to read. If wanted is not nil, the other columns of a table may be NULL.
func (s Source) open(ctx context.Context, in Session, wanted []string) (Cursor, error) {
	if s.Table == "" {
		return in.Query(ctx, s.Query, s.Limit)
	}
	t, err := findTable(ctx, in, s.Table)
	if err != nil {
		return nil, err
	}
	columns, err := in.Columns(ctx, t)
	if err != nil {
		return nil, err
	}
	for i, c := range columns {
		columns[i].Unused = wanted != nil &&
			!slices.ContainsFunc(wanted, func(name string) bool { return strings.EqualFold(name, c.Name) })
	}
	return in.Scan(ctx, t, columns, s.Limit)
}

// SelectList returns the items of a SELECT for [Session.Scan], with a prefix before each column that is used.
func SelectList(d Dialect, columns []Column, prefix string) string {
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = prefix + d.Quote(c.Name)
		if c.Unused {
			items[i] = "NULL"
		}
	}
	return strings.Join(items, ", ")
}
