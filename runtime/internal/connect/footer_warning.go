package connect

import (
	"regexp"

	"mapwright/runtime/internal/value"
)

// trailerLabel matches the start of a record that closes a file, which may well have the fields of a row.
var trailerLabel = regexp.MustCompile(`(?i)^\W*(t|trl|tlr|trailer|eof|end|footer|9+)\b`)

// warnOfFooter warns if the footer starts with what looks like a row, as when today's file lacks its totals.
func warnOfFooter(in *input, footer *footerReader, table tableShape, cut func(line []byte) []string) {
	if footer == nil {
		return
	}
	line := footer.firstLine()
	if line != nil && !hasTotalsWord(line) && !trailerLabel.Match(line) && table.weigh(cut(line)) > 0 {
		in.warn("footer passed over %s, which looks like a row", value.Quote(line))
	}
}
