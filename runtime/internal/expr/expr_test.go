package expr_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
	"mapwright/runtime/internal/value"
)

var languages = []*expr.Language{informatica.Language, datastage.Language}

func TestDeclaredExamples(t *testing.T) {
	for _, language := range languages {
		for _, function := range language.Functions() {
			// A stateful function needs rows, which an example has none of.
			assert.True(t, len(function.Examples) > 0 || function.Traits.Has(expr.Stateful|expr.Aggregates|expr.Sets),
				"%s has no example", function.Name)
			for _, example := range function.Examples {
				assert.Contains(t, example.Expr, function.Name+"(")
				assert.Equal(t, example.Want, exprtest.Evaluate(t, language, example.Expr), example.Expr)
			}
		}
		for _, function := range slices.Concat(language.Functions(), language.Constants) {
			assert.NotEmpty(t, function.Summary, function.Name)
		}
	}
}

func TestSharedOperators(t *testing.T) {
	for _, language := range languages {
		exprtest.AssertValues(t, language, map[string]string{
			"1 + 2 * N":      "15",
			"10 - 4 - 3":     "3",
			"-N":             "-7",
			"+D":             "2.50",
			"-D":             "-2.50",
			"-(F - F)":       "0",
			"N / 2":          "3.5",
			"6 / 3":          "2",
			"0.1 + 0.2":      "0.3",
			"D * 2":          "5.00",
			"D + F":          "3",
			"1e0 / 4":        "0.25",
			"2147483647 + 1": "2147483648",
			"BIG + 1.0":      "9223372036854775808.0",
			"2 / 3":          "0.66666666666666666666666666666666666667",

			"1 + N / ZERO":  "[N / ZERO] division by zero",
			"F / ZERO":      "[F / ZERO] division by zero",
			"BIG + 1":       "[BIG + 1] the result does not fit in bigint",
			"-BIG - 2":      "[-BIG - 2] the result does not fit in bigint",
			"BIG * 2":       "[BIG * 2] the result does not fit in bigint",
			"1e308 / F / F": "[1e308 / F] the result is not a number that a double can hold",

			"D = 2.5":       "1",
			"N <> 7.0":      "0",
			"N != 8":        "1",
			"F < D":         "1",
			"N <= 7":        "1",
			"N >= 8":        "0",
			"'a' > 'B'":     "1",
			"'a' = 'a '":    "0",
			"DAY < AT":      "1",
			"CLOCK = CLOCK": "1",

			"N + NONUMBER":               "NULL",
			"NONUMBER / 0":               "NULL",
			"NONUMBER = NONUMBER":        "NULL",
			"NOTEXT <> 'a'":              "NULL",
			"NOT NONUMBER":               "NULL",
			"NONUMBER AND 1":             "NULL",
			"NONUMBER AND 0":             "0",
			"0 AND NONUMBER":             "0",
			"N AND D":                    "1",
			"NONUMBER OR F":              "1",
			"NONUMBER OR 0":              "NULL",
			"0 OR ZERO":                  "0",
			"NOT N":                      "0",
			"ZERO <> 0 AND N / ZERO > 1": "0",
			"ZERO = 0 OR N / ZERO > 1":   "1",
		})
	}
}

func TestInformatica(t *testing.T) {
	exprtest.AssertValues(t, informatica.Language, map[string]string{
		"'a' || 1 + 2":             "a3",
		"NOT 2 = 1":                "0",
		"N ^= 7":                   "0",
		"-N % 4":                   "-3",
		"D % 1":                    "0.50",
		"F % 2":                    "0.5",
		"1 -- one":                 "1",
		"N % ZERO":                 "[N % ZERO] division by zero",
		"'a' || NOTEXT":            "a",
		"NULL || NOTEXT":           "NULL",
		"D || DAY":                 "2.502024-02-29",
		"true + TC_ROLLBACK_AFTER": "5",

		"IIF(NONUMBER, 1, 2)":                   "2",
		"IIF(ZERO, S)":                          "",
		"IIF(ZERO, DAY)":                        "NULL",
		"IIF(N, N, S)":                          "7",
		"IIF(N, DAY, AT)":                       "2024-02-29 00:00:00",
		"IIF(N, 1, 1 / 0)":                      "1",
		"IIF(N, ERROR('n is ' || N), 1)":        "[ERROR('n is ' || N)] n is 7",
		"IIF(1 / ZERO, ABORT('no'))":            "[1 / ZERO] division by zero",
		"DECODE(D, 2, 'a', 2.5, 'b', 2.5, 'c')": "b",
		"DECODE(NOTEXT, '', 1, NULL, 2)":        "2",
		"DECODE(N, 7, 1, 1 / ZERO, 2)":          "1",

		"SUBSTR(S, 0, 3)":          "São",
		"SUBSTR(S, 3)":             "o Paulo",
		"SUBSTR(S, -5, 2)":         "Pa",
		"SUBSTR(S, -99, 1)":        "S",
		"SUBSTR(S, 99)":            "",
		"SUBSTR(S, 1, 0)":          "",
		"SUBSTR(S, 1, -1)":         "",
		"SUBSTR(S, D, 1)":          "o",
		"SUBSTR(12345, 2, 2)":      "23",
		"SUBSTR(S, NULL)":          "NULL",
		"SUBSTR(S, -BIG - 1, BIG)": "São Paulo",
		"INSTR(S, 'o')":            "3",
		"INSTR(S, 'o', 4)":         "9",
		"INSTR(S, 'o', 0, 3)":      "0",
		"INSTR(S, 'o', -2)":        "3",
		"INSTR(S, 'o', -1, 2)":     "3",
		"INSTR(S, 'S', -9)":        "1",
		"INSTR(S, 'S', -10)":       "0",
		"INSTR(S, 's')":            "0",
		"INSTR(S, '')":             "0",
		"INSTR('aaa', 'aa', 1, 2)": "2",
		"INSTR(NOTEXT, 'a')":       "NULL",
		"INSTR(S, 'o', 1, 0)":      "[INSTR(S, 'o', 1, 0)] the occurrence of INSTR must be at least 1, but is 0",
	})
}

func TestDataStage(t *testing.T) {
	exprtest.AssertValues(t, datastage.Language, map[string]string{
		`"a" : 1 + 2`:        "a3",
		"S : NOTEXT":         "NULL",
		"2 ** 3":             "8",
		"Len(DAY)":           "10",
		"DIGITS + 1":         "13",
		"DIGITS > 9":         "1",
		`DIGITS > "9"`:       "0",
		`DAY = "2024-02-29"`: "1",
		"S + 1":              `[S] "São Paulo" is not a number`,

		"If NONUMBER Then 1 Else 2":                    "2",
		`If "" Then 1 Else 2`:                          "2",
		`If "0" Then 1 Else 2`:                         "2",
		"If S Then 1 Else 1 / 0":                       "1",
		`If "0  " Then 1 Else 2`:                       "2",
		`IF ZERO THEN “a” ELSE if N then “b” else “c”`: "b",
		"If N Then DAY Else S":                         "2024-02-29",

		"S[2, 2]":               "ão",
		"S[0, 1]":               "S",
		"S[99, 1]":              "",
		"S[1, 0]":               "",
		"S[5]":                  "Paulo",
		"S[99]":                 "São Paulo",
		`S[" ", 2, 1]`:          "Paulo",
		"S[DIGITS - 7, 1]":      "P",
		"NOTEXT[1, 1]":          "NULL",
		`Field("a,b", ",", 3)`:  "",
		`Field("a,b", ",;", 0)`: "a",
		`Field("a,,b", ",", 2)`: "",
		`DCount("a,", ",")`:     "2",
	})
}

func TestEachRowTakesItsOwnBranch(t *testing.T) {
	program, problems := exprtest.Compile(informatica.Language,
		"DECODE(N % 3, 0, 'fizz', 1, IIF(N > 4, 6 / (N - 7), N), ERROR('two'))", model.Type{})
	require.Empty(t, problems)
	const n, rows = 2, 11
	frame := &expr.Frame{Rows: rows, Columns: make([]*value.Column, n+1)}
	frame.Columns[n] = value.NewColumn(model.Integer, rows)
	for row := range rows {
		frame.Columns[n].SetInt(row, int64(row))
	}
	result, selection := value.NewColumn(model.String, rows), value.Selection{0, 1, 2, 4, 7, 9, 10}
	var got []string
	for _, fault := range program.Assign(result, frame, selection) {
		got = append(got, fmt.Sprint(fault.Row, " ", fault.Err))
	}
	for _, row := range selection {
		got = append(got, result.Format(row))
	}
	assert.Equal(t, []string{"2 two", "7 division by zero", "fizz", "1", "NULL", "4", "NULL", "fizz", "2"}, got)
}

func TestRunawayTextAborts(t *testing.T) {
	program, _ := exprtest.Compile(informatica.Language, "S || S", model.Type{})
	frame := exprtest.Frame(t)
	frame.Columns[0].SetText(1, make([]byte, expr.MaxTextBytes/2+1))
	faults := program.Assign(value.NewColumn(model.String, 3), frame, value.All(3))
	require.Len(t, faults, 1)
	assert.ErrorIs(t, faults[0].Err, expr.ErrTextTooLong)
}
