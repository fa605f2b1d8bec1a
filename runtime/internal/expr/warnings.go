package expr

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

var comparisons = []syntax.Operator{
	syntax.Equal, syntax.NotEqual, syntax.Less, syntax.LessOrEqual, syntax.Greater, syntax.GreaterOrEqual,
}

// warnOfLikelyMistakes points out the operations that are legal but do not mean what they seem to.
func (c *compiler) warnOfLikelyMistakes(e *syntax.Operation) {
	switch {
	case slices.Contains(comparisons, e.Operator):
		if slices.ContainsFunc(e.Operands, c.isNullLiteral) {
			c.warn(e.Extent(), "a comparison with NULL is never true: use %s", c.Language.Function("IsNull").Usage()[0])
		}
		if left, ok := e.Operands[0].(*syntax.Operation); ok && left.Operator == syntax.Not &&
			c.Language.Dialect == syntax.Informatica {
			c.warn(e.Extent(),
				"%s applies only to the value before %s: to negate the comparison, put it in parentheses",
				left.Symbol.Text, e.Symbol.Text)
		}
	case e.Operator == syntax.And || e.Operator == syntax.Or:
		for _, operand := range e.Operands {
			if text, ok := literalText(operand); ok {
				c.warn(operand.Extent(), "%s is a value, not a condition, so it is the same for every row: "+
					"each side of %s needs its own comparison", text, e.Symbol.Text)
			}
		}
	}
}

func (c *compiler) isNullLiteral(e syntax.Expr) bool {
	switch e := ungrouped(e).(type) {
	case *syntax.Name:
		_, isPort := c.program.Formula.Lookup(e)
		return !isPort && strings.EqualFold(e.Word.Text, "NULL") && c.Language.Constant("NULL") != nil
	case *syntax.Call:
		return strings.EqualFold(e.Function.Text, "SetNull") && c.Language.Function("SetNull") != nil
	}
	return false
}

func literalText(e syntax.Expr) (string, bool) {
	switch e := ungrouped(e).(type) {
	case *syntax.Number:
		return e.Text, true
	case *syntax.String:
		return value.Quote([]byte(e.Value)), true
	case *syntax.Operation:
		if text, ok := literalText(e.Operands[0]); ok && e.Operator == syntax.Negate {
			return "-" + text, true
		}
	}
	return "", false
}

// NullTest is the code of a function that gives want for NULL, and its opposite for any value.
func NullTest(want bool) Code {
	return func(call *Call) (*Node, error) {
		warnIfNeverStartsNull(call)
		return call.Lenient(model.Integer, func(out *value.Column, args []*value.Column, row int) error {
			out.SetBool(row, args[0].IsNull(row) == want)
			return nil
		}), nil
	}
}

// warnIfNeverStartsNull catches the usual attempt to tell the first row by a variable that has not been set yet.
func warnIfNeverStartsNull(call *Call) {
	formula := call.Formula()
	name, ok := call.WithoutParentheses(0).(*syntax.Name)
	if !ok {
		return
	}
	pin, ok := formula.Lookup(name)
	if !ok || !formula.ReadsPrevious(pin) {
		return
	}
	variable := formula.Outline().Port(formula.Outline().Pins[pin].Port)
	if variable.Initial != "" || variable.Expr == "" {
		return
	}
	start := "0"
	if variable.Type.Base == model.String {
		start = "empty text"
	} else if variable.Type.Base.IsTemporal() {
		start = "0001-01-01"
	}
	call.Warn(fmt.Sprintf("the variable %q starts as %s, not NULL, so this test does not find the first row: "+
		"give the variable NULL as its initial value", variable.Name, start))
}
