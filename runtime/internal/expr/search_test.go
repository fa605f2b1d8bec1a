package expr_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
)

func TestSearchKnowsPurposesAndOtherToolsNames(t *testing.T) {
	for query, want := range map[string][2]string{
		"parse date":     {"TO_DATE(text, 'YYYY-MM-DD')", `StringToDate(text, "%yyyy-%mm-%dd")`},
		"Parse a date":   {"TO_DATE(text, 'YYYY-MM-DD')", `StringToDate(text, "%yyyy-%mm-%dd")`},
		"remove spaces":  {"LTRIM(RTRIM(text))", "TrimLeadingTrailing(text)"},
		"replace nulls":  {"IIF(ISNULL(value), otherwise, value)", "NullToValue(value, otherwise)"},
		"month":          {"GET_DATE_PART(date, 'MM')", "MonthFromDate(date)"},
		"TRIM":           {"LTRIM(RTRIM(text))", "Trim"},
		"COALESCE":       {"IIF(ISNULL(a), b, a)", "NullToValue(value, fallback)"},
		"nvl(":           {"IIF(ISNULL(value), otherwise, value)", "NullToValue(value, fallback)"},
		"LEN":            {"LENGTH(text)", "Len"},
		"LEFT":           {"SUBSTR(text, 1, length)", "Left"},
		"CONCAT":         {"CONCAT", "first : second"},
		"DATEDIFF":       {"DATE_DIFF(date, other, unit)", "DaysSinceFromDate(date, base)"},
		"Fix":            {"ROUND(number, places)", "Fix"},
		"GetEnvironment": {"$$NAME", "GetEnvironment"},
	} {
		for i, language := range []*expr.Language{informatica.Language, datastage.Language} {
			matches := language.Search(query)
			require.NotEmpty(t, matches, query)
			got := matches[0].Call
			if got == "" {
				got = matches[0].Title
			}
			assert.Equal(t, want[i], got, query)
		}
	}
}

func TestAdviceThatIsOnlyWordsOffersNoCall(t *testing.T) {
	for _, name := range []string{"CAST", "CompareNoCase", "COMPRESS"} {
		match := informatica.Language.Search(name)[0]
		assert.Empty(t, match.Call, name)
		assert.Contains(t, match.Advice, name+" is")
	}
}

func TestEveryRecipeCompiles(t *testing.T) {
	values := map[string]string{
		"text": "DIGITS", "date": "DAY", "other": "DAY", "timestamp": "AT", "count": "N", "length": "N", "number": "D",
		"divisor": "N", "value": "N", "otherwise": "ZERO", "condition": "N > 1", "a": "N", "b": "ZERO", "first": "S",
		"second": "S", "part": "S", "old": "S", "new": "S", "characters": "S",
	}
	words := regexp.MustCompile(`"[^"]*"|'[^']*'|\b[a-z]+\b`)
	for _, language := range []*expr.Language{informatica.Language, datastage.Language} {
		for _, recipe := range language.Recipes {
			if language.Constant(recipe.Call) != nil {
				continue // A system variable needs a transformer.
			}
			text := words.ReplaceAllStringFunc(recipe.Call, func(word string) string {
				if value, isBlank := values[word]; isBlank {
					return value
				}
				return word
			})
			_, problems := exprtest.Compile(language, text, model.Type{})
			for _, problem := range problems {
				assert.Equal(t, model.Warning, problem.Severity, "%s: %s", text, problem.Message)
			}
		}
	}
}
