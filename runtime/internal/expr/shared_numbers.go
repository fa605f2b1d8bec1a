package expr

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// ForEachNumber returns the signatures of a function that has code for each type of its first argument.
func ForEachNumber(ofWhole, ofDecimal, ofDouble Code, more ...Param) []Signature {
	of := func(base model.Base, code Code) Signature {
		return Signature{append([]Param{Of(base, "number")}, more...), code}
	}
	return []Signature{of(model.Bigint, ofWhole), of(model.Decimal, ofDecimal), of(model.Double, ofDouble)}
}

// Absolute has the signatures of the function that gives a number without its sign.
var Absolute = ForEachNumber(
	Strict(model.Bigint, func(out *value.Column, args []*value.Column, row int) error {
		number := args[0].Int(row)
		if number == math.MinInt64 {
			return fmt.Errorf("the absolute value of %d does not fit in bigint", number)
		}
		out.SetInt(row, max(number, -number))
		return nil
	}),
	Strict(model.Decimal, func(out *value.Column, args []*value.Column, row int) error {
		out.SetDecimal(row, args[0].Decimal(row).Abs())
		return nil
	}),
	Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		out.SetFloat(row, math.Abs(args[0].Float(row)))
		return nil
	}),
)

// The signatures of the functions that round to a whole number.
var (
	Ceiling = toWhole(value.Up, math.Ceil)
	Floor   = toWhole(value.Down, math.Floor)
)

func toWhole(direction value.Rounding, round func(float64) float64) []Signature {
	return ForEachNumber(
		SameBigint,
		Strict(model.Decimal, func(out *value.Column, args []*value.Column, row int) error {
			whole, err := args[0].Decimal(row).RoundBy(0, direction)
			out.SetDecimal(row, whole)
			return err
		}),
		Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
			return SetFinite(out, row, round(args[0].Float(row)))
		}),
	)
}

// SameBigint is the code of a function that gives a whole number as it is, as a bigint.
var SameBigint = Strict(model.Bigint, func(out *value.Column, args []*value.Column, row int) error {
	out.SetInt(row, args[0].Int(row))
	return nil
})

// OfDouble declares a function from one double to another, with one example.
func OfDouble(name, param string, compute func(float64) float64, summary, example, want string) *Function {
	return &Function{
		Name:     name,
		Summary:  summary,
		Examples: []Example{{example, want}},
		Signatures: Takes(Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
			return SetResult(name, out, args, row, compute(args[0].Float(row)))
		}), Of(model.Double, param)),
	}
}

// OfTwoDoubles returns the signature of a function from two doubles to another.
func OfTwoDoubles(name, first, second string, compute func(a, b float64) float64) []Signature {
	return Takes(Strict(model.Double, func(out *value.Column, args []*value.Column, row int) error {
		return SetResult(name, out, args, row, compute(args[0].Float(row), args[1].Float(row)))
	}), Of(model.Double, first), Of(model.Double, second))
}

// SetResult is [SetFinite] with an error that names the function and its arguments.
func SetResult(name string, out *value.Column, args []*value.Column, row int, result float64) error {
	if SetFinite(out, row, result) == nil {
		return nil
	}
	return fmt.Errorf("%s of %s is not a number that a double can hold", name, ListArguments(args, row))
}

// ListArguments returns a row's arguments as a message has them.
func ListArguments(args []*value.Column, row int) string {
	shown := make([]string, len(args))
	for i, arg := range args {
		shown[i] = arg.Format(row)
	}
	return english.WordSeries(shown, "and")
}
