package canvas

import "fyne.io/fyne/v2"

// Zoom is the current scale; 1 is actual size.
func (g *Graph) Zoom() float32 { return g.view.zoom() }

// ZoomIn goes one step closer, about the middle of the view.
func (g *Graph) ZoomIn() { g.zoomBy(1) }

// ZoomOut goes one step further away, about the middle of the view.
func (g *Graph) ZoomOut() { g.zoomBy(-1) }

func (g *Graph) zoomBy(steps int) {
	g.view.zoomAbout(g.view.frame().center(), steps)
	g.Refresh()
}

// Fit brings the whole scene into view, at actual size or less. A widget takes several sizes while its
// window opens, so the fit follows every resize until the view is moved or pressed, or a box is added.
func (g *Graph) Fit() { g.FitAround("") }

// FitAround is like [Graph.Fit], but if the whole would be too small to read, it shows what is around a box instead.
func (g *Graph) FitAround(box BoxID) {
	g.startFitting(box, false)
}

// FitReadable is like [Graph.Fit], but never too far out to read. If the whole does not fit, a box or a note is at
// the top left.
func (g *Graph) FitReadable(box BoxID) { g.startFitting(box, true) }

func (g *Graph) startFitting(around BoxID, reading bool) {
	g.view.fitting, g.view.fitAround, g.view.reading = true, around, reading
	g.fit()
	g.Refresh()
}

func (g *Graph) fit() {
	g.view.fit(g.layout)
	g.minimap.avoidBoxes()
}

// Reveal pans as little as it takes to show a box, or the top of one that is too tall.
func (g *Graph) Reveal(id BoxID) {
	box := g.layout.byID[id]
	if box == nil || !g.view.sized() {
		return
	}
	if r := g.view.rectToScreen(box.bounds()); !r.pushInto(g.view.frame()).IsZero() {
		g.view.pan(r.pushInto(g.view.frame().grow(-viewMargin, -viewMargin)))
	}
	g.minimap.avoidBoxes()
	g.Refresh()
}

// RevealRow shows a row and marks it until the next press. It has the box expanded, scrolls it, drops a filter
// that hides the row, and zooms in if rows are too small to be drawn.
func (g *Graph) RevealRow(pin Pin) {
	if box := g.layout.owner(pin); box != nil && box.Collapsed && pin.Row != Whole && g.OnCollapse != nil {
		g.OnCollapse(pin.Box, false)
	}
	box := g.layout.owner(pin)
	if box == nil || pin.Row == Whole {
		g.Reveal(pin.Box)
		return
	}
	g.found = pin
	box.scrollToRow(pin.Row)
	g.layout.invalidateBundles()
	if !g.view.detailed() {
		g.view.transform = transformAt(box.row(pin.Row).center(), g.view.frame().center(), actualSize)
		g.view.fitting = false
	}
	g.Reveal(pin.Box)
	by := g.view.rectToScreen(box.row(pin.Row)).pushInto(g.view.frame().grow(0, -viewMargin))
	if g.view.sized() && !by.IsZero() {
		g.view.pan(by)
	}
	g.Refresh()
}

// Center is the point of the world in the middle of the view.
func (g *Graph) Center() fyne.Position { return g.view.toWorld(g.view.frame().center()) }

// WorldAt converts a position in the window, and says whether it is over the widget.
func (g *Graph) WorldAt(absolute fyne.Position) (world fyne.Position, inside bool) {
	at := absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(g))
	return g.view.toWorld(at), g.view.frame().contains(at)
}

// Locate gives the position of a part of a box relative to the widget, whether or not it is in view.
// It reports false if the scene has no such box or row.
func (g *Graph) Locate(pin Pin, side Side) (fyne.Position, bool) {
	box := g.layout.owner(pin)
	if box == nil {
		return fyne.Position{}, false
	}
	return g.view.toScreen(box.point(pin.Row, side)), true
}

// Pointer is where the pointer is in the world, and whether it is over the widget at all.
func (g *Graph) Pointer() (world fyne.Position, inside bool) {
	return g.view.toWorld(g.pointer), !g.pointer.IsZero() && g.view.frame().contains(g.pointer)
}
