package expr_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
)

// assertWarnings checks the start of "[the text at fault] the message". An empty one means no warning.
func assertWarnings(t *testing.T, language *expr.Language, cases map[string]string) {
	for text, want := range cases {
		_, problems := exprtest.Compile(language, text, model.Type{})
		var warnings []string
		for _, p := range problems {
			if p.Severity == model.Warning {
				warnings = append(warnings, "["+string([]rune(text)[p.Span.From:p.Span.To])+"] "+p.Message)
			}
		}
		got := strings.Join(warnings, "\n")
		assert.True(t, strings.HasPrefix(got, want) && (want == "") == (got == ""), "%s gives %q", text, got)
	}
}

func TestLikelyMistakes(t *testing.T) {
	assertWarnings(t, informatica.Language, map[string]string{
		"S = NULL":           "[S = NULL] a comparison with NULL is never true: use ISNULL(value)",
		"1 + ((null) <> N)":  "[(null) <> N] a comparison with NULL",
		"DECODE(S, NULL, 1)": "",

		"IIF(N > 1, S)":             "[IIF(N > 1, S)] this IIF has no else, so it returns empty text, not NULL",
		"IIF(N > 1, D)":             "[IIF(N > 1, D)] this IIF has no else, so it returns 0, not NULL",
		"IIF(N > 1, DAY)":           "",
		"IIF(N > 1, ERROR('high'))": "",

		"NOT N = 7":     "[NOT N = 7] NOT applies only to the value before =",
		"NOT S = 'a'":   "[NOT S = 'a'] NOT applies only",
		"NOT (N = 7)":   "",
		"NOT (N) = 7":   "[NOT (N) = 7] NOT applies only",
		"(NOT N) = 0":   "",
		"NOT ISNULL(S)": "",

		"N = 18 AND 30":   "[30] 30 is a value, not a condition",
		"N = 1 OR -1":     "[-1] -1 is a value",
		"N = 18 AND TRUE": "",
	})
	assertWarnings(t, datastage.Language, map[string]string{
		"S = SetNull()":  "[S = SetNull()] a comparison with NULL is never true: use IsNull(value)",
		`S = "A" Or "B"`: `["B"] "B" is a value, not a condition`,
		"Not N = 7":      "",
		"Not(N) = 0":     "",
	})
}

func TestEachDialectAnswersForTheOthersNames(t *testing.T) {
	for i, language := range languages {
		other := languages[1-i]
		for _, function := range slices.Concat(other.Functions(), other.Constants) {
			if name := function.Name; language.Function(name) == nil && language.Constant(name) == nil {
				assert.NotEmpty(t, language.Advice(name), "%s has no advice on %s", language.Dialect, name)
			}
		}
		for _, unsupported := range language.Unsupported {
			for _, name := range unsupported.Names {
				assert.Nil(t, language.Function(name), "%s has %s, but lists it as unsupported", language.Dialect, name)
				assert.Nil(t, language.Constant(name), "%s has %s, but lists it as unsupported", language.Dialect, name)
				assert.Equal(t, name+" "+unsupported.Advice, language.Advice(name), "earlier advice hides this")
			}
		}
	}
}
