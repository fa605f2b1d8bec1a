package locate

import (
	"regexp"

	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
	"mapwright/runtime/internal/value"
)

// trailerLabel matches the start of a record that closes a file, which may well have the fields of a row.
var trailerLabel = regexp.MustCompile(`(?i)^\W*(t|trl|tlr|trailer|eof|end|footer|9+)\b`)

// WarnIfFooterIsData warns if the footer starts with what looks like a row, as when today's file lacks its totals.
func WarnIfFooterIsData(
	in *connect.Input, footer *textfile.FooterReader, table TableShape, cut func(line []byte) []string,
) {
	if footer == nil {
		return
	}
	line := footer.FirstLine()
	if line != nil && !HasTotalsWord(line) && !trailerLabel.Match(line) && table.DataScore(cut(line)) > 0 {
		in.Warn("%s was skipped as part of the footer, but it looks like a row", value.Quote(line))
	}
}
