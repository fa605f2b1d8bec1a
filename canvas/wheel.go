package canvas

import "fyne.io/fyne/v2"

// wheel turns the mouse wheel and the touchpad into scrolling, panning and zooming.
type wheel struct {
	graph      *Graph
	zoomTravel float32 // travel that has not yet made a zoom step
	rowTravel  float32 // travel that has not yet scrolled a row
}

func (w *wheel) scrolled(e *fyne.ScrollEvent) {
	g := w.graph
	if g.Modifiers()&controlKeys != 0 {
		w.zoom(e)
	} else if !w.scrollRows(e) {
		g.view.pan(fyne.NewPos(e.Scrolled.DX*wheelPan, e.Scrolled.DY*wheelPan))
	}
	if p := g.mouse.press; p == nil {
		g.hover.moveTo(e.Position)
	} else if p.dragging && p.gesture != nil {
		p.gesture.drag(g)
	}
	g.Refresh()
}

// zoom takes one step at most. Touchpads send many small events and fast wheels a few large ones,
// and neither should zoom too fast.
func (w *wheel) zoom(e *fyne.ScrollEvent) {
	w.zoomTravel += e.Scrolled.DY
	if abs(w.zoomTravel) >= wheelNotch {
		w.graph.zoomAbout(e.Position, clamp(int(w.zoomTravel/wheelNotch), -1, 1))
		w.zoomTravel = 0
	}
}

// scrollRows gives a turn of the wheel to the box under the pointer, if that has rows to scroll.
func (w *wheel) scrollRows(e *fyne.ScrollEvent) (taken bool) {
	g := w.graph
	box := g.hits().boxAt(e.Position, nil).box
	sideways := abs(e.Scrolled.DX) > abs(e.Scrolled.DY)
	if box == nil || !box.shape.scrolls || box.scrollRange() == 0 || sideways {
		return false
	}
	w.rowTravel -= e.Scrolled.DY * rowsPerNotch
	rows := int(w.rowTravel / wheelNotch)
	w.rowTravel -= float32(rows) * wheelNotch
	box.scrollTo(box.list.first + rows)
	g.layout.invalidateBundles()
	return true
}
