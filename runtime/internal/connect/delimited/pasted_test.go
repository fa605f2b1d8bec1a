package delimited_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/connect/delimited"
)

func TestParsePasted(t *testing.T) {
	for text, want := range map[string][][]*string{
		"":                          nil,
		"a,\"\",\n\n\"x,\n\"\"\",b": {{new("a"), new(""), nil}, {new("x,\n\""), new("b")}},
		"Ash, Green\t1\r\n":         {{new("Ash, Green"), new("1")}},
		"\r\na\tb\r\n":              {{new("a"), new("b")}},
		"a\n\nb\n":                  {{new("a")}, {nil}, {new("b")}},
	} {
		got, err := delimited.ParsePasted(text)
		assert.NoError(t, err)
		assert.Equal(t, want, got, "%q", text)
	}
	for text, want := range map[string]string{
		"\"a\nb\"\n\"c": "line 3: a value starts with a quote that is not closed",
		"a\n\"b\" c":    "line 2: text follows a field's closing quote",
	} {
		_, err := delimited.ParsePasted(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestFormatPasted(t *testing.T) {
	assert.Equal(t, "a,,\"\"\n\"x,y\"\n,\n", delimited.FormatPasted([][]*string{
		{new("a"), nil, new("")}, {new("x,y")}, {nil},
	}))
}
