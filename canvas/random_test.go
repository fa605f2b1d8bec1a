package canvas

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"
)

// awkwardScene may be empty, or have only notes, cycles, wires from a box to itself, and folds in boxes that scroll.
func awkwardScene(random *rand.Rand) (scene Scene) {
	for i := range random.IntN(3) {
		scene.Notes = append(scene.Notes, Note{ID: BoxID(fmt.Sprint("note", i)), Text: "Why", At: fyne.NewPos(0, 400)})
	}
	for i := range random.IntN(5) {
		box := Box{
			ID: BoxID(fmt.Sprint(i)), Title: fmt.Sprint("N", i), At: fyne.NewPos(float32(i)*250, 20),
			Unfolded: random.IntN(2) == 0, Collapsed: random.IntN(6) == 0,
		}
		folds := random.IntN(2) == 0
		for row := range []int{1, 4, 40}[random.IntN(3)] {
			isFold := folds && row == 0
			box.Rows = append(box.Rows, Row{
				Label: fmt.Sprint("P", row), In: !isFold, Out: true,
				Fold: isFold, Foldable: folds && !isFold && random.IntN(3) == 0,
			})
		}
		scene.Boxes = append(scene.Boxes, box)
	}
	for range 2 * len(scene.Boxes) {
		from, to := randomPin(random, scene), randomPin(random, scene)
		scene.Wires = append(scene.Wires, Wire{From: from, To: to})
	}
	return scene
}

func randomPin(random *rand.Rand, scene Scene) Pin {
	if len(scene.Boxes) == 0 {
		return Pin{"none", 0}
	}
	box := scene.Boxes[random.IntN(len(scene.Boxes))]
	return Pin{box.ID, random.IntN(len(box.Rows))}
}

// randomPoint is most often on a part of a box.
func (r *harness) randomPoint(random *rand.Rand) fyne.Position {
	if len(r.layout.boxes) == 0 || random.IntN(5) == 0 {
		return fyne.NewPos(random.Float32()*1000, random.Float32()*600)
	}
	box := r.layout.boxes[random.IntN(len(r.layout.boxes))]
	bounds := box.bounds()
	anywhere := bounds.topLeft().AddXY(random.Float32()*bounds.width(), random.Float32()*bounds.height())
	points := []fyne.Position{anywhere, anywhere, box.grip().center(), box.filterBar().center(), box.header().center()}
	return r.view.toScreen(points[random.IntN(len(points))])
}

func TestRandomGesturesKeepTheGraphConsistent(t *testing.T) {
	sizes := []fyne.Size{{}, {Width: 1, Height: 1}, {Width: 40, Height: 600}, {Width: 1000, Height: 600}}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := newHarness(t, awkwardScene(random))
		r.OnRelink = func(Wire, Pin) {}
		point := func() fyne.Position { return r.randomPoint(random) }
		pin := func() Pin { return randomPin(random, r.Scene()) }
		steps := []func(){
			func() { r.down(point()) }, func() { r.dragTo(point()) }, r.up, func() { r.click(point()) },
			func() { r.down(point()); r.dragTo(point()) }, func() { r.drag(point(), point()) },
			func() { r.pointAt(point()); r.wait(tipDelay) },
			func() { r.wheel(point(), 0, float32(random.IntN(99)-49)) },
			func() { r.held = []fyne.KeyModifier{0, 0, fyne.KeyModifierShift, controlKeys}[random.IntN(4)] },
			func() { r.SetScene(awkwardScene(random)) }, func() { r.Resize(sizes[min(random.IntN(9), len(sizes)-1)]) },
			func() { r.RevealRow(pin()) }, func() { r.SetHighlight(Highlight{Rows: map[Pin]bool{pin(): true}}) },
			func() { r.key(fyne.KeyEscape) }, func() { r.Center() },
			func() { require.NotContains(t, string(r.SVG()), "NaN") },
			func() { r.EditNote("note0", func(string) {}, func() {}) },
			func() {
				if r.editor.field != nil {
					r.editor.field.SetText(fmt.Sprint(random.IntN(50)))
				}
			},
			r.ToggleOverview, r.Fit, r.ZoomIn, r.ZoomOut,
		}
		for range 200 {
			steps[random.IntN(len(steps))]()
			require.Equal(t, r.InOverview(), r.layout != r.boxes, "seed %d", seed)
			require.False(t, r.InOverview() && len(r.Selection().Pins) > 0, "seed %d: an icon has no rows", seed)
			require.False(t, slices.ContainsFunc(r.Selection().Pins, r.layout.isGroup), "seed %d", seed)
		}
	}
}
