package database

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mapwright/model"
)

// Column is a column of a table or a query.
type Column struct {
	Name string
	// DeclaredType is the database's name for the type. SuggestedType is the port type that holds its values.
	DeclaredType  string
	SuggestedType model.Type
	// KeyPosition is the column's place in the primary key, from 1, or 0.
	KeyPosition int
	// NativeTime is set if the column has a real date or time type, so that a port's format does not apply.
	NativeTime bool
	// Scale is how many digits the database keeps after the point of a number or a second, if it rounds the rest away.
	Scale *int
	// TypeID is the database's own number for the type. Only the driver uses it.
	TypeID uint32
	// AlwaysGenerated is set for an identity column that takes no values.
	AlwaysGenerated bool
	// Unused columns are NULL in a scan.
	Unused bool
}

func columnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// PrimaryKeyOf returns the places of the primary key's columns.
func PrimaryKeyOf(columns []Column) []int {
	var key []int
	for i, c := range columns {
		if c.KeyPosition > 0 {
			key = append(key, i)
		}
	}
	slices.SortFunc(key, func(a, b int) int { return columns[a].KeyPosition - columns[b].KeyPosition })
	return key
}

// findColumn prefers an exact match to one in another case. The subject is like `the table "orders"`.
func findColumn(driver *Driver, columns []Column, name, subject string) (int, error) {
	names := columnNames(columns)
	for _, same := range []func(a, b string) bool{exactly, strings.EqualFold} {
		matches := func(each string) bool { return same(each, name) }
		if first := slices.IndexFunc(names, matches); first >= 0 {
			if slices.ContainsFunc(names[first+1:], matches) {
				return 0, fmt.Errorf("%s has several columns named %q: give each a name of its own", subject, name)
			}
			return first, nil
		}
	}
	limit := driver.MaxNameBytes
	isCut := func(each string) bool {
		return len(each) > limit-utf8.UTFMax && len(each) <= limit &&
			strings.EqualFold(each, name[:len(each)])
	}
	if limit > 0 && len(name) > limit {
		if cut := slices.IndexFunc(names, isCut); cut >= 0 {
			return 0, model.Errorf("%s has no column %q, which is longer than the %d bytes that %s keeps: %v",
				subject, name, limit, driver.Name, model.Set(model.FieldColumn, strconv.Quote(names[cut])))
		}
	}
	advice := model.Suggest(name, names)
	if advice == "" {
		for i, each := range names {
			names[i] = strconv.Quote(each)
		}
		advice = "; its columns are " + strings.Join(names, ", ")
	}
	return 0, fmt.Errorf("%s has no column %q%s", subject, name, advice)
}
