package canvas

import (
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
)

func (r *harness) middleOf(part func(*placedBox) rect) fyne.Position {
	return r.view.toScreen(part(r.layout.byID["wide"]).center())
}

// obeyCollapse answers OnCollapse as an owner would.
func (r *harness) obeyCollapse() {
	r.OnCollapse = func(_ BoxID, collapsed bool) {
		scene := wideScene()
		scene.Boxes[0].Collapsed = collapsed
		r.SetScene(scene)
	}
}

func TestWideBoxScrollsAndGathersHiddenWires(t *testing.T) {
	r := newHarness(t, wideScene())
	assert.Contains(t, r.texts(), "1–16 of 100")
	assert.Equal(t, r.at("wide", 50, SideOut), r.at("wide", 99, SideOut))
	view := r.view.transform
	r.wheel(r.inRow(3), 0, -2*wheelNotch)
	assert.Contains(t, r.texts(), "7–22 of 100")
	assert.Equal(t, view, r.view.transform)
	assert.Less(t, r.at("wide", 0, SideOut).Y, r.at("wide", 6, SideOut).Y)

	r.drag(r.middleOf((*placedBox).scrollThumb), nowhere)
	r.SetScene(wideScene())
	assert.Contains(t, r.texts(), "85–100 of 100")
	r.click(r.inRow(99))
	assert.Equal(t, widePins(99), r.Selection().Pins)
}

func TestFilterNarrowsRowsAndRanges(t *testing.T) {
	r := newHarness(t, wideScene())
	r.click(r.middleOf((*placedBox).filterBar))
	test.Type(r.window.Canvas().Focused(), "p9")
	r.editor.field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	assert.Contains(t, r.texts(), "11 of 100")
	assert.NotContains(t, r.texts(), "P0")
	r.click(r.inRow(9))
	r.clickWith(fyne.KeyModifierShift, r.inRow(91))
	assert.Equal(t, widePins(9, 90, 91), r.Selection().Pins)

	r.click(r.middleOf((*placedBox).filterBar))
	r.editor.field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	assert.Contains(t, r.texts(), "P0")
	assert.Same(t, r.Graph, r.window.Canvas().Focused())
}

func TestCornerChangesHowManyRowsShow(t *testing.T) {
	r := newHarness(t, wideScene())
	var rows int
	r.OnResizeBox = func(_ BoxID, shown int) { rows = shown }
	grip := r.middleOf((*placedBox).grip)
	r.down(grip)
	r.dragTo(grip.AddXY(0, 3*rowHeight))
	assert.Contains(t, r.texts(), "1–19 of 100")
	r.up()
	assert.Equal(t, 19, rows)
	assert.Contains(t, r.texts(), "1–16 of 100", "until a scene says otherwise")
}

func TestCollapsedBoxesShareOneWire(t *testing.T) {
	r := newHarness(t, wideScene())
	r.obeyCollapse()
	r.click(r.middleOf((*placedBox).collapseArrow))
	assert.NotContains(t, r.texts(), "P0")

	scene := wideScene()
	scene.Boxes[0].Collapsed, scene.Boxes[1].Collapsed = true, true
	r.SetScene(scene)
	assert.Len(t, r.view.bundlesIn(r.layout, r.view.visible()), 1)
	r.click(r.onWire())
	assert.Equal(t, scene.Wires, r.Selection().Wires)
}

func TestRevealRowOvercomesAllThatHidesIt(t *testing.T) {
	r := newHarness(t, wideScene())
	r.obeyCollapse()
	r.layout.byID["wide"].filterRows("P1")
	r.OnCollapse("wide", true)
	r.ToggleOverview()
	r.view.pan(fyne.NewPos(5000, 5000))
	r.RevealRow(Pin{"wide", 70})
	assert.Contains(t, r.texts(), "P70")
	assert.Equal(t, Pin{"wide", 70}, r.hits().at(r.inRow(70)).pin())
	assert.Equal(t, Pin{"wide", 70}, r.found)
}

func TestDependencyIsDashed(t *testing.T) {
	scene := sampleScene()
	scene.Wires, scene.Dependencies = nil, []Dependency{{"source", "target"}, {"source", "gone"}}
	lines := drawn[*draw.Line](newHarness(t, scene))
	assert.Greater(t, len(lines), 20)
	assert.Greater(t, distance(lines[0].Position2, lines[1].Position1), float32(3))
}

func TestAFilterTypedAfterAResizeThatChangedNothingIsKept(t *testing.T) {
	scene := Scene{Boxes: largeScene().Boxes[:1]}
	r := newHarness(t, scene)
	grip := r.view.toScreen(r.layout.boxes[0].grip().center())
	r.drag(grip, grip.AddXY(5, 0))
	r.editor.editFilter("box0")
	r.editor.field.SetText("COLUMN_35")
	r.SetScene(scene)
	assert.Equal(t, []int{35}, r.layout.boxes[0].shown())
}
