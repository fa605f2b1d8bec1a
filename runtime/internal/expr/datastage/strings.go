package datastage

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"mapwright/runtime/internal/expr"
)

var stringFunctions = []*expr.Function{
	{
		Name:       "Len",
		Summary:    "Counts the characters of text.",
		Signatures: expr.Takes(expr.Length, expr.Text("text")),
		Examples:   examples(`Len("São")`, "3"),
	},
	{
		Name:       "LenDP",
		Summary:    "Counts the display positions of text: two for a wide East Asian character, otherwise one.",
		Signatures: expr.Takes(anInteger.of(displayPositions), expr.Text("text"), expr.Text("map").Optional()),
		Examples:   examples(`LenDP("日本 1")`, "6"),
		Differs:    "The map is ignored: widths are Unicode's.",
	},
	{
		Name:        "SizeOf",
		Summary:     "Counts the bytes of text in UTF-8.",
		Signatures:  expr.Takes(anInteger.of(func(in inputs) int { return len(in.text(0)) }), expr.Text("text")),
		Examples:    examples(`SizeOf("São")`, "4"),
		Unconfirmed: "The size is taken to be in bytes.",
	},
	{
		Name:       "UpCase",
		Summary:    "Returns text in upper case.",
		Signatures: expr.Takes(expr.Upper, expr.Text("text")),
		Examples:   examples(`UpCase("São 1")`, "SÃO 1"),
	},
	{
		Name:       "DownCase",
		Summary:    "Returns text in lower case.",
		Signatures: expr.Takes(expr.Lower, expr.Text("text")),
		Examples:   examples(`DownCase("SÃO 1")`, "são 1"),
	},
	{
		Name:       "Reverse",
		Summary:    "Returns the characters of text in reverse order.",
		Signatures: expr.Takes(expr.Reverse, expr.Text("text")),
		Examples:   examples(`Reverse("São")`, "oãS"),
	},
	{
		Name:    "Str",
		Summary: "Repeats text count times. A count below 1 returns empty text.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return in.repeat(in.buffer(), in.text(0), in.whole(1))
		}), expr.Text("text"), expr.Whole("count")),
		Examples: examples(`Str("ab", 3)`, "ababab", `Right(Str("0", 5) : 42, 5)`, "00042"),
	},
	{
		Name:    "Space",
		Summary: "Returns count spaces.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return in.repeat(in.buffer(), []byte(" "), in.whole(0))
		}), expr.Whole("count")),
		Examples: examples(`"a" : Space(3) : "b"`, "a   b"),
	},
	{
		Name:    "PadString",
		Summary: "Adds count copies of pad to the end of text. The count is not the width to reach.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return in.repeat(append(in.buffer(), in.text(0)...), in.text(1), in.whole(2))
		}), expr.Text("text"), expr.Text("pad"), expr.Whole("count")),
		Examples:    examples(`PadString("A7", "0", 3)`, "A7000"),
		Unconfirmed: "If pad has several characters, all of them are repeated.",
	},
	{
		Name:    "StringNumConcatenate",
		Summary: "Adds the first count characters of more to the end of text.",
		Signatures: expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
			return in.join(in.buffer(), in.text(0), expr.Head(in.text(1), in.whole(2)))
		}), expr.Text("text"), expr.Text("more"), expr.Whole("count")),
		Examples: examples(`StringNumConcatenate("sun", "daylight", 3)`, "sunday"),
	},
	{
		Name:       "DQuote",
		Summary:    "Puts double quotes around text, and does not change the quotes inside it.",
		Signatures: enclose(`"`),
		Examples:   examples(`DQuote("red")`, `"red"`),
	},
	{
		Name:       "SQuote",
		Summary:    "Puts single quotes around text, and does not change the quotes inside it.",
		Signatures: enclose(`'`),
		Examples:   examples(`SQuote("red")`, `'red'`),
	},
	{
		Name:       "DQuoteEscape",
		Summary:    "Puts a backslash before each double quote.",
		Signatures: escape(`"`),
		Examples:   examples(`DQuoteEscape('6" nail')`, `6\" nail`),
	},
	{
		Name:       "SQuoteEscape",
		Summary:    "Puts a backslash before each single quote.",
		Signatures: escape(`'`),
		Examples:   examples(`SQuoteEscape("it's")`, `it\'s`),
	},
	{
		Name: "Soundex",
		Summary: "Returns a code of one letter and three digits. " +
			"English names that sound similar have the same code.",
		Signatures:  expr.Takes(expr.Rewrite(expr.AppendSoundex), expr.Text("text")),
		Examples:    examples(`Soundex("Robert")`, "R163", `Soundex("Rupert")`, "R163"),
		Differs:     "IBM lists a second argument without explaining it, and it is not accepted.",
		Unconfirmed: "Text with no English letter returns empty text.",
	},
	{
		Name:    "RmUnprint",
		Summary: "Removes control characters, and the Unicode replacement character (U+FFFD).",
		Signatures: expr.Takes(
			removes(func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError }),
			expr.Text("text"),
		),
		Examples:    examples(`RmUnprint("São" : Char(7))`, "São"),
		Unconfirmed: "Printable non-ASCII characters are kept.",
	},
}

func displayPositions(in inputs) int {
	positions := 0
	for text := in.text(0); len(text) > 0; positions++ {
		r, size := utf8.DecodeRune(text)
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			positions++
		}
		text = text[size:]
	}
	return positions
}

func enclose(quote string) []expr.Signature {
	mark := []byte(quote)
	return expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
		return in.join(in.buffer(), mark, in.text(0), mark)
	}), expr.Text("text"))
}

func escape(quote string) []expr.Signature {
	mark, escaped := []byte(quote), []byte(`\`+quote)
	return expr.Takes(builtText.orError(func(in inputs) ([]byte, error) {
		return replaceMatches(in, mark, escaped, 0, bytes.Count(in.text(0), mark))
	}), expr.Text("text"))
}
