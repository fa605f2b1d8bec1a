package database

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mapwright/model"
)

// table is a table or a view, spelt as the database has it.
type table struct {
	schema, name string
	// visible is set when the name alone finds it.
	visible bool
	// view is also set for a table that has rules or row security, since it may likewise hide or redirect rows.
	view bool
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (t table) sql() string { return quote(t.schema) + "." + quote(t.name) }

// String returns the name by which a mapping finds the table.
func (t table) String() string {
	switch {
	case t.visible && strings.Contains(t.name, "."):
		return quote(t.name)
	case t.visible:
		return t.name
	case strings.ContainsAny(t.schema+t.name, `."`):
		return t.sql()
	}
	return t.schema + "." + t.name
}

// SelectAll returns the query for all of a table, which is named as a mapping names it.
func SelectAll(table string) string {
	if table == "" || strings.Contains(table, `"`) {
		return strings.TrimSpace("SELECT * FROM " + table)
	}
	return "SELECT * FROM " + strings.ReplaceAll(quote(table), ".", `"."`)
}

// reference is a foreign key. Tables are given as [table.sql] has them.
type reference struct {
	child, parent          string
	columns, parentColumns []string
	// spreads is set when deleting a parent deletes or changes its children.
	spreads bool
}

// traits are what lies behind a table's name. Tables are given as [table.sql] has them.
type traits struct {
	// storage has the table, its partitions, and the tables that it reads if it is a view.
	// Related has those, and the tables that they are partitions of, whose foreign keys apply to them.
	storage, related []string
	// maySkip is set if a trigger, a rule, row security or a conflict clause can skip a row without an error.
	maySkip bool
}

type column struct {
	name string
	// declared is the type in the database's words, and suggested the port's type that holds its values.
	declared  string
	suggested model.Type
	// key is the column's place in the primary key, from 1, or 0.
	key int
	// native is set when the values are dates or times as such, to which no port's format applies.
	native bool
	// places is how many digits the database keeps after the point of a number or a second, if it rounds the rest away.
	places *int
	// typeID is the server's number for the type.
	typeID uint32
	// alwaysGenerated is set for an identity column that takes no values.
	alwaysGenerated bool
	// unread columns are NULL in a scan.
	unread bool
}

func namesOf(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

// keyOf returns the places of the primary key's columns.
func keyOf(columns []column) []int {
	var key []int
	for i, c := range columns {
		if c.key > 0 {
			key = append(key, i)
		}
	}
	slices.SortFunc(key, func(a, b int) int { return columns[a].key - columns[b].key })
	return key
}

var qualifiedName = regexp.MustCompile(`^(?:("(?:[^"]|"")+"|[^".]+)\.)?("(?:[^"]|"")+"|[^".]+)$`)

// splitName reads TABLE or SCHEMA.TABLE, with either in double quotes. Anything else is a table's name as it stands.
func splitName(text string) (schema, name string) {
	parts := qualifiedName.FindStringSubmatch(text)
	if parts == nil {
		return "", text
	}
	for i, part := range parts {
		if i > 0 && strings.HasPrefix(part, `"`) {
			parts[i] = strings.ReplaceAll(part[1:len(part)-1], `""`, `"`)
		}
	}
	return parts[1], parts[2]
}

// ErrNoTable is wrapped by the error for a table that does not exist.
var ErrNoTable = errors.New("the database has no table")

func exactly(a, b string) bool { return a == b }

// findTable prefers the very spelling to one in another case.
func findTable(ctx context.Context, s session, text string) (table, error) {
	tables, err := s.tables(ctx)
	if err != nil {
		return table{}, err
	}
	schema, name := splitName(text)
	for _, same := range []func(a, b string) bool{exactly, strings.EqualFold} {
		found := slices.DeleteFunc(slices.Clone(tables), func(t table) bool {
			whole, inSchema := t.visible && same(t.name, text), schema == "" && t.visible || same(t.schema, schema)
			return !whole && (!inSchema || !same(t.name, name))
		})
		if len(found) > 1 {
			return table{}, fmt.Errorf("the table %s could be %s or %s: write one of those", text, found[0].sql(), found[1].sql())
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return table{}, fmt.Errorf("%w %s%s", ErrNoTable, text, model.Suggest(text, tableNames(tables)))
}

func tableNames(tables []table) []string {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.String()
	}
	return names
}

// findColumn prefers the very spelling to one in another case. Subject reads like "table orders".
func findColumn(columns []column, name, subject string) (int, error) {
	names := namesOf(columns)
	for _, same := range []func(a, b string) bool{exactly, strings.EqualFold} {
		matches := func(each string) bool { return same(each, name) }
		if first := slices.IndexFunc(names, matches); first >= 0 {
			if slices.ContainsFunc(names[first+1:], matches) {
				return 0, fmt.Errorf("%s has several columns named %s", subject, name)
			}
			return first, nil
		}
	}
	isCut := func(each string) bool {
		return len(each) > postgresNameBytes-utf8.UTFMax && len(each) <= postgresNameBytes &&
			strings.EqualFold(each, name[:len(each)])
	}
	if len(name) > postgresNameBytes {
		if cut := slices.IndexFunc(names, isCut); cut >= 0 {
			return 0, fmt.Errorf(`%s has no column %q, which is longer than the %d bytes that PostgreSQL keeps `+
				`of a name: set the port's "column" to %q`, subject, name, postgresNameBytes, names[cut])
		}
	}
	advice := model.Suggest(name, names)
	if advice == "" {
		advice = "; it has " + strings.Join(names, ", ")
	}
	return 0, fmt.Errorf("%s has no column %s%s", subject, name, advice)
}
