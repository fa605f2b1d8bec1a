package delimited_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/connect/delimited"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/textfile"
	"mapwright/runtime/internal/value"
)

var awkwardText = rapid.StringOfN(rapid.RuneFrom([]rune("a1é\"',;|¦\t \r\n")), 1, 12, -1)

func TestWhatIsWrittenReadsBack(t *testing.T) {
	path, fields := formattest.TempFile(t, "out.csv", ""), formattest.FieldsOf(t, "id:integer a b amount:decimal")
	maybe := func(text *rapid.Generator[string]) *rapid.Generator[string] {
		return rapid.OneOf(text, rapid.Just("∅"))
	}
	row := rapid.Custom(func(t *rapid.T) []string {
		return []string{
			rapid.StringMatching(`-?[1-9]\d{0,8}`).Draw(t, "id"),
			maybe(awkwardText).Draw(t, "a"), maybe(awkwardText).Draw(t, "b"),
			maybe(rapid.StringMatching(`-?[1-9]\d{0,20}(\.\d{1,10})?`)).Draw(t, "amount"),
		}
	})
	rapid.Check(t, func(rt *rapid.T) {
		oneOf := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(rt, label) }
		file := model.File{
			Delimiter: oneOf("delimiter", ",", ";", "|", "\t", " ", "¦", "||"), Quote: oneOf("quote", "", "'"),
			Newline: oneOf("newline", "", "\r\n", "\r"), Null: oneOf("null", "", `\N`),
			Encoding: oneOf("encoding", "", "windows-1252", "UTF-16"), DecimalSeparator: oneOf("point", "", ","),
			Header: model.Header(rapid.IntRange(0, 1).Draw(rt, "header")), Append: true,
		}
		rows := rapid.SliceOfN(row, 1, 8).Draw(rt, "rows")
		batch, half := formattest.BatchOf(t, fields, rows...), len(rows)/2
		content, err := formattest.Write("", file, fields, batch.Slice(0, half))
		require.NoError(rt, err)
		content, err = formattest.Write(content, file, fields, batch.Slice(half, len(rows)))
		require.NoError(rt, err)
		require.NoError(rt, os.WriteFile(path, []byte(content), 0o666))

		if file.Header == model.WithHeader && slices.Contains(textfile.DelimitersOf(model.File{}), file.Delimiter) {
			file.Delimiter = ""
		}
		got := formattest.ReadFile(path, file, fields)
		require.NoError(rt, got.Err)
		require.Len(rt, got.Rows, len(rows))
		for i, cells := range rows {
			require.Equal(rt, strings.Join(cells, "/"), got.Rows[i])
		}
	})
}

func TestFormattedSampleRowsParseBack(t *testing.T) {
	cell := rapid.Ptr(rapid.OneOf(awkwardText, rapid.Just("")), true)
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 3).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, width, width), 1, 4).Draw(t, "rows")
		got, err := delimited.ParsePasted(delimited.FormatPasted(rows))
		require.NoError(t, err)
		require.Equal(t, rows, got)
	})
}

// Each line is a row or is counted as skipped, and Inspect copes with any of them.
func TestNoLineIsLost(t *testing.T) {
	path, fields := formattest.TempFile(t, "in.csv", ""), formattest.FieldsOf(t, "a b")
	rapid.Check(t, func(rt *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[a1,; ]{0,4}`), 1, 8).Draw(rt, "lines")
		require.NoError(rt, os.WriteFile(path, []byte("a,b\n"+strings.Join(lines, "\n")+"\n"), 0o666))
		got := formattest.ReadFile(path, model.File{}, fields)
		require.NoError(rt, got.Err)
		require.Equal(rt, len(lines), len(got.Rows)+int(got.Skipped))
		require.True(rt, slices.IsSortedFunc(got.Origins, func(a, b value.Origin) int { return int(a.Line - b.Line) }))
		_, err := formats.Inspect(t.Context(), path, model.File{})
		require.NoError(rt, err)
	})
}
