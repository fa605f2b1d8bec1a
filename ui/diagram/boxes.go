package diagram

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
)

// boxEditor moves, resizes, collapses and arranges the boxes.
type boxEditor struct{ *view }

func (b boxEditor) move(moved map[canvas.BoxID]fyne.Position) {
	positions := map[model.NodeID]model.Position{}
	for box, at := range moved {
		positions[nodeID(box)] = position(at)
	}
	b.Apply(model.InTurn(b.drawing.storeNotePositions(), model.MoveNodes(positions)))
}

func (b boxEditor) resize(box canvas.BoxID, rows int) {
	b.Apply(model.Show(func(at *model.Position) { at.Rows = rows }, nodeID(box)))
}

func (b boxEditor) collapse(collapsed bool, boxes ...canvas.BoxID) {
	b.Apply(model.Show(func(at *model.Position) { at.Collapsed = collapsed }, idsOfBoxes(boxes)...))
}

// toggleCollapsed collapses the selected nodes, or all if none is, and expands them if they all are collapsed.
func (b boxEditor) toggleCollapsed() {
	boxes := b.graph.Selection().Boxes
	if len(boxes) == 0 {
		boxes = b.drawing.everyBox()
	}
	b.collapse(b.anyExpanded(boxes), boxes...)
}

func (b boxEditor) anyExpanded(boxes []canvas.BoxID) bool {
	return slices.ContainsFunc(boxes, func(box canvas.BoxID) bool { return !b.Mapping().Layout[nodeID(box)].Collapsed })
}

func (b boxEditor) arrangeAll() {
	b.Apply(arrange(true))
	b.graph.Fit()
}

func (b boxEditor) unfold(unfolded bool, boxes ...canvas.BoxID) {
	b.Apply(model.Show(func(at *model.Position) { at.Unfolded = unfolded }, idsOfBoxes(boxes)...))
}

// toggleFolded shows the ports that pass through the selected nodes, or through all if none is selected.
// If they all are shown, it folds them.
func (b boxEditor) toggleFolded() {
	boxes := b.graph.Selection().Boxes
	if len(boxes) == 0 {
		boxes = b.drawing.everyBox()
	}
	boxes = slices.DeleteFunc(boxes, func(box canvas.BoxID) bool { return !b.canFold(box) })
	if len(boxes) == 0 {
		b.Say(fmt.Sprintf("There is nothing to fold. That takes %d ports which only pass through a node.", minFolded))
		return
	}
	isFolded := func(box canvas.BoxID) bool { return !b.Mapping().Layout[nodeID(box)].Unfolded }
	b.unfold(slices.ContainsFunc(boxes, isFolded), boxes...)
}

func (b boxEditor) canFold(box canvas.BoxID) bool {
	return slices.ContainsFunc(b.drawing.boxOf(nodeID(box)).Rows, func(row canvas.Row) bool { return row.Fold })
}
