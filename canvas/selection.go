package canvas

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
)

// ends identifies a wire from one scene to the next, whatever its level.
type ends struct{ from, to Pin }

func (w Wire) ends() ends { return ends{w.From, w.To} }

type selectionSet struct {
	boxes map[BoxID]bool // and notes
	wires map[ends]bool
	pins  map[Pin]bool
}

func newSelectionSet(s Selection) selectionSet {
	set := selectionSet{map[BoxID]bool{}, map[ends]bool{}, map[Pin]bool{}}
	for _, pin := range s.Pins {
		if len(s.Boxes) == 1 && s.Boxes[0] == pin.Box && len(s.Wires)+len(s.Notes) == 0 {
			set.pins[pin] = true
		}
	}
	for _, id := range slices.Concat(s.Boxes, s.Notes) {
		set.boxes[id] = true
	}
	for _, wire := range s.Wires {
		set.wires[wire.ends()] = true
	}
	return set
}

func (s selectionSet) holds(h hit) bool {
	return h.box != nil && s.boxes[h.box.ID] || h.wire != nil && s.holdsAny(h.wire)
}

func (s selectionSet) holdsAny(b *bundle) bool {
	return len(s.wires) > 0 && slices.ContainsFunc(b.wires, func(w Wire) bool { return s.wires[w.ends()] })
}

// Select replaces the selection without calling OnSelect.
func (g *Graph) Select(s Selection) {
	g.selected = newSelectionSet(s)
	g.Refresh()
}

// Selection is what is selected now.
func (g *Graph) Selection() Selection { return g.selected.list(g.layout) }

// userSelect changes the selection, and calls OnSelect if it is different.
func (g *Graph) userSelect(s Selection) {
	before := g.selected
	g.Select(s)
	same := maps.Equal(before.boxes, g.selected.boxes) && maps.Equal(before.wires, g.selected.wires) &&
		maps.Equal(before.pins, g.selected.pins)
	if !same && g.OnSelect != nil {
		g.OnSelect(g.Selection())
	}
}

// toggled is s with the box or wire that was hit added or taken away.
func (s Selection) toggled(h hit) Selection {
	switch {
	case h.box != nil && h.box.note != nil:
		s.Notes = toggle(s.Notes, h.box.ID)
	case h.box != nil:
		s.Boxes = toggle(s.Boxes, h.box.ID)
	case h.wire != nil:
		count := len(s.Wires)
		s.Wires = slices.DeleteFunc(s.Wires, h.wire.has)
		if len(s.Wires) == count {
			s.Wires = append(s.Wires, h.wire.wires...)
		}
	}
	return s
}

func toggle[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return append(list, item)
}

// stack lists the boxes from back to front: the selected ones lie on top, and notes behind.
func (s selectionSet) stack(l *layout) []*placedBox {
	var back, front []*placedBox
	for _, box := range l.boxes {
		if s.boxes[box.ID] && box.note == nil {
			front = append(front, box)
		} else {
			back = append(back, box)
		}
	}
	return append(back, front...)
}

// forMenu is what a right click leaves selected. On a port it is that port, unless the port is among those
// selected, or its box is one of several. Elsewhere on a box it is never a port.
func (s selectionSet) forMenu(l *layout, h hit) Selection {
	selection := s.list(l)
	if !s.holds(h) {
		selection = h.alone()
	}
	switch {
	case !h.onPort():
		selection.Pins = nil
	case len(selection.Boxes) == 1 && !s.pins[h.pin()]:
		selection.Pins = []Pin{h.pin()}
	}
	return selection
}

// outputs lists the selected rows that a wire can leave.
func (s selectionSet) outputs(l *layout) []Pin {
	return slices.DeleteFunc(s.list(l).Pins, func(pin Pin) bool { return !l.byID[pin.Box].Rows[pin.Row].Out })
}

// shift draws the selected boxes at an offset, and all others at their own positions.
func (s selectionSet) shift(l *layout, by fyne.Position) {
	for _, box := range l.boxes {
		box.shift = fyne.Position{}
		if s.boxes[box.ID] {
			box.shift = by
		}
	}
}

// list returns the selection in the order of the scene.
func (s selectionSet) list(l *layout) Selection {
	var selection Selection
	for _, box := range l.boxes {
		if s.boxes[box.ID] {
			selection = selection.toggled(hit{box: box})
		}
	}
	for _, id := range selection.Boxes {
		for row := range l.byID[id].Rows {
			if pin := (Pin{id, row}); s.pins[pin] {
				selection.Pins = append(selection.Pins, pin)
			}
		}
	}
	for _, wire := range l.wires {
		if s.wires[wire.ends()] {
			selection.Wires = append(selection.Wires, wire.Wire)
		}
	}
	return selection
}
