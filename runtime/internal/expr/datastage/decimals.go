package datastage

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	toReceiver = ` to the scale of the receiving port. The mode is "trunc_zero" (the default), ` +
		`"round_inf", "ceil" or "floor".`
	roundingRule = "The default mode is the one that IBM states for the engine's own conversions. " +
		"Nothing is rounded if the result is used in more arithmetic, or goes to a port without a fixed scale."
	invalidIsRowError = "For bad input, DataStage makes an invalid value and continues. " +
		"Here bad input is a row error, unless the call is inside a validity test."
)

var decimalFunctions = []*expr.Function{
	{
		Name:        "DecimalToDecimal",
		Summary:     "Rounds a decimal" + toReceiver,
		Signatures:  expr.Takes(roundsForPort(givenDecimal), decimalParam("number"), expr.Text("mode").Optional()),
		Examples:    examples(`DecimalToDecimal(2.345, "ceil")`, "2.345"),
		Unconfirmed: roundingRule,
	},
	{
		Name:        "DFloatToDecimal",
		Summary:     "Converts a double to a decimal with the same digits, and rounds it" + toReceiver,
		Signatures:  expr.Takes(roundsForPort(givenDecimal), decimalParam("number"), expr.Text("mode").Optional()),
		Examples:    examples(`DFloatToDecimal(1.25e-1, "floor")`, "0.125"),
		Unconfirmed: roundingRule,
	},
	{
		Name:        "StringToDecimal",
		Summary:     "Reads text as a decimal, and rounds it" + toReceiver,
		Signatures:  expr.Takes(roundsForPort(readDecimal), expr.Text("text"), expr.Text("mode").Optional()),
		Examples:    examples(`StringToDecimal(" 012.50")`, "12.50"),
		Differs:     invalidIsRowError,
		Unconfirmed: roundingRule,
	},
	{
		Name: "StrToDecimalOrNull",
		Summary: "Reads text as a decimal with the given precision and scale. " +
			"Returns NULL if the text is not such a number.",
		Signatures: expr.Takes(
			aDecimal.orNull(decimalOrNull),
			expr.Text("text"),
			expr.Whole("precision"),
			expr.Whole("scale"),
		),
		Examples: examples(`StrToDecimalOrNull("12.5", 5, 2)`, "12.50", `StrToDecimalOrNull("n/a", 5, 2)`, "NULL"),
		Unconfirmed: "Extra decimal places are truncated. The precision limits only the digits before the point, " +
			"because IBM's example has seven digits with a precision of six.",
	},
	{
		Name:    "Int32FromDecimal",
		Summary: `Rounds a decimal to an integer. The modes are those of DecimalToDecimal.`,
		Signatures: expr.Takes(
			configured(anInteger, roundingMode, int32FromDecimal),
			decimalParam("number"),
			expr.Text("mode").Optional(),
		),
		Examples: examples(`Int32FromDecimal(2.7)`, "2", `Int32FromDecimal(2.1, "ceil")`, "3"),
	},
	{
		Name:    "DecimalToDFloat",
		Summary: `Returns the double that is nearest to a decimal. The option "fix_zero" changes nothing.`,
		Signatures: expr.Takes(configured(aDouble, decimalOptions, func(in inputs, _ decimalStyle) (float64, error) {
			return in.decimal(0).Float64(), nil
		}), decimalParam("number"), expr.Text("option").Optional()),
		Examples: examples(`DecimalToDFloat(2.50)`, "2.5"),
	},
	{
		Name: "DecimalToString",
		Summary: `Converts a decimal to text, padded with zeros to the precision and scale of its port. ` +
			`With the option "fix_zero", or if no port declares a precision, it has 28 digits before the point and ` +
			`10 after. With "suppress_zero", no zeros are added.`,
		Signatures: expr.Takes(decimalToString, decimalParam("number"), expr.Text("option").Optional()),
		Examples: examples(`DecimalToString(12.50, "suppress_zero")`, "12.5",
			`DecimalToString(-12.5)`, "-0000000000000000000000000012.5000000000"),
		Unconfirmed: `A positive number does not start with a space. ` +
			`This follows IBM's examples, although IBM's page on text layouts shows a space. ` +
			`With "suppress_zero" a number below 1 keeps the 0 before its point.`,
	},
}

// decimalTextBytes is room for any decimal as text.
const decimalTextBytes = model.MaxPrecision + 3

var roundingMode = oneOf(1, "a rounding mode", []choice[value.Rounding]{
	{"trunc_zero", value.TowardsZero}, {"round_inf", value.Nearest}, {"ceil", value.Up}, {"floor", value.Down},
})

func givenDecimal(in inputs) (value.Decimal, error) { return in.decimal(0), nil }

func readDecimal(in inputs) (value.Decimal, error) {
	d, err := value.ParseDecimal(bytes.TrimSpace(in.text(0)))
	if err != nil {
		return d, fmt.Errorf("%s is not a decimal of at most %d digits", value.Quote(in.text(0)), model.MaxPrecision)
	}
	return d, nil
}

// tryDecimal reads text as a decimal, if it is one with at most that many digits before its point.
func tryDecimal(text []byte, wholeDigits int64) (value.Decimal, bool) {
	text = bytes.TrimSpace(text)
	if !value.IsNumber(text) {
		return value.Decimal{}, false
	}
	d, err := value.ParseDecimal(text)
	return d, err == nil && int64(d.Digits()-d.Scale()) <= wholeDigits
}

func decimalOrNull(in inputs) (value.Decimal, bool) {
	d, ok := tryDecimal(in.text(0), in.whole(1))
	if scale := in.whole(2); ok && 0 <= scale && scale <= model.MaxPrecision {
		d, err := d.RoundBy(int(scale), value.TowardsZero)
		return d, err == nil
	}
	return d, false
}

func roundsForPort(source func(inputs) (value.Decimal, error)) expr.Code {
	return func(call *expr.Call) (*expr.Node, error) {
		places, fixed := portScale(call)
		return configured(aDecimal, roundingMode, func(in inputs, direction value.Rounding) (value.Decimal, error) {
			d, err := source(in)
			if err != nil || !fixed {
				return d, err
			}
			return roundedIfLonger(d, int64(places), direction)
		})(call)
	}
}

// portScale returns the places of the port that gets the call's value, if it fixes them.
// A value that is only compared or computed with has no such port.
func portScale(call *expr.Call) (places int, fixed bool) {
	portType := call.PortType()
	if portType.Precision == 0 && !portType.Base.IsWhole() || !reachesPort(call.Formula().Tree, call.Syntax[0]) {
		return 0, false
	}
	return portType.Scale, true
}

// reachesPort reports whether the value of e may be, unchanged, that of the call which has this first argument.
func reachesPort(e, argument syntax.Expr) bool {
	var sources []syntax.Expr
	switch e := e.(type) {
	case *syntax.Group:
		return reachesPort(e.Inner, argument)
	case *syntax.Operation:
		if e.Operator == syntax.Conditional {
			sources = e.Operands[1:]
		}
	case *syntax.Call:
		if len(e.Arguments) > 0 && e.Arguments[0] == argument {
			return true
		}
		isCalled := func(name string) bool { return strings.EqualFold(name, e.Function.Text) }
		if slices.ContainsFunc(nullReplacers, isCalled) {
			sources = e.Arguments
		}
	}
	return slices.ContainsFunc(sources, func(source syntax.Expr) bool { return reachesPort(source, argument) })
}

var nullReplacers = []string{"NullToValue", "NullToZero", "HandleNull"}

func int32FromDecimal(in inputs, direction value.Rounding) (int, error) {
	n, err := wholeOf(in.decimal(0), direction)
	if err != nil || n < math.MinInt32 || n > math.MaxInt32 {
		return 0, fmt.Errorf("%s does not fit in integer", in.formatted(0))
	}
	return int(n), nil
}

// decimalStyle is the options of DecimalToString.
type decimalStyle struct{ fixZero, suppressZero bool }

var decimalOptions = expr.Setting[decimalStyle]{Position: 1, Parse: func(list string) (style decimalStyle, err error) {
	for option := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		switch strings.ToLower(option) {
		case "fix_zero":
			style.fixZero = true
		case "suppress_zero":
			style.suppressZero = true
		default:
			return style, fmt.Errorf(`%s is not an option for a decimal: use "fix_zero" or "suppress_zero"`,
				value.Quote([]byte(option)))
		}
	}
	return style, nil
}}

// intermediateType is the type in which DataStage holds a decimal that no column declares.
var intermediateType = model.Type{Base: model.Decimal, Precision: 38, Scale: 10}

func decimalToString(call *expr.Call) (*expr.Node, error) {
	declared := intermediateType
	if name, ok := call.WithoutParentheses(0).(*syntax.Name); ok {
		if pin, found := call.Formula().Lookup(name); found && call.Formula().Outline().Pins[pin].Type.Precision > 0 {
			declared = call.Formula().Outline().Pins[pin].Type
		}
	}
	return configured(builtText, decimalOptions, func(in inputs, style decimalStyle) ([]byte, error) {
		d, layout := in.decimal(0).Trim(), declared
		if style.suppressZero {
			return d.Append(in.buffer()), nil
		}
		if style.fixZero {
			layout = intermediateType
		}
		return appendDecimal(in, d, layout.Precision-layout.Scale, int64(layout.Scale))
	})(call)
}

// appendDecimal builds d with zeros to make at least that many digits before and after its point.
func appendDecimal(in inputs, d value.Decimal, wholeDigits int, places int64) ([]byte, error) {
	dst := in.buffer()
	if d.Sign() < 0 {
		dst = append(dst, '-')
	}
	for range wholeDigits - max(d.Digits()-d.Scale(), 1) {
		dst = append(dst, '0')
	}
	dst = d.Abs().Append(dst)
	if d.Scale() == 0 && places > 0 {
		dst = append(dst, '.')
	}
	return in.repeat(dst, []byte("0"), max(places, 0)-int64(d.Scale()))
}
