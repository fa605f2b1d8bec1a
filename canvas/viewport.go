package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// viewport is the part of the world that the widget shows.
type viewport struct {
	transform
	size func() fyne.Size // of the widget
	// While fitting is true, each resize fits the scene again.
	fitting   bool
	fitAround BoxID // the box to show if the whole scene would be too small to read
	reading   bool  // whether fitting keeps text large enough to read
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

func (v *viewport) fit(l *layout) {
	if len(l.boxes) == 0 || !v.sized() {
		v.transform = transform{step: actualSize}
		return
	}
	all, room := l.extent(), v.frame().grow(-viewMargin, -viewMargin)
	most := min(room.width()/all.width(), room.height()/all.height())
	step := actualSize
	for step > 0 && zoomSteps[step] > most {
		step--
	}
	v.transform = transformAt(all.center(), room.center(), step)
	switch box := l.byID[v.fitAround]; {
	case box == nil:
	case v.reading && v.zoom() < readingZoom:
		v.transform = transformAt(box.At, room.topLeft(), slices.Index(zoomSteps, readingZoom))
	case v.zoom() < titleZoom:
		v.transform = transformAt(box.bounds().center(), room.center(), slices.Index(zoomSteps, detailZoom))
	}
	v.origin = rounded(v.origin)
}

// bundlesIn lists the bundles that may cross an area of the world.
func (v *viewport) bundlesIn(l *layout, area rect) []*bundle {
	var found []*bundle
	all := l.bundles(v.detailed())
	for i := range all {
		if all[i].curve().hull().overlaps(area) {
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
			for from, to := range wire.curve().segments(v.transform, limit) {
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
