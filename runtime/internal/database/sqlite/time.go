package sqlite

import (
	"strings"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/database"
)

// timeCollation is the name by which SQLite knows compareTimes.
const timeCollation = "mapwright_moment"

// compareTimes orders ISO dates and times by the time that they stand for, and other text as it is.
func compareTimes(a, b string) int { return strings.Compare(timeSortKey(a), timeSortKey(b)) }

func timeSortKey(text string) string {
	if len(text) == len(time.DateTime) && text[len("2006-01-02 15:04")] == ':' {
		return strings.Replace(text, "T", " ", 1)
	}
	for _, base := range []model.Base{model.Datetime, model.Time} {
		if t, ok := database.ParseISO(text, base); ok {
			return t.Format(database.ISOLayouts[base])
		}
	}
	return text
}
