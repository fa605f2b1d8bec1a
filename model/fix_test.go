package model_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestAnErrorsFixesCanBeDescribedInOtherWords(t *testing.T) {
	inner := model.Errorf("%q (%w): %v", "set skip", io.EOF, model.Set(model.FieldSkip, "2"))
	err := fmt.Errorf("SRC: %w (twice)", model.Errorf("%w, or %v", inner, model.Set(model.FieldFooter, "")))
	assert.EqualError(t, err, `SRC: "set skip" (EOF): set skip to 2, or set footer (twice)`)
	assert.ErrorIs(t, err, io.EOF)

	words := func(fix model.Fix) string { return "<" + string(fix.Setting) + " " + fix.Value + ">" }
	assert.Equal(t, `SRC: "set skip" (EOF): <skip 2>, or <footer > (twice)`, model.Describe(err, words),
		"the user's text stays as it is")
	assert.Equal(t, "EOF", model.Describe(io.EOF, words))
}
