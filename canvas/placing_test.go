package canvas

import (
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAnUnwiredBoxIsDroppedIntoAWire(t *testing.T) {
	r := newHarness(t, sampleScene())
	var into []Wire
	allowed := true
	r.CanInsert = func(BoxID, Wire) bool { return allowed }
	r.OnInsert = func(_ BoxID, wire Wire, _ fyne.Position) { into = append(into, wire) }
	r.down(r.header("target"))
	r.dragTo(r.onWire())
	assert.Contains(t, r.texts(), "Insert here")
	r.up()
	assert.Empty(t, r.moves)

	r.drag(r.header("middle"), r.onWire())
	allowed = false
	r.drag(r.header("target"), r.onWire())
	assert.Equal(t, []Wire{firstWire}, into)
	assert.Len(t, r.moves, 2)
}

func TestMovesSnapToEdgesAndThenToTheGrid(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[1].At.Y = 123
	r := newHarness(t, scene)
	r.Snapping = true
	move := func(x, y float32, held fyne.KeyModifier) fyne.Position {
		r.down(r.header("target"))
		r.held = held
		r.dragTo(r.header("target").AddXY(x, y))
		r.up()
		r.held = 0
		return r.moves[len(r.moves)-1]["target"]
	}
	assert.Equal(t, fyne.NewPos(670, 123), move(12, 67, 0))
	assert.Equal(t, fyne.NewPos(670, 360), move(12, 297, 0))
	assert.Equal(t, fyne.NewPos(672, 127), move(12, 67, fyne.KeyModifierControl))
}

func TestMinimapMovesTheView(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.Minimap = true
	_, shown := r.minimap.current()
	assert.False(t, shown, "all is in view")
	r.zoomTo(2)
	_, shown = r.minimap.current()
	assert.False(t, shown, "it would cover much of so small a scene")
	r.zoomTo(1)

	r.SetScene(largeScene())
	m, shown := r.minimap.current()
	require.True(t, shown)
	first, second := r.layout.byID["box30"].bounds(), r.layout.byID["box5"].bounds()
	r.down(m.rectOf(first).center())
	assert.Less(t, distance(first.center(), r.Center()), float32(2))
	r.dragTo(m.rectOf(second).center())
	r.up()
	assert.Less(t, distance(second.center(), r.Center()), float32(2))
	assert.Empty(t, r.selections)
}

func TestMinimapKeepsOffTheBoxThatIsRevealed(t *testing.T) {
	r := newHarness(t, Scene{
		Boxes: []Box{{ID: "near"}, {ID: "far", At: fyne.NewPos(9000, 9000), Rows: make([]Row, 3)}},
	})
	r.Minimap = true
	r.Reveal("far")
	m, shown := r.minimap.current()
	require.True(t, shown)
	assert.False(t, m.frame.overlaps(r.view.rectToScreen(r.layout.byID["far"].bounds())))
}

// hiddenWires counts the wires of the arranged scene that pass behind a box.
func hiddenWires(scene Scene) (count int) {
	at := Arrange(scene)
	for i, box := range scene.Boxes {
		scene.Boxes[i].At = at[box.ID]
	}
	l := new(layout).next(scene)
	for _, wire := range l.wires {
		for _, box := range l.boxes {
			for step := range 100 {
				if box != wire.from && box != wire.to && box.bounds().contains(wire.curve().at(float32(step)/100)) {
					count++
					break
				}
			}
		}
	}
	return count
}

func TestArrangeKeepsBoxesOffTheWiresOfAStreamThatSplitsAndRejoins(t *testing.T) {
	useApp(t)
	random := rand.New(rand.NewPCG(5, 6))
	for _, wires := range [][]string{
		{"ab", "bc", "ac"},
		{"ab", "bc", "cd", "ad", "de"},
		{"ab", "bc", "ac", "cd", "de", "ce"},
		{"ab", "bc", "cd", "de", "ae", "bd"},
		{"ab", "bc", "ce", "ad", "de", "ae"},
		{"ab", "bc", "cd", "ac", "bd"},
	} {
		for range 20 {
			scene := sceneOf("abcde", wires...)
			rows := map[BoxID]int{}
			for i, box := range scene.Boxes {
				rows[box.ID] = 1 + random.IntN(14)
				scene.Boxes[i].Rows = make([]Row, rows[box.ID])
			}
			scene.Wires = append(scene.Wires, scene.Wires...)
			for i := range scene.Wires {
				wire := &scene.Wires[i]
				wire.From.Row, wire.To.Row = random.IntN(rows[wire.From.Box]), random.IntN(rows[wire.To.Box])
			}
			assert.Zero(t, hiddenWires(scene), wires)
			requireNoOverlap(t, scene.Boxes)
		}
	}
}

func TestArrangeOrdersFeedersAsTheRowsTheyFeed(t *testing.T) {
	useApp(t)
	scene := sceneOf("abj")
	scene.Boxes[2].Rows = make([]Row, 4)
	scene.Wires = []Wire{{From: Pin{"a", Whole}, To: Pin{"j", 3}}, {From: Pin{"b", Whole}, To: Pin{"j", 0}}}
	at := Arrange(scene)
	assert.Less(t, at["b"].Y, at["a"].Y)
}
