package canvas

import "fyne.io/fyne/v2"

// insertReach is how far from a wire, on screen, a dropped box still goes into it.
const insertReach = 14

// insertion is the wire that a dragged box is held over.
type insertion struct {
	wire     Wire
	accepted bool
}

// covers reports whether a bundle runs between the two boxes that the insertion would part.
func (i insertion) covers(b *bundle) bool {
	return i.accepted && b.from.ID == i.wire.From.Box && b.to.ID == i.wire.To.Box
}

// seek looks for a wire under the pointer, through the box that is carried. It asks once for each wire.
func (i *insertion) seek(t hitTester, pointer fyne.Position, carried *placedBox, accept func(Wire) bool) {
	switch under := t.wireAt(pointer, insertReach); {
	case under == nil || !t.view.frame().contains(pointer) || t.nodeAt(pointer, carried).box != nil:
		*i = insertion{}
	case under.wires[0] != i.wire:
		*i = insertion{under.wires[0], accept(under.wires[0])}
	}
}

// DragOver follows a drag from outside the widget, at a position in the window. It highlights the wire there if
// accept agrees that what is carried can be inserted into it.
func (g *Graph) DragOver(absolute fyne.Position, accept func(Wire) bool) {
	g.pointer = g.toWidget(absolute)
	was := g.insertion.accepted
	g.insertion.seek(g.hits(), g.pointer, nil, accept)
	if was || g.insertion.accepted {
		g.Refresh()
	}
}

// EndDragOver ends the highlight of DragOver, and returns the wire that had it, if any.
func (g *Graph) EndDragOver() (Wire, bool) {
	last := g.insertion
	g.insertion = insertion{}
	g.Refresh()
	return last.wire, last.accepted
}
