package canvas

import "fyne.io/fyne/v2"

// Zoom is the current scale; 1 is actual size.
func (g *Graph) Zoom() float32 { return g.view.zoom() }

// ZoomIn goes one step closer, about the middle of the view.
func (g *Graph) ZoomIn() { g.zoomBy(1) }

// ZoomOut goes one step further away, about the middle of the view. The last step is the overview.
func (g *Graph) ZoomOut() { g.zoomBy(-1) }

// zoomBy keeps the selected box in view, or else the middle.
func (g *Graph) zoomBy(steps int) {
	about := g.view.frame().center()
	if selected := g.Selection().Boxes; g.InOverview() && len(selected) > 0 {
		about = g.view.toScreen(g.layout.byID[selected[0]].header().center())
	}
	g.zoomAbout(about, steps)
	g.Refresh()
}

// zoomAbout keeps what is at a point of the widget there. One step beyond the smallest zoom is the overview.
func (g *Graph) zoomAbout(at fyne.Position, steps int) {
	switch {
	case g.InOverview() && steps > 0:
		g.leaveOverview(at, 0)
	case g.InOverview():
	case g.view.step+steps < 0:
		g.enterOverview()
	default:
		g.view.zoomAbout(at, steps)
	}
	g.view.fitting = false
}

// Fit brings the whole scene into view: its boxes if they can be read there, and otherwise the overview.
// A widget takes several sizes while its window opens, so the fit follows every resize until the view is moved or
// pressed, or a box is added.
func (g *Graph) Fit() {
	g.view.fitting = true
	g.fit()
	g.Refresh()
}

func (g *Graph) fit() {
	switch {
	case len(g.boxes.boxes) == 0 || !g.view.sized():
		g.view.transform = transform{step: actualSize}
	case g.view.fit(g.boxes.extent(), 0):
		g.setOverview(false)
	default:
		g.enterOverview()
	}
	g.minimap.avoidBoxes()
}

func (g *Graph) resized() {
	if g.view.fitting {
		g.fit()
	} else if g.InOverview() {
		g.updateOverview()
	}
}

// Reveal pans as little as it takes to show a box, or the top of one that is too tall.
func (g *Graph) Reveal(id BoxID) {
	box := g.layout.byID[id]
	if box == nil || !g.view.sized() {
		return
	}
	bounds := box.bounds()
	if box.note == nil && box.Badge == "" && !g.InOverview() {
		bounds.right = bounds.left + GrownWidth(*box.Box) // A new box is about to get its badge and its summary.
	}
	if r := g.view.rectToScreen(bounds); !r.grow(fitMargin/2, fitMargin/2).pushInto(g.view.frame()).IsZero() {
		g.view.pan(r.pushInto(g.view.frame().grow(-viewMargin, -viewMargin)))
	}
	g.minimap.avoidBoxes()
	g.Refresh()
}

// RevealRow shows a row and marks it until the next press. It leaves the overview, has the box expanded
// and unfolded, scrolls it, and drops a filter that hides the row.
func (g *Graph) RevealRow(pin Pin) {
	if box := g.boxes.owner(pin); box != nil && pin.Row != Whole {
		g.ShowBox(pin.Box)
		if box.Collapsed && g.OnCollapse != nil {
			g.OnCollapse(pin.Box, false)
		}
		if box.hides(box.Rows[pin.Row]) && g.OnUnfold != nil {
			g.OnUnfold(pin.Box, true)
		}
	}
	box := g.layout.owner(pin)
	if box == nil || pin.Row == Whole {
		g.Reveal(pin.Box)
		return
	}
	g.found = pin
	box.scrollToRow(pin.Row)
	g.layout.invalidateBundles()
	g.Reveal(pin.Box)
	by := g.view.rectToScreen(box.row(pin.Row)).pushInto(g.view.frame().grow(0, -viewMargin))
	if g.view.sized() && !by.IsZero() {
		g.view.pan(by)
	}
	g.Refresh()
}

// Center is the point of the world in the middle of the view.
func (g *Graph) Center() fyne.Position { return g.toScene(g.view.frame().center()) }

// WorldAt converts a position in the window, and says whether it is over the widget.
func (g *Graph) WorldAt(absolute fyne.Position) (world fyne.Position, inside bool) {
	at := g.toWidget(absolute)
	return g.toScene(at), g.view.frame().contains(at)
}

func (g *Graph) toWidget(absolute fyne.Position) fyne.Position {
	return absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(g))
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
	return g.toScene(g.pointer), !g.pointer.IsZero() && g.view.frame().contains(g.pointer)
}

// GrownWidth is the width that a box may have once it has more text.
func GrownWidth(box Box) float32 { return max(BoxSize(box).Width, maxBoxWidth) }
