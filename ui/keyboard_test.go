package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/shortcut"
)

func TestEnterGoesToTheMainFieldOfEachNodeAndEscapeComesBack(t *testing.T) {
	u := newUser(t)
	u.press("Rows to columns")
	u.key(fyne.KeyHome)
	for _, want := range []string{"File", "Formula", "Condition", "Port name", "Formula", "File"} {
		u.key(fyne.KeyReturn)
		assert.Equal(t, want, u.focusedLabel())
		u.key(fyne.KeyEscape)
		assert.Equal(t, fyne.Focusable(u.graph()), u.window.Canvas().Focused())
		u.key(fyne.KeyPageDown)
	}
	u.key(fyne.KeyPageUp)
	assert.Equal(t, "SPLIT", u.field("Node name"))
	assert.False(t, u.editor.Modified())
}

func TestEnterReachesAControlInEveryKindOfNode(t *testing.T) {
	for _, kind := range model.Kinds() {
		u := newMappingUser(t)
		u.press(kind.Title)
		u.key(fyne.KeyReturn)
		assert.NotEmpty(t, u.focusedLabel(), kind.Title)
		u.key(fyne.KeyEscape)
		assert.Equal(t, fyne.Focusable(u.graph()), u.window.Canvas().Focused(), kind.Title)
	}
}

func TestF6GoesRoundThePanels(t *testing.T) {
	u := newUser(t)
	u.press("Rows to columns")
	u.key(fyne.KeyF6)
	assert.Equal(t, "File", u.focusedLabel())
	u.key(fyne.KeyF6)
	assert.Equal(t, u.editor.preview.FocusableGrid(), u.window.Canvas().Focused())
	u.key(fyne.KeyF6)
	assert.Equal(t, fyne.Focusable(u.graph()), u.window.Canvas().Focused())

	u.pressShortcut(shortcut.Control(fyne.Key3))
	u.key(fyne.KeyF6)
	assert.Equal(t, u.editor.preview.FocusableGrid(), u.window.Canvas().Focused(), "the inspector is collapsed")
	u.key(fyne.KeyEscape)
	assert.Equal(t, fyne.Focusable(u.graph()), u.window.Canvas().Focused())
}
