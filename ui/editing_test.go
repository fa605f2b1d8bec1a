package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/canvas"
	"mapwright/model"
)

// newChain has a source of two rows linked into an expression, which is selected.
func newChain(t *testing.T) *user {
	u := newMappingUser(t)
	u.source("ITEM,QTY\npen,2\nink,0\n")
	u.drop("Expression", "EXP")
	u.link("SRC", "EXP")
	return u
}

func TestMoveDeleteUndoAndRedo(t *testing.T) {
	u := newChain(t)
	u.graph().Snapping = false
	before := u.box("EXP").At
	header := u.spot("EXP", canvas.SideOut)
	u.drag(header, header.AddXY(40, 200))
	assert.Equal(t, before.AddXY(40, 200), u.box("EXP").At)

	u.key(fyne.KeyDelete)
	assert.Len(t, u.graph().Scene().Boxes, 1)
	assert.Empty(t, u.links())
	assert.Contains(t, u.words(), "Select a node to see its rows.")

	u.menu("Undo")
	assert.Len(t, u.links(), 2)
	u.menu("Undo")
	assert.Equal(t, before, u.box("EXP").At)
	u.menu("Redo")
	assert.Equal(t, before.AddXY(40, 200), u.box("EXP").At)
}

func TestAWireIsDeletedAlone(t *testing.T) {
	u := newChain(t)
	u.clickAt(u.spot("SRC.QTY", canvas.SideOut).AddXY(40, 0))
	u.key(fyne.KeyDelete)
	assert.Equal(t, []string{"SRC.ITEM>EXP.ITEM"}, u.links())
}

func TestANodeDroppedOutsideTheCanvasIsNotAdded(t *testing.T) {
	u := newMappingUser(t)
	item := find[paletteItem](u, "Filter")
	item.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: middle(u.editor.inspector.Container)}})
	item.DragEnd()
	assert.Empty(t, u.editor.Mapping().Nodes)

	u.press("Filter")
	assert.Equal(t, "FIL", u.field("Node name"))
}

func TestAnIllegalLinkSaysWhy(t *testing.T) {
	u := newChain(t)
	u.drop("Filter", "KEEP")
	u.link("EXP", "KEEP")
	u.drop("Target", "TGT")
	u.link("KEEP.ITEM", "TGT")
	before := u.links()
	for _, attempt := range []struct{ from, to, reason string }{
		{"SRC.QTY", "TGT", "joiner"},
		{"KEEP.QTY", "EXP", "loop"},
		{"EXP.QTY", "SRC", "is a source"},
	} {
		u.link(attempt.from, attempt.to)
		assert.Contains(t, u.editor.status.notice.Text, attempt.reason)
		assert.Equal(t, before, u.links())
	}
}

func TestTypingANameIsOneUndoStepAndOneRename(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "TWICE", "QTY * 2")
	u.click("EXP.QTY")
	u.fill("Port name", "ITEMS") // which passes through ITEM, another port's name
	assert.Equal(t, "ITEMS * 2", u.editor.Mapping().NodeNamed("EXP").Ports[2].Expr)
	assert.Contains(t, u.links(), "SRC.QTY>EXP.ITEMS")

	u.menu("Undo")
	assert.Equal(t, "QTY", u.field("Port name"))
	assert.Equal(t, "ITEM|QTY|TWICE", u.rows()[0])
}

func TestRefusedTextIsExplainedAndDiscardedOnLeaving(t *testing.T) {
	u := newChain(t)
	u.fill("Port name", "qty")
	assert.Contains(t, u.words(), "Another port is named")
	u.fill("Type", "money")
	assert.Equal(t, "ITEM", u.field("Port name"))
	assert.Contains(t, u.words(), `The change to "Port name" was not applied`)
	assert.Contains(t, u.words(), `"money" is not a type`)
}

func TestATypeFollowsItsFormulaUntilItIsSet(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "PART", "QTY / 3")
	assert.Equal(t, "decimal", u.field("Type"))
	u.fill("Expression", "ITEM || '!'")
	assert.Equal(t, "string", u.field("Type"))

	u.fill("Type", "decimal(5, 2)")
	u.fill("Expression", "QTY")
	assert.Equal(t, "decimal(5,2)", u.field("Type"))
	assert.Equal(t, "pen|2|2.00", u.rows()[1])
	u.press("Follow the expression or link")
	assert.Equal(t, "integer", u.field("Type"))
}

func TestPortsAreReorderedAndRemoved(t *testing.T) {
	u := newChain(t)
	u.press("Move down")
	assert.Equal(t, []string{"QTY integer", "ITEM string"}, u.labels("EXP"))
	assert.Equal(t, "ITEM", u.field("Port name"))
	u.press("Remove")
	assert.Equal(t, []string{"SRC.QTY>EXP.QTY"}, u.links())
	u.press("Remove")
	assert.Contains(t, u.words(), "drag a pin")
	u.menu("Undo")
	assert.Equal(t, "QTY", u.field("Port name"))
}

func TestSortKeysAreEdited(t *testing.T) {
	u := newChain(t)
	u.drop("Sorter", "SORT")
	u.link("EXP", "SORT")
	u.choose("Sort by", "ITEM")
	u.choose("Sort by", "QTY")
	u.choose("Direction", "Descending")
	u.choose("NULL order", "NULL last")
	u.press("Ignore case")
	assert.Equal(t, "ink|0", u.rows()[1])
	u.press("Sort by this key sooner")
	assert.Equal(t, "pen|2", u.rows()[1])
	u.press("Remove the key")
	u.press("Drop rows equal in every port")
	assert.Equal(t, &model.Sorter{
		Keys:     []model.SortKey{{Port: "QTY", Descending: true, IgnoreCase: true, Nulls: model.NullsLast}},
		Distinct: true,
	}, u.editor.Mapping().NodeNamed("SORT").Settings)
}

func TestATransformersOutputsAndLoopAreEdited(t *testing.T) {
	u := newChain(t)
	u.drop("Transformer", "XFM")
	u.link("EXP", "XFM")
	u.pick("Output: out")
	u.press("Copy the input's columns")
	u.fill("Constraint", "in.QTY > 0")
	u.press("Output link")
	u.press("Otherwise: rows not yet taken")
	u.compute("Add a column to out2", "MISSING", "in.ITEM")
	assert.Equal(t, []string{"ITEM|QTY|MISSING", "ink|0|ink"}, u.rows())

	u.pick("Loop")
	u.fill("Loop while", "@TRUE")
	u.fill("Most passes", "5")
	assert.Contains(t, u.box("XFM").Message, "limit of 5 passes")
	u.press("Remove the loop")
	u.pick("Output: out2")
	u.press("Remove the output")
	assert.Equal(t, []string{"ITEM|QTY|ITEM|QTY", "pen|2|pen|2"}, u.rows())
}

func TestAPlainFileNamePortIsWarnedOfAndFixed(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "FileName", "ITEM || '.csv'")
	u.drop("Target", "TGT")
	u.link("EXP", "TGT")
	assert.Contains(t, u.box("TGT").Message, "ordinary column")
	u.press("Add FileName column")
	assert.Equal(t, canvas.LevelNone, u.box("TGT").Level)
	assert.Contains(t, u.words(), "ink.csv")
}

func TestParametersAreEditedAndPreviewed(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "MORE", "QTY + $$EXTRA")
	u.press("1 error, 1 warning")
	assert.Contains(t, u.words(), `no parameter "EXTRA"`)
	u.press("Rows at EXP")
	u.editor.diagram.SelectNode(model.NodeID{})
	u.tab("Parameters")
	u.press("Parameter")
	u.write("EXTRA")
	u.fill("Default", "40")
	u.fill("Type", "integer")
	u.click("EXP")
	assert.Equal(t, "pen|2|42", u.rows()[1])

	u.editor.diagram.SelectNode(model.NodeID{})
	u.fill("Parameter", "BONUS")
	assert.Equal(t, "QTY + $$BONUS", u.editor.Mapping().NodeNamed("EXP").Ports[2].Expr)
}

func TestALinkThatJoinsNothingCanBeRemoved(t *testing.T) {
	u := newUser(t)
	u.open(u.create("m.json", `{"version": 1, "name": "m", "links": [{"from": "GONE.A", "to": "LOST.A"}],
		"nodes": [{"name": "S", "kind": "source", "rows": [["1"]], "ports": [{"name": "A"}]}]}`))
	u.press("1 error, 1 warning")
	u.press("Fix: remove the link")
	assert.Empty(t, u.links())
	u.press(`Fix: add a target after "S"`)
	assert.Contains(t, u.words(), "No problems.")
}

func TestAUsedInputThatLosesItsLinkIsWarnedOf(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "TWICE", "QTY * 2")
	u.click("SRC.QTY")
	u.press("Remove")
	assert.Contains(t, u.words(), "Links removed: 1")
	assert.Equal(t, `"QTY" is used but has no link, so it is always NULL`, u.box("EXP").Message)
}

func TestALinkOntoATakenInputReplacesTheOldOne(t *testing.T) {
	u := newChain(t)
	u.link("SRC.QTY", "EXP.ITEM")
	assert.ElementsMatch(t, []string{"SRC.QTY>EXP.ITEM", "SRC.QTY>EXP.QTY"}, u.links())
	u.menu("Undo")
	assert.Contains(t, u.links(), "SRC.ITEM>EXP.ITEM")
}
