package datastage

import (
	"fmt"
	"math"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	beyondInt32 = "IBM declares it for 32-bit integers. " +
		"Here it takes any number and keeps its type, so no digit is lost."
	staysExact = "IBM declares it for doubles. Here integers and decimals keep their type, and so stay exact."
)

var mathFunctions = []*expr.Function{
	{
		Name:       "Abs",
		Summary:    "Returns the absolute value of a number.",
		Signatures: expr.Absolute,
		Examples:   examples("Abs(-7)", "7", "Abs(-2.50)", "2.50"),
		Differs:    beyondInt32,
	},
	{
		Name:       "Llabs",
		Summary:    "Does the same as Abs.",
		Signatures: expr.Absolute,
		Examples:   examples("Llabs(-5000000000)", "5000000000"),
	},
	{
		Name:       "Fabs",
		Summary:    "Does the same as Abs.",
		Signatures: expr.Absolute,
		Examples:   examples("Fabs(-2.5)", "2.5"),
		Differs:    staysExact,
	},
	{
		Name:       "Neg",
		Summary:    "Returns a number with the opposite sign.",
		Signatures: expr.Operator(syntax.Negate),
		Examples:   examples("Neg(2.5)", "-2.5"),
		Differs:    staysExact,
	},
	{
		Name:       "Max",
		Summary:    "Returns the larger of two numbers.",
		Signatures: extreme(1),
		Examples:   examples("Max(2, 10)", "10", "Max(2, 2.5)", "2.5"),
		Differs:    beyondInt32,
	},
	{
		Name:       "Min",
		Summary:    "Returns the smaller of two numbers.",
		Signatures: extreme(-1),
		Examples:   examples("Min(2, 10)", "2"),
		Differs:    beyondInt32,
	},
	{
		Name:        "Mod",
		Summary:     "Returns the remainder of a division. A divisor of 0 is a row error.",
		Signatures:  renamed(expr.Operator(syntax.Remainder), "dividend", "divisor"),
		Examples:    examples("Mod(17, 5)", "2", "Mod(-17, 5)", "-2", "Mod(7.5, 2)", "1.5"),
		Differs:     beyondInt32,
		Unconfirmed: "The remainder has the sign of the dividend, as in C.",
	},
	{
		Name:    "Div",
		Summary: "Returns the whole part of a division. A divisor of 0 is a row error.",
		Signatures: []expr.Signature{
			{
				Params: []expr.Param{decimalParam("dividend"), decimalParam("divisor")},
				Code:   aDecimal.orError(divideDecimals),
			},
			{
				Params: []expr.Param{doubleParam("dividend"), doubleParam("divisor")},
				Code:   expr.Strict(model.Double, divideDoubles),
			},
		},
		Examples: examples("Div(17, 5)", "3", "Div(-17, 5)", "-3"),
		Differs:  "IBM declares it for doubles. Here integers and decimals return an exact decimal.",
	},
	{
		Name:       "Ceil",
		Summary:    "Rounds up to a whole number.",
		Signatures: expr.Ceiling,
		Examples:   examples("Ceil(2.1)", "3", "Ceil(-2.9)", "-2"),
		Differs:    wideResult,
	},
	{
		Name:       "Floor",
		Summary:    "Rounds down to a whole number.",
		Signatures: expr.Floor,
		Examples:   examples("Floor(2.9)", "2", "Floor(-2.1)", "-3"),
		Differs:    wideResult,
	},
	{
		Name:       "Pwr",
		Summary:    "Raises a number to a power, as a double.",
		Signatures: power,
		Examples:   examples("Pwr(2, 10)", "1024", "Pwr(9, 0.5)", "3"),
	},
	{
		Name:       "Ldexp",
		Summary:    "Multiplies a mantissa by 2 to the power of exponent.",
		Signatures: expr.Takes(expr.Strict(model.Double, ldexp), doubleParam("mantissa"), expr.Whole("exponent")),
		Examples:   examples("Ldexp(1.5, 4)", "24"),
	},
	expr.OfDouble("Sqrt", "number", math.Sqrt,
		"Returns the square root. A negative number is a row error.", "Sqrt(6.25)", "2.5"),
	expr.OfDouble("Exp", "power", math.Exp, "Raises e to a power.", "Exp(0)", "1"),
	expr.OfDouble("Ln", "number", math.Log, "Returns the natural logarithm of a number above 0.", "Ln(1)", "0"),
	expr.OfDouble("Log10", "number", log10,
		"Returns the logarithm to base 10 of a number above 0.", "Log10(1000)", "3"),
	expr.OfDouble("Sin", "radians", math.Sin, "Returns the sine of an angle.", "Sin(0)", "0"),
	expr.OfDouble("Cos", "radians", math.Cos, "Returns the cosine of an angle.", "Cos(0)", "1"),
	expr.OfDouble("Tan", "radians", math.Tan, "Returns the tangent of an angle.", "Tan(0)", "0"),
	expr.OfDouble("Asin", "sine", math.Asin,
		"Returns the arcsine, in radians, of a number from -1 to 1.", "Asin(1)", "1.5707963267948966"),
	expr.OfDouble("Acos", "cosine", math.Acos,
		"Returns the arccosine, in radians, of a number from -1 to 1.", "Acos(-1)", "3.141592653589793"),
	expr.OfDouble("Atan", "tangent", math.Atan, "Returns the arctangent, in radians.", "Atan(1)", "0.7853981633974483"),
	{
		Name:       "Atan2",
		Summary:    "Returns the angle, in radians from -π to π, of the point at x and y.",
		Signatures: expr.OfTwoDoubles("Atan2", "y", "x", math.Atan2),
		Examples:   examples("Atan2(1, 0)", "1.5707963267948966"),
	},
	expr.OfDouble("Sinh", "number", math.Sinh, "Returns the hyperbolic sine.", "Sinh(0)", "0"),
	expr.OfDouble("Cosh", "number", math.Cosh, "Returns the hyperbolic cosine.", "Cosh(0)", "1"),
	expr.OfDouble("Tanh", "number", math.Tanh, "Returns the hyperbolic tangent.", "Tanh(0)", "0"),
	{
		Name:       "Rand",
		Summary:    "Returns a random whole number from 0 to 4294967295. Each row gets a new one.",
		Signatures: random,
		Examples:   examples("Mod(Rand(), 6) < 6", "1"),
		Traits:     expr.Volatile,
		Differs:    unseeded,
	},
	{
		Name:       "Random",
		Summary:    "Does the same as Rand.",
		Signatures: random,
		Examples:   examples("Random() >= 0", "1"),
		Traits:     expr.Volatile,
		Differs:    unseeded,
	},
	{
		Name:       "Rnd",
		Summary:    "Returns a random whole number from 0 to limit - 1. The limit must be above 0.",
		Signatures: expr.Takes(randomBelow, expr.Whole("limit")),
		Examples:   examples("Rnd(1)", "0"),
		Traits:     expr.Volatile,
		Differs:    unseeded,
	},
}

const (
	wideResult = "IBM declares a 32-bit result. Here it has the argument's type, so large numbers fit."
	unseeded   = "The numbers differ from run to run, and cannot be seeded."
)

var (
	random = expr.Takes(randomWord)
	power  = expr.OfTwoDoubles("the power", "base", "exponent", math.Pow)
)

func randomWord(call *expr.Call) (*expr.Node, error) {
	source := call.Random()
	return aBigint.of(func(inputs) int64 { return int64(source.Uint32()) })(call)
}

func randomBelow(call *expr.Call) (*expr.Node, error) {
	source := call.Random()
	return aBigint.orError(func(in inputs) (int64, error) {
		if in.whole(0) < 1 {
			return 0, fmt.Errorf("the limit of Rnd must be above 0, but is %d", in.whole(0))
		}
		return source.Int64N(in.whole(0)), nil
	})(call)
}

// log10 is exact for powers of ten, where math.Log10 may fall just short and Floor would then count a digit less.
func log10(x float64) float64 {
	logarithm := math.Log10(x)
	if whole := math.Round(logarithm); x > 0 && math.Pow10(int(whole)) == x {
		return whole
	}
	return logarithm
}

// extreme returns the signatures of a function that takes its second argument if that lies to one side of its first.
func extreme(side int) []expr.Signature {
	var signatures []expr.Signature
	for _, base := range []model.Base{model.Bigint, model.Decimal, model.Double} {
		compare := value.Comparer(base)
		signatures = append(signatures,
			expr.Takes(expr.Strict(base, func(out *value.Column, args []*value.Column, row int) error {
				chosen := args[0]
				if compare(args[1], row, chosen, row) == side {
					chosen = args[1]
				}
				out.Copy(row, chosen, row)
				return nil
			}), expr.Of(base, "first"), expr.Of(base, "second"))...)
	}
	return signatures
}

// divideDecimals takes the remainder out first, since a rounded quotient could reach the next whole number.
func divideDecimals(in inputs) (value.Decimal, error) {
	remainder, err := in.decimal(0).Mod(in.decimal(1))
	if err != nil {
		return remainder, err
	}
	multiple, err := in.decimal(0).Sub(remainder)
	if err != nil {
		return multiple, err
	}
	quotient, err := multiple.Div(in.decimal(1))
	if err != nil {
		return quotient, fmt.Errorf("dividing %s by %s: %w", in.formatted(0), in.formatted(1), err)
	}
	return quotient.Round(0)
}

func divideDoubles(out *value.Column, args []*value.Column, row int) error {
	if args[1].Float(row) == 0 {
		return value.ErrDivisionByZero
	}
	return expr.SetResult("Div", out, args, row, math.Trunc(args[0].Float(row)/args[1].Float(row)))
}

func ldexp(out *value.Column, args []*value.Column, row int) error {
	exponent := int(max(min(args[1].Int(row), math.MaxInt16), math.MinInt16))
	return expr.SetResult("Ldexp", out, args, row, math.Ldexp(args[0].Float(row), exponent))
}
