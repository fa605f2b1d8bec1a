package canvas

import "fyne.io/fyne/v2"

// gesture is what a drag does. The scene can change under it, so it remembers boxes by their ids only.
type gesture interface {
	drag(g *Graph) // follows g.pointer
	drop(g *Graph)
}

func is[T gesture](g gesture) bool {
	_, ok := g.(T)
	return ok
}

type panGesture struct{ last fyne.Position }

func (p *panGesture) drag(g *Graph) {
	g.view.pan(g.pointer.Subtract(p.last))
	p.last = g.pointer
}

func (*panGesture) drop(*Graph) {}

// bandGesture adds the boxes that a rubber band touches to the selection.
type bandGesture struct{ start fyne.Position }

func (b *bandGesture) drag(g *Graph) {
	band := span(b.start, g.view.toWorld(g.pointer))
	g.mouse.band = &band
}

func (*bandGesture) drop(g *Graph) {
	s := g.Selection()
	for _, box := range g.layout.boxes {
		if g.mouse.inBand(box) && !g.selected.boxes[box.ID] {
			s = s.toggled(hit{box: box})
		}
	}
	g.mouse.band = nil
	g.userSelect(s)
}

func (m *mouse) inBand(box *placedBox) bool {
	if m.band == nil || m.press != nil && !is[*bandGesture](m.press.gesture) {
		return false
	}
	return m.band.overlaps(box.bounds())
}
