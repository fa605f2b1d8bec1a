package expr

import (
	"errors"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

var (
	errBigintOverflow = errors.New("the result does not fit in bigint")
	errNotFinite      = errors.New("the result is not a number that a double can hold")
)

// arithmetic declares a binary operator for each type of number. Integers stay integers only if ints is given.
func arithmetic(
	ints func(a, b int64) (int64, error),
	decimals func(a, b value.Decimal) (value.Decimal, error),
	floats func(a, b float64) (float64, error),
) *Function {
	function := &Function{}
	overload := func(base model.Base, kernel Kernel) {
		function.Signatures = append(function.Signatures,
			Takes(Strict(base, kernel), Of(base, "left"), Of(base, "right"))...)
	}
	if ints != nil {
		overload(model.Bigint, func(out *value.Column, args []*value.Column, row int) error {
			result, err := ints(args[0].Int(row), args[1].Int(row))
			out.SetInt(row, result)
			return err
		})
	}
	overload(model.Decimal, func(out *value.Column, args []*value.Column, row int) error {
		result, err := decimals(args[0].Decimal(row), args[1].Decimal(row))
		out.SetDecimal(row, result)
		return err
	})
	overload(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		result, err := floats(args[0].Float(row), args[1].Float(row))
		if err != nil {
			return err
		}
		return SetFinite(out, row, result)
	})
	return function
}

// SetFinite sets a row of a double column, or fails if the value is infinite or not a number.
func SetFinite(out *value.Column, row int, number float64) error {
	if math.IsInf(number, 0) || math.IsNaN(number) {
		return errNotFinite
	}
	if number == 0 {
		number = 0 // not the negative zero, which would be written as -0
	}
	out.SetFloat(row, number)
	return nil
}

// AddInts returns a + b, or fails if that does not fit.
func AddInts(a, b int64) (int64, error) {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum, nil
	}
	return 0, errBigintOverflow
}

func subtractInts(a, b int64) (int64, error) {
	if difference := a - b; (difference < a) == (b > 0) {
		return difference, nil
	}
	return 0, errBigintOverflow
}

func multiplyInts(a, b int64) (int64, error) {
	if product := a * b; a == 0 || product/a == b && (a != -1 || b != math.MinInt64) {
		return product, nil
	}
	return 0, errBigintOverflow
}

func remainderOfInts(a, b int64) (int64, error) {
	if b == 0 {
		return 0, value.ErrDivisionByZero
	}
	return a % b, nil
}

func addFloats(a, b float64) (float64, error) { return a + b, nil }

func subtractFloats(a, b float64) (float64, error) { return a - b, nil }

func multiplyFloats(a, b float64) (float64, error) { return a * b, nil }

func divideFloats(a, b float64) (float64, error) {
	if b == 0 {
		return 0, value.ErrDivisionByZero
	}
	return a / b, nil
}

func remainderOfFloats(a, b float64) (float64, error) {
	if b == 0 {
		return 0, value.ErrDivisionByZero
	}
	return math.Mod(a, b), nil
}

var negation = &Function{Signatures: ForEachNumber(
	Strict(model.Bigint, func(out *value.Column, args []*value.Column, row int) error {
		result, err := subtractInts(0, args[0].Int(row))
		out.SetInt(row, result)
		return err
	}),
	Strict(model.Decimal, func(out *value.Column, args []*value.Column, row int) error {
		out.SetDecimal(row, args[0].Decimal(row).Neg())
		return nil
	}),
	Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		return SetFinite(out, row, -args[0].Float(row))
	}),
)}

var identity = &Function{Signatures: ForEachNumber(FirstArgument, FirstArgument, FirstArgument)}
