package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReplaceAllRenamesAsOneUndoStep(t *testing.T) {
	u := newRunnable(t, "QTY * 2")
	before := u.editor.Mapping()
	u.menu("Replace…")
	u.write("qty")
	u.fill("Replace with", "QTY_SOLD")
	u.press("Replace All")
	assert.Contains(t, u.words(), "Replaced in 4 results")
	assert.Equal(t, []string{"ITEM|QTY_SOLD|EACH", "pen|2|4", "ink|0|0"}, u.rows())
	u.menu("Undo")
	assert.Same(t, before, u.editor.Mapping())

	u.fill("Replace with", "ITEM")
	u.press("Replace All")
	assert.Contains(t, u.words(), `Nothing was replaced: another port is named "ITEM"`)
	u.press("Match case")
	assert.Contains(t, u.words(), "Nothing contains this text")
}

func TestReplaceShowsAResultBeforeItChangesIt(t *testing.T) {
	u := newRunnable(t, "QTY * 2")
	u.menu("Replace…")
	u.write("2")
	u.fill("Replace with", "3\n")
	assert.False(t, u.editor.Modified())
	u.write("\n")
	assert.Equal(t, "QTY * 3", u.editor.Mapping().NodeNamed("EXP").Ports[2].Expr)
}
