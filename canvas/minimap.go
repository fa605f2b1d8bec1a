package canvas

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
)

const (
	minimapWidth   = 150
	minimapHeight  = 100
	minimapMinSide = 56
	minimapMargin  = 8 // around it, and inside it
)

// minimap is a small picture of the whole scene in a corner of the widget.
type minimap struct {
	graph  *Graph
	corner corner
}

// minimapView is the place and scale of the minimap in one frame.
type minimapView struct {
	frame  rect
	origin fyne.Position
	scale  float32
}

func (m minimapView) rectOf(world rect) rect {
	return span(scaled(world.topLeft(), m.scale).Add(m.origin), scaled(world.bottomRight(), m.scale).Add(m.origin))
}

// corner is zero for the bottom right.
type corner struct{ left, top bool }

func (c corner) place(size fyne.Size, in rect) rect {
	at := in.bottomRight().Subtract(size)
	if c.left {
		at.X = in.left
	}
	if c.top {
		at.Y = in.top
	}
	return rectAt(at, size)
}

// avoidBoxes moves the minimap to the corner where it covers least. It is called only when the scene changes or the
// view jumps, because a minimap that moved during a pan would distract.
func (m *minimap) avoidBoxes() {
	g := m.graph
	view, shown := m.current()
	if !shown {
		return
	}
	covered := func(c corner) (area float32) {
		frame := c.place(view.frame.size(), g.view.frame().grow(-minimapMargin, -minimapMargin))
		for _, box := range g.layout.boxes {
			if r := g.view.rectToScreen(box.bounds()); r.overlaps(frame) {
				area += r.intersection(frame).width() * r.intersection(frame).height()
			}
		}
		return area
	}
	corners := []corner{m.corner, {}, {left: true}, {top: true}, {left: true, top: true}}
	m.corner = slices.MinFunc(corners, func(a, b corner) int { return cmp.Compare(covered(a), covered(b)) })
}

// current is not shown when it would tell nothing new, would take up much of the widget, or the scene is small.
func (m *minimap) current() (view minimapView, shown bool) {
	g := m.graph
	frame := g.view.frame()
	if !g.Minimap || len(g.layout.boxes) == 0 || frame.width() < 3*minimapWidth || frame.height() < 2*minimapHeight {
		return view, false
	}
	all := g.layout.extent()
	held := g.mouse.press != nil && is[*minimapGesture](g.mouse.press.gesture)
	isSmall := all.width() <= 2*frame.width() && all.height() <= 2*frame.height()
	onScreen := g.view.rectToScreen(all)
	if !held && (onScreen.union(frame) == frame || isSmall && onScreen.overlaps(frame)) {
		return view, false
	}
	view.scale = min((minimapWidth-2*minimapMargin)/all.width(), (minimapHeight-2*minimapMargin)/all.height())
	side := func(world float32) float32 { return max(minimapMinSide, round(world*view.scale)+2*minimapMargin) }
	size := fyne.NewSize(side(all.width()), side(all.height()))
	view.frame = m.corner.place(size, frame.grow(-minimapMargin, -minimapMargin))
	view.origin = view.frame.center().Subtract(scaled(all.center(), view.scale))
	return view, true
}

// minimapGesture keeps the view centred on the point of the minimap that is under the pointer.
type minimapGesture struct{ minimapView }

func (m *minimapGesture) drag(g *Graph) {
	at := span(g.pointer, g.pointer).keptIn(m.frame).topLeft()
	g.view.transform = transformAt(scaled(at.Subtract(m.origin), 1/m.scale), g.view.frame().center(), g.view.step)
	g.view.origin = rounded(g.view.origin)
}

func (*minimapGesture) drop(*Graph) {}

func (p *painter) minimap(m minimapView) {
	p.screen.rect(m.frame, style{fill: p.colors.card}.stroked(p.colors.border, 1))
	for _, box := range p.graph.layout.boxes {
		fill := p.accent(box)
		if box.note != nil {
			fill = p.colors.noteBorder
		} else if p.graph.highlight.dims(box.ID) {
			fill = p.colors.border
		}
		r := m.rectOf(box.bounds())
		r.right, r.bottom = max(r.right, r.left+2), max(r.bottom, r.top+2)
		p.screen.rect(r, style{fill: p.colors.level(box.Level, fill)})
	}
	if seen := m.rectOf(p.view.rectToWorld(p.screen.frame)); seen.overlaps(m.frame) {
		p.screen.rect(seen.intersection(m.frame),
			style{fill: translucent(p.colors.primary, 0x30)}.stroked(p.colors.primary, 1))
	}
}
