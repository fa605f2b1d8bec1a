package canvas

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

// foldedHarness has two boxes whose rows A and C are folded, and obeys a click on a fold.
func foldedHarness(t *testing.T) *harness {
	rows := []Row{
		{Label: "2 pass", Fold: true, Out: true}, {Label: "A", Foldable: true, In: true, Out: true},
		{Label: "B", In: true, Out: true}, {Label: "C", Foldable: true, In: true, Out: true},
	}
	scene := Scene{Boxes: []Box{
		{ID: "one", At: fyne.NewPos(60, 60), Rows: rows}, {ID: "two", At: fyne.NewPos(400, 60), Rows: rows},
	}}
	for row := 1; row < len(rows); row++ {
		scene.Wires = append(scene.Wires, Wire{From: Pin{"one", row}, To: Pin{"two", row}})
	}
	r := newHarness(t, scene)
	r.OnUnfold = func(id BoxID, unfolded bool) {
		scene.Boxes = slices.Clone(scene.Boxes)
		scene.Boxes[slices.IndexFunc(scene.Boxes, func(b Box) bool { return b.ID == id })].Unfolded = unfolded
		r.SetScene(scene)
	}
	return r
}

func TestFoldedRowsShareOneRowAndOneWire(t *testing.T) {
	r := foldedHarness(t)
	assert.Equal(t, []string{"2 pass", "B", "2 pass", "B"}, r.texts())
	assert.Len(t, r.layout.bundles(), 2)

	fold := r.at("one", 0, SideIn).AddXY(40, 0)
	r.pointAt(fold)
	assert.Equal(t, "A, C", r.hover.tooltip.text)
	r.click(fold)
	assert.Subset(t, r.texts(), []string{"A", "C"})
	assert.Len(t, r.layout.bundles(), 3)
	assert.Equal(t, boxes("one"), r.Selection())
	r.click(fold)
	assert.NotContains(t, r.texts(), "A")
}

func TestADragFromAFoldCarriesItsRowsAndADropOnItLinksNone(t *testing.T) {
	r := foldedHarness(t)
	r.drag(r.at("one", 0, SideOut), r.at("two", 2, SideIn))
	r.drag(r.at("one", 2, SideOut), r.at("two", 0, SideIn).AddXY(5, 0))
	assert.Equal(t, []ends{{Pin{"one", 0}, Pin{"two", Whole}}, {Pin{"one", 2}, Pin{"two", Whole}}}, r.links)
}

func TestAFoldNamesItsHighlightedRowAndOpensToRevealOne(t *testing.T) {
	r := foldedHarness(t)
	r.SetHighlight(Highlight{Rows: map[Pin]bool{{"two", 3}: true}})
	assert.Subset(t, r.texts(), []string{"2 pass", "C"})
	r.RevealRow(Pin{"one", 1})
	assert.Contains(t, r.texts(), "A")
}

func TestASummaryIsCutToAFewLinesAndStaysInACollapsedBox(t *testing.T) {
	details := []string{"A = 1", "B = 2", "C = 3", "D = 4", "E = 5", "F = 6", "G = 7"}
	r := newHarness(t, Scene{Boxes: []Box{
		{ID: "few", Collapsed: true, Summary: Summary{Brief: "two", Details: details[:2], Extra: "hidden"}},
		{ID: "many", At: fyne.NewPos(300, 0), Summary: Summary{Brief: "seven", Details: details}},
	}})
	assert.Equal(t, []string{"A = 1", "B = 2", "seven"}, r.texts())
}

func TestRowsAreDeselectedWhenAFoldTakesThePlaceOfOne(t *testing.T) {
	a, b := Row{Label: "A"}, Row{Label: "B"}
	r := newHarness(t, Scene{Boxes: []Box{{ID: "box", Rows: []Row{a, b, {Label: "X"}}}}})
	r.Select(Selection{Boxes: []BoxID{"box"}, Pins: []Pin{{"box", 0}}})
	a.Foldable, b.Foldable = true, true
	r.SetScene(Scene{Boxes: []Box{{ID: "box", Rows: []Row{{Label: "2 pass", Fold: true}, a, b}}}})
	assert.Empty(t, r.Selection().Pins, "Delete would remove all the rows of the fold")
}
