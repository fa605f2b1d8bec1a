package datastage

import (
	"bytes"
	"math"
	"unicode/utf8"

	"mapwright/runtime/internal/expr"
)

const absentBeforeZero = "The result is -1 if there is no match."

var searchFunctions = []*expr.Function{
	{
		Name: "Index",
		Summary: "Returns the position, from 1, of the given occurrence of sought in text, " +
			"or 0 if there is no such occurrence.",
		Signatures: index(1),
		Examples:   examples(`Index("a-b-c", "-", 2)`, "4", `Index("a-b-c", "+", 1)`, "0"),
		Unconfirmed: "Occurrences may overlap, as in Count. " +
			"As in server jobs, no match returns 0 and empty sought text returns 1.",
	},
	{
		Name:        "IndexOfSubstring",
		Summary:     "Works like Index, but positions count from 0.",
		Signatures:  index(0),
		Examples:    examples(`IndexOfSubstring("a-b-c", "-", 2)`, "3"),
		Unconfirmed: absentBeforeZero,
	},
	{
		Name:       "IndexOfSubstring1",
		Summary:    "Does the same as Index.",
		Signatures: index(1),
		Examples:   examples(`IndexOfSubstring1("a-b-c", "-", 2)`, "4"),
	},
	{
		Name:        "OffsetOfSubstring",
		Summary:     "Works like Index, but positions count from 0.",
		Signatures:  index(0),
		Examples:    examples(`OffsetOfSubstring("a-b-c", "-", 2)`, "3"),
		Unconfirmed: absentBeforeZero,
	},
	{
		Name:       "OffsetOfSubstring1",
		Summary:    "Does the same as Index.",
		Signatures: index(1),
		Examples:   examples(`OffsetOfSubstring1("a-b-c", "-", 2)`, "4"),
	},
	{
		Name:    "Count",
		Summary: "Counts the occurrences of sought in text. They may overlap unless apart is given and is not 0.",
		Signatures: expr.Takes(
			anInteger.of(countOccurrences),
			expr.Text("text"),
			expr.Text("sought"),
			expr.Whole("apart").Optional(),
		),
		Examples:    examples(`Count("banana", "ana")`, "2", `Count("banana", "ana", 1)`, "1"),
		Unconfirmed: "As in server jobs, if sought is empty, the result is the number of characters.",
	},
	{
		Name:       "Contains",
		Summary:    "Tells whether sought occurs in text. Letter case matters.",
		Signatures: finds(bytes.Contains),
		Examples:   examples(`Contains("banana", "nan")`, "1"),
	},
	{
		Name:       "StartsWith",
		Summary:    "Tells whether text starts with sought. Letter case matters.",
		Signatures: finds(bytes.HasPrefix),
		Examples:   examples(`StartsWith("banana", "Ban")`, "0"),
	},
	{
		Name:       "EndsWith",
		Summary:    "Tells whether text ends with sought. Letter case matters.",
		Signatures: finds(bytes.HasSuffix),
		Examples:   examples(`EndsWith("banana", "ana")`, "1"),
	},
}

func finds(test func(text, sought []byte) bool) []expr.Signature {
	return expr.Takes(
		aBool.of(func(in inputs) bool { return test(in.text(0), in.text(1)) }),
		expr.Text("text"),
		expr.Text("sought"),
	)
}

func index(origin int) []expr.Signature {
	return expr.Takes(anInteger.of(func(in inputs) int {
		text, sought, occurrence := in.text(0), in.text(1), in.whole(2)
		if len(sought) == 0 {
			return origin
		}
		at, found := findOverlapping(text, sought, occurrence)
		if found == 0 || int64(found) < occurrence {
			return origin - 1
		}
		return origin + utf8.RuneCount(text[:at])
	}), expr.Text("text"), expr.Text("sought"), expr.Whole("occurrence"))
}

func countOccurrences(in inputs) int {
	text, sought := in.text(0), in.text(1)
	switch {
	case len(sought) == 0:
		return utf8.RuneCount(text)
	case len(sought) == 1 || in.wholeOr(2, 0) != 0:
		return bytes.Count(text, sought)
	}
	_, found := findOverlapping(text, sought, math.MaxInt64)
	return found
}

// findOverlapping finds up to limit occurrences, and returns the offset of the last with their number.
func findOverlapping(text, sought []byte, limit int64) (at, found int) {
	at, gap := -1, len(sought)
	for ; int64(found) < limit; found++ {
		// Two matches that overlap show that sought repeats at their distance, so only its end is new in the next.
		// Comparing all of it each time would take quadratic time in a long run of one letter.
		if gap < len(sought) && found > 1 && bytes.HasPrefix(text[at+len(sought):], sought[len(sought)-gap:]) {
			at += gap
			continue
		}
		gap = bytes.Index(text[at+1:], sought) + 1
		if gap == 0 {
			break
		}
		at += gap
	}
	return at, found
}
