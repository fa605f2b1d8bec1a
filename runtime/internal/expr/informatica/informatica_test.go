package informatica_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
	"mapwright/runtime/internal/value"
)

type cases = map[string]string

func assertValues(t *testing.T, values cases) {
	t.Helper()
	exprtest.AssertValues(t, informatica.Language, values)
}

// assertRowErrors checks the end of the reason for which each expression fails.
func assertRowErrors(t *testing.T, reasons cases) {
	t.Helper()
	for text, want := range reasons {
		got := exprtest.Evaluate(t, informatica.Language, text)
		assert.True(t, strings.HasPrefix(got, "[") && strings.HasSuffix(got, want), "%s gave %s", text, got)
	}
}

func compile(tb testing.TB, text string) *expr.Program {
	program, problems := exprtest.Compile(informatica.Language, text, model.Type{})
	require.Empty(tb, problems, text)
	return program
}

func TestWrongConstantsAreRefusedWhenChecking(t *testing.T) {
	for text, want := range (cases{
		"TO_CHAR(AT, 'YYYY-XX')":      "\"X\" is not a part of a date format",
		"IS_DATE(S, '')":              "the date format is empty",
		"TRUNC(AT, 'WEEK')":           `"WEEK" is not a unit of a date`,
		"TO_DECIMAL(S, 39)":           "the scale must be between 0 and 38, but is 39",
		"CONVERT_BASE(S, 10, 37)":     "the base must be between 2 and 36, but is 37",
		"REG_MATCH(S, 'a)(b')":        `"a)(b" is not a regular expression`,
		"REG_EXTRACT(S, '(a)', 2)":    `the pattern "(a)" has no group 2`,
		"REG_MATCH(S, RPAD('', 1e5))": "the pattern is longer than 10000 bytes",
		"ABS(DIGITS)":                 "must be a number, but this is text",
		"LPAD(S, '5')":                "must be a number, but this is text",
		"LAST_DAY(S)":                 "must be a datetime, but this is text",
		"GREATEST(DAY, N)":            "no type in common",
		"AES_ENCRYPT(S, S)":           "AES_ENCRYPT is not supported",
		"NVL(S, '')":                  "NVL is from SQL: write IIF(ISNULL(value), otherwise, value)",
		"Len(S)":                      "Len is from DataStage: write LENGTH(text)",
	}) {
		_, problems := exprtest.Compile(informatica.Language, text, model.Type{})
		if assert.Len(t, problems, 1, text) {
			assert.Contains(t, problems[0].Message, want)
		}
	}
}

func TestANullConstantIsNoMistake(t *testing.T) {
	for _, text := range []string{
		"TO_CHAR(AT, NULL)",
		"TO_DATE(S, UPPER(NULL))",
		"ADD_TO_DATE(AT, NULL, 1)",
		"TO_DECIMAL(D, NULL)",
		"TO_INTEGER(NULL)",
		"REG_EXTRACT(S, NULL, 5)",
		"CONVERT_BASE(N, NULL, 2)",
		"LTRIM(S, NULL)",
		"CHOOSE(NULL, 1)",
		"GREATEST(NULL)",
		"ROUND(NULL)",
	} {
		assertValues(t, cases{text: "NULL"})
	}
}

func TestLists(t *testing.T) {
	assertValues(t, cases{
		"IN(N, 1, 7.0)":                 "1",
		"IN(ZERO, 1, 2, 0)":             "1",
		"IN(N, 1, NULL)":                "0",
		"IN(NOTEXT, 'a', NULL)":         "NULL",
		"IN(AT, DAY, AT)":               "1",
		"IN(S, 'SÃO PAULO', ZERO)":      "1",
		"IN(S, 'SÃO PAULO', N)":         "0",
		"IN(DIGITS, 11, 12)":            "1",
		"IN(DIGITS, 12)":                "1",
		"INDEXOF(S, 'a', NULL, S, S)":   "3",
		"INDEXOF('b', 'A', 'B', FALSE)": "2",
		"CHOOSE(N - 6, 'a', 1 / ZERO)":  "a",
		"CHOOSE(ZERO, 'a')":             "NULL",
		"CHOOSE(BIG, 'a')":              "NULL",
		"GREATEST(N, D, F)":             "7",
		"LEAST(N, D, 0)":                "0",
		"GREATEST(DAY, AT)":             "2024-02-29 12:00:00",
		"GREATEST('a', 'B')":            "a",
		"LEAST('a', 'B', 0)":            "a",
		"GREATEST(N, NONUMBER)":         "NULL",
	})
}

func TestASeedGivesOneSequence(t *testing.T) {
	drawn := exprtest.Evaluate(t, informatica.Language, "RAND(1)")
	assert.Equal(t, drawn, exprtest.Evaluate(t, informatica.Language, "RAND(1)"))
	assert.NotEqual(t, drawn, exprtest.Evaluate(t, informatica.Language, "RAND(2)"))
	numbers := strings.Split(drawn, ", ")
	assert.NotEqual(t, numbers[0], numbers[1])

	program, result, frame := compile(t, "RAND(1)"), value.NewColumn(model.String, 3), exprtest.Frame(t)
	program.Assign(result, frame, value.All(3))
	program.ConfirmThrough(0)
	program.Assign(result, frame, value.Selection{2})
	assert.Equal(t, numbers[1], result.Format(2), "a row that fails gives its draw back")
}

func TestOnlyASeedNeedsAnExpressionNode(t *testing.T) {
	check := func(condition string) []model.Problem {
		filter := &model.Node{Name: "FIL", Settings: &model.TransactionControl{Condition: condition}}
		scope := expr.Scope{Language: informatica.Language, Mapping: &model.Mapping{}}
		_, problems := expr.CompileCondition(model.OutlineOf(filter).Formulas[0], scope)
		return problems
	}
	assert.Empty(t, check("RAND() < 0.1"))
	assert.Len(t, check("RAND(1) < 0.1"), 1)
}

func TestParenthesesAroundAnArgumentChangeNothing(t *testing.T) {
	assertValues(t, cases{"TO_DECIMAL((D), 0)": "2", "ENC_BASE64((SHA256(S))) = ENC_BASE64(SHA256(S))": "1"})
}
