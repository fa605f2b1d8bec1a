package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// zoomSteps are fixed because Fyne rasterises every label again for each new text size. The smallest
// fits a box of a thousand rows.
var zoomSteps = []float32{
	0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.33, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5, 2,
}

var actualSize = slices.Index(zoomSteps, 1)

const (
	titleZoom   = 0.25 // further out, boxes have no text at all
	detailZoom  = 0.5  // further out, they have a title but no rows or pins
	readingZoom = 0.8  // further out, rows are a strain to read
	viewMargin  = 24   // kept clear by Fit and Reveal
)

// view maps the world onto the widget.
type view struct {
	origin fyne.Position // where the world's origin is on the widget
	step   int           // in zoomSteps
}

func (v view) zoom() float32  { return zoomSteps[v.step] }
func (v view) detailed() bool { return v.zoom() >= detailZoom }

func (v view) toScreen(p fyne.Position) fyne.Position { return scaled(p, v.zoom()).Add(v.origin) }
func (v view) toWorld(p fyne.Position) fyne.Position  { return scaled(p.Subtract(v.origin), 1/v.zoom()) }

func (v view) rectToScreen(r rect) rect {
	return span(v.toScreen(r.topLeft()), v.toScreen(r.bottomRight()))
}

func (v view) rectToWorld(r rect) rect {
	return span(v.toWorld(r.topLeft()), v.toWorld(r.bottomRight()))
}

// viewOf is the view at a zoom step that shows a point of the world at a point of the widget.
func viewOf(world, screen fyne.Position, step int) view {
	step = clamp(step, 0, len(zoomSteps)-1)
	return view{screen.Subtract(scaled(world, zoomSteps[step])), step}
}

// Zoom is the current scale; 1 is actual size.
func (g *Graph) Zoom() float32 { return g.view.zoom() }

// ZoomIn goes one step closer, about the middle of the view.
func (g *Graph) ZoomIn() { g.zoomAbout(g.frame().center(), 1) }

// ZoomOut goes one step further away, about the middle of the view.
func (g *Graph) ZoomOut() { g.zoomAbout(g.frame().center(), -1) }

// Fit brings the whole scene into view, at actual size or less. A widget takes several sizes while its
// window opens, so the fit follows every resize until the view is moved or pressed, or a box is added.
func (g *Graph) Fit() { g.FitAround("") }

// FitAround is like [Graph.Fit], but if the whole would be too small to read, it shows what is around a box instead.
func (g *Graph) FitAround(box BoxID) {
	g.startFitting(box, false)
}

// ReadFrom is like [Graph.Fit], but never too far out to read. If the whole does not fit, a box or a note is at the top left.
func (g *Graph) ReadFrom(box BoxID) { g.startFitting(box, true) }

func (g *Graph) startFitting(around BoxID, reading bool) {
	g.fitting, g.fitAround, g.reading = true, around, reading
	g.fit()
	g.Refresh()
}

// Reveal pans as little as it takes to show a box, or the top of one that is too tall.
func (g *Graph) Reveal(id BoxID) {
	box := g.layout.byID[id]
	if box == nil || !g.sized() {
		return
	}
	if r := g.view.rectToScreen(box.bounds()); !r.pushInto(g.frame()).IsZero() {
		g.pan(r.pushInto(g.frame().grow(-viewMargin, -viewMargin)))
	}
	g.dodgeBoxes()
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
	g.layout.forgetBundles()
	if !g.view.detailed() {
		g.view, g.fitting = viewOf(box.row(pin.Row).center(), g.frame().center(), actualSize), false
	}
	g.Reveal(pin.Box)
	if by := g.view.rectToScreen(box.row(pin.Row)).pushInto(g.frame().grow(0, -viewMargin)); g.sized() && !by.IsZero() {
		g.pan(by)
	}
	g.Refresh()
}

// Center is the point of the world in the middle of the view.
func (g *Graph) Center() fyne.Position { return g.view.toWorld(g.frame().center()) }

// WorldAt converts a position in the window, and says whether it is over the widget.
func (g *Graph) WorldAt(absolute fyne.Position) (world fyne.Position, inside bool) {
	at := absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(g))
	return g.view.toWorld(at), g.frame().contains(at)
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

func (g *Graph) frame() rect { return rectAt(fyne.Position{}, g.Size()) }
func (g *Graph) sized() bool { return g.Size().Width > 0 && g.Size().Height > 0 }

// visible is the part of the world in view, with a rim for pins and outlines.
func (g *Graph) visible() rect { return g.view.rectToWorld(g.frame().grow(pinReach*2, pinReach*2)) }

func (g *Graph) pan(by fyne.Position) {
	g.view.origin = g.view.origin.Add(by)
	g.fitting = false
}

func (g *Graph) zoomAbout(at fyne.Position, steps int) {
	g.view = viewOf(g.view.toWorld(at), at, g.view.step+steps)
	g.fitting = false
	g.Refresh()
}

func (g *Graph) fit() {
	if len(g.layout.boxes) == 0 || !g.sized() {
		g.view = view{step: actualSize}
		return
	}
	all, room := g.layout.extent(), g.frame().grow(-viewMargin, -viewMargin)
	most := min(room.width()/all.width(), room.height()/all.height())
	step := actualSize
	for step > 0 && zoomSteps[step] > most {
		step--
	}
	g.view = viewOf(all.center(), room.center(), step)
	switch box := g.layout.byID[g.fitAround]; {
	case box == nil:
	case g.reading && g.view.zoom() < readingZoom:
		g.view = viewOf(box.At, room.topLeft(), slices.Index(zoomSteps, readingZoom))
	case g.view.zoom() < titleZoom:
		g.view = viewOf(box.bounds().center(), room.center(), slices.Index(zoomSteps, detailZoom))
	}
	g.view.origin = rounded(g.view.origin)
	g.dodgeBoxes()
}
