package informatica

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	padUnconfirmed  = "A negative length returns NULL, and an empty pad adds nothing."
	trimUnconfirmed = "If all characters are removed, the result is empty text, not NULL."
)

var paddingFunctions = []*expr.Function{
	{
		Name: "LPAD",
		Summary: "Pads text on the left to length characters, with pad or by default with spaces. " +
			"Longer text is truncated at its end.",
		Signatures: padding(true),
		Examples: []expr.Example{
			{Expr: "LPAD(42, 5, '0')", Want: "00042"},
			{Expr: "LPAD('x', 6, 'ab')", Want: "ababax"},
			{Expr: "LPAD('12345', 3)", Want: "123"},
		},
		Unconfirmed: padUnconfirmed,
	},
	{
		Name: "RPAD",
		Summary: "Pads text on the right to length characters, with pad or by default with spaces. " +
			"Longer text is truncated at its end.",
		Signatures:  padding(false),
		Examples:    []expr.Example{{Expr: "RPAD('Total', 8, '.')", Want: "Total..."}},
		Unconfirmed: padUnconfirmed,
	},
	{
		Name: "LTRIM",
		Summary: "Removes spaces from the start of text. " +
			"If characters is given, it removes any of those instead, in any order. Tabs are not removed by default.",
		Signatures: trimming(bytes.TrimLeftFunc),
		Examples: []expr.Example{
			{Expr: "LTRIM('  a b')", Want: "a b"},
			{Expr: "LTRIM('+00120', '0+')", Want: "120"},
		},
		Unconfirmed: trimUnconfirmed,
	},
	{
		Name: "RTRIM",
		Summary: "Removes spaces from the end of text. If characters is given, it removes any of those instead, " +
			"in any order. Tabs are not removed by default.",
		Signatures: trimming(bytes.TrimRightFunc),
		Examples: []expr.Example{
			{Expr: "RTRIM('a b  ')", Want: "a b"},
			{Expr: "RTRIM('1.0500', '0')", Want: "1.05"},
		},
		Unconfirmed: trimUnconfirmed,
	},
}

var (
	blank = []byte{' '}
	// blanks has the wide blank of East Asian text too.
	blanks = charSetOf(" \u3000")
)

func padding(before bool) []expr.Signature {
	return expr.Takes(expr.Strict(model.String, func(out *value.Column, args []*value.Column, row int) error {
		text, length, pad := args[0].Text(row), args[1].Int(row), blank
		if len(args) > 2 {
			pad = args[2].Text(row)
		}
		if length < 0 {
			out.SetNull(row)
			return nil
		}
		missing := length - int64(utf8.RuneCount(text))
		if missing <= 0 || len(pad) == 0 {
			out.SetText(row, expr.Head(text, length))
			return nil
		}
		each := int64(utf8.RuneCount(pad))
		copies, rest := missing/each, expr.Head(pad, missing%each)
		if missing > expr.MaxTextBytes || copies*int64(len(pad))+int64(len(rest)+len(text)) > expr.MaxTextBytes {
			return expr.ErrTextTooLong
		}
		result := slices.Grow(out.BeginText(), int(copies)*len(pad)+len(rest)+len(text))
		if before {
			result = append(append(expr.AppendCopies(result, pad, int(copies)), rest...), text...)
		} else {
			result = append(expr.AppendCopies(append(result, text...), pad, int(copies)), rest...)
		}
		out.EndText(row, result)
		return nil
	}), expr.Text("text"), expr.Whole("length"), expr.Text("pad").Optional())
}

func trimming(trim func([]byte, func(rune) bool) []byte) []expr.Signature {
	type test = func(rune) bool
	characters := expr.Setting[test]{
		Position: 1,
		Default:  blanks.has,
		Parse:    func(text string) (test, error) { return charSetOf(text).has, nil },
	}
	kernel := func(out *value.Column, args []*value.Column, row int, unwanted test) error {
		out.SetText(row, trim(args[0].Text(row), unwanted))
		return nil
	}
	return expr.Takes(characters.Strict(model.String, kernel), expr.Text("text"), expr.Text("characters").Optional())
}
