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
	nearest := nearestNames(name, candidates)
	if nearest == nil {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest[0])
}

// nearestNames returns the candidates that are most similar to a name, if any is similar at all.
func nearestNames(name string, candidates []string) (nearest []string) {
	const longestName = 200 // distance takes quadratic time
	length := utf8.RuneCountInString(name)
	if length > longestName {
		return nil
	}
	limit := min(length/3+2, length)
	for _, candidate := range candidates {
		switch distance := levenshtein.ComputeDistance(syntax.Fold(name), syntax.Fold(candidate)); {
		case distance < limit:
			nearest, limit = []string{candidate}, distance
		case distance == limit && nearest != nil:
			nearest = appendUnique(nearest, candidate)
		}
	}
	return nearest
}
