package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// zoomSteps are fixed because Fyne rasterises every label again for each new text size. Further out than the
// smallest, text could not be read, so the overview takes over.
var zoomSteps = []float32{0.85, 1, 1.25, 1.5, 2}

var actualSize = slices.Index(zoomSteps, 1)

// The room that Reveal and Fit keep clear.
const (
	viewMargin = 24
	fitMargin  = 10
)

// transform maps the world onto the widget.
type transform struct {
	origin fyne.Position // where the world's origin is on the widget
	step   int           // in zoomSteps
}

func (v transform) zoom() float32 { return zoomSteps[v.step] }

func (v transform) toScreen(p fyne.Position) fyne.Position { return scaled(p, v.zoom()).Add(v.origin) }
func (v transform) toWorld(p fyne.Position) fyne.Position {
	return scaled(p.Subtract(v.origin), 1/v.zoom())
}

func (v transform) rectToScreen(r rect) rect {
	return span(v.toScreen(r.topLeft()), v.toScreen(r.bottomRight()))
}

func (v transform) rectToWorld(r rect) rect {
	return span(v.toWorld(r.topLeft()), v.toWorld(r.bottomRight()))
}

// transformAt is the transform at a zoom step that shows a point of the world at a point of the widget.
func transformAt(world, screen fyne.Position, step int) transform {
	step = clamp(step, 0, len(zoomSteps)-1)
	return transform{screen.Subtract(scaled(world, zoomSteps[step])), step}
}
