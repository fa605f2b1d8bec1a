package canvas

import "fyne.io/fyne/v2"

const (
	snapReach = 6 // on screen
	snapGrid  = nudgeStep
)

// snap adjusts the travel of a box so that, on each axis, an edge lines up with the same edge of a box in view,
// or else its corner lies on the grid. It also returns a line along each edge that was met.
func snap(g *Graph, box *placedBox, by fyne.Position) (fyne.Position, []rect) {
	moved := rectAt(box.At.Add(by), box.shape.size)
	reach, visible := snapReach/g.view.zoom(), g.view.visible()
	x, y := newAlignment(moved.left, reach), newAlignment(moved.top, reach)
	for _, other := range g.layout.boxes {
		if r := other.bounds(); !g.selected.boxes[other.ID] && r.overlaps(visible) {
			x.consider(moved.left, r.left, r)
			x.consider(moved.right, r.right, r)
			y.consider(moved.top, r.top, r)
			y.consider(moved.bottom, r.bottom, r)
		}
	}
	by = by.AddXY(x.pull, y.pull)
	moved = rectAt(box.At.Add(by), box.shape.size)
	var guides []rect
	if both := moved.union(x.with); x.met {
		guides = append(guides, rect{x.edge, both.top, x.edge, both.bottom})
	}
	if both := moved.union(y.with); y.met {
		guides = append(guides, rect{both.left, y.edge, both.right, y.edge})
	}
	return by, guides
}

// alignment is the best snap found so far on one axis.
type alignment struct {
	pull, reach float32
	met         bool // whether it is to an edge of another box, and not to the grid
	edge        float32
	with        rect
}

func newAlignment(corner, reach float32) alignment {
	return alignment{pull: round(corner/snapGrid)*snapGrid - corner, reach: reach}
}

func (a *alignment) consider(own, edge float32, of rect) {
	if gap := abs(edge - own); gap < a.reach {
		*a = alignment{pull: edge - own, reach: gap, met: true, edge: edge, with: of}
	}
}
