package sqlite

import (
	"context"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// decimalText is the type of a column that keeps decimals exactly, as text.
const decimalText = "DECIMAL TEXT"

// decimalCollation is the name by which SQLite knows compareDecimals.
const decimalCollation = "mapwright_decimal"

// compareDecimals orders numbers by value, and then other text as it is.
func compareDecimals(a, b string) int {
	x, xErr := value.ParseDecimal([]byte(a))
	y, yErr := value.ParseDecimal([]byte(b))
	switch {
	case xErr == nil && yErr == nil:
		return x.Cmp(y)
	case xErr == nil:
		return -1
	case yErr == nil:
		return 1
	}
	return strings.Compare(a, b)
}

// decimalViews returns items of a WITH, each followed by a comma. Each replaces a table that the statement may name
// and that keeps decimals as text, so that those are compared as numbers. The tables themselves cannot have
// the collation, since other programs lack it.
func (s *session) decimalViews(ctx context.Context, statement string) (string, error) {
	named, err := s.queryAll(ctx, `SELECT name FROM sqlite_schema
		WHERE type IN ('table', 'view') AND instr(lower(?), lower(name)) AND (type = 'view' OR instr(upper(sql), ?))`,
		statement, decimalText)
	if err != nil {
		return "", err
	}
	var with strings.Builder
	isJoined := joinedColumns(statement)
	for _, row := range named {
		t := database.Table{TableID: tableID(row[0].Text)}
		// A view that no longer compiles has no columns, and the statement need not be reading it.
		columns, _ := s.Columns(ctx, t)
		items, hasDecimals := make([]string, len(columns)), false
		for i, c := range columns {
			items[i] = dialect.Quote(c.Name)
			if strings.HasPrefix(strings.ToUpper(c.DeclaredType), decimalText) && !isJoined(c.Name) {
				items[i], hasDecimals = items[i]+" COLLATE "+decimalCollation+" AS "+items[i], true
			}
		}
		if hasDecimals {
			with.WriteString(dialect.Quote(t.Name) + " AS NOT MATERIALIZED (SELECT " + strings.Join(items, ", ") +
				" FROM " + t.SQL(dialect) + "), ")
		}
	}
	return with.String(), nil
}

const (
	namePattern   = `(?:[\pL_][\pL\pN_$]*|"[^"]+"|\[[^\]]+\]|` + "`[^`]+`)"
	columnPattern = `(?:` + namePattern + `\.)*(` + namePattern + `)`
)

var (
	sqlName = lazyregexp.New(namePattern)
	// joinCondition matches a column that is said to equal another, and the columns of a USING.
	joinCondition = lazyregexp.New(`(?i)` + columnPattern + `\s*==?\s*` + columnPattern + `|\bUSING\s*\(([^)]*)\)`)
	naturalJoin   = lazyregexp.New(`(?i)\bNATURAL\b`)
)

// joinedColumns tells whether a statement may join by a column. With a collation such a column would lose its index,
// and the join would compare every row with every other.
func joinedColumns(statement string) func(column string) bool {
	var names []string
	for _, match := range joinCondition().FindAllStringSubmatch(statement, -1) {
		names = append(names, sqlName().FindAllString(strings.Join(match[1:], " "), -1)...)
	}
	natural := naturalJoin().MatchString(statement)
	return func(column string) bool {
		return natural || slices.ContainsFunc(names, func(name string) bool {
			return strings.EqualFold(strings.Trim(name, "\"[]`"), column)
		})
	}
}
