package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/canvas"
)

func TestDeleteSkipsPortsThatTheFilterHides(t *testing.T) {
	u := newMappingUser(t)
	names := make([]string, 25)
	for i := range names {
		names[i] = fmt.Sprintf("P%d", i)
	}
	u.settle()
	u.pointAt(fyne.NewPos(60, 20))
	u.pasteText(strings.Join(names, "\t") + "\n" + strings.Repeat("x\t", len(names)-1) + "x\n")
	firstRow, _ := u.graph().Locate(canvas.Pin{Box: u.box("SRC").ID}, canvas.SideOut)
	u.clickAt(firstRow.SubtractXY(60, 22))
	u.write("3\n")
	u.click("SRC.P3")

	for _, name := range []string{"P3", "P13", "P23"} {
		u.key(fyne.KeyDelete)
		assert.Contains(t, u.words(), `Deleted "`+name+`" from "SRC"`)
	}
	u.key(fyne.KeyDelete)
	require.Equal(t, []string{"SRC"}, u.nodeNames())
	assert.Len(t, u.labels("SRC"), len(names)-3)
}

func TestDeleteTakesThePortThatWasFound(t *testing.T) {
	u := newPastedUser(t)
	u.menu("Find…")
	u.write("CITY\n")
	u.key(fyne.KeyEscape)
	u.key(fyne.KeyDelete)
	assert.Equal(t, []string{"ID integer", "ZIP string"}, u.labels("SRC"))

	u.click("SRC")
	u.key(fyne.KeyDelete)
	assert.Contains(t, u.words(), `Deleted "SRC"`)
}

func TestDeleteSelectionTakesThePortThatTheInspectorShows(t *testing.T) {
	u := newPastedUser(t)
	u.click("SRC.ID")
	u.window.Canvas().Focus(visible[portChooser](u)[0])
	u.key(fyne.KeyDown)
	require.Equal(t, "CITY", u.field("Port name"))
	u.menu("Delete Selection")
	assert.Equal(t, []string{"ID integer", "ZIP string"}, u.labels("SRC"))
	assert.Equal(t, "ZIP", u.field("Port name"))
	assert.Same(t, u.graph(), u.window.Canvas().Focused())
}

func TestTakingAPortOutOfTheSelectionKeepsTheRest(t *testing.T) {
	u := newPastedUser(t)
	u.click("SRC.ID")
	for _, port := range []string{"CITY", "ZIP", "CITY"} {
		u.alsoClick("SRC." + port)
	}
	u.key(fyne.KeyDelete)
	assert.Equal(t, []string{"CITY string"}, u.labels("SRC"))
}

// portChooser is the inspector's list of ports.
type portChooser interface {
	fyne.CanvasObject
	fyne.Focusable
	ScrollToTop()
}

func TestANodeIsTakenOutOfItsLinks(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "TWICE", "QTY * 2")
	u.press("Target")
	u.click("EXP")
	u.menu("Delete and Reconnect")
	assert.Equal(t, []string{"SRC.ITEM>TGT.ITEM", "SRC.QTY>TGT.QTY"}, u.links())
	assert.Equal(t, []string{"SRC", "TGT"}, u.nodeNames())
	assert.Contains(t, u.words(), `Nothing is linked to "TGT.TWICE" now, because the values came from "EXP"`)
}
