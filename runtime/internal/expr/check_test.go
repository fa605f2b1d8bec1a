package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/datastage"
	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
	mt "mapwright/runtime/mappingtest"
)

// marked writes each problem as "[the text that it points at] the message".
func marked(problems []model.Problem) string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("[%s] %s", string([]rune(p.Expression)[p.Span.From:p.Span.To]), p.Message))
	}
	return strings.Join(lines, "\n")
}

func TestMistakes(t *testing.T) {
	for language, cases := range map[*expr.Language]map[string]string{
		informatica.Language: {
			"'é' || DIGIT":      `[DIGIT] there is no port or variable named "DIGIT"; did you mean "DIGITS"?`,
			"SUBST(S, 1)":       `[SUBST] there is no function "SUBST"; did you mean "SUBSTR"?`,
			"LENGTH(WRONG) + 1": `[WRONG] there is no port or variable named "WRONG"`,
			"WRONG + UNHEARD(EVER)": "[WRONG] there is no port or variable named \"WRONG\"\n" +
				"[EVER] there is no port or variable named \"EVER\"\n[UNHEARD] there is no function \"UNHEARD\"",
			"UPPER":     `[UPPER] "UPPER" is a function: write UPPER(text)`,
			"SUBSTR(S)": "[SUBSTR] SUBSTR cannot take 1 argument: write SUBSTR(text, start [, length])",
			"DECODE(1, 2)": "[DECODE] DECODE cannot take 2 arguments: " +
				"write DECODE(value, search, result [, more...])",
			"SUBSTR(S, '1', 2)":     `['1'] the argument "start" of SUBSTR must be a number, but this is text`,
			"LENGTH(DAY)":           `[DAY] the argument "text" of LENGTH must be text, but this is a date`,
			"S + S":                 "[+] + does not work on text and text: join text with ||",
			"N = '7'":               "[=] = does not work on a number and text",
			"DAY + 1":               "[+] + does not work on a date and a number",
			"DAY < CLOCK":           "[<] < does not work on a date and a time",
			"-S":                    "[-] - does not work on text",
			"IIF(S, 1, 2)":          "[S] this gives text, but IIF needs a condition: compare it with a value",
			"N AND DAY":             "[DAY] this gives a date, but AND needs a condition: compare it with a value",
			"IIF(N, DAY, 1)":        "[IIF] this mixes a date with a number, and they have no type in common",
			"DECODE(DAY, 1, 2)":     "[DECODE] this mixes a date with a number, and they have no type in common",
			"IIF(N, DAY)":           "[IIF(N, DAY)] this gives a date, which cannot be converted to integer",
			"1e999":                 "[1e999] 1e999 is too large for a double",
			strings.Repeat("9", 39): "[" + strings.Repeat("9", 39) + "] this number has more than 38 digits",
			"$$RATE":                `[$$RATE] the mapping has no parameter "RATE"`,
			":LKP.RATES(N)":         `[RATES] there is no lookup named "RATES"`,
		},
		datastage.Language: {
			"S[DAY, 1]":            `[DAY] the argument "start" of text[ ] must be a number, but this is a date`,
			"If DAY Then 1 Else 2": "[DAY] this gives a date, but If needs a condition: compare it with a value",
			"@ITERATION":           "[@ITERATION] @ITERATION works only in a transformer",
			"SaveInputRecord()":    "[SaveInputRecord] SaveInputRecord works only in a stage variable of a transformer",
		},
	} {
		for text, want := range cases {
			_, problems := exprtest.Compile(language, text, model.Type{Base: model.Integer})
			assert.Equal(t, want, marked(problems), text)
		}
	}
}

func TestMistakesOfPlace(t *testing.T) {
	staging := func(variable string) *mt.Node {
		return mt.Transformer(model.Transformer{StageVariables: mt.Ports("W = 1", variable)})
	}
	for want, node := range map[string]*mt.Node{
		"[S] this gives text, but a condition is needed":                          mt.Filter("S"),
		"[GetSavedInputRecord] GetSavedInputRecord works only in a loop variable": staging("V = GetSavedInputRecord()"),
		"[LastRowInGroup] the argument of LastRowInGroup must be an input column": staging("V = LastRowInGroup(W)"),
		"[@INROWNUM] the initial value is computed before any row arrives, so":    staging("V = 1; initial @INROWNUM"),

		`[in.WRONG] "in" has no column "WRONG"`: staging("V = LastRowInGroup(in.WRONG)"),
	} {
		problems := runtime.Check(mt.New(t, mt.Source("S", ""), node).Mapping)
		assert.Len(t, problems, 1, want)
		assert.Contains(t, marked(problems), want)
	}
}
