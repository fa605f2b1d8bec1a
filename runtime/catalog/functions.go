package catalog

import (
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/transform"
)

type (
	// Language has the functions and constants of a dialect.
	Language = expr.Language
	// Function is the declaration of one of them, with its usage and examples.
	Function = expr.Function
	// Match is one result of a search among them.
	Match = expr.Match
)

// LanguageOf returns the declarations of a dialect.
func LanguageOf(dialect syntax.Dialect) *Language { return transform.LanguageOf(dialect) }
