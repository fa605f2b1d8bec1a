package canvas

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
)

// pickPorts answers a press on a row with Ctrl, which adds the row or takes it away, or with Shift, which selects
// from the row last clicked. A drag from there is a band that adds the rows it passes.
func (m *mouse) pickPorts(h hit, held fyne.KeyModifier) gesture {
	g := m.graph
	pin := h.pin()
	before := slices.DeleteFunc(g.Selection().Pins, func(p Pin) bool { return p.Box != pin.Box })
	pins := toggle(slices.Clone(before), pin)
	if held&fyne.KeyModifierShift != 0 && len(before) > 0 && m.rangeStart.Box == pin.Box {
		pins = h.box.portsBetween(m.rangeStart.Row, pin.Row)
		if held&controlKeys != 0 {
			pins = append(pins, before...)
		}
	} else {
		m.rangeStart = pin
	}
	m.selectPorts(pin.Box, pins)
	return &portBandGesture{from: pin, start: g.view.toWorld(g.pointer), before: before}
}

func (m *mouse) selectPorts(box BoxID, pins []Pin) {
	m.graph.userSelect(Selection{Boxes: []BoxID{box}, Pins: pins})
}

// portsBetween lists the rows from one to another that pass the filter, without the headings.
func (b *placedBox) portsBetween(one, other int) []Pin {
	var pins []Pin
	for _, row := range b.list.passed {
		if row >= min(one, other) && row <= max(one, other) && !b.Rows[row].isGroup() {
			pins = append(pins, Pin{b.ID, row})
		}
	}
	return pins
}

// PortNear returns the first port at or below a row that passes its box's filter, or else the last one above.
// The box must be in the scene.
func (g *Graph) PortNear(at Pin) (Pin, bool) {
	box := g.boxes.byID[at.Box]
	ports := box.portsBetween(0, len(box.Rows))
	if len(ports) == 0 {
		return Pin{}, false
	}
	index, _ := slices.BinarySearchFunc(ports, at.Row, func(port Pin, row int) int { return port.Row - row })
	return ports[min(index, len(ports)-1)], true
}

type portBandGesture struct {
	from   Pin
	start  fyne.Position
	before []Pin
}

func (p *portBandGesture) drag(g *Graph) {
	box, at := g.layout.owner(p.from), g.view.toWorld(g.pointer)
	if box == nil || len(box.shown()) == 0 {
		g.mouse.cancel()
		return
	}
	g.mouse.band = new(span(p.start, at))
	shown := box.shown()
	last := shown[clamp(box.slotAt(at.Y), 0, len(shown)-1)]
	g.mouse.selectPorts(box.ID, slices.Concat(p.before, box.portsBetween(p.from.Row, last)))
}

func (*portBandGesture) drop(g *Graph) { g.mouse.band = nil }

// deselectShiftedRows deselects the rows of a box that has gained or lost rows, because their indexes have changed.
// It also cancels a wire that is being dragged from one of them.
func (g *Graph) deselectShiftedRows(before *layout) {
	// A fold may appear just as a row goes, and then the count alone does not tell.
	sameFold := func(a, b Row) bool { return a.Fold == b.Fold }
	shifted := func(pin Pin) bool {
		was, now := before.owner(pin), g.layout.owner(pin)
		return was == nil || now == nil || !slices.EqualFunc(was.Rows, now.Rows, sameFold)
	}
	maps.DeleteFunc(g.selected.pins, func(pin Pin, _ bool) bool { return shifted(pin) })
	if shifted(g.found) {
		g.found = Pin{}
	}
	if g.mouse.press == nil {
		return
	}
	if l, ok := g.mouse.press.gesture.(*linkGesture); ok {
		if shifted(l.anchor) || l.pulled != nil && (shifted(l.pulled.To) || !g.layout.has(*l.pulled)) {
			g.mouse.endGesture()
		}
	}
}
