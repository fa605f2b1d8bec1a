package formulapage

import (
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// formatKeys writes sort keys as SQL's ORDER BY does.
func formatKeys(keys []model.SortKey) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = key.Port
		if key.Descending {
			parts[i] += " DESC"
		}
	}
	return strings.Join(parts, ", ")
}

// parseKeys is the reverse of formatKeys. A key keeps the settings of the old one that the text cannot show.
// It refuses nothing: other words become part of a port's name, which the mapping's check then reports.
func parseKeys(text string, old []model.SortKey) (keys []model.SortKey) {
	for part := range strings.SplitSeq(text, ",") {
		words := strings.Fields(part)
		if len(words) == 0 {
			continue
		}
		last := words[len(words)-1]
		descending := len(words) > 1 && strings.EqualFold(last, "DESC")
		if descending || len(words) > 1 && strings.EqualFold(last, "ASC") {
			words = words[:len(words)-1]
		}
		var key model.SortKey
		port := strings.Join(words, " ")
		if i := slices.IndexFunc(old, func(k model.SortKey) bool { return syntax.SameName(k.Port, port) }); i >= 0 {
			key = old[i]
		}
		key.Port, key.Descending = port, descending
		keys = append(keys, key)
	}
	return keys
}
