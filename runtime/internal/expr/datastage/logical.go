package datastage

import (
	"fmt"
	"strconv"
	"strings"

	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const signedBits = "IBM uses unsigned 64-bit numbers here. A bigint has only 63 bits besides its sign, " +
	"so a negative number or bit 64 is a row error."

var logicalFunctions = []*expr.Function{
	{
		Name:        "Not",
		Summary:     "Returns 1 for a condition that is false, and 0 for one that is true.",
		Signatures:  renamed(expr.Operator(syntax.Not), "condition"),
		Examples:    examples(`Not(2 > 3)`, "1", `Not(7)`, "0"),
		Unconfirmed: "Not of NULL is NULL. So for a NULL condition, If takes the Else branch with or without Not.",
	},
	{
		Name:       "BitAnd",
		Summary:    "Returns the bits that are set in both numbers.",
		Signatures: bitwise(func(a, b int64) int64 { return a & b }),
		Examples:   examples(`BitAnd(12, 10)`, "8"),
		Differs:    signedBits,
	},
	{
		Name:       "BitOr",
		Summary:    "Returns the bits that are set in either number.",
		Signatures: bitwise(func(a, b int64) int64 { return a | b }),
		Examples:   examples(`BitOr(12, 10)`, "14"),
		Differs:    signedBits,
	},
	{
		Name:       "BitXOr",
		Summary:    "Returns the bits that are set in just one of the numbers.",
		Signatures: bitwise(func(a, b int64) int64 { return a ^ b }),
		Examples:   examples(`BitXOr(12, 10)`, "6"),
		Differs:    signedBits,
	},
	{
		Name:    "BitCompress",
		Summary: "Reads binary digits as a whole number.",
		Signatures: expr.Takes(
			aBigint.orError(func(in inputs) (int64, error) { return readInBase(in.text(0), 2) }),
			expr.Text("digits"),
		),
		Examples: examples(`BitCompress("01100")`, "12"),
		Differs:  signedBits,
	},
	{
		Name:    "BitExpand",
		Summary: "Writes a whole number in binary digits.",
		Signatures: expr.Takes(
			builtText.orError(func(in inputs) ([]byte, error) { return appendInBase(in, in.whole(0), 2, 0) }),
			expr.Whole("number"),
		),
		Examples:    examples(`BitExpand(12)`, "1100"),
		Differs:     signedBits,
		Unconfirmed: "There is no leading zero. IBM prints its example both with and without one.",
	},
	{
		Name: "SetBit",
		Summary: "Sets the listed bits, or clears them if state is 0. " +
			"Commas separate the bit numbers, and the lowest bit is number 1.",
		Signatures: expr.Takes(
			configured(aBigint, bitList, setBits),
			expr.Whole("number"),
			expr.Text("bits"),
			expr.Whole("state"),
		),
		Examples: examples(`SetBit(8, "1,2", 1)`, "11", `SetBit(15, "4", 0)`, "7"),
		Differs:  signedBits,
	},
}

func errNegativeBits(n int64) error {
	return fmt.Errorf("%d is negative, but this function works only on unsigned numbers", n)
}

func bitwise(combine func(a, b int64) int64) []expr.Signature {
	return expr.Takes(aBigint.orError(func(in inputs) (int64, error) {
		if least := min(in.whole(0), in.whole(1)); least < 0 {
			return 0, errNegativeBits(least)
		}
		return combine(in.whole(0), in.whole(1)), nil
	}), expr.Whole("first"), expr.Whole("second"))
}

var bitList = expr.Setting[int64]{Position: 1, Parse: func(list string) (mask int64, err error) {
	for item := range strings.SplitSeq(list, ",") {
		bit, err := strconv.Atoi(strings.TrimSpace(item))
		if err != nil || bit < 1 || bit > 63 {
			return 0, fmt.Errorf("%s is not the number of a bit, from 1 to 63", value.Quote([]byte(item)))
		}
		mask |= 1 << (bit - 1)
	}
	return mask, nil
}}

func setBits(in inputs, mask int64) (int64, error) {
	switch n := in.whole(0); {
	case n < 0:
		return 0, errNegativeBits(n)
	case in.whole(2) == 0:
		return n &^ mask, nil
	default:
		return n | mask, nil
	}
}
