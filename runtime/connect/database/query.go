package database

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
)

var (
	errSeveralStatements = errors.New("the query has several statements, and a source runs only one")
	errNotSelect         = errors.New("the query is not a SELECT, and a source only reads")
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

// open starts to read. Of a table it may leave out the columns that are not wanted, unless that is nil.
func (s Source) open(ctx context.Context, in session, wanted []string) (cursor, error) {
	if s.Table == "" {
		return in.query(ctx, s.Query, s.Limit)
	}
	t, err := findTable(ctx, in, s.Table)
	if err != nil {
		return nil, err
	}
	columns, err := in.columns(ctx, t)
	if err != nil {
		return nil, err
	}
	for i, c := range columns {
		columns[i].unread = wanted != nil && !slices.ContainsFunc(wanted, func(name string) bool { return strings.EqualFold(name, c.name) })
	}
	return in.scan(ctx, t, columns, s.Limit)
}

// selectList puts a prefix before each column that is read.
func selectList(columns []column, prefix string) string {
	items := make([]string, len(columns))
	for i, c := range columns {
		if items[i] = "NULL"; !c.unread {
			items[i] = prefix + quote(c.name)
		}
	}
	return strings.Join(items, ", ")
}

func limitClause(limit int) string {
	if limit == 0 {
		return ""
	}
	return " LIMIT " + strconv.Itoa(limit)
}

// Query is one statement of a user's SQL, with the values to bind to it.
type Query struct {
	// text has a gap for each argument.
	text      string
	arguments []argument
}

const gap = "\x00"

// argument is a parameter's value. In quotes its base is a string, whatever the parameter's.
type argument struct {
	text string
	base model.Base
}

// sql fills each gap with a mark and its number.
func (q Query) sql(mark string) string {
	pieces := strings.Split(q.text, gap)
	for i := range q.arguments {
		pieces[i] += " " + mark + strconv.Itoa(i+1) + " "
	}
	return strings.Join(pieces, "")
}

// typedLiteral is the start of DATE '…' and its like, which take no placeholder.
var typedLiteral = regexp.MustCompile(`(?i)\b(date|time|timestamp|timestamptz|interval)\s*$`)

// NewQuery takes the parameters out of a source's query. Value gives the text of each, by its index.
func NewQuery(m *model.Mapping, d *model.Database, value func(parameter int) string) (Query, error) {
	if strings.Contains(d.Query, gap) {
		return Query{}, errors.New("the query has a NUL character in it")
	}
	var q Query
	var text []byte
	ended := false
	for _, part := range d.QueryParts() {
		if ended = ended || part.Kind == model.QueryEnd; ended {
			if part.Kind != model.QueryEnd && part.Kind != model.QueryComment && strings.TrimSpace(part.Text) != "" {
				return q, errSeveralStatements
			}
			continue
		}
		expanded, err := m.ExpandQueryPart(part, func(index int) string {
			bound := argument{text: value(index)}
			if part.Kind == model.QueryParameter {
				bound.base = m.Parameters[index].Type.Base
			}
			q.arguments = append(q.arguments, bound)
			return gap
		})
		if err != nil {
			return q, err
		}
		if part.Kind == model.QueryLiteral && strings.Contains(expanded, gap) {
			expanded = joined(expanded)
			if word := typedLiteral.Find(text); word != nil {
				text, expanded = text[:len(text)-len(word)], "CAST("+expanded+" AS "+string(word)+")"
			}
		}
		text = append(text, expanded...)
	}
	q.text = string(text)
	return q, nil
}

// joined turns a literal with gaps into an expression. One that is all gap stays bare, so that it takes the type that its place asks for.
func joined(literal string) string {
	if literal == "'"+gap+"'" {
		return gap
	}
	return "(" + strings.ReplaceAll(literal, gap, "' ||"+gap+"|| '") + ")"
}
