package connect

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// ColumnNames returns a header's names. A column that has none goes by its place.
func ColumnNames(header []string) []string {
	names := make([]string, len(header))
	for i, cell := range header {
		names[i] = strings.TrimSpace(cell)
		if names[i] == "" {
			names[i] = placeName(i)
		}
	}
	return names
}

func placeName(position int) string { return "COLUMN" + strconv.Itoa(position+1) }

// NameKey is the same for names that differ only in case, outer spaces and how their accents are stored.
func NameKey(name string) string {
	name = strings.TrimSpace(strings.TrimPrefix(name, model.MisreadMark))
	return strings.ToLower(strings.ToUpper(norm.NFC.String(name)))
}

// QuotedList returns names for a message, each in quotes. It shortens a long list.
func QuotedList(names []string) string {
	const shown = 30
	quoted := make([]string, min(len(names), shown))
	for i := range quoted {
		quoted[i] = value.Quote([]byte(names[i]))
	}
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(quoted, ", ")
}
