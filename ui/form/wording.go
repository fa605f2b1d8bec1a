package form

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number writes a count with commas between its thousands.
func Number[N int | int64](count N) string { return humanize.Comma(int64(count)) }

// Plural writes a count of something, as in "1 row" or "1,000 rows".
func Plural[N int | int64](count N, noun string) string {
	return english.Plural(int(count), noun, "")
}

// QuotedList quotes names and joins them with a conjunction, as in `"A" or "B"`.
func QuotedList(names []string, conjunction string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return english.WordSeries(quoted, conjunction)
}

// Sentence starts a message with a capital, unless it starts with what may be a name or a path.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Shorten cuts text to a number of characters, since laying out a very long one would stall the window.
func Shorten(text string, characters int) string {
	for offset := range text {
		characters--
		if characters < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}

var breaks = strings.NewReplacer("\r\n", "¶", "\n", "¶", "\r", "¶", "\t", "»")

// OneLine is [Shorten] for data, with marks in place of its line breaks and tabs.
func OneLine(text string, characters int) string { return breaks.Replace(Shorten(text, characters)) }
