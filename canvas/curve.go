package canvas

import (
	"iter"

	"fyne.io/fyne/v2"
)

// Wires are drawn as a few straight lines each. Fyne's BezierCurve shades every pixel of its bounding box,
// which without a GPU leaves a few frames a second.
const (
	lineBudget    = 400 // for all the wires in view
	maxSegments   = 24
	segmentLength = 14 // on screen; the ends of shorter lines snap to pixels so hard that the wire wobbles
)

// curve is a cubic Bézier curve.
type curve [4]fyne.Position

// newCurve leaves its start and reaches its end heading right.
func newCurve(from, to fyne.Position) curve {
	const leastReach, mostReach, mostSag = 40, 180, 130
	ahead, drop := to.X-from.X, abs(to.Y-from.Y)
	reach := clamp(ahead/2, min(leastReach, (abs(ahead)+drop)/2), mostReach)
	var sag float32
	if ahead < 0 {
		// A backward wire swings wide of both pins, and sags where it would double back on itself.
		reach = min(reach-ahead/3, mostReach)
		sag = max(0, min(-ahead/2, mostSag)-drop/2)
	}
	return curve{from, from.AddXY(reach, sag), to.AddXY(-reach, sag), to}
}

func straight(from, to fyne.Position) curve { return curve{from, from, to, to} }

func (c curve) at(t float32) fyne.Position {
	u := 1 - t
	w0, w1, w2, w3 := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
	return fyne.NewPos(w0*c[0].X+w1*c[1].X+w2*c[2].X+w3*c[3].X, w0*c[0].Y+w1*c[1].Y+w2*c[2].Y+w3*c[3].Y)
}

func (c curve) hull() rect { return span(c[0], c[1]).union(span(c[2], c[3])) }

// segments yields at most limit lines that follow the curve, in widget units.
func (c curve) segments(v transform, limit int) iter.Seq2[fyne.Position, fyne.Position] {
	return func(yield func(from, to fyne.Position) bool) {
		count := 1
		if hull := c.hull(); hull.height() > 0 && hull.width() > 0 {
			count = clamp(int((hull.width()+hull.height())*v.zoom()/segmentLength), 1, limit)
		}
		from := v.toScreen(c[0])
		for i := 1; i <= count; i++ {
			// Wires bend most near their ends, so the steps are eased to be shorter there.
			t := float32(i) / float32(count)
			to := v.toScreen(c.at((t + t*t*(3-2*t)) / 2))
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

func distanceToSegment(p, a, b fyne.Position) float32 {
	along, off := b.Subtract(a), p.Subtract(a)
	var t float32
	if squared := along.X*along.X + along.Y*along.Y; squared > 0 {
		t = clamp((off.X*along.X+off.Y*along.Y)/squared, 0, 1)
	}
	return distance(p, a.Add(scaled(along, t)))
}
