package canvas

import (
	"math"

	"fyne.io/fyne/v2"
)

// rect is an upright rectangle, in world or in widget units.
type rect struct{ left, top, right, bottom float32 }

func rectAt(at fyne.Position, size fyne.Size) rect {
	return rect{at.X, at.Y, at.X + size.Width, at.Y + size.Height}
}

// span is the smallest rectangle that holds both points.
func span(a, b fyne.Position) rect {
	return rect{min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)}
}

func (r rect) width() float32             { return r.right - r.left }
func (r rect) height() float32            { return r.bottom - r.top }
func (r rect) size() fyne.Size            { return fyne.NewSize(r.width(), r.height()) }
func (r rect) topLeft() fyne.Position     { return fyne.NewPos(r.left, r.top) }
func (r rect) bottomRight() fyne.Position { return fyne.NewPos(r.right, r.bottom) }

func (r rect) center() fyne.Position {
	return fyne.NewPos((r.left+r.right)/2, (r.top+r.bottom)/2)
}

func (r rect) grow(x, y float32) rect {
	return rect{r.left - x, r.top - y, r.right + x, r.bottom + y}
}

func (r rect) shifted(by fyne.Position) rect { return rectAt(r.topLeft().Add(by), r.size()) }

func (r rect) union(o rect) rect {
	return rect{min(r.left, o.left), min(r.top, o.top), max(r.right, o.right), max(r.bottom, o.bottom)}
}

func (r rect) intersection(o rect) rect {
	return rect{max(r.left, o.left), max(r.top, o.top), min(r.right, o.right), min(r.bottom, o.bottom)}
}

func (r rect) contains(p fyne.Position) bool {
	return p.X >= r.left && p.X < r.right && p.Y >= r.top && p.Y < r.bottom
}

// overlaps is false for rectangles that only touch.
func (r rect) overlaps(o rect) bool {
	return r.left < o.right && o.left < r.right && r.top < o.bottom && o.top < r.bottom
}

// pushInto is the shortest move that brings r inside outer. If r is too big, its top left corner wins.
func (r rect) pushInto(outer rect) fyne.Position {
	return fyne.NewPos(
		max(outer.left-r.left, min(0, outer.right-r.right)),
		max(outer.top-r.top, min(0, outer.bottom-r.bottom)),
	)
}

// keptIn is r after that move.
func (r rect) keptIn(outer rect) rect { return rectAt(r.topLeft().Add(r.pushInto(outer)), r.size()) }

func scaled(p fyne.Position, by float32) fyne.Position { return fyne.NewPos(p.X*by, p.Y*by) }
func rounded(p fyne.Position) fyne.Position            { return fyne.NewPos(round(p.X), round(p.Y)) }

func distance(a, b fyne.Position) float32 {
	return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }
func abs(x float32) float32   { return max(x, -x) }

func clamp[T int | float32](x, low, high T) T { return max(low, min(x, high)) }
