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

// transform maps the world onto the widget.
type transform struct {
	origin fyne.Position // where the world's origin is on the widget
	step   int           // in zoomSteps
}

func (v transform) zoom() float32  { return zoomSteps[v.step] }
func (v transform) detailed() bool { return v.zoom() >= detailZoom }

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
