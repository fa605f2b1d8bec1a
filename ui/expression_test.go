package ui

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/ui/form"
	"mapwright/ui/formula"
)

func (u *user) tapKey(name fyne.KeyName) {
	u.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name})
	u.settle()
}

func (u *user) searchIn(label, text string) {
	u.t.Helper()
	u.window.Canvas().Focus(find[*form.Entry](u, label))
	u.write(text)
}

func TestAnExpressionCompletesItsPortsAndShowsItsResult(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "LOUD", "UPPER(it")
	assert.NotContains(t, u.words(), "Gives")
	u.tapKey(fyne.KeyTab)
	u.write(")")
	assert.Equal(t, "UPPER(ITEM)", u.field("Expression"))
	assert.Contains(t, u.words(), "Gives 'PEN', 'INK'")

	u.drop("Filter", "FIL")
	u.link("EXP", "FIL")
	u.fill("Condition", "QTY > 0")
	assert.Contains(t, u.words(), "Passes 1 of 2 rows")
}

func TestAConstraintSaysHowManyRowsItsOwnOutputGets(t *testing.T) {
	u := newChain(t)
	u.drop("Transformer", "XFM")
	u.link("EXP", "XFM")
	u.press("Output link")
	u.fill("Constraint", "in.QTY > 5")
	assert.Contains(t, u.words(), "Passes 0 of 2 rows")
	u.compute("Add a stage variable", "QTY", "in.QTY + 1")
	assert.Contains(t, u.words(), "Gives 3, 1")
}

func TestUndoTakesBackTypingAndThenTheMappingsSteps(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "MORE", "QTY + 10")
	u.menu("Undo")
	assert.Equal(t, "QTY + ", u.editor.Mapping().NodeNamed("EXP").Ports[2].Expr)
	u.menu("Undo")
	u.menu("Undo")
	assert.Equal(t, "MORE", u.field("Port name"))
	u.menu("Undo")
	assert.NotEqual(t, "MORE", u.field("Port name"))
	for range 4 {
		u.menu("Redo")
	}
	assert.Equal(t, []string{"ITEM|QTY|MORE", "pen|2|12"}, u.rows()[:2])

	u.window.Canvas().Unfocus()
	u.menu("Undo")
	assert.Empty(t, u.field("Expression"), "the visit was one step")
}

func TestAFunctionIsInsertedFromTheList(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "SIZE", "")
	u.press("List the functions for Expression")
	u.write("length\nITEM")
	assert.Equal(t, "pen|2|3", u.rows()[1])

	u.press("List the functions for Expression")
	u.editor.diagram.SelectNode(u.editor.Mapping().NodeNamed("SRC").ID)
	assert.NotContains(t, u.words(), "Insert", "the list goes with its field")
}

func TestAClickOnAProblemGoesToItsSpan(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "BAD", "QTY + WRONG * 2")
	u.click("SRC")
	u.menu("Problems or Rows")
	for range 2 {
		u.pick(u.editor.AllProblems()[0].Error())
		editor := find[*formula.Editor](u, "Expression")
		assert.Same(t, editor, u.window.Canvas().Focused())
		assert.Equal(t, "WRONG", editor.SelectedText())
		u.tapKey(fyne.KeyEnd)
	}
	u.fill("Expression", "1")
	assert.Empty(t, u.editor.Problems())
	u.press("Rows at EXP")
	assert.Equal(t, "pen|2|1", u.rows()[1])
}

func TestAPausedPreviewSaysThatItIsStale(t *testing.T) {
	u := newChain(t)
	u.press("Pause the preview")
	assert.NotContains(t, u.words(), "paused")
	u.compute("Output", "MORE", "QTY + 1")
	assert.Equal(t, "pen|2", u.rows()[1])
	assert.Contains(t, u.words(), "from before your latest edits")
	u.press("Resume the preview")
	assert.Equal(t, "pen|2|3", u.rows()[1])
	assert.NotContains(t, u.words(), "paused")
}

func TestFindColumnSaysWhatItFound(t *testing.T) {
	u := newChain(t)
	u.searchIn("Find in rows", "qt")
	assert.Contains(t, u.words(), "QTY (integer): 2")
	u.write("z")
	assert.Contains(t, u.words(), `or value contains "qtz"`)
}

func TestANameIsCarriedDownstreamByAButton(t *testing.T) {
	u := newChain(t)
	u.drop("Filter", "FIL")
	u.link("EXP", "FIL")
	u.click("EXP.ITEM")
	assert.NotContains(t, u.words(), "Carry")
	u.fill("Port name", "ARTICLE")
	u.press("Carry name and type to 1 port downstream")
	assert.Contains(t, u.links(), "EXP.ARTICLE>FIL.ARTICLE")
	assert.NotContains(t, u.words(), "Carry")
}

func TestAWideNodesPortsAreFilteredAndDeleted(t *testing.T) {
	u := newMappingUser(t)
	var names []string
	for i := range 20 {
		names = append(names, fmt.Sprintf("C%d", i))
	}
	u.source(strings.Join(names, ",") + "\n" + strings.Repeat("1,", 19) + "1\n")
	u.drop("Expression", "EXP")
	u.link("SRC", "EXP")
	u.searchIn("Filter the ports", "7\n")
	assert.Equal(t, "C7", u.field("Port name"))
	u.tapKey(fyne.KeyDelete)
	assert.Equal(t, "C17", u.field("Port name"))
	assert.NotContains(t, u.links(), "SRC.C7>EXP.C7")
	u.tapKey(fyne.KeyDelete)
	u.tapKey(fyne.KeyDelete)
	assert.Len(t, u.links(), 18, "no hidden port is removed")
	assert.Contains(t, u.words(), "No port has that")

	u.click("EXP.C2")
	u.pick("C3")
	u.tapKey(fyne.KeyDown)
	assert.Equal(t, "C4", u.field("Port name"))
}

func TestTheFormScrollsAfterTheCursor(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "TALL", "1")
	u.window.Resize(fyne.NewSize(1300, 480))
	u.settle()
	u.write(strings.Repeat("\n+ 1", 9))
	editor, inspector := find[*formula.Editor](u, "Expression"), u.editor.inspector.Container
	assert.Less(t, middle(editor).Y+editor.Size().Height/2, middle(inspector).Y+inspector.Size().Height/2)
}
