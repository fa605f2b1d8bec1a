package canvas

import "fyne.io/fyne/v2"

// moveGesture moves the selected boxes, or links a single one to the box or into the wire that it is dropped on.
type moveGesture struct {
	box      BoxID
	start    fyne.Position
	by       fyne.Position
	byHeader bool
	below    BoxID // was under the box at the start; pulling two boxes apart must not link them
}

func (m *moveGesture) drag(g *Graph) {
	g.mouse.guides = nil
	if other := m.destination(g); other.box != nil {
		g.insertion = insertion{}
		g.selected.shift(g.layout, fyne.Position{})
		g.linker.update(draft{anchor: Pin{m.box, Whole}, target: other.inputGroup(), hasTarget: true})
		return
	}
	g.linker.draft = nil
	m.by = rounded(g.view.toWorld(g.pointer).Subtract(m.start))
	box := g.layout.byID[m.box]
	if box != nil && g.Snapping && g.Modifiers()&controlKeys == 0 {
		m.by, g.mouse.guides = snap(g, box, m.by)
	}
	g.selected.shift(g.layout, m.by)
	if box != nil && !box.wired && box.note == nil && len(g.selected.boxes) == 1 && g.CanInsert != nil {
		g.insertion.seek(g.hits(), g.pointer, box, func(wire Wire) bool { return g.CanInsert(m.box, wire) })
	}
}

func (m *moveGesture) drop(g *Graph) {
	m.drag(g)
	into, box := g.insertion, g.layout.byID[m.box]
	g.mouse.guides, g.insertion = nil, insertion{}
	g.selected.shift(g.layout, fyne.Position{})
	switch {
	case g.linker.draft != nil:
		g.linker.drop()
	case into.accepted && box != nil && g.OnInsert != nil:
		g.OnInsert(m.box, into.wire, box.At.Add(m.by))
	case !m.by.IsZero():
		g.reportMove(m.by)
	}
}

func (m *moveGesture) destination(g *Graph) hit {
	if !m.byHeader || len(g.selected.boxes) != 1 || !g.selected.boxes[m.box] {
		return hit{}
	}
	other := g.hits().nodeAt(g.pointer, g.layout.byID[m.box])
	if other.box != nil && other.box.ID == m.below {
		return hit{}
	}
	m.below = ""
	return other
}

func (g *Graph) reportMove(by fyne.Position) {
	moved := map[BoxID]fyne.Position{}
	for _, box := range g.layout.boxes {
		if g.selected.boxes[box.ID] {
			moved[box.ID] = box.At.Add(by)
		}
	}
	if len(moved) > 0 && g.OnMove != nil {
		g.OnMove(moved)
	}
}
