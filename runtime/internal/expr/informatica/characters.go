package informatica

import (
	"unicode"
	"unicode/utf8"

	"mapwright/runtime/internal/expr"
)

const emptyCodeUnconfirmed = "Empty text returns 0."

var characterFunctions = []*expr.Function{
	{
		Name:       "UPPER",
		Summary:    "Returns text in upper case.",
		Signatures: expr.Takes(expr.Upper, expr.Text("text")),
		Examples:   []expr.Example{{Expr: "UPPER('São 1')", Want: "SÃO 1"}},
	},
	{
		Name:       "LOWER",
		Summary:    "Returns text in lower case.",
		Signatures: expr.Takes(expr.Lower, expr.Text("text")),
		Examples:   []expr.Example{{Expr: "LOWER('SÃO 1')", Want: "são 1"}},
	},
	{
		Name:        "INITCAP",
		Summary:     "Returns text with the first character of each word in upper case and the rest in lower.",
		Signatures:  expr.Takes(expr.Rewrite(appendInitCap), expr.Text("text")),
		Examples:    []expr.Example{{Expr: "INITCAP('ANNE-marie 2ND')", Want: "Anne-Marie 2nd"}},
		Unconfirmed: "Any character that is not a letter or a digit ends a word.",
	},
	{
		Name:       "REVERSE",
		Summary:    "Returns the characters of text in reverse order.",
		Signatures: expr.Takes(expr.Reverse, expr.Text("text")),
		Examples:   []expr.Example{{Expr: "REVERSE('São')", Want: "oãS"}},
	},
	{
		Name:        "ASCII",
		Summary:     "Returns the Unicode code point of the first character of text.",
		Signatures:  expr.Takes(expr.FirstCode, expr.Text("text")),
		Examples:    []expr.Example{{Expr: "ASCII('Abc')", Want: "65"}},
		Unconfirmed: emptyCodeUnconfirmed,
	},
	{
		Name:        "CHRCODE",
		Summary:     "Does the same as ASCII.",
		Signatures:  expr.Takes(expr.FirstCode, expr.Text("text")),
		Examples:    []expr.Example{{Expr: "CHRCODE('€')", Want: "8364"}},
		Unconfirmed: emptyCodeUnconfirmed,
	},
	{
		Name:        "CHR",
		Summary:     "Returns the character for a Unicode code point. Use CHR(39) to write a single quote.",
		Signatures:  expr.Takes(expr.Character, expr.Whole("code")),
		Examples:    []expr.Example{{Expr: "'it' || CHR(39) || 's'", Want: "it's"}},
		Unconfirmed: "A number that is not a valid code point is a row error.",
	},
}

func appendInitCap(dst, text []byte) []byte {
	for inWord := false; len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		if inWord {
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		} else {
			dst = utf8.AppendRune(dst, unicode.ToTitle(r))
		}
		// A combining accent belongs to its letter.
		text, inWord = text[size:], unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	}
	return dst
}
