package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/canvas"
	"mapwright/model"
)

func (u *user) status() string {
	u.settle()
	return u.editor.status.problems.Text
}

func TestFailedRowsAreCountedWhereverTheyAreShown(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "EACH", "10 / QTY")
	assert.Contains(t, u.words(), "A run would stop here")
	assert.Equal(t, "1 error, 1 warning", u.status(), "although no target is reached")
	assert.Equal(t, canvas.LevelError, u.box("EXP").Level)
	assert.Contains(t, u.words(), "EXP.EACH: division by zero", "in the inspector")

	u.editor.preview.ListProblems()
	u.press(`Fix: add a target after "EXP"`)
	assert.Equal(t, "1 error", u.status())
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) { m.OnError = model.RejectOnError }))
	assert.Equal(t, "1 warning", u.status())
	assert.Equal(t, canvas.LevelWarning, u.box("EXP").Level)
	assert.Contains(t, u.words(), "a run would put 1 row in the rejects file: division by zero")
}

func TestAPausedPreviewClaimsNothingAboutTheRows(t *testing.T) {
	u := newRunnable(t, "QTY")
	assert.Equal(t, "No problems", u.status())
	u.press("Pause the preview")
	u.click("EXP.EACH")
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) { m.OnError = model.RejectOnError }))
	assert.Equal(t, "Rows not checked: the preview is paused", u.status())
	u.press("Resume the preview")
	assert.Equal(t, "No problems", u.status())
}

func TestANodeThatReachesNoTargetIsAWarning(t *testing.T) {
	u := newRunnable(t, "QTY")
	u.click("SRC")
	u.press("Expression")
	assert.Equal(t, "1 warning", u.status())
	assert.Contains(t, u.words(), "its rows reach no target")
}

func TestAFailingTestIsAProblemThatLeadsToTheTests(t *testing.T) {
	u := newRunnable(t, "QTY")
	u.menu("Save Preview as Test")
	u.editor.Apply(model.ChangeNode(u.editor.Mapping().NodeNamed("EXP").ID, func(n *model.Node) {
		n.Ports[len(n.Ports)-1].Expr = "QTY + 1"
	}))
	assert.Equal(t, "1 warning", u.status())
	u.editor.preview.ListProblems()
	u.pick("Saved tests: 1 of 1 did not get the expected rows")
	assert.True(t, u.editor.tests.tab.Shown())
}

func TestAFixInAnExpressionIsOneUndoStep(t *testing.T) {
	u := newChain(t)
	u.compute("Output", "EACH", "NVL(QTX, 0)")
	u.press("Fix: write QTY")
	u.press("Fix: write IIF(ISNULL(QTY), 0, QTY)")
	assert.Equal(t, []string{"ITEM|QTY|EACH", "pen|2|2", "ink|0|0"}, u.rows())
	u.menu("Undo")
	assert.Equal(t, "NVL(QTY, 0)", u.editor.Mapping().NodeNamed("EXP").Ports[2].Expr)
}

func TestThePreviewNoticesAChangedFileAndOffersItsFix(t *testing.T) {
	u := newMappingUser(t)
	u.dropFiles(fyne.Position{}, u.create("sales.csv", "ITEM,QTY\npen,2\nink,3\n"))
	u.press("Target")
	u.click("SALES")
	u.create("sales.csv", "ITEM,QTY\npen,2\nink,3\npad,4\nTotal,9\n")
	u.app.poll()
	assert.Equal(t, "1 error", u.status())
	assert.Contains(t, u.words(), `The data of "SALES" has changed`)

	u.press(`Fix: set "Footer lines" to 1`)
	assert.Equal(t, []string{"ITEM|QTY", "pen|2", "ink|3", "pad|4"}, u.rows())
	assert.Equal(t, "No problems", u.status())
	u.editor.Say("")
	u.app.poll()
	assert.NotContains(t, u.words(), "has changed")
}

func TestThePreviewNoticesAChangedSQLiteFile(t *testing.T) {
	u := newMappingUser(t)
	ask := u.shop()
	u.dropFiles(fyne.Position{}, u.path("shop.db"))
	u.chooseFirstTable()
	ask("UPDATE items SET name = 'a much longer name' WHERE id = 1 RETURNING id")
	u.app.poll()
	assert.Equal(t, "1|a much longer name|blue", u.rows()[1])
}

func TestSeveralCuresAreOfferedInAMenu(t *testing.T) {
	u := newMappingUser(t)
	u.dropFiles(fyne.Position{}, u.create("prices.csv", "ITEM;PRICE\npen;2\n"))
	u.editor.Apply(model.ChangeNode(u.editor.Mapping().Nodes[0].ID, func(n *model.Node) {
		n.Ports[1].Type, *n.File() = model.Type{Base: model.Decimal}, model.File{Path: n.File().Path}
	}))
	u.settle()
	u.create("prices.csv", "ITEM;PRICE\npen;1.234\n")
	u.app.poll()
	u.press("Choose a fix…")
	menu := visible[*widget.PopUpMenu](u)[0]
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyReturn} {
		menu.TypedKey(&fyne.KeyEvent{Name: key})
	}
	assert.Equal(t, []string{"ITEM|PRICE", "pen|1234"}, u.rows())
}

func TestALongProblemIsShownWholeInASmallWindow(t *testing.T) {
	u := newChain(t)
	u.window.Resize(fyne.NewSize(1024, 700))
	u.compute("Output", "EACH", strings.Repeat("LONG_NAME_", 18))
	u.editor.preview.ListProblems()
	u.settle()
	labels := visible[*widget.Label](u)
	index := slices.IndexFunc(labels, func(l *widget.Label) bool {
		return strings.HasPrefix(l.Text, "EXP.EACH") && l.Size().Width > 400
	})
	require.GreaterOrEqual(t, index, 0)
	assert.Greater(t, labels[index].Size().Height, widget.NewLabel("one line").MinSize().Height)
	assert.GreaterOrEqual(t, labels[index].Size().Height, labels[index].MinSize().Height)
}
