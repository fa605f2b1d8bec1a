package model

import (
	"fmt"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"mapwright/model/syntax"
)

// Suggest returns the ending `; did you mean "X"?` for a message about an unknown name,
// or nothing if no candidate is similar to it.
func Suggest(name string, candidates []string) string {
	const longestName = 200 // distance takes quadratic time
	length := utf8.RuneCountInString(name)
	if length > longestName {
		return ""
	}
	nearest, limit := "", min(length/3+2, length)
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(syntax.Fold(name), syntax.Fold(candidate)); distance < limit {
			nearest, limit = candidate, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
