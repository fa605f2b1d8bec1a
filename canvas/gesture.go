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

func (g *Graph) gestureFrom(h hit, held fyne.KeyModifier) gesture {
	world, row := g.view.toWorld(g.pointer), h.content()
	switch {
	case h.box == nil && held&fyne.KeyModifierShift != 0:
		return &bandGesture{start: world}
	case h.box == nil:
		return &panGesture{last: g.pointer}
	case h.part == onScrollBar:
		return newScrollGesture(h.box, world)
	case h.part == onGrip:
		return &resizeGesture{box: h.box.ID, start: world, size: h.box.shape.size, slots: h.box.shape.slots}
	case h.part == onInPin && h.box.linked[h.row].in && g.OnRelink != nil:
		return g.pullWire(h.pin())
	case h.part != onInPin && len(g.selected.pins) > 1 && g.selected.pins[h.pin()] && len(g.selectedOutputs()) > 0:
		return g.dragPorts()
	case row.Out && h.part != onInPin:
		return &linkGesture{anchor: h.pin()}
	case row.In:
		return &linkGesture{anchor: h.pin(), backward: true}
	}
	move := &moveGesture{box: h.box.ID, start: world, byHeader: h.part == onHeader || h.part == onFold}
	if below := g.boxAt(g.pointer, h.box).box; below != nil {
		move.below = below.ID
	}
	return move
}

type panGesture struct{ last fyne.Position }

func (p *panGesture) drag(g *Graph) {
	g.pan(g.pointer.Subtract(p.last))
	p.last = g.pointer
}

func (*panGesture) drop(*Graph) {}

// bandGesture adds the boxes that a rubber band touches to the selection.
type bandGesture struct{ start fyne.Position }

func (b *bandGesture) drag(g *Graph) {
	band := span(b.start, g.view.toWorld(g.pointer))
	g.band = &band
}

func (*bandGesture) drop(g *Graph) {
	s := g.Selection()
	for _, box := range g.layout.boxes {
		if g.inBand(box) && !g.selected.boxes[box.ID] {
			s = s.toggled(hit{box: box})
		}
	}
	g.band = nil
	g.choose(s)
}

func (g *Graph) inBand(box *placedBox) bool {
	if g.band == nil || g.press != nil && !is[*bandGesture](g.press.gesture) {
		return false
	}
	return g.band.overlaps(box.bounds())
}
