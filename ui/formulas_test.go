package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// newFormulasUser has the keyboard in the empty line of a new node.
func newFormulasUser(t *testing.T, kind string) *user {
	u := newMappingUser(t)
	u.pasteText("ITEM\tQTY\npen\t3\nink\t1\n")
	u.press(kind)
	return u
}

// computed lists the selected node's ports that have a formula.
func (u *user) computed() (ports []string) {
	for _, list := range u.editor.Mapping().Node(u.editor.diagram.Selected()).Lists() {
		for _, port := range *list.Ports {
			if port.Expr != "" {
				ports = append(ports, fmt.Sprintf("%s %s = %s", list.Rules.RoleOf(port), port.Name, port.Expr))
			}
		}
	}
	return ports
}

// drawnInTable lists the texts that the table of formulas draws.
func (u *user) drawnInTable() (drawn []*canvas.Text) {
	u.settle()
	var visit func(fyne.CanvasObject)
	visit = func(object fyne.CanvasObject) {
		if text, ok := object.(*canvas.Text); ok {
			drawn = append(drawn, text)
		}
		for _, child := range children(object) {
			visit(child)
		}
	}
	visit(u.editor.formulas.Page)
	return drawn
}

func (u *user) tableText() (all string) {
	for _, text := range u.drawnInTable() {
		all += text.Text + " "
	}
	return all
}

func (u *user) focusedLabel() string {
	control, _ := u.window.Canvas().Focused().(fyne.Accessible)
	if control == nil || u.window.Canvas().Focused() == fyne.Focusable(u.graph()) {
		return ""
	}
	return control.AccessibilityLabel()
}

func (u *user) chord(keys fyne.Shortcut) {
	u.window.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(keys)
	u.settle()
}

func TestFormulasAreTypedOneAfterAnother(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("Twice as many\nQTY * 2\nLOUD\nUPPER(ITEM)\n")
	assert.Equal(t, []string{"output Twice_as_many = QTY * 2", "output LOUD = UPPER(ITEM)"}, u.computed())
	assert.Contains(t, u.tableText(), "6, 2")
	assert.Contains(t, u.tableText(), "'PEN', 'INK'")

	u.pressShortcut(shortcut.Control(fyne.KeyU))
	assert.Equal(t, "pen|3|6|PEN", u.rows()[1])
	u.pressShortcut(shortcut.Control(fyne.KeyU))
	u.write("\n")
	assert.Equal(t, fyne.Focusable(u.graph()), u.window.Canvas().Focused(), "Enter on the empty line ends the work")

	u.menu("Undo")
	u.menu("Undo")
	assert.Len(t, u.editor.Mapping().Nodes[1].Ports, 3, "a name and a formula are an undo step each")
}

func TestTheTableShowsAnErrorAndRefusesATakenName(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("A\nQTYY + 1\n")
	assert.Contains(t, u.tableText(), `no port or variable named "QTYY"`)
	u.write("qty\n")
	assert.Equal(t, "Name in the table", u.focusedLabel())
	assert.Len(t, u.editor.Mapping().Nodes[1].Ports, 3)
	u.write("2\n1\n")
	assert.Equal(t, []string{"output A = QTYY + 1", "output qty2 = 1"}, u.computed())
}

func TestTheCurrentLineOffersItsFix(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.pressShortcut(shortcut.Control(fyne.Key3))
	u.key(fyne.KeyReturn)
	u.write("A\nQTYY + 1")
	buttons := visible[*form.IconButton](u)
	fix := slices.IndexFunc(buttons, func(b *form.IconButton) bool { return strings.HasPrefix(b.Name, "Fix: ") })
	require.GreaterOrEqual(t, fix, 0)
	u.press(buttons[fix].Name)
	assert.Equal(t, "QTY + 1", u.field("Formula"))
}

func TestAnOutputThatIsReadBecomesAVariable(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("v_RATE\n2\nNET\nQTY * v_RATE\nNETTO\nNET")
	assert.Contains(t, u.words(), `Now a variable: "NET"`)
	u.write("TO_BE + 0")
	assert.Contains(t, u.computed(), "output NET = QTY * v_RATE", "it was only the start of another name")
	u.write("\nNETTO_BE\nNET\n")
	assert.Equal(t, []string{
		"variable v_RATE = 2", "variable NET = QTY * v_RATE", "output NETTO = NETTO_BE + 0", "variable NETTO_BE = NET",
	}, u.computed())
}

func TestAnOutputThatIsLinkedStaysAnOutput(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("NET\nQTY\n")
	u.menu("Make Target")
	u.click("EXP")
	u.key(fyne.KeyReturn)
	u.write("\nTAX\nNET / 10\n")
	assert.Equal(t, []string{"output NET = QTY", "output TAX = NET / 10"}, u.computed())
	assert.Contains(t, u.links(), "EXP.NET>TGT.NET")
}

func TestLinesAreMovedRetypedAndDeleted(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("A\n1\nB\n2\nC\n3")
	u.chord(&desktop.CustomShortcut{KeyName: fyne.KeyUp, Modifier: fyne.KeyModifierAlt})
	assert.Equal(t, []string{"output A = 1", "output C = 3", "output B = 2"}, u.computed())
	u.key(fyne.KeyUp)
	u.chord(shortcut.ControlShift(fyne.KeyK))
	assert.Equal(t, []string{"output C = 3", "output B = 2"}, u.computed())
	u.choose("Role in the table", "Variable")
	u.press("Move the line down")
	assert.Equal(t, []string{"output B = 2", "variable C = 3"}, u.computed())

	drawn := u.drawnInTable()
	for _, text := range drawn {
		if text.Text == "integer" {
			test.TapCanvas(u.window.Canvas(), middle(text))
			break
		}
	}
	u.write("decimal(4,2)\n")
	assert.Equal(t, "pen|3|2.00|3", u.rows()[1])
}

func TestUndoTakesTheKeyboardOutOfALineThatIsGone(t *testing.T) {
	u := newFormulasUser(t, "Expression")
	u.write("A\n")
	u.menu("Undo")
	u.write("B\n1")
	assert.Equal(t, []string{"output B = 1"}, u.computed())
	for u.editor.CanUndo() {
		u.menu("Undo")
	}
	assert.False(t, u.editor.formulas.HasFocus())
	assert.NotContains(t, u.words(), formulasTitle)
}

func TestATransformersLinksAreLinesOfTheTable(t *testing.T) {
	u := newFormulasUser(t, "Transformer")
	u.key(fyne.KeyUp)
	u.write("stock\nQTY\n\n\n\nall\n\nITEM\n\n")
	assert.Equal(t, []string{"output ITEM = stock.ITEM"}, u.computed())
	u.press("Add an output link")
	u.write("many\nstock.QTY > 1\nN\nstock.QTY\n")
	assert.Contains(t, u.tableText(), "Passes 1 of 2 rows")
	assert.Equal(t, []string{"ITEM|QTY|N", "pen|3|3"}, u.rows())

	transformer := u.editor.Mapping().Nodes[1].Settings.(*model.Transformer)
	assert.Equal(t, []model.SortKey{{Port: "QTY"}}, transformer.Sort)
	assert.Nil(t, transformer.Loop)
}

func newWideFormulasUser(t *testing.T) *user {
	u := newFormulasUser(t, "Expression")
	require.True(t, u.editor.Apply(model.ChangeNode(u.editor.diagram.Selected(), func(n *model.Node) {
		for i := range 900 {
			port := model.Port{Name: fmt.Sprint("P", i), Role: model.Output, Expr: fmt.Sprint("QTY + ", i)}
			n.Ports = append(n.Ports, port)
		}
	})))
	return u
}

func TestTheTableDrawsOnlyTheLinesInView(t *testing.T) {
	u := newWideFormulasUser(t)
	assert.Contains(t, u.tableText(), "P1 ")
	assert.Less(t, len(u.drawnInTable()), 200)
	u.editor.inspector.Reveal(model.PortID{Index: 901}.At(model.FieldExpr))
	assert.Equal(t, "QTY + 899", u.field("Formula"))
	assert.Contains(t, u.tableText(), "P898 ")
}
