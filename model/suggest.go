package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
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

// meantName returns the only candidate that a name is a mistyping of. It is stricter than [Suggest], because a Fix
// writes the result, and similar names often mean different things: ACOS and COS, or MIN_DATE and MAX_DATE.
func meantName(name string, candidates []string) (meant string, found bool) {
	nearest := nearestNames(name, candidates)
	if len(nearest) != 1 || !isMistyping(syntax.Fold(name), syntax.Fold(nearest[0])) {
		return "", false
	}
	return nearest[0], true
}

// isMistyping allows other underscores, two swapped letters, or one wrong, missing or extra letter. Another digit, or
// a new letter at either end, more likely makes another name.
func isMistyping(typed, meant string) bool {
	typed, meant = strings.ReplaceAll(typed, "_", ""), strings.ReplaceAll(meant, "_", "")
	digits := func(name string) []rune {
		return slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsDigit(r) })
	}
	switch {
	case typed == meant, typed == meant+meant[max(len(meant)-1, 0):]: // The last letter may be doubled.
		return true
	case strings.Contains(typed, meant) || !slices.Equal(digits(typed), digits(meant)):
		return false
	}
	for letters, i := []rune(typed), 1; i < len(letters); i++ {
		swapped := slices.Clone(letters)
		slices.Reverse(swapped[i-1 : i+1])
		if string(swapped) == meant {
			return true
		}
	}
	return levenshtein.ComputeDistance(typed, meant) == 1
}
