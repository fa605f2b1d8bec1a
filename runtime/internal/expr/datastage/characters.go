package datastage

import (
	"fmt"
	"math"
	"unicode/utf8"

	"mapwright/runtime/internal/expr"
)

const (
	codesAreUnicode = "All text is Unicode, so a non-ASCII character returns its code point, " +
		"not a byte of the job's character set."
	oneKindOfText = "All text is Unicode, so the map is ignored."
)

var characterFunctions = []*expr.Function{
	{
		Name: "Char",
		Summary: "Returns the ASCII character for a code. Codes from 128 to 255 return empty text, " +
			"unless allow8bits is given and is not 0.",
		Signatures: expr.Takes(
			builtText.orError(asciiCharacter),
			expr.Whole("code"),
			expr.Whole("allow8bits").Optional(),
		),
		Examples: examples(`Char(65)`, "A", `Char(227, 1)`, "ã"),
		Differs: "Codes from 128 to 255 always mean Latin-1 characters. " +
			"The character set of the data does not matter.",
		Unconfirmed: "Without allow8bits, codes from 128 to 255 return empty text, as users report. " +
			"A code outside 0 to 255 is a row error.",
	},
	{
		Name:       "UniChar",
		Summary:    "Returns the character for a Unicode code point.",
		Signatures: expr.Takes(expr.Character, expr.Whole("code")),
		Examples:   examples(`UniChar(8364)`, "€"),
	},
	{
		Name:       "Seq",
		Summary:    "Returns the code of the first character of text, or 0 if it is empty.",
		Signatures: firstCode,
		Examples:   examples(`Seq("A")`, "65"),
		Differs:    codesAreUnicode,
	},
	{
		Name:       "UniSeq",
		Summary:    "Returns the Unicode code point of the first character of text, or 0 if it is empty.",
		Signatures: firstCode,
		Examples:   examples(`UniSeq("€")`, "8364"),
	},
	{
		Name:       "SeqAt",
		Summary:    "Returns the code of the character at an index, counted from 0, or 0 if there is none.",
		Signatures: expr.Takes(anInteger.of(codeAt), expr.Text("text"), expr.Whole("index")),
		Examples:   examples(`SeqAt("ABC", 1)`, "66", `SeqAt("ABC", 3)`, "0"),
		Differs:    codesAreUnicode,
	},
	{
		Name:       "StringToUString",
		Summary:    "Returns text unchanged.",
		Signatures: sameText,
		Examples:   examples(`StringToUString("São")`, "São"),
		Differs:    oneKindOfText,
	},
	{
		Name:       "UStringToString",
		Summary:    "Returns text unchanged.",
		Signatures: sameText,
		Examples:   examples(`UStringToString("São", "UTF-8")`, "São"),
		Differs:    oneKindOfText,
	},
}

var (
	firstCode = expr.Takes(expr.FirstCode, expr.Text("text"))
	sameText  = expr.Takes(
		copiedText.of(func(in inputs) []byte { return in.text(0) }),
		expr.Text("text"),
		expr.Text("map").Optional(),
	)
)

func asciiCharacter(in inputs) ([]byte, error) {
	switch code := in.whole(0); {
	case code < 0 || code > math.MaxUint8:
		return nil, fmt.Errorf("%d is not a code from 0 to 255: use UniChar for larger codes", code)
	case code >= utf8.RuneSelf && in.wholeOr(1, 0) == 0:
		return in.buffer(), nil
	}
	return utf8.AppendRune(in.buffer(), rune(in.whole(0))), nil
}

func codeAt(in inputs) int {
	index := in.whole(1)
	r, size := utf8.DecodeRune(expr.Skip(in.text(0), index))
	if index < 0 || size == 0 {
		return 0
	}
	return int(r)
}
