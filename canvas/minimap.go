package canvas

import "fyne.io/fyne/v2"

const (
	minimapWidth  = 150
	minimapHeight = 100
	minimapLeast  = 56
	minimapMargin = 8 // around it, and inside it
)

// minimap is a small picture of the whole scene in the widget's bottom left corner. Boxes are added at the right.
type minimap struct {
	frame  rect
	origin fyne.Position
	scale  float32
}

func (m minimap) rectOf(world rect) rect {
	return span(scaled(world.topLeft(), m.scale).Add(m.origin), scaled(world.bottomRight(), m.scale).Add(m.origin))
}

// minimap is not shown when it would tell nothing new, would take up much of the widget, or the scene can be read whole.
func (g *Graph) minimap() (m minimap, shown bool) {
	frame := g.frame()
	if !g.Minimap || len(g.layout.boxes) == 0 || frame.width() < 3*minimapWidth || frame.height() < 2*minimapHeight {
		return m, false
	}
	all := g.layout.extent()
	held := g.press != nil && is[*minimapGesture](g.press.gesture)
	isSmall := all.width()*detailZoom <= frame.width() && all.height()*detailZoom <= frame.height()
	if onScreen := g.view.rectToScreen(all); !held && (onScreen.union(frame) == frame || isSmall && onScreen.overlaps(frame)) {
		return m, false
	}
	corner := fyne.NewPos(frame.left+minimapMargin, frame.bottom-minimapMargin)
	m.scale = min((minimapWidth-2*minimapMargin)/all.width(), (minimapHeight-2*minimapMargin)/all.height())
	side := func(world float32) float32 { return max(minimapLeast, round(world*m.scale)+2*minimapMargin) }
	m.frame = span(corner.SubtractXY(0, side(all.height())), corner.AddXY(side(all.width()), 0))
	m.origin = m.frame.center().Subtract(scaled(all.center(), m.scale))
	return m, true
}

// minimapGesture keeps the view centred on the point of the minimap that is under the pointer.
type minimapGesture struct{ minimap }

func (m *minimapGesture) drag(g *Graph) {
	at := span(g.pointer, g.pointer).keptIn(m.frame).topLeft()
	g.view = viewOf(scaled(at.Subtract(m.origin), 1/m.scale), g.frame().center(), g.view.step)
	g.view.origin = rounded(g.view.origin)
}

func (*minimapGesture) drop(*Graph) {}

func (p *painter) minimap(m minimap) {
	p.sheet.rect(m.frame, look{fill: p.colors.card}.stroked(p.colors.border, 1))
	for _, box := range p.graph.layout.boxes {
		fill := p.accent(box)
		if box.note != nil {
			fill = p.colors.paperEdge
		} else if p.graph.spotlight.dims(box.ID) {
			fill = p.colors.border
		}
		r := m.rectOf(box.bounds())
		r.right, r.bottom = max(r.right, r.left+2), max(r.bottom, r.top+2)
		p.sheet.rect(r, look{fill: p.colors.level(box.Level, fill)})
	}
	if seen := m.rectOf(p.view.rectToWorld(p.sheet.frame)); seen.overlaps(m.frame) {
		p.sheet.rect(seen.intersection(m.frame), look{fill: translucent(p.colors.primary, 0x30)}.stroked(p.colors.primary, 1))
	}
}
