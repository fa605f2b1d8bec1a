package datastage

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var numberFunctions = []*expr.Function{
	{
		Name: "AsInteger",
		Summary: "Returns a number as a bigint. A decimal is rounded to the nearest whole number. " +
			"A double is truncated. A literal is also truncated, because DataStage treats it as a double.",
		Signatures: expr.ForEachNumber(expr.SameBigint, decimalAsInteger, aBigint.orError(doubleAsInteger)),
		Examples:   examples("AsInteger(11 / 4.0)", "3", "AsInteger(2.75)", "2"),
		Unconfirmed: "IBM states this for the function of the same name in Pipelines. " +
			"Text, and a quotient of integers, round like a decimal.",
	},
	{
		Name:       "AsDouble",
		Summary:    "Returns a number as a double.",
		Signatures: expr.Takes(sameDouble, doubleParam("number")),
		Examples:   examples("AsDouble(2.50)", "2.5"),
	},
	{
		Name:       "AsFloat",
		Summary:    "Rounds a number to single precision, which is about seven digits. The result is a double.",
		Signatures: expr.Takes(aDouble.orError(asFloat), doubleParam("number")),
		Examples:   examples("AsFloat(1 / 3)", "0.33333334"),
	},
	{
		Name: "Fix",
		Summary: "Rounds a number to at most the given decimal places (4 by default). " +
			"If cut is given and is not 0, it truncates instead.",
		Signatures: expr.Takes(aDecimal.orError(func(in inputs) (value.Decimal, error) {
			direction := value.Nearest
			if in.wholeOr(2, 0) != 0 {
				direction = value.TowardsZero
			}
			return roundedIfLonger(in.decimal(0), in.wholeOr(1, 4), direction)
		}), decimalParam("number"), expr.Whole("places").Optional(), expr.Whole("cut").Optional()),
		Examples: examples("Fix(2.71828)", "2.7183", "Fix(2.71828, 2, 1)", "2.71"),
	},
	{
		Name:        "MantissaFromDecimal",
		Summary:     "Returns the digits after a decimal's point as a whole number.",
		Signatures:  mantissa,
		Examples:    examples("MantissaFromDecimal(12.345)", "345"),
		Unconfirmed: "Zeros at the end of the fraction count, and the sign does not.",
	},
	{
		Name:       "MantissaFromDFloat",
		Summary:    "Returns the digits after a double's point as a whole number.",
		Signatures: mantissa,
		Examples:   examples("MantissaFromDFloat(1.25e1)", "5"),
		Unconfirmed: "This is the rule of MantissaFromDecimal. IBM's only example has the result 1 for 12344.12, " +
			"which fits no clear rule. Here the result is 12.",
	},
	{
		Name:    "StrToNum",
		Summary: "Reads text as a double. Text that is not a number is a row error.",
		Signatures: expr.Takes(aDouble.orError(func(in inputs) (float64, error) {
			if number, ok := readDouble(in.text(0)); ok {
				return number, nil
			}
			return 0, fmt.Errorf("%s is not a number that a double can hold", value.Quote(in.text(0)))
		}), expr.Text("text")),
		Examples: examples(`StrToNum("1.5e3")`, "1500"),
	},
	{
		Name:    "StrToNumOrNull",
		Summary: "Reads text as a double, or returns NULL if it is not a number.",
		Signatures: expr.Takes(
			aDouble.orNull(func(in inputs) (float64, bool) { return readDouble(in.text(0)) }),
			expr.Text("text"),
		),
		Examples: examples(`StrToNumOrNull("n/a")`, "NULL"),
	},
	{
		Name:    "StrToNumOrZero",
		Summary: "Reads text as a double, or returns 0 if it is not a number.",
		Signatures: expr.Takes(aDouble.of(func(in inputs) float64 {
			number, _ := readDouble(in.text(0))
			return number
		}), expr.Text("text")),
		Examples: examples(`StrToNumOrZero("n/a")`, "0"),
	},
	{
		Name:    "NumToStr",
		Summary: "Converts a number to text, rounded to at most the given decimal places.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			rounded, err := roundedIfLonger(in.decimal(0), in.whole(1), value.Nearest)
			return rounded.Trim().Append(in.buffer()), err
		}), decimalParam("number"), expr.Whole("places")),
		Examples:    examples("NumToStr(2.718, 2)", "2.72", "NumToStr(2.5, 3)", "2.5"),
		Unconfirmed: "Zeros at the end of the fraction are left out.",
	},
	{
		Name:    "NumToStrFixed",
		Summary: "Converts a number to text with exactly the given decimal places.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			rounded, err := roundedIfLonger(in.decimal(0), in.whole(1), value.Nearest)
			if err != nil {
				return nil, err
			}
			return appendDecimal(in, rounded, 1, in.whole(1))
		}), decimalParam("number"), expr.Whole("places")),
		Examples: examples("NumToStrFixed(2.5, 3)", "2.500"),
	},
	{
		Name: "DFloatToStringNoExp",
		Summary: "Converts a double to text without an exponent, rounded to the given significant digits. " +
			"All digits before the point are kept.",
		Signatures: expr.Takes(builtText.of(doubleWithoutExponent), doubleParam("number"), expr.Whole("digits")),
		Examples: examples(
			"DFloatToStringNoExp(3.14159, 3)", "3.14",
			"DFloatToStringNoExp(1.5e-7, 5)", "0.00000015",
		),
		Unconfirmed: "IBM calls the second argument a scale, but in both of its examples 2.534 with 2 becomes 2.5. " +
			"So here it counts significant digits. No zeros are added at either end.",
	},
}

var (
	sameDouble = aDouble.of(func(in inputs) float64 { return in.firstDouble() })
	mantissa   = expr.Takes(aDouble.of(func(in inputs) float64 {
		var room [decimalTextBytes]byte
		_, fraction, _ := bytes.Cut(in.decimal(0).Append(room[:0]), []byte("."))
		number, _ := readDouble(fraction)
		return number
	}), decimalParam("number"))
)

func decimalAsInteger(call *expr.Call) (*expr.Node, error) {
	direction := value.Nearest
	if isNumberLiteral(call.Syntax[0]) {
		direction = value.TowardsZero
	}
	return aBigint.orError(func(in inputs) (int64, error) { return wholeOf(in.decimal(0), direction) })(call)
}

func isNumberLiteral(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Number:
		return true
	case *syntax.Group:
		return isNumberLiteral(e.Inner)
	case *syntax.Operation:
		return (e.Operator == syntax.Negate || e.Operator == syntax.Identity) && isNumberLiteral(e.Operands[0])
	}
	return false
}

func wholeOf(d value.Decimal, direction value.Rounding) (int64, error) {
	rounded, err := d.RoundBy(0, direction)
	n, fits := rounded.Int64()
	if err != nil || !fits {
		return 0, fmt.Errorf("%s does not fit in bigint", d)
	}
	return n, nil
}

func doubleAsInteger(in inputs) (int64, error) {
	if number := in.firstDouble(); number >= math.MinInt64 && number < -math.MinInt64 {
		return int64(number), nil
	}
	return 0, fmt.Errorf("%s does not fit in bigint", in.formatted(0))
}

// asFloat goes through the digits of the single, so that 0.1 does not come back as 0.10000000149.
func asFloat(in inputs) (float64, error) {
	if math.Abs(in.firstDouble()) > math.MaxFloat32 {
		return 0, fmt.Errorf("%s does not fit in single precision", in.formatted(0))
	}
	var room [32]byte
	number, _ := readDouble(strconv.AppendFloat(room[:0], float64(float32(in.firstDouble())), 'e', -1, 32))
	return number, nil
}

// roundedIfLonger rounds d if it has more than that many places, and never pads it.
func roundedIfLonger(d value.Decimal, places int64, direction value.Rounding) (value.Decimal, error) {
	if places >= int64(d.Scale()) {
		return d, nil
	}
	rounded, err := d.RoundBy(int(max(places, -model.MaxPrecision-1)), direction)
	if err != nil {
		return rounded, fmt.Errorf("rounding %s: %w", d, err)
	}
	return rounded, nil
}

// readDouble returns the number that all of text is, but for white space around it, or else 0.
// Testing first keeps words such as "inf" from strconv, and spares other text the cost of an error.
func readDouble(text []byte) (float64, bool) {
	text = bytes.TrimSpace(text)
	if value.IsNumber(text) {
		if number, err := strconv.ParseFloat(string(text), 64); err == nil {
			return number, true
		}
	}
	return 0, false
}

func doubleWithoutExponent(in inputs) []byte {
	const doubleDigits = 17
	number, digits := in.firstDouble(), int(min(max(in.whole(1), 1), doubleDigits))
	if math.Abs(number) >= math.Pow10(digits-1) {
		number = math.Round(number)
	} else {
		var room [32]byte
		number, _ = readDouble(strconv.AppendFloat(room[:0], number, 'e', digits-1, 64))
	}
	if number == 0 {
		return append(in.buffer(), '0') // not the negative zero
	}
	return strconv.AppendFloat(in.buffer(), number, 'f', -1, 64)
}
