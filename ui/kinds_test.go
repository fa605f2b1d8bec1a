package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

// newOrdersInto has the orders linked into a node named NODE, which is selected.
func newOrdersInto(t *testing.T, kind string) *user {
	u := newMappingUser(t)
	u.samples("ORDERS", orders)
	u.drop(kind, "NODE")
	u.link("ORDERS", "NODE")
	return u
}

func TestBuildARouter(t *testing.T) {
	u := newOrdersInto(t, "Router")
	u.fill("Group name", "PENS\nSKU = 'pen'")
	u.press("Group")
	u.write("LARGE\nQTY > 4")
	assert.Equal(t, []string{"ID|SKU|QTY", "2|ink|5", "3|pen|9"}, u.rows())
	u.pick("PENS")
	assert.Equal(t, []string{"ID|SKU|QTY", "1|pen|2", "3|pen|9"}, u.rows())
	assert.Contains(t, u.labels("NODE"), "DEFAULT 1 row")
	u.click("NODE.DEFAULT")
	assert.Equal(t, []string{"ID|SKU|QTY", "4|cap|1"}, u.rows())

	u.press("Move the group up")
	assert.Equal(t, "PENS", u.field("Group name"))
	u.press("Remove the group")
	u.drop("Target", "TGT")
	u.link("NODE.LARGE", "TGT")
	assert.Equal(t, []string{"ID|SKU|QTY", "2|ink|5", "3|pen|9"}, u.rows())
}

func TestShowGoesToAGroupsCondition(t *testing.T) {
	u := newOrdersInto(t, "Router")
	u.fill("Condition", "QTX > 1")
	u.tab("About")
	u.press("Show")
	assert.Equal(t, "QTX > 1", u.field("Condition"))
	assert.Contains(t, u.words(), `Column 1: there is no port or variable named "QTX"`)
	assert.NotContains(t, u.words(), "\nShow\n")
}

func TestUndoingAGroupTakesTheKeyboardFromItsName(t *testing.T) {
	u := newOrdersInto(t, "Router")
	u.press("Group")
	u.menu("Undo")
	assert.Nil(t, u.window.Canvas().Focused())
}

func TestBuildAnAggregator(t *testing.T) {
	u := newOrdersInto(t, "Aggregator")
	u.choose("ID", "Leave out")
	assert.Equal(t, []string{"g SKU", "ƒ SUM_QTY"}, u.marks("NODE"))
	u.compute("Formula", "LARGE", "SUM(QTY, QTY > 2)")
	assert.Equal(t, []string{"SKU|SUM_QTY|LARGE", "cap|1|NULL", "ink|5|5", "pen|11|9"}, u.rows())
	u.tab("Columns")
	u.press("The input is sorted by the groups")
	assert.Error(t, u.editor.preview.Result(u.editor.diagram.Selected()).Err, "pen comes again")
}

func TestBuildARank(t *testing.T) {
	u := newOrdersInto(t, "Rank")
	u.choose("Rank by", "QTY")
	u.fill("Rows a group", "2")
	assert.Equal(t, []string{"RANKINDEX|ID|SKU|QTY", "1|3|pen|9", "2|2|ink|5"}, u.rows())
	u.choose("Keep", "The smallest (bottom)")
	u.fill("Rows a group", "1")
	u.choose("Group by", "SKU")
	assert.Equal(t, []string{"g SKU", "# QTY"}, u.marks("NODE"))
	assert.Equal(t, []string{"1|4|cap|1", "1|2|ink|5", "1|1|pen|2"}, u.rows()[1:])

	u.tab("Ports")
	assert.NotContains(t, u.words(), "RANKINDEX\n")
	u.click("NODE.RANKINDEX")
	assert.Equal(t, "1", u.field("Rows a group"))
}

func TestBuildASequence(t *testing.T) {
	u := newOrdersInto(t, "Target")
	u.drop("Sequence", "SEQ")
	u.fill("Step", "0")
	assert.Contains(t, u.words(), "A step of 0 would give every row the same number")
	u.fill("Step", "-10")
	u.fill("Start", "100")
	u.press("Go on from the last run")
	assert.Equal(t, new(true), u.editor.Mapping().NodeNamed("SEQ").Settings.(*model.Sequence).Persist)
	u.link("SEQ", "NODE")
	assert.Equal(t, []string{"ID|SKU|QTY|NEXTVAL", "1|pen|2|100", "2|ink|5|90"}, u.rows()[:3])
	u.click("SEQ.NEXTVAL")
	assert.Equal(t, []string{"NEXTVAL|CURRVAL", "100|90", "90|80", "80|70", "70|60"}, u.rows())
	assert.Contains(t, u.words(), "4 numbers given")
}

func TestBuildAnUpdateStrategy(t *testing.T) {
	u := newOrdersInto(t, "Update strategy")
	u.fill("Condition", "DECODE(SKU, 'pen', DD_UPDATE, 'ink', DD_DELETE, DD_INSERT)")
	assert.Equal(t, []string{"1|pen|2|DD_UPDATE", "2|ink|5|DD_DELETE", "3|pen|9|DD_UPDATE", "4|cap|1|DD_INSERT"},
		u.rows()[1:])
}

func TestATransformersEmptyOutputIsDrawn(t *testing.T) {
	u := newOrdersInto(t, "Transformer")
	assert.Equal(t, []string{"in", "ID integer", "SKU string", "QTY integer", "out"}, u.labels("NODE"))
}

func TestThePaletteAndTheExamplesFitTheFirstWindow(t *testing.T) {
	u := newUser(t)
	room := fyne.NewSize(1340, 720-menuHeight)
	assert.Equal(t, room, room.Max(u.window.Content().MinSize()))
	u.press("New mapping")
	u.window.Resize(room)
	kinds := model.Kinds()
	last := find[paletteItem](u, kinds[len(kinds)-1].Title)
	assert.Less(t, middle(last).Y+last.Size().Height, middle(u.editor.status.Container).Y)
}
