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
)

func TestQuotedLinesThatLookLikeRows(t *testing.T) {
	for text, first := range map[string]string{
		"a\tb\n1\t\"hello\n\tindented\"\n2\tx\n":              "1/hello\n\tindented",
		"a|b\nAnn|\"called\nno answer | retry\"\nBob|ok\n":    "Ann/called\nno answer | retry",
		"a,b\n1,\"Called\n2, maybe 3 times\"\n2,ok\n":         "1/Called\n2, maybe 3 times",
		"a\tb\n1\t\"x\n2\ty\n3\tz\"\n4\t\"say \"\"hi\"\"\"\n": "1/x\n2\ty\n3\tz",
		"a\tb\n1\t\"x\n2\t\"\"y\"\"\n3\tz\"\n4\tw\n":          "1/x\n2\t\"y\"\n3\tz",
		"a,b\n1,\"x\n2,y\"\n3,\"Ash, Kent\"\n":                "1/x\n2,y",
		"a|b\n1|\"x\n2|y\"\n3|\"z\"\n":                        "1/x\n2|y",
	} {
		sketch, guessed := formattest.ReadGuessed(t, formattest.TempFile(t, "in.txt", text))
		assert.Empty(t, sketch.File.Quote, text)
		for _, got := range []formattest.Result{guessed, formattest.ReadText(t, text, model.File{}, "a b")} {
			assert.Empty(t, got.Faults, text)
			assert.Equal(t, first, got.Rows[0])
		}
	}
}

func TestDoubtfulQuotesStopANewSource(t *testing.T) {
	for _, text := range []string{"a|b\nAnn|\"x\nBob|y\"\nCy|z\n", "a,b\n1,\"x\n2,y\n3,z\"\n4,w\n"} {
		_, got := formattest.ReadGuessed(t, formattest.TempFile(t, "in.txt", text))
		require.Len(t, got.Faults, 1, text)
		assert.ErrorIs(t, got.Faults[0].Err, delimited.ErrJoinedRows)
	}
}

func TestStrayQuotesDoNotJoinRows(t *testing.T) {
	const text = "id\ttitle\n1\t\"Long\n2\tPlain\n3\tThe 12\"\n"
	for _, content := range []string{text, strings.ReplaceAll(text, "\t", ",")} {
		got := formattest.ReadText(t, content, model.File{Ragged: true}, "id title")
		require.Len(t, got.Faults, 1)
		assert.ErrorIs(t, got.Faults[0].Err, delimited.ErrJoinedRows)
	}
	assert.Equal(t, []string{"1/Long\n2\tPlain\n3\tThe 12"},
		formattest.ReadText(t, text, model.File{Quote: `"`}, "id title").Rows)
	assert.Empty(t, formattest.ReadText(t, "id,at,n\n1,\"4 Elm St, Ash\n12 Road, 5\",7\n", model.File{},
		"id at").Faults)
}

func TestEscapes(t *testing.T) {
	const text = "a,b\n\"x\\\\\",y\\\nz\n\\\"q\\\\,\\n\n\\N,\\\\N\n"
	got := formattest.ReadText(t, text, model.File{Escape: `\`, Null: `\N`}, "a b")
	assert.Equal(t, []string{"x\\/y\nz", `"q\/\n`, `∅/\N`}, got.Rows)
	assert.Equal(t, []int64{2, 4, 5}, got.Lines())

	fields := formattest.FieldsOf(t, "a b")
	fields[0].PowerCenter = true
	path := formattest.TempFile(t, "in.csv", "a,b\nx\\,y,\\\\host\\\n\"\\,\\\"\",z\n")
	got = formattest.ReadAll(formats.OpenFiles([]string{path}, 0, model.File{Escape: `\`}, fields))
	assert.Equal(t, []string{`x,y/\\host\`, `\,"/z`}, got.Rows)
}

func TestEscapesSurviveTheEndsOfBlocks(t *testing.T) {
	const rows = 20_000
	got := formattest.ReadText(t, "a,b\n"+strings.Repeat("x\\,y,\"\\\"z\"\n", rows), model.File{Escape: `\`}, "a b")
	require.NoError(t, got.Err)
	assert.Equal(t, strings.Repeat(`x,y/"z`, rows), strings.Join(got.Rows, ""))
}
