package canvas

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"
)

type moves = []map[BoxID]fyne.Position

func TestDragMovesTheSelectionAndReportsOnce(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.zoomTo(2)
	r.Select(boxes("source", "target"))
	start := r.header("source")
	r.down(start)
	r.dragTo(start.AddXY(20, 200))
	r.dragTo(start.AddXY(40, 400))
	assert.Equal(t, start.AddXY(40, 400), r.header("source"))
	assert.Empty(t, r.moves)

	r.up()
	assert.Equal(t, moves{{"source": {X: 80, Y: 260}, "target": {X: 680, Y: 260}}}, r.moves)
	assert.Equal(t, start, r.header("source"), "only a new scene moves a box for good")
}

func TestASmallMovementIsAClick(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.drag(r.header("source"), r.header("source").AddXY(2, 2))
	assert.Empty(t, r.moves)
	assert.Equal(t, boxes("source"), r.Selection())
}

func TestMoveSurvivesANewScene(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.OnSelect = func(Selection) { r.SetScene(sampleScene()) }
	end := r.header("source").AddXY(0, 300)
	r.down(r.header("source"))
	r.dragTo(end)
	r.SetScene(sampleScene())
	assert.Equal(t, end, r.header("source"))
	r.up()
	assert.Equal(t, moves{{"source": {X: 60, Y: 360}}}, r.moves)
}

func TestPanning(t *testing.T) {
	for name, pan := range map[string]func(r *harness){
		"left drag on the background": func(r *harness) { r.drag(nowhere, nowhere.AddXY(40, -40)) },
		"middle drag on a box": func(r *harness) {
			r.MouseDown(r.event(r.header("middle"), desktop.MouseButtonTertiary))
			r.dragTo(r.cursor.AddXY(40, -40))
			r.up()
		},
		"drag whose press went elsewhere": func(r *harness) {
			r.cursor = r.header("middle")
			r.dragTo(r.cursor.AddXY(40, -40))
			r.up()
		},
		"wheel": func(r *harness) { r.wheel(nowhere, 20, -20) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newHarness(t, sampleScene())
			r.Select(boxes("source"))
			before := r.header("source")
			pan(r)
			assert.Equal(t, before.AddXY(40, -40), r.header("source"))
			assert.Equal(t, boxes("source"), r.Selection())
			assert.Empty(t, r.moves)
		})
	}
}

func TestCancelledDragsHaveNoEffect(t *testing.T) {
	for name, cancel := range map[string]func(r *harness){
		"Escape":         func(r *harness) { r.key(fyne.KeyEscape) },
		"another button": func(r *harness) { r.MouseDown(r.event(r.cursor, desktop.MouseButtonSecondary)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newHarness(t, sampleScene())
			home := r.header("source")
			for _, start := range []fyne.Position{home, r.at("source", 1, SideOut), fyne.NewPos(50, 400)} {
				r.Select(Selection{})
				r.held = fyne.KeyModifierShift
				r.down(start)
				r.dragTo(nowhere)
				cancel(r)
				assert.Equal(t, home, r.header("source"))
				r.dragTo(r.body("target"))
				r.up()
				assert.NotContains(t, r.Selection().Boxes, BoxID("middle"))
			}
			assert.Empty(t, r.moves)
			assert.Empty(t, r.links)
		})
	}
}

func TestDragHeldAtTheEdgePansAndCarriesTheBox(t *testing.T) {
	r := newHarness(t, sampleScene())
	center, edge := r.Center(), fyne.NewPos(995, 400)
	r.down(r.header("source"))
	r.dragTo(edge)
	r.wait(edgeDelay / 2)
	assert.Equal(t, center, r.Center(), "passing through the edge does not pan")

	r.wait(time.Second)
	assert.Greater(t, r.Center().X, center.X+200)
	assert.Equal(t, center.Y, r.Center().Y)
	assert.Equal(t, edge, r.header("source"))

	r.dragTo(nowhere)
	center = r.Center()
	r.wait(time.Second)
	assert.Equal(t, center, r.Center())
	assert.False(t, r.clock.running)
}

func TestReleaseOutsideKeepsTheFocus(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.down(nowhere)
	r.dragTo(fyne.NewPos(-10, 300))
	r.window.Canvas().Unfocus()
	r.DragEnd()
	assert.Same(t, r.Graph, r.window.Canvas().Focused())
}

func TestArrowsNudgeTheSelectionOrElsePan(t *testing.T) {
	r := newHarness(t, sampleScene())
	center := r.Center()
	r.key(fyne.KeyRight)
	assert.Equal(t, center.AddXY(keyPanStep, 0), r.Center())

	r.Select(boxes("source"))
	r.key(fyne.KeyLeft)
	r.key(fyne.KeyDown)
	assert.Equal(t, moves{{"source": {X: 50, Y: 60}}, {"source": {X: 60, Y: 70}}}, r.moves)
}

func TestDeleteNeedsASelectionAndNoDrag(t *testing.T) {
	r := newHarness(t, sampleScene())
	var deleted []Selection
	r.OnDelete = func(s Selection) { deleted = append(deleted, s) }
	r.key(fyne.KeyDelete)
	r.down(r.header("source"))
	r.dragTo(nowhere)
	r.key(fyne.KeyDelete)
	r.up()
	assert.Empty(t, deleted)

	r.key(fyne.KeyDelete)
	r.key(fyne.KeyBackspace)
	assert.Equal(t, []Selection{boxes("source"), boxes("source")}, deleted)
}

func TestOtherKeysReachTheWindow(t *testing.T) {
	r := newHarness(t, sampleScene())
	var keys []fyne.KeyName
	r.window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { keys = append(keys, e.Name) })
	r.key(fyne.KeyF2)
	r.key(fyne.KeyDelete)
	assert.Equal(t, []fyne.KeyName{fyne.KeyF2}, keys)
}
