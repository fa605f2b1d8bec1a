package canvas

import "fyne.io/fyne/v2"

// resizeGesture drags the corner of a note to make it wider, or of a box that scrolls to show more rows.
type resizeGesture struct {
	box   BoxID
	start fyne.Position
	// size and slots are the box's at the start.
	size  fyne.Size
	slots int
}

func (r *resizeGesture) drag(g *Graph) {
	placed := g.layout.byID[r.box]
	if placed == nil {
		return
	}
	box, by := *placed.Box, g.view.toWorld(g.pointer).Subtract(r.start)
	if box.note != nil {
		box.note = new(*box.note)
		box.note.Width = clamp(round((r.size.Width+by.X)/widthStep)*widthStep, minNoteWidth, maxNoteWidth)
	} else {
		box.RowsShown = clamp(r.slots+int(round(by.Y/rowHeight)), minRows, len(box.Rows))
	}
	if !sameShape(&box, placed.Box) {
		placed.reshape(&box)
		g.layout.invalidateBundles()
	}
}

// drop gives the box back the size that the scene has, so that it keeps the new one only if the next scene says so.
func (r *resizeGesture) drop(g *Graph) {
	r.drag(g)
	box := g.layout.byID[r.box]
	g.layOut(g.layout.scene)
	switch {
	case box == nil:
	case box.note != nil && g.OnResizeNote != nil:
		g.OnResizeNote(r.box, box.note.Width)
	case box.note == nil && g.OnResizeBox != nil:
		g.OnResizeBox(r.box, box.RowsShown)
	}
}

func (p *painter) grip(b *placedBox) {
	corner := b.grip().bottomRight().SubtractXY(4, 4)
	for _, length := range []float32{3, 7} {
		p.line(corner.SubtractXY(length, 0), corner.SubtractXY(0, length), p.colors.border)
	}
}
