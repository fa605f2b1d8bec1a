package canvas

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

func TestPressSelectsABoxAndTakesFocus(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.down(r.header("middle"))
	assert.Equal(t, []Selection{boxes("middle")}, r.selections)
	assert.Same(t, r.Graph, r.window.Canvas().Focused())

	r.up()
	r.click(r.body("middle"))
	assert.Len(t, r.selections, 1, "an unchanged selection is not reported")
}

func TestShiftAndCtrlToggle(t *testing.T) {
	for _, held := range []fyne.KeyModifier{fyne.KeyModifierShift, fyne.KeyModifierControl} {
		r := newHarness(t, sampleScene())
		r.click(r.header("target"))
		r.held = held
		r.click(r.header("source"))
		r.click(r.onWire())
		r.click(nowhere)
		assert.Equal(t, Selection{Boxes: []BoxID{"source", "target"}, Wires: []Wire{firstWire}}, r.Selection())

		r.click(r.onWire())
		r.drag(r.header("target"), nowhere)
		assert.Equal(t, boxes("source"), r.Selection())
		assert.Empty(t, r.moves)
	}
}

func TestClickTakesAWireOnlyFromNearby(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.click(r.onWire().AddXY(0, 3))
	r.click(r.onWire().AddXY(0, 15))
	assert.Equal(t, []Selection{{Wires: []Wire{firstWire}}, {}}, r.selections)
}

func TestClickNarrowsASelectionOnRelease(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.Select(boxes("source", "middle"))
	r.down(r.header("source"))
	assert.Empty(t, r.selections)
	r.up()
	assert.Equal(t, []Selection{boxes("source")}, r.selections)
}

func TestSelectedBoxLiesOnTop(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[2].At = scene.Boxes[0].At
	r := newHarness(t, scene)
	assert.Equal(t, BoxID("target"), r.hits().at(r.header("source")).box.ID)
	r.Select(boxes("source"))
	assert.Equal(t, BoxID("source"), r.hits().at(r.header("source")).box.ID)
}

func TestRubberBandAddsTheBoxesItTouches(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.Select(boxes("target"))
	r.held = fyne.KeyModifierShift
	r.drag(nowhere, r.body("middle"))
	assert.Equal(t, []Selection{boxes("middle", "target")}, r.selections)
	assert.Nil(t, r.mouse.band)
}

func TestRightClickSelectsThenAsksForAMenu(t *testing.T) {
	r := newHarness(t, sampleScene())
	var menus []Selection
	r.OnMenu = func(s Selection, at fyne.Position) {
		menus = append(menus, s)
		assert.Equal(t, r.cursor.Add(inset), at)
	}
	r.Select(boxes("source", "middle"))
	for _, at := range []fyne.Position{r.header("source"), r.header("target"), r.onWire(), nowhere} {
		r.TappedSecondary(&r.event(at, 0).PointEvent)
	}
	assert.Equal(t, []Selection{boxes("source", "middle"), boxes("target"), {Wires: []Wire{firstWire}}, {}}, menus)
	assert.Equal(t, menus[1:], r.selections)
}

func TestNewSceneKeepsWhatIsLeftOfTheSelection(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.Select(Selection{Boxes: []BoxID{"source", "target"}, Wires: []Wire{firstWire}})
	r.ZoomIn()
	before := r.header("source")

	next := sampleScene()
	next.Boxes = next.Boxes[:2]
	next.Wires[0].Level = LevelError
	r.SetScene(next)
	assert.Equal(t, next, r.Scene())
	assert.Equal(t, Selection{Boxes: []BoxID{"source"}, Wires: next.Wires}, r.Selection())
	assert.Equal(t, before, r.header("source"))

	r.SetScene(sampleScene())
	assert.Equal(t, []BoxID{"source"}, r.Selection().Boxes, "a box that comes back is not selected again")
	assert.Empty(t, r.selections)
}

func TestAClickOnARowIsReportedButADragIsNot(t *testing.T) {
	r := newHarness(t, sampleScene())
	var clicked []Pin
	r.OnRow = func(row Pin) { clicked = append(clicked, row) }
	label := r.at("middle", 2, SideIn).AddXY(40, 0)

	r.click(label)
	r.click(r.header("middle"))
	r.drag(label, nowhere)

	assert.Equal(t, []Pin{{"middle", 2}}, clicked)
}
