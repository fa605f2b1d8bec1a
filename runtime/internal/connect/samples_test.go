package connect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestSampleRows(t *testing.T) {
	rows := [][]*string{{new("1"), new("")}, {new(""), nil}, {new("3")}, {new("x"), new("a,b")}, {nil, nil, new("z")}}
	got := drain(OpenRows(rows, 0, model.File{}, fieldsOf(t, "id:integer town")))
	assert.Equal(t, []string{"1/", "∅/∅", "3/∅", "∅/a,b", "∅/∅"}, got.rows)
	assert.Equal(t, []int64{1, 2, 3, 4, 5}, got.lines())
	require.Len(t, got.faults, 2)
	assert.Equal(t, Fault{Row: 3, Field: 0, Value: "x", Record: `x,"a,b"`, Err: got.faults[0].Err}, got.faults[0])
	assert.EqualError(t, got.faults[1].Err, "the row has 3 values, but the source has 2 ports")
}

func TestParsePasted(t *testing.T) {
	for text, want := range map[string][][]*string{
		"":                          nil,
		"a,\"\",\n\n\"x,\n\"\"\",b": {{new("a"), new(""), nil}, {new("x,\n\""), new("b")}},
		"Ash, Green\t1\r\n":         {{new("Ash, Green"), new("1")}},
		"\r\na\tb\r\n":              {{new("a"), new("b")}},
		"a\n\nb\n":                  {{new("a")}, {nil}, {new("b")}},
	} {
		got, err := ParsePasted(text)
		assert.NoError(t, err)
		assert.Equal(t, want, got, "%q", text)
	}
	for text, want := range map[string]string{
		"\"a\nb\"\n\"c": "line 3: a value starts with a quote that is not closed",
		"a\n\"b\" c":    "line 2: text follows a field's closing quote",
	} {
		_, err := ParsePasted(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestFormatPasted(t *testing.T) {
	assert.Equal(t, "a,,\"\"\n\"x,y\"\n,\n", FormatPasted([][]*string{{new("a"), nil, new("")}, {new("x,y")}, {nil}}))
}
