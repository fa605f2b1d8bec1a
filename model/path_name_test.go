package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestCheckFileName(t *testing.T) {
	for _, name := range []string{"a.csv", "São Tomé.csv", "a..b", "console.csv", strings.Repeat("x", 255)} {
		assert.NoError(t, model.CheckFileName(name))
	}
	for name, want := range map[string]string{
		"": "it is empty", "..": "it means a folder", "../a": "it contains /", `a\b`: `it contains \`,
		"C:a": "it contains :",
		"a\n": "control character", "\xff": "not valid UTF-8", "a.": "ends with a dot",
		".bashrc": "it starts with a dot",
		"nul.csv": "device", "COM1": "device", strings.Repeat("é", 128): "longer than 255 bytes",
	} {
		assert.ErrorContains(t, model.CheckFileName(name), want)
	}
	assert.EqualError(t, model.CheckFileName("a "), `"a " is not a plain file name: it ends with a space`)
}
