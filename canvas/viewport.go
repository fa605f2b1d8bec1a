package canvas

import (
	"fyne.io/fyne/v2"
)

// viewport is the part of the world that the widget shows.
type viewport struct {
	transform
	size func() fyne.Size // of the widget
	// While fitting is true, each resize fits the scene again.
	fitting bool
}

func (v *viewport) frame() rect { return rectAt(fyne.Position{}, v.size()) }

func (v *viewport) sized() bool { return v.size().Width > 0 && v.size().Height > 0 }

// visible is the part of the world in view, with a rim for pins and outlines.
func (v *viewport) visible() rect { return v.rectToWorld(v.frame().grow(pinReach*2, pinReach*2)) }

func (v *viewport) pan(by fyne.Position) {
	v.origin = v.origin.Add(by)
	v.fitting = false
}

func (v *viewport) zoomAbout(at fyne.Position, steps int) {
	v.transform = transformAt(v.toWorld(at), at, v.step+steps)
	v.fitting = false
}

// fit shows an area at actual size or less, and reports whether all of it is in view. If it is not, its top left
// corner is.
func (v *viewport) fit(all rect, smallestStep int) (isWhole bool) {
	room := v.frame().grow(-fitMargin, -fitMargin)
	most := min(room.width()/all.width(), room.height()/all.height())
	step := actualSize
	for step > smallestStep && zoomSteps[step] > most {
		step--
	}
	v.transform = transformAt(all.center(), room.center(), step)
	v.origin = rounded(v.origin.Add(v.rectToScreen(all).pushInto(room)))
	return v.zoom() <= most
}

// bundlesIn lists the bundles that may cross an area of the world.
func (v *viewport) bundlesIn(l *layout, area rect) []*bundle {
	var found []*bundle
	all := l.bundles()
	for i := range all {
		if all[i].mayCross(area) {
			found = append(found, &all[i])
		}
	}
	return found
}

// segmentLimit is the most lines to a wire that keep the lines in view within their budget.
func (v *viewport) segmentLimit(wires []*bundle) int {
	limit, frame := maxSegments, v.frame()
	for limit > 1 && limit*len(wires) > lineBudget {
		lines := 0
		for _, wire := range wires {
			for from, to := range wire.segments(v.transform, limit) {
				if span(from, to).grow(1, 1).overlaps(frame) {
					lines++
				}
			}
		}
		if lines <= lineBudget {
			break
		}
		limit = limit * 2 / 3
	}
	return limit
}
