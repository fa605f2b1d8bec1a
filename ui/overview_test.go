package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/assets"
	"mapwright/canvas"
)

// canvasTexts lists the texts that the canvas draws.
func (u *user) canvasTexts() (texts []string) {
	u.settle()
	for _, object := range test.WidgetRenderer(u.graph()).Objects() {
		if text, ok := object.(*draw.Text); ok {
			assert.GreaterOrEqual(u.t, text.TextSize, float32(10), text.Text)
			texts = append(texts, text.Text)
		}
	}
	return texts
}

func TestEachExampleOpensWithEveryNameInView(t *testing.T) {
	for _, example := range assets.Examples() {
		u := newUser(t)
		u.window.Resize(fyne.NewSize(1440, 900))
		u.press(example.Title)
		shown := strings.Join(u.canvasTexts(), "")
		for _, node := range u.editor.Mapping().Nodes {
			assert.Contains(t, shown, node.Name, example.Title)
		}
		u.requireNoneCovered()
	}
}

func TestNodesStateTheirWorkAndTheirRows(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,CITY,ZIP,N\n1,a,x,5\n2,b,y,6\n3,c,z,7\n")
	u.press("Filter")
	u.fill("Condition", "N > 5 -- the large ones")
	u.press("Target")
	assert.Subset(t, u.canvasTexts(), []string{
		"reads src.csv", "3 rows", "keeps N > 5", "3 in, 2 out", "3 ports pass through", "writes tgt.csv", "2 rows",
	})

	u.click("FIL.CITY")
	require.True(t, u.box("FIL").Unfolded)
	u.editor.Undo()
	assert.False(t, u.box("FIL").Unfolded)
}

func TestADragFromTheFoldCarriesOnlyItsPorts(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,CITY,ZIP,N\n1,a,x,5\n")
	u.drop("Sorter", "SRT")
	u.link("SRC", "SRT")
	u.choose("Sort by", "N")
	u.drop("Target", "TGT")
	u.link("SRT.3 ports pass through", "TGT")
	assert.Equal(t, []string{"ID integer", "CITY string", "ZIP string"}, u.labels("TGT"))
}

func TestAMappingIsBuiltAndTracedInTheOverview(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,CITY\n1,a\n")
	u.press("Overview")
	u.press("Expression")
	u.drop("Target", "TGT")
	u.drag(u.spot("EXP", canvas.SideOut), u.spot("TGT", canvas.SideOut))
	assert.Contains(t, u.links(), "EXP.CITY>TGT.CITY")
	u.requireNoneCovered()

	u.tab("Ports")
	u.pick("CITY")
	assert.True(t, u.graph().InOverview())
	assert.Len(t, u.graph().Highlight().Boxes, 3)
	assert.Contains(t, u.canvasTexts(), "CITY")
}

func TestASelectedPortIsTracedInTheOverviewButNotDeletedThere(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,CITY\n1,a\n")
	u.press("Target")
	u.click("SRC.CITY")
	u.press("Overview")
	u.editor.diagram.Highlight()
	assert.Len(t, u.graph().Highlight().Rows, 2)
	assert.Empty(t, u.graph().Selection().Pins)
}

func TestAClickOnThePortThatTheInspectorShowsTracesIt(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID,CITY\n1,a\n")
	u.press("Target")
	u.press("Overview")
	u.tab("Ports")
	u.pick("ID")
	assert.Len(t, u.graph().Highlight().Rows, 2)
}

func TestFilesAndCellsAreAddedInTheOverview(t *testing.T) {
	u := newMappingUser(t)
	u.source("ID\n1\n")
	u.press("Overview")
	u.dropFiles(middle(u.graph()).AddXY(600, 0), u.create("towns.csv", "TOWN\nEly\n"))
	u.pasteText("A\tB\n1\t2\n")
	assert.Len(t, u.nodeNames(), 3)
	assert.True(t, u.graph().InOverview())
	assert.Subset(t, u.canvasTexts(), u.nodeNames())
	u.requireNoneCovered()
}
