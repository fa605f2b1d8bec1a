package formats_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/formats"
)

func TestCheckFileNamesTheSetting(t *testing.T) {
	const source, target = false, true
	for _, c := range []struct {
		file      model.File
		forTarget bool
		want      string
	}{
		{model.File{Path: "a.xls"}, target, "path: the old .xls format cannot be written"},
		{model.File{Delimiter: `\t`}, source, "delimiter: " + `"\\t" has a letter or a digit`},
		{model.File{Delimiter: "\n"}, source, `delimiter: "\n" has a line break`},
		{model.File{Delimiter: "'", Quote: "'"}, source, `delimiter: "'" has the quote character`},
		{model.File{Quote: "«"}, source, `quote: "«" cannot be a quote`},
		{model.File{Skip: -1}, source, "skip: -1 is not a number of lines"},
		{model.File{Encoding: "ANSI"}, source, `encoding: "ANSI" is not a known encoding`},
		{model.File{Encoding: "UTF-7"}, target, `encoding: "UTF-7" is not a known encoding`},
		{model.File{DecimalSeparator: "'"}, source, `decimal_separator: "'" is not a decimal separator`},
		{model.File{ThousandsSeparator: "_"}, source, `thousands_separator: "_" is not a thousands separator`},
		{model.File{ThousandsSeparator: "."}, source, `thousands_separator: "." is the decimal separator too`},
		{model.File{Newline: model.NoNewline}, source, "newline: only a fixed-width file"},
		{model.File{Newline: "CRLF"}, target, `newline: "CRLF" is not a line end`},
		{model.File{Path: "a.xlsx", Sheet: "a/b"}, target, `sheet: "a/b" cannot name a sheet`},
		{model.File{Path: "a.xlsx", Append: true}, target, "append: rows cannot be appended to a workbook"},
	} {
		if problems := formats.CheckFile(c.file, c.forTarget); assert.Len(t, problems, 1, c.want) {
			assert.ErrorContains(t, problems[0], c.want)
		}
	}
	valid := model.File{Path: "a.json", Format: model.Delimited, Delimiter: "\t", Encoding: "latin1"}
	assert.Empty(t, formats.CheckFile(valid, source))
	assert.Empty(t, formats.CheckFile(model.File{Path: "a.xlsx", Sheet: "Sales 2024"}, target))
	assert.Len(t, formats.CheckFile(model.File{Skip: -1, Quote: "x"}, source), 2)
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for _, c := range []struct {
		key  string
		file model.File
	}{
		{"escape", model.File{Escape: `"`}}, {"escape", model.File{Escape: "ab"}},
		{"escape", model.File{Escape: "~", Delimiter: "~"}},
		{"header_prefix", model.File{HeaderPrefix: "a,"}}, {"header_prefix", model.File{HeaderPrefix: "\n"}},
		{"null_character", model.File{NullCharacter: "**"}},
		{"null_character", model.File{NullCharacter: "*", Null: "NA"}},
	} {
		problems := formats.CheckFile(c.file, false)
		require.Len(t, problems, 1, "%+v", c.file)
		assert.Equal(t, c.key, problems[0].Key)
	}
}
