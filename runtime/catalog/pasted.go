package catalog

import (
	"mapwright/model"
	"mapwright/runtime/internal/connect/delimited"
	"mapwright/runtime/internal/connect/guess"
)

// ParsePasted reads a table that was typed, or copied from a spreadsheet.
func ParsePasted(text string) ([]model.Row, error) { return delimited.ParsePasted(text) }

// FormatPasted writes rows as [ParsePasted] reads them.
func FormatPasted(rows []model.Row) string { return delimited.FormatPasted(rows) }

// GuessTypes returns the type that suits each of the first columns of some rows.
func GuessTypes(rows []model.Row, columns int) []model.Type { return guess.Types(rows, columns) }
