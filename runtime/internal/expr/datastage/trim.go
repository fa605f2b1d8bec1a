package datastage

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"mapwright/runtime/internal/expr"
)

const blanks = " \t"

var trimFunctions = []*expr.Function{
	{
		Name: "Trim",
		Summary: "Removes spaces and tabs, or the given character, from both ends of text, " +
			"and reduces repeats inside the text to one. The options are R (this default), A (remove all), " +
			"B (both ends), L (leading) and T (trailing). " +
			"D, F and E work like R, L and T, but always for spaces and tabs.",
		Signatures: expr.Takes(configured(builtText, trimOption, trim),
			expr.Text("text"), expr.Text("character").Optional(), expr.Text("option").Optional()),
		Examples: examples(
			`Trim("  a   b ")`, "a b",
			`Trim("..a..b.", ".")`, "a.b",
			`Trim("00120", "0", "L")`, "120",
		),
		Unconfirmed: "Only the first character of a longer second argument counts. " +
			"Of several spaces and tabs in a row, the first is kept.",
	},
	{
		Name:       "TrimF",
		Summary:    "Removes spaces and tabs from the start of text.",
		Signatures: trimsBlanks(bytes.TrimLeft),
		Examples:   examples(`TrimF("  a  b ") : "|"`, "a  b |"),
	},
	{
		Name:       "TrimB",
		Summary:    "Removes spaces and tabs from the end of text.",
		Signatures: trimsBlanks(bytes.TrimRight),
		Examples:   examples(`"|" : TrimB(" a  b  ") : "|"`, "| a  b|"),
	},
	{
		Name:       "TrimLeadingTrailing",
		Summary:    "Removes spaces and tabs from both ends of text, and leaves those inside.",
		Signatures: trimsBlanks(bytes.Trim),
		Examples:   examples(`TrimLeadingTrailing(" a  b ")`, "a  b"),
	},
	{
		Name:       "CompactWhiteSpace",
		Summary:    "Replaces each sequence of white space with one space.",
		Signatures: expr.Takes(expr.Rewrite(appendCompacted), expr.Text("text")),
		Examples:   examples(`CompactWhiteSpace("a  " : Char(10) : "b")`, "a b"),
		Unconfirmed: "White space at either end also becomes one space. White space is as Unicode defines it, " +
			"including line ends and no-break spaces.",
	},
	{
		Name:        "StripWhiteSpace",
		Summary:     "Removes all white space from text.",
		Signatures:  expr.Takes(removes(unicode.IsSpace), expr.Text("text")),
		Examples:    examples(`StripWhiteSpace(" a  b ")`, "ab"),
		Unconfirmed: "White space is as Unicode defines it, including line ends and no-break spaces.",
	},
}

func trimsBlanks(cut func(text []byte, characters string) []byte) []expr.Signature {
	return expr.Takes(copiedText.of(func(in inputs) []byte { return cut(in.text(0), blanks) }), expr.Text("text"))
}

// trimming is where Trim removes characters.
type trimming uint8

const (
	leading trimming = 1 << iota
	trailing
	repeats
	everywhere
	// onlyBlanks sets the given character aside.
	onlyBlanks
)

var trimOption = oneOf(2, "an option of Trim", []choice[trimming]{
	{"R", leading | trailing | repeats}, {"A", everywhere}, {"B", leading | trailing}, {"L", leading}, {"T", trailing},
	{"D", onlyBlanks | leading | trailing | repeats}, {"F", onlyBlanks | leading}, {"E", onlyBlanks | trailing},
})

func trim(in inputs, where trimming) ([]byte, error) {
	one, other := ' ', '\t'
	if in.has(1) && where&onlyBlanks == 0 {
		if len(in.text(1)) == 0 {
			return append(in.buffer(), in.text(0)...), nil
		}
		one, _ = utf8.DecodeRune(in.text(1))
		other = one
	}
	text, unwanted := in.text(0), func(r rune) bool { return r == one || r == other }
	if where&leading != 0 {
		text = bytes.TrimLeftFunc(text, unwanted)
	}
	if where&trailing != 0 {
		text = bytes.TrimRightFunc(text, unwanted)
	}
	switch {
	case where&everywhere != 0:
		return appendWithout(in.buffer(), text, unwanted), nil
	case where&repeats != 0:
		inRun := false
		return appendWithout(in.buffer(), text, func(r rune) bool {
			repeated := inRun
			inRun = unwanted(r)
			return inRun && repeated
		}), nil
	}
	return append(in.buffer(), text...), nil
}

func removes(unwanted func(rune) bool) expr.Code {
	return expr.Rewrite(func(dst, text []byte) []byte { return appendWithout(dst, text, unwanted) })
}

// appendWithout appends the characters of text that are not unwanted, which it asks once of each, in order.
func appendWithout(dst, text []byte, unwanted func(rune) bool) []byte {
	kept := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if unwanted(r) {
			dst, kept = append(dst, text[kept:at]...), at+size
		}
		at += size
	}
	return append(dst, text[kept:]...)
}

func appendCompacted(dst, text []byte) []byte {
	for {
		at := bytes.IndexFunc(text, unicode.IsSpace)
		if at < 0 {
			return append(dst, text...)
		}
		dst, text = append(append(dst, text[:at]...), ' '), bytes.TrimLeftFunc(text[at:], unicode.IsSpace)
	}
}
