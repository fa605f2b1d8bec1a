package datastage

import (
	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var nullFunctions = []*expr.Function{
	{
		Name:       "IsNull",
		Summary:    "Tells whether a value is NULL. Empty text is not NULL.",
		Signatures: expr.Takes(expr.NullTest(true), expr.Any("value")),
		Examples:   examples("IsNull(SetNull())", "1", `IsNull("")`, "0"),
	},
	{
		Name:       "IsNotNull",
		Summary:    "Tells whether a value is not NULL.",
		Signatures: expr.Takes(expr.NullTest(false), expr.Any("value")),
		Examples:   examples(`IsNotNull("")`, "1"),
	},
	{
		Name:    "NullToEmpty",
		Summary: "Returns a value as text, or empty text if it is NULL.",
		Signatures: expr.Takes(func(call *expr.Call) (*expr.Node, error) {
			return call.Fallback(call.Args[0], expr.Zero(model.String))
		}, expr.Any("value")),
		Examples: examples(`"a" : NullToEmpty(SetNull())`, "a"),
	},
	{
		Name:    "NullToZero",
		Summary: `Returns a value, or 0 if it is NULL. For text that is "0".`,
		Signatures: expr.Takes(func(call *expr.Call) (*expr.Node, error) {
			return call.Fallback(call.Args[0], expr.Zero(model.Integer))
		}, expr.Any("value")),
		Examples: examples(`NullToZero(SetNull()) + 1`, "1"),
	},
	{
		Name:       "NullToValue",
		Summary:    "Returns a value, or the fallback if it is NULL. The fallback is evaluated only then.",
		Signatures: nullToValue,
		Examples:   examples(`NullToValue(SetNull(), "none")`, "none", `NullToValue(7, 0)`, "7"),
	},
	{
		Name:       "HandleNull",
		Summary:    "Does the same as NullToValue.",
		Signatures: nullToValue,
		Examples:   examples(`HandleNull(SetNull(), "-1")`, "-1"),
	},
	{
		Name:       "MakeNull",
		Summary:    "Returns NULL if a value equals the marker, and otherwise the value.",
		Signatures: expr.Takes(makeNull, expr.Any("value"), expr.Any("marker")),
		Examples:   examples(`MakeNull(-1, "-1")`, "NULL", `MakeNull("a", "n/a")`, "a"),
	},
	{
		Name:       "SetNull",
		Summary:    "Gives NULL.",
		Signatures: expr.Takes(func(*expr.Call) (*expr.Node, error) { return expr.Null(model.Null), nil }),
		Examples:   examples(`If 1 = 2 Then "x" Else SetNull()`, "NULL"),
		Differs:    "It can be used anywhere, not only as a whole derivation or branch.",
	},
}

var nullToValue = expr.Takes(func(call *expr.Call) (*expr.Node, error) {
	return call.Fallback(call.Args[0], inTypeOfFirst(call))
}, expr.Any("value"), expr.Any("fallback"))

// inTypeOfFirst returns the second argument. A constant such as "0" or "1900-01-01" gets the type of the first
// if it reads the same there, so that a number or date with a quoted fallback still compares as one.
func inTypeOfFirst(call *expr.Call) *expr.Node {
	first, second := call.Args[0], call.Args[1]
	if text, ok := constantText(second); ok && second.Base == model.String && first.Base != model.Null {
		converted := call.Convert(second, first.Base)
		if same, ok := constantText(converted); ok && same == text {
			return converted
		}
	}
	return second
}

// constantText returns a node's value if every row has the same one and it is not NULL.
func constantText(node *expr.Node) (string, bool) {
	if node.Constant == nil || node.Constant.IsNull(0) {
		return "", false
	}
	return node.Constant.Format(0), true
}

func makeNull(call *expr.Call) (*expr.Node, error) {
	call.Args[1] = inTypeOfFirst(call)
	base, err := call.Unify(call.Args)
	if err != nil {
		return nil, err
	}
	compare := value.Comparer(base)
	return call.Lenient(base, func(out *value.Column, args []*value.Column, row int) error {
		out.Copy(row, args[0], row)
		if !out.IsNull(row) && !args[1].IsNull(row) && compare(out, row, args[1], row) == 0 {
			out.SetNull(row)
		}
		return nil
	}), nil
}
