package locate

import (
	"regexp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/textfile"
	"mapwright/runtime/internal/value"
)

// trailerLabel matches the start of a record that closes a file, which may well have the fields of a row.
var trailerLabel = regexp.MustCompile(`(?i)^\W*(t|trl|tlr|trailer|eof|end|footer|9+)\b`)

// CheckFooter reports a footer that starts with what looks like a row, as when today's file lacks its totals.
func CheckFooter(
	in *connect.Input, footer *textfile.FooterReader, table TableShape, cut func(line []byte) []string,
) error {
	if footer == nil {
		return nil
	}
	line := footer.FirstLine()
	if line == nil || HasTotalsWord(line) || trailerLabel.Match(line) || table.DataScore(cut(line)) == 0 {
		return nil
	}
	return ReportDataInFooter(in, value.Quote(line), cut(line))
}

// ReportDataInFooter returns an error if the file's footer must not be data, and otherwise warns.
// Numbers beside an empty cell may be totals without a label, so they only get the warning.
func ReportDataInFooter(in *connect.Input, row string, cells []string) error {
	isEmpty := func(cell string) bool { return strings.TrimSpace(cell) == "" }
	isText := func(cell string) bool { return !isEmpty(cell) && !LooksLikeNumber(cell) }
	if in.File.CheckFooter && (slices.ContainsFunc(cells, isText) || !slices.ContainsFunc(cells, isEmpty)) {
		return model.Errorf("%s would be skipped as the footer, but it looks like a row: "+
			"if this file has no totals, %v", row, model.Set(model.FieldFooter, "0"))
	}
	in.Warn("%s was skipped as part of the footer, but it looks like a row", row)
	return nil
}
