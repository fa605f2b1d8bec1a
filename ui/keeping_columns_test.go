package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/ui/form"
)

func TestAPivotsNewColumnsGoWhereItsOthersGo(t *testing.T) {
	u := newSalesInto(t, "Pivot")
	u.tab("Columns")
	u.fill("Add a value", "2024-02\n")
	u.press("Sorter")
	u.menu("Make Target")
	target := u.editor.Mapping().NodeNamed("TGT").ID
	u.editor.Apply(model.ChangeNode(target, func(n *model.Node) { n.Ports[0], n.Ports[1] = n.Ports[1], n.Ports[0] }))
	columns := func() (names []string) {
		for _, port := range u.editor.Mapping().Node(target).Ports {
			names = append(names, port.Name)
		}
		return names
	}
	u.click("NODE")
	u.tab("Pivot")
	u.press("Add 2 columns")
	assert.Equal(t, []string{"Jan_2024", "Feb_2024", "Apr_2024", "NAME"}, columns())
	assert.Contains(t, u.links(), "SRT.Apr_2024>TGT.Apr_2024")
	u.menu("Undo")
	assert.Equal(t, []string{"Feb_2024", "NAME"}, columns())
	u.press("Put other values in a column of their own")
	assert.Equal(t, []string{"Feb_2024", "OTHER", "NAME"}, columns())
}

func TestAnOutputThatIsReadCanStayAnOutputToo(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("TAX\nQTY * 2\nGROSS\nQTY + TAX\n")
	u.press("Keep it as an output too")
	assert.Equal(t, []string{"variable v_TAX = QTY * 2", "output TAX = v_TAX", "output GROSS = QTY + v_TAX"},
		u.computed())
	assert.NotContains(t, u.words(), "Keep it as an output too")

	id := u.editor.diagram.Selected()
	require.True(t, u.editor.Apply(model.SetFormula(id, model.PortID{Index: 4}, "TAX + 1")))
	assert.Contains(t, u.computed(), "output TAX = v_TAX", "a second read does not take it away again")
	u.editor.Fix(u.editor.Problems()[0].Cures[0])
	assert.Contains(t, u.computed(), "output GROSS = v_TAX + 1")
}

func TestTabGoesFromANewNameToItsFormula(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	name := find[*form.Entry](u, "Name in the table")
	assert.False(t, name.AcceptsTab(), "an empty line is no trap")
	u.write("A")
	require.True(t, name.AcceptsTab())
	u.key(fyne.KeyTab)
	u.write("QTY + 1")
	assert.Equal(t, []string{"output A = QTY + 1"}, u.computed())
	assert.False(t, name.AcceptsTab(), "Tab now reaches the role and the type")
}

func TestRedoIsOffUntilSomethingIsUndone(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("A\n1")
	assert.False(t, u.canRedo())
	u.menu("Undo")
	assert.True(t, u.canRedo())
	u.menu("Redo")
	assert.Equal(t, []string{"output A = 1"}, u.computed())
	assert.False(t, u.canRedo())
}

func TestAMistakeInAVariableGivesOneMessage(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("v_M\nMONTH(SYSDATE)\nv_N\nv_M\nA\nIIF(v_N = 1, QTY, 0)\nB\nIIF(v_M = 1, ITEM = 1, 0)\n")
	var subjects []string
	for _, problem := range u.editor.Problems() {
		subjects = append(subjects, problem.Subject)
	}
	assert.Equal(t, []string{"EXP.v_M", "EXP.B"}, subjects, "B has a mistake of its own")
}

func TestAFractionInAnIntegerColumnHasAFix(t *testing.T) {
	u := newMappingUser(t)
	u.source("NAME,QTY\na,1\n")
	u.menu("Make Target")
	source, target := u.editor.Mapping().Nodes[0], u.editor.Mapping().Nodes[1]
	u.editor.Apply(model.ChangeNode(target.ID, func(n *model.Node) { n.Ports[1].AutoType = false }))
	u.editor.Apply(model.ChangeNode(source.ID, func(n *model.Node) {
		n.File().Path = u.create("changed.csv", "NAME,QTY\na,10.5\n")
	}))
	u.settle()
	u.editor.preview.ListProblems()
	u.settle()
	u.press("Fix: change the type to decimal")
	u.editor.preview.ShowRows()
	u.click("TGT")
	assert.Equal(t, "a|10.5", u.rows()[1])
}

func TestANewOutputIsAddedToTheAggregatorDownstream(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	expression := u.editor.diagram.Selected()
	u.press("Aggregator")
	u.menu("Make Target")
	aggregator := u.editor.Mapping().Nodes[2]
	u.click("EXP")
	u.editor.Apply(model.ChangeNode(expression, func(n *model.Node) {
		n.Ports = append(n.Ports, model.Port{Name: "TAX", Role: model.Output, AutoType: true, Expr: "QTY * 2"})
	}))
	u.settle()
	u.press(`Add to "` + aggregator.Name + `"`)
	assert.Equal(t, aggregator.ID, u.editor.diagram.Selected())
	u.press("Pass on")
	assert.Contains(t, strings.Join(u.links(), " "), "SUM_TAX>TGT.SUM_TAX")
}
