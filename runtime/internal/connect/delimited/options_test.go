package delimited_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect/delimited"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
	"mapwright/runtime/internal/connect/locate"
)

func TestDelimitedOptionsOfASource(t *testing.T) {
	for name, c := range map[string]struct {
		file    model.File
		content string
		want    []string
	}{
		"no quote": {
			model.File{Quote: model.NoQuote}, "a,b\n\"x,y\"\n\"open,\n", []string{`"x/y"`, `"open/∅`},
		},
		"an escaped delimiter": {
			model.File{Escape: `\`}, "a,b\nx\\,y\\,,c:\\d\\\\\n,\\,\n", []string{`x,y,/c:\d\`, "∅/,"},
		},
		"an escaped long delimiter": {
			model.File{Escape: `\`, Delimiter: "~|"}, "a~|b\nx\\~|y~|\\~z\n", []string{`x~|y/\~z`},
		},
		"an escaped quote":          {model.File{Escape: `\`}, "a,b\n\"\\\"x\\\"\",\"\\,\"\"\"\n", []string{`"x"/,"`}},
		"a header's prefix":         {model.File{HeaderPrefix: "#"}, "#b,a\n#1,2\n", []string{"2/#1"}},
		"a prefix that is left out": {model.File{HeaderPrefix: "#"}, "b,a\n1,2\n", []string{"2/1"}},
		"an encoding only":          {model.File{Encoding: "ISO-8859-1 only"}, "\ufeffa,b\né,x\n", []string{"Ã©/x"}},
		"trim":                      {model.File{Trim: true}, "a,b\n x  ,\"y \"\n  ,z\n", []string{" x/y", "∅/z"}},
		"ragged":                    {model.File{Ragged: true}, "a,b\n1\n\n,\n1,2,3\n", []string{"1/∅", "∅/∅", "1/2"}},
		"ragged without a header": {
			model.File{Ragged: true, Header: model.NoHeader, Delimiter: ","}, "1,2,3\n4\n", []string{"1/2", "4/∅"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := formattest.ReadText(t, c.content, c.file, "a b")
			require.NoError(t, got.Err)
			assert.Empty(t, got.Faults)
			assert.Equal(t, c.want, got.Rows)
		})
	}
}

func TestRaggedStillRefusesWhatIsNotARow(t *testing.T) {
	got := formattest.ReadText(t, "a,b\n\"x\"y,1\na,b\n", model.File{Ragged: true}, "a b")
	require.Len(t, got.Faults, 2)
	assert.ErrorIs(t, got.Faults[0].Err, delimited.ErrStrayText)
	assert.ErrorIs(t, got.Faults[1].Err, locate.ErrRepeatedHeader)
}

func TestDelimitedOptionsOfATarget(t *testing.T) {
	fields := formattest.FieldsOf(t, "s n:decimal(5,2) d:date")
	batch := formattest.BatchOf(t, fields, []string{`a,"b"`, "1.5", "2024-03-05"}, []string{"", "∅", "∅"},
		[]string{"∅", "0", "∅"})
	for want, file := range map[string]model.File{
		"s,n,d\na,\"b\",1.50,2024-03-05\n,,\n,0.00,\n":              {Quote: model.NoQuote},
		"#s,n,d\n\"a,\"\"b\"\"\",1.50,2024-03-05\n\"\",,\n,0.00,\n": {Quoting: model.QuoteText, HeaderPrefix: "#"},
	} {
		got, err := formattest.Write("", file, fields, batch)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestAppendingKnowsAHeaderByItsPrefix(t *testing.T) {
	fields := formattest.FieldsOf(t, "s")
	got, err := formattest.Write("#s\nx\n", model.File{HeaderPrefix: "#", Append: true}, fields,
		formattest.BatchOf(t, fields, []string{"y"}))
	require.NoError(t, err)
	assert.Equal(t, "#s\nx\ny\n", got)
}

func TestTextThatSpellsNullNeedsQuotes(t *testing.T) {
	for _, file := range []model.File{{Null: "NA", Quote: model.NoQuote}, {Null: "NA", Format: model.Fixed}} {
		fields := formattest.FixedFields(t, "a/3")
		_, err := formattest.Write("", file, fields, formattest.BatchOf(t, fields, []string{"∅"}, []string{"NAB"}))
		require.NoError(t, err)
		_, err = formattest.Write("", file, fields, formattest.BatchOf(t, fields, []string{"NA"}))
		require.ErrorContains(t, err, "set null")
		fields[0].PowerCenter = true
		_, err = formattest.Write("", file, fields, formattest.BatchOf(t, fields, []string{"NA"}))
		assert.NoError(t, err)
	}
}

func TestAPointAmongSemicolons(t *testing.T) {
	const text = "id;n\n1;900\n2;-1.001\n"
	for _, ports := range []string{"n:decimal", "n:double", "n:integer"} {
		assert.True(t, formattest.IsAmbiguous(formattest.ReadText(t, text, model.File{}, ports)), ports)
	}
	for _, file := range []model.File{{DecimalSeparator: "."}, {Delimiter: ";"}} {
		assert.Equal(t, []string{"900", "-1.001"}, formattest.ReadText(t, text, file, "n:decimal").Rows)
	}
	assert.Empty(t, formattest.ReadText(t, text, model.File{}, "n").Faults)
	assert.Empty(t, formattest.ReadText(t, text+"3;12.5\n", model.File{}, "n:decimal").Faults)

	late := text + strings.Repeat("3;4\n", 300) + "4;12.5\n"
	sketch, err := formats.Inspect(t.Context(), formattest.TempFile(t, "in.csv", late), model.File{})
	require.NoError(t, err)
	assert.Empty(t, formattest.ReadText(t, late, sketch.File, "n:decimal").Faults)
}

func TestRefusalsNameTheSetting(t *testing.T) {
	for text, setting := range map[string]string{
		"a,b\n1,\"say \\\"hi\\\" now\"\n": "set escape", "a,b\n1,x\\,y\n": "set escape",
		"a,b\n\"x\" y,1\n": "set quote to none",
		"a,b,c\n1,2\n":     "ragged", "a,b\n1,2,3\n": "ragged", "a,b\nEnd of report\n": "set footer",
	} {
		got := formattest.ReadText(t, text, model.File{}, "a b")
		require.NotEmpty(t, got.Faults, text)
		assert.ErrorContains(t, got.Faults[0].Err, setting)
	}
}

func TestAValueThatSpellsNullSurvives(t *testing.T) {
	for null, ports := range map[string]string{"NA": "a b", "0": "a b:integer"} {
		fields, file := formattest.FieldsOf(t, ports), model.File{Null: null}
		text, err := formattest.Write("", file, fields,
			formattest.BatchOf(t, fields, []string{"x", null}, []string{"y", "∅"}))
		require.NoError(t, err)
		assert.Equal(t, "a,b\nx,\""+null+"\"\ny,"+null+"\n", text)
		assert.Equal(t, []string{"x/" + null, "y/∅"}, formattest.ReadText(t, text, file, ports).Rows)
	}
	assert.Equal(t, []string{"∅"}, formattest.ReadText(t, "a,b\nx,\"NA\"\n", model.File{Null: "NA"}, "b:integer").Rows)
	assert.Equal(t, []string{"∅"},
		formattest.ReadText(t, "a,b\n\"x\",\"-9\"\n", model.File{Null: "-9"}, "b:integer").Rows)
}
