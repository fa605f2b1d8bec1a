package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestTypedTextBecomesTheNearestName(t *testing.T) {
	u := newMappingUser(t)
	u.samples("SRC", "A\n1\n")
	u.drop("Expression", "my totals\n")
	assert.Equal(t, "my_totals", u.field("Node name"))
	u.link("SRC", "my_totals")
	u.compute("Output", "Jan 2024", "A + 1")
	assert.Equal(t, []string{"A|Jan_2024", "1|2"}, u.rows())

	u.drop("Target", "TGT")
	u.tab("Ports")
	u.press("Port")
	u.write("Sales (€)\n")
	assert.Equal(t, "Sales", u.field("Port name"))
	u.link("my_totals.Jan_2024", "TGT.Sales")
	assert.Equal(t, []string{"Sales (€)", "2"}, u.rows(), "the heading is the text as it was typed")
}

func TestAFormulaDoesNotGiveTheValuesOfAnInputOfItsName(t *testing.T) {
	u := newMappingUser(t)
	u.samples("SRC", "word\nnavy\n")
	u.drop("Transformer", "XFM")
	u.link("SRC", "XFM")
	u.compute("Add a column to out", "word", "UpCase(in.word)")
	assert.Contains(t, u.words(), "Gives 'NAVY'")
	u.pick("Loop")
	u.fill("Loop while", "1 <")
	u.editor.inspector.Reveal(model.PortID{Section: model.Section{Kind: model.OutputPorts}}.At(model.FieldExpr))
	assert.Equal(t, "UpCase(in.word)", u.field("Expression"))
	assert.NotContains(t, u.words(), "Gives 'navy'")
}
