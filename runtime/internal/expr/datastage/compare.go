package datastage

import (
	"bytes"
	"cmp"

	"mapwright/model/syntax"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var compareFunctions = []*expr.Function{
	{
		Name: "Compare",
		Summary: `Compares two texts by code point. Returns -1 if first sorts before second, ` +
			`0 if they are equal, and 1 otherwise. ` +
			`If alignment is "R" and not "L", groups of digits at the same position are compared as numbers.`,
		Signatures: expr.Takes(configured(anInteger, alignment, func(in inputs, order textOrder) (int, error) {
			return order(in.text(0), in.text(1)), nil
		}), expr.Text("first"), expr.Text("second"), expr.Text("alignment").Optional()),
		Examples:    examples(`Compare("v9", "v10")`, "1", `Compare("v9", "v10", "R")`, "-1"),
		Unconfirmed: `With "R", leading zeros are ignored.`,
	},
	{
		Name:       "CompareNoCase",
		Summary:    "Works like Compare, but ignores letter case.",
		Signatures: comparesAll(value.CompareFolded),
		Examples:   examples(`CompareNoCase("SÃO", "são")`, "0"),
	},
	{
		Name:       "CompareNum",
		Summary:    "Works like Compare, but compares only the first count characters of each text.",
		Signatures: comparesStart(bytes.Compare),
		Examples:   examples(`CompareNum("parcel", "pardon", 3)`, "0"),
	},
	{
		Name:       "CompareNumNoCase",
		Summary:    "Works like CompareNum, but ignores letter case.",
		Signatures: comparesStart(value.CompareFolded),
		Examples:   examples(`CompareNumNoCase("Parcel", "pardon", 4)`, "-1"),
	},
	{
		Name: "StrCmp",
		Summary: "Compares two texts by code point. Returns -1 if first sorts before second, " +
			"0 if they are equal, and 1 otherwise.",
		Signatures: comparesAll(bytes.Compare),
		Examples:   examples(`StrCmp("b", "a")`, "1"),
	},
	{
		Name:       "StringCompare",
		Summary:    "Does the same as StrCmp.",
		Signatures: comparesAll(bytes.Compare),
		Examples:   examples(`StringCompare("a", "b")`, "-1"),
	},
	comparison("EQ", syntax.Equal, "0"),
	comparison("NE", syntax.NotEqual, "1"),
	comparison("LT", syntax.Less, "1"),
	comparison("LE", syntax.LessOrEqual, "1"),
	comparison("GT", syntax.Greater, "0"),
	comparison("GE", syntax.GreaterOrEqual, "0"),
}

func comparison(name string, operator syntax.Operator, ofTwoAndTen string) *expr.Function {
	return &expr.Function{
		Name:       name,
		Summary:    "Tells whether left " + string(operator) + " right.",
		Signatures: expr.Operator(operator),
		Examples:   examples(name+"(2, 10)", ofTwoAndTen),
	}
}

type textOrder func(a, b []byte) int

var alignment = oneOf(2, "an alignment", []choice[textOrder]{{"L", bytes.Compare}, {"R", compareRightAligned}})

func comparesAll(order textOrder) []expr.Signature {
	return expr.Takes(anInteger.of(func(in inputs) int { return order(in.text(0), in.text(1)) }),
		expr.Text("first"), expr.Text("second"))
}

func comparesStart(order textOrder) []expr.Signature {
	return expr.Takes(anInteger.of(func(in inputs) int {
		return order(expr.Head(in.text(0), in.whole(2)), expr.Head(in.text(1), in.whole(2)))
	}), expr.Text("first"), expr.Text("second"), expr.Whole("count"))
}

func compareRightAligned(a, b []byte) int {
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(a[0], b[0])
		if isDigit(a[0]) && isDigit(b[0]) {
			var x, y []byte
			x, a = cutSignificantDigits(a)
			y, b = cutSignificantDigits(b)
			order = cmp.Or(cmp.Compare(len(x), len(y)), bytes.Compare(x, y))
		} else {
			a, b = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func cutSignificantDigits(text []byte) (digits, rest []byte) {
	text = bytes.TrimLeft(text, "0")
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return text[:end], text[end:]
}
