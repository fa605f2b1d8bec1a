package informatica

import (
	"cmp"
	"math"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var numberFunctions = []*expr.Function{
	{
		Name:       "ABS",
		Summary:    "Returns the absolute value of a number.",
		Signatures: expr.Absolute,
		Examples:   []expr.Example{{Expr: "ABS(-2.50)", Want: "2.50"}},
	},
	{
		Name:    "SIGN",
		Summary: "Returns -1 for a negative number, 0 for zero, and 1 for a positive number.",
		// Even the smallest decimal keeps its sign as a double.
		Signatures: expr.Takes(expr.Strict(model.Integer, sign), expr.Of(model.Double, "number")),
		Examples:   []expr.Example{{Expr: "SIGN(-0.01)", Want: "-1"}},
	},
	{
		Name: "MOD",
		Summary: "Returns the remainder of left divided by right, as the % operator does. " +
			"Dividing by 0 is a row error.",
		Signatures:  expr.Operator(syntax.Remainder),
		Examples:    []expr.Example{{Expr: "MOD(17, 5)", Want: "2"}, {Expr: "MOD(-7.5, 2)", Want: "-1.5"}},
		Unconfirmed: "The remainder has the sign of the number that is divided.",
	},
	{
		Name:       "POWER",
		Summary:    "Raises base to exponent, as a double. With a negative base the exponent is rounded first.",
		Signatures: expr.OfTwoDoubles("POWER", "base", "exponent", power),
		Examples:   []expr.Example{{Expr: "POWER(2, 10)", Want: "1024"}, {Expr: "POWER(-2, 2.6)", Want: "-8"}},
	},
	expr.OfDouble("SQRT", "number", math.Sqrt,
		"Returns the square root. A negative number is a row error.", "SQRT(6.25)", "2.5"),
	expr.OfDouble("EXP", "exponent", math.Exp, "Raises e to a power.", "ROUND(EXP(1), 5)", "2.71828"),
	expr.OfDouble("LN", "number", math.Log,
		"Returns the natural logarithm. A number that is not above 0 is a row error.", "ROUND(LN(10), 5)", "2.30259"),
	{
		Name:       "LOG",
		Summary:    "Returns the logarithm of number to a base. Both must be above 0, and the base must not be 1.",
		Signatures: expr.OfTwoDoubles("LOG", "base", "number", logarithm),
		Examples:   []expr.Example{{Expr: "LOG(10, 1000)", Want: "3"}},
	},
	expr.OfDouble("SIN", "radians", math.Sin, "Returns the sine of an angle.", "ROUND(SIN(1), 4)", "0.8415"),
	expr.OfDouble("COS", "radians", math.Cos, "Returns the cosine of an angle.", "COS(0)", "1"),
	expr.OfDouble("TAN", "radians", math.Tan, "Returns the tangent of an angle.", "ROUND(TAN(1), 4)", "1.5574"),
	expr.OfDouble("SINH", "number", math.Sinh, "Returns the hyperbolic sine.", "ROUND(SINH(1), 4)", "1.1752"),
	expr.OfDouble("COSH", "number", math.Cosh, "Returns the hyperbolic cosine.", "COSH(0)", "1"),
	expr.OfDouble("TANH", "number", math.Tanh, "Returns the hyperbolic tangent.", "ROUND(TANH(1), 4)", "0.7616"),
}

func sign(out *value.Column, args []*value.Column, row int) error {
	out.SetInt(row, int64(cmp.Compare(args[0].Float(row), 0)))
	return nil
}

func power(base, exponent float64) float64 {
	if base < 0 {
		exponent = math.Round(exponent)
	}
	return math.Pow(base, exponent)
}

func logarithm(base, number float64) float64 {
	if base <= 0 {
		return math.NaN()
	}
	result := math.Log(number) / math.Log(base)
	// The quotient can fall just short of a whole power, which FLOOR or TRUNC would then miss.
	if whole := math.Round(result); math.Pow(base, whole) == number {
		return whole
	}
	return result
}
