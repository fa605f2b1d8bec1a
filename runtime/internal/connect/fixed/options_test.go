package fixed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/connect/fixed"
	"mapwright/runtime/internal/connect/formats"
	"mapwright/runtime/internal/connect/formattest"
)

func TestWidthsInBytes(t *testing.T) {
	fields := formattest.FixedFields(t, "näme/4 town/7 g/1")
	batch := formattest.BatchOf(t, fields, []string{"Zoë", "Köln", "A"}, []string{"Ann", "Ash", "B"})
	file := model.File{Format: model.Fixed, Widths: model.WidthsInBytes}
	text, err := formattest.Write("", file, fields, batch)
	require.NoError(t, err)
	assert.Equal(t, "nämtown   g\nZoëKöln  A\nAnn Ash    B\n", text)
	read := func(text string, file model.File) formattest.Result {
		return formattest.ReadFile(formattest.TempFile(t, "in.txt", text), file, fields)
	}
	assert.Equal(t, []string{"Zoë/Köln/A", "Ann/Ash/B"}, read(text, file).Rows)

	_, rows, _ := strings.Cut(text, "\n")
	assert.True(t, formattest.IsAmbiguous(read(rows, formattest.FixedNoHeader)))
	file.Header = model.NoHeader
	assert.ErrorIs(t, read("Renée      A\n", file).Faults[0].Err, fixed.ErrCutCharacter)
	file.Widths = model.WidthsInCharacters
	assert.Empty(t, read(rows, file).Faults)

	file.Widths, file.Encoding, file.Newline = model.WidthsInBytes, "cp932", model.NoNewline
	text, err = formattest.Write("", file, fields,
		formattest.BatchOf(t, fields, []string{"山田", "ｱ", "A"}, []string{"x", "y", "B"}))
	require.NoError(t, err)
	assert.Len(t, text, 24)
	assert.Equal(t, []string{"山田/ｱ/A", "x/y/B"}, read(text, file).Rows)
	_, err = formattest.Write("", file, fields, formattest.BatchOf(t, fields, []string{"山田x", "", ""}))
	assert.ErrorContains(t, err, "takes 5 bytes")
}

func TestPowerCenterWritesALineBreakInAFixedField(t *testing.T) {
	fields := formattest.FixedFields(t, "a/4")
	fields[0].PowerCenter = true
	text, err := formattest.Write("", formattest.FixedNoHeader, fields, formattest.BatchOf(t, fields, []string{"x\ny"}))
	require.NoError(t, err)
	assert.Equal(t, "x\ny \n", text)
}

func TestFixedOptionsOfASource(t *testing.T) {
	for name, c := range map[string]struct {
		file    model.File
		content string
		want    []string
	}{
		"keep_padding":     {model.File{KeepPadding: true}, "a    1\n     2\nb\n", []string{"a  /1", "   /2", "b/∅"}},
		"a null character": {model.File{NullCharacter: "*"}, "*ab*  \na*   1\n", []string{"∅/∅", "a*/1"}},
		"one that repeats": {
			model.File{NullCharacter: "*", RepeatNull: true}, "******\n*a   1\n", []string{"∅/∅", "*a/1"},
		},
		"a space as that": {
			model.File{NullCharacter: " ", RepeatNull: true, KeepPadding: true}, "     1\n a    \n",
			[]string{"∅/1", " a /∅"},
		},
		"ragged":            {model.File{Ragged: true}, "a    1rest\nb\n", []string{"a/1", "b/∅"}},
		"a header's prefix": {model.File{HeaderPrefix: "#"}, "#nan  \na    1\n", []string{"a/1"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.file.Format = model.Fixed
			if c.file.HeaderPrefix == "" {
				c.file.Header = model.NoHeader
			}
			got := formattest.ReadFile(formattest.TempFile(t, "in.txt", c.content), c.file, formattest.ThreeWide(t))
			require.NoError(t, got.Err)
			assert.Empty(t, got.Faults)
			assert.Equal(t, c.want, got.Rows)
		})
	}
}

func TestFixedOptionsOfATarget(t *testing.T) {
	fields := formattest.ThreeWide(t)
	batch := formattest.BatchOf(t, fields, []string{"∅", "∅"}, []string{"a", "1"})
	for want, file := range map[string]model.File{
		"#nan  \n*  *  \na    1\n": {Format: model.Fixed, NullCharacter: "*", HeaderPrefix: "#"},
		"namn  \n§§§§§§\na    1\n": {Format: model.Fixed, NullCharacter: "§", RepeatNull: true},
	} {
		got, err := formattest.Write("", file, fields, batch)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestGuessingFindsWidthsInBytes(t *testing.T) {
	path := formattest.TempFile(t, "in.txt", "name  town   n\nZoë  Köln  1\nAnn   Ashby  2\n")
	sketch, err := formats.InspectUnknown(t.Context(), path, formattest.Fixed)
	require.NoError(t, err)
	got := formattest.ReadFile(path, sketch.File, connect.FieldsOfPorts(sketch.Ports))
	assert.Equal(t, []string{"Zoë/Köln/1", "Ann/Ashby/2"}, got.Rows)
}
