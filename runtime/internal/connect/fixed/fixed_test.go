package fixed_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/fixed"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func readFixed(t testing.TB, content string, file model.File, ports string) formattest.Result {
	t.Helper()
	return formattest.ReadFile(formattest.TempFile(t, "in.txt", content), file, formattest.FixedFields(t, ports))
}

func changed(file model.File, change func(*model.File)) model.File {
	change(&file)
	return file
}

func TestFixedWidthFields(t *testing.T) {
	starred := changed(formattest.FixedNoHeader, func(f *model.File) { f.Null = "*" })
	for name, c := range map[string]struct {
		ports, content string
		file           model.File
		want           string
	}{
		"characters, not bytes": {"a/2 b/2", "ä😀ßx\n", formattest.FixedNoHeader, "ä😀/ßx"},
		"padding":               {"a/4 b:integer/4 c/3", " x   12 y\x00\x00  \n", formattest.FixedNoHeader, " x/12/y"},
		"short and blank lines": {
			"a/2 b:integer/3 c/2", "x\n\n \nx 1\n       \n", formattest.FixedNoHeader, "x/∅/∅ x/1/∅ ∅/∅/∅",
		},
		"one field": {"a/2", "x\n\ny\n\n", formattest.FixedNoHeader, "x ∅ y"},
		"signs": {
			"a:integer/4 b:integer/4 c:integer/4", "-012 12--  7\n", formattest.FixedNoHeader, "-12/-12/-7",
		},
		"implied scale": {
			"a:decimal/5v2 b:decimal/4v3 c:decimal/4v2", "01250  5- 1.5\n", formattest.FixedNoHeader,
			"12.50/-0.005/1.5",
		},
		"gaps and overlaps": {
			"day:date:YYYYMMDD/8@2 year:integer/4@2 month/2", "xx20240229rest\n", formattest.FixedNoHeader,
			"2024-02-29/2024/02",
		},
		"null": {"a:integer/3 b/3 c/3", "*** * ** \n", starred, "∅/∅/**"},
		"header under a title": {
			"id:integer/3 country/4", "Towns\r\n\r\n ID COU\r\n--- ---\r\n  1Peru\r\n\x1a", formattest.Fixed, "1/Peru",
		},
		"names out of place": {"id/1 town/1", "id town\n1x\n", formattest.Fixed, "1/x"},
		"header by position": {
			"a/1 b/1", "\nXY\n12\n", changed(formattest.Fixed, func(f *model.File) { f.Bind = model.BindByPosition }),
			"1/2",
		},
		"no line ends": {"a/1 b:integer/2", "é01b02\r\n", formattest.FixedNoLines, "é/1 b/2"},
		"EBCDIC, with skip": {
			"a/1 b:integer/2", "\xc8\xc4\xd9\xc1\xf0\xf1",
			changed(formattest.FixedNoLines, func(f *model.File) { f.Encoding, f.Skip = "IBM037", 1 }), "A/1",
		},
		"only a header": {"a/1", "a", formattest.Fixed, ""},
	} {
		got := readFixed(t, c.content, c.file, c.ports)
		assert.NoError(t, got.Err, name)
		assert.Empty(t, got.Faults, name)
		assert.Equal(t, c.want, strings.Join(got.Rows, " "), name)
	}
}

func TestAFixedWidthFileThatDoesNotFitIsExplained(t *testing.T) {
	for _, c := range []struct {
		ports, content string
		file           model.File
		want           string
	}{
		{
			"id/2 town/3", "01Ash\n02Elm\n", formattest.Fixed,
			`line 1: "01Ash" is not a header with the ports' names in their places: ` +
				`if the file has none, set header to false`,
		},
		{"ab/3 cd/3", "cd ab\n", formattest.Fixed, "is not a header"},
		{"a/1 b/2", "xyz\nxyzw\n", formattest.FixedNoHeader, "the line has 4 characters, but the ports take 3"},
		{
			"a/1 b/2@1", "x01y02z03\n", formattest.FixedNoHeader,
			`if its records have no line ends, set newline to "none"`,
		},
		{
			"a/1", strings.Repeat("x", connect.MaxRecordBytes+1), formattest.FixedNoHeader,
			`limit of 16 MiB: if the records have no line ends`,
		},
		{"a/1 b:integer/4", "x001\n", formattest.FixedNoHeader, "the line ends inside the number"},
		{"a/1 b:decimal/4v2", "x123\n", formattest.FixedNoHeader, "the line ends inside the number"},
		{"a:decimal/4v2", "15e3\n", formattest.FixedNoHeader, `"15e3" is not a number with an implied scale`},
		{"a/1 b/2", "x01y0", formattest.FixedNoLines, "the last record has 2 characters, but the ports take 3"},
		{"a/1 b/2", "x01\ny02\n", formattest.FixedNoLines, "line 2: the record has a line end"},
		{"a/3", "abc\nd\xe9f\n", formattest.FixedNoHeader, "line 2: the text is not valid UTF-8"},
		{"a/1 b/0", "x\n", formattest.FixedNoHeader, `port "b": a port of a fixed-width file needs a width`},
	} {
		got := readFixed(t, c.content, c.file, c.ports)
		if len(got.Faults) > 0 {
			got.Err = got.Faults[0].Err
		}
		assert.ErrorContains(t, got.Err, c.want)
	}
}

func TestCheckFieldsNamesThePortAndTheSetting(t *testing.T) {
	fields := formattest.FixedFields(t, "a/2 b/0 c/1@-1 d:integer/3v1@5 e/2@1 f/1000000")
	var got []string
	for _, problem := range formats.CheckFields(formattest.Fixed, fields, true) {
		got = append(got, fmt.Sprint(fields[problem.Field].Port, " ", problem.Key))
	}
	assert.Equal(t, []string{"b width", "c offset", "d implied_scale", "e offset", "f width"}, got)
	assert.Empty(t, formats.CheckFields(model.File{}, fields, true))
}

func TestWrittenFixedWidth(t *testing.T) {
	fields := formattest.FixedFields(t, "country/4 n:integer/3 amount:decimal/6v2@9 day:date:YYMMDD/7")
	batch := formattest.BatchOf(t, fields, []string{"São", "-7", "-1.5", "2024-02-29"}, []string{"∅", "∅", "∅", "∅"})
	const rows = "São  -7  -00150240229 \n                      \n"
	got, err := formattest.Write("", formattest.Fixed, fields, batch)
	require.NoError(t, err)
	assert.Equal(t, "counn    amountday    \n"+rows, got)

	appending := changed(formattest.Fixed, func(f *model.File) { f.Append = true })
	again, err := formattest.Write(strings.TrimSuffix(got, "\n"), appending, fields, batch)
	require.NoError(t, err)
	assert.Equal(t, got+rows, again)
	_, err = formattest.Write("other\n", appending, fields, batch)
	assert.ErrorContains(t, err, `cannot append: line 1: "other" is not a header`)
}

func TestAValueIsNeverCutToItsWidth(t *testing.T) {
	for _, c := range []struct{ port, text, want string }{
		{"a/2", "äöü", `column "a", from line 2: "äöü" takes 3 characters, and the port's width is 2`},
		{"a:integer/2", "-10", "takes 3 characters"},
		{"a:decimal/3v2", "-1", "takes 4 characters"},
		{"a:decimal/9v2", "1.005", "more decimal places than the implied scale of 2"},
		{"a:double/9v2", "1e30", "needs an exponent"},
		{"a/9", "x\ny", "has a line break"},
	} {
		fields := formattest.FixedFields(t, c.port)
		_, err := formattest.Write("", formattest.Fixed, fields, formattest.BatchOf(t, fields, []string{c.text}))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestWrittenFixedWidthReadsBack(t *testing.T) {
	path := formattest.TempFile(t, "out", "")
	fields := formattest.FixedFields(t, "text/5 amount:decimal/7v2@6 count:integer/4")
	row := rapid.Custom(func(t *rapid.T) []string {
		return []string{
			rapid.StringMatching(`∅|[ aé€"]{0,4}[a,é]`).Draw(t, "text"),
			rapid.StringMatching(`∅|-?[1-9]\d{0,3}\.\d\d|0\.\d\d`).Draw(t, "amount"),
			rapid.StringMatching(`∅|-?[1-9]\d{0,2}`).Draw(t, "count"),
		}
	})
	rapid.Check(t, func(rt *rapid.T) {
		oneOf := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(rt, label) }
		file := model.File{
			Path:             path + oneOf("suffix", "", ".gz"),
			Format:           model.Fixed,
			Newline:          oneOf("newline", "", "\r\n", model.NoNewline),
			Null:             oneOf("null", "", "*"),
			Encoding:         oneOf("encoding", "", "windows-1252", "UTF-16"),
			DecimalSeparator: oneOf("point", "", ","),
			Header:           model.Header(rapid.IntRange(0, 1).Draw(rt, "header")),
			Append:           true,
		}
		rows := rapid.SliceOfN(row, 1, 6).Draw(rt, "rows")
		batch, half := formattest.BatchOf(t, fields, rows...), len(rows)/2
		content, err := formattest.Write("", file, fields, batch.Slice(0, half))
		require.NoError(rt, err)
		content, err = formattest.Write(content, file, fields, batch.Slice(half, len(rows)))
		require.NoError(rt, err)
		require.NoError(rt, os.WriteFile(file.Path, []byte(content), 0o666))
		got := formattest.ReadAll(formats.OpenFiles([]string{file.Path}, 0, file, fields))
		require.NoError(rt, got.Err)
		require.Len(rt, got.Rows, len(rows))
		for i, cells := range rows {
			require.Equal(rt, strings.Join(cells, "/"), got.Rows[i])
		}
	})
}

func TestWidthsAreProposedFromAlignedColumns(t *testing.T) {
	const rows = " 1 New York   1.50\n12 São      112.25\n"
	sketch, got := formattest.ReadAsGuessed(t,
		formattest.TempFile(t, "in.txt", "id to       amount\n-- -------- ------\n"+rows), formattest.Fixed)
	assert.Equal(t, "id:integer to amount:decimal", formattest.PortsText(sketch.Ports))
	assert.Equal(t, []string{"1/New York/1.50", "12/São/112.25"}, got.Rows)
	sketch, got = formattest.ReadAsGuessed(t, formattest.TempFile(t, "in.txt", rows), formattest.Fixed)
	assert.Equal(t, model.NoHeader, sketch.File.Header)
	assert.Len(t, got.Rows, 2)
	_, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.txt", "01Ash\n02Elm\n"), formattest.Fixed)
	assert.ErrorIs(t, err, fixed.ErrNoGaps)
}

func TestWhatIsNoNumberHasNoImpliedScale(t *testing.T) {
	fields := formattest.FixedFields(t, "a:double/9v2")
	batch := formattest.BatchOf(t, fields, []string{"1"})
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		batch.Columns[0].SetFloat(0, f)
		_, err := formattest.Write("", formattest.Fixed, fields, batch)
		assert.ErrorContains(t, err, "cannot be written as digits", f)
	}
}

func TestFixedWidthTotals(t *testing.T) {
	const text = "id item     n\n1  pen     10\n2  ink     25\nGrand total35\n"
	fields := []connect.Field{{Name: "id", Width: 3}, {Name: "item", Width: 8}, {Name: "n", Width: 2}}
	read := func(text string, file model.File) formattest.Result {
		file.Format = model.Fixed
		return formattest.ReadFile(formattest.TempFile(t, "in.txt", text), file, fields)
	}
	assert.ErrorContains(t, read(text, model.File{}).Err, "line 4: the row has the totals")
	want := []string{"1/pen/10", "2/ink/25"}
	assert.Equal(t, want, read(text, model.File{Footer: new(1)}).Rows)
	unbroken := strings.ReplaceAll(text, "\n", "")
	assert.Equal(t, want, read(unbroken, model.File{Footer: new(1), Newline: model.NoNewline}).Rows)
}
