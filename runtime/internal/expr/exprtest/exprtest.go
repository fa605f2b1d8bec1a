// Package exprtest evaluates expressions over a fixed row, for the tests of the dialects.
//
// It may use model, expr and value. Only tests may use it.
package exprtest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// inputs are the ports that expressions may read. Each has its value in row 1, and is NULL in rows 0 and 2.
var inputs = []struct {
	name  string
	base  model.Base
	value string
}{
	{"S", model.String, "São Paulo"},
	{"DIGITS", model.String, "12"},
	{"N", model.Integer, "7"},
	{"ZERO", model.Integer, "0"},
	{"BIG", model.Bigint, "9223372036854775807"},
	{"D", model.Decimal, "2.50"},
	{"F", model.Double, "0.5"},
	{"DAY", model.Date, "2024-02-29"},
	{"AT", model.Datetime, "2024-02-29 12:00:00"},
	{"CLOCK", model.Time, "12:00:00"},
	{"NOTEXT", model.String, ""},
	{"NONUMBER", model.Integer, ""},
}

// Compile checks text as an output of an expression node with the inputs.
func Compile(language *expr.Language, text string, to model.Type) (*expr.Program, []model.Problem) {
	node := &model.Node{Name: "EXP", Dialect: language.Dialect, Settings: &model.Expression{}}
	for _, input := range inputs {
		node.Ports = append(node.Ports, model.Port{Name: input.name, Type: model.Type{Base: input.base}})
	}
	node.Ports = append(node.Ports, model.Port{Name: "O", Role: model.Output, Expr: text})
	outline := model.OutlineOf(node)
	scope := expr.Scope{Language: language, Mapping: &model.Mapping{}}
	program, problems := expr.Compile(outline.Formulas[0], scope, to)
	return program, append(outline.Problems, problems...)
}

// Frame returns three rows of the inputs.
func Frame(t testing.TB) *expr.Frame {
	frame := &expr.Frame{Rows: 3}
	for _, input := range inputs {
		column := value.NewColumn(input.base, frame.Rows)
		if input.value != "" {
			require.NoError(t, value.NewParser(model.Type{Base: input.base})(column, 1, []byte(input.value)))
		}
		frame.Columns = append(frame.Columns, column)
	}
	return frame
}

// Evaluate returns an expression's value as text, or "[the part that failed] the reason".
// For a running function it gives all three rows.
func Evaluate(t *testing.T, language *expr.Language, text string) string {
	program, problems := Compile(language, text, model.Type{})
	isWarning := func(p model.Problem) bool { return p.Severity == model.Warning }
	require.Empty(t, slices.DeleteFunc(problems, isWarning), text)
	result := value.NewColumn(model.String, 3)
	for _, fault := range program.Assign(result, Frame(t), value.All(3)) {
		if fault.Row == 1 {
			return fmt.Sprintf("[%s] %v", string([]rune(text)[fault.Span.From:fault.Span.To]), fault.Err)
		}
	}
	if program.Traits.Has(expr.Running) {
		return result.Format(0) + ", " + result.Format(1) + ", " + result.Format(2)
	}
	return result.Format(1)
}

// AssertValues checks what [Evaluate] gives for each expression.
func AssertValues(t *testing.T, language *expr.Language, cases map[string]string) {
	for text, want := range cases {
		assert.Equal(t, want, Evaluate(t, language, text), text)
	}
}
