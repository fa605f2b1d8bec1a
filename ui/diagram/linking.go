package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
)

// linker turns the wires that the user drags into links.
type linker struct {
	*view
	selector *selector
}

func (l linker) wireLinking() {
	g := l.graph
	check := func(edit model.Edit) error {
		_, err := l.Mapping().With(edit)
		return err
	}
	link := func(edit model.Edit, to canvas.Pin) {
		if l.Apply(edit) {
			l.selector.selectNode(nodeID(to.Box))
		}
	}
	g.CanInsert, g.OnInsert = l.canInsert, l.insertBox
	g.CheckLink = func(from, to canvas.Pin) error { return check(l.drawing.connection(from, to)) }
	g.OnLink = func(from, to canvas.Pin) { link(l.drawing.connection(from, to), to) }
	g.CheckPorts = func(from []canvas.Pin, to canvas.Pin) error { return check(l.drawing.connectionOf(from, to)) }
	g.OnPorts = func(from []canvas.Pin, to canvas.Pin) { link(l.drawing.connectionOf(from, to), to) }
	g.CheckRelink = func(wire canvas.Wire, to canvas.Pin) error { return check(l.drawing.reconnection(wire, to)) }
	g.OnRelink = func(wire canvas.Wire, to canvas.Pin) { link(l.drawing.reconnection(wire, to), to) }
}

// connection returns the edit that a wire dragged between two places stands for.
func (d drawing) connection(from, to canvas.Pin) model.Edit {
	return d.connectionOf([]canvas.Pin{from}, to)
}

// connectionOf is connection for several rows of one box.
func (d drawing) connectionOf(from []canvas.Pin, to canvas.Pin) model.Edit {
	source, reader := d.boxes[from[0].Box], d.boxes[to.Box]
	var pins []int
	for _, pin := range from {
		pins = append(pins, source.pinsLeaving(pin.Row)...)
	}
	switch {
	case to.Row == canvas.Whole:
		return model.ConnectNew(source.ID, pins, reader.ID)
	case reader.rows[to.Row].heading:
		return model.ConnectNewAt(source.ID, pins, reader.ID, reader.rows[to.Row].input)
	}
	input := reader.rows[to.Row].pins[0]
	edit := model.Connect(model.PinID{Node: source.ID, Pin: pins[0]}, model.PinID{Node: reader.ID, Pin: input})
	// An input has one link, so a new one takes the old one's place.
	for wire, link := range d.links {
		if wire.To == to {
			edit = model.InTurn(model.Remove(nil, []model.Link{link}), edit)
		}
	}
	return edit
}

// reconnection returns the edit that moves a wire's input end.
func (d drawing) reconnection(wire canvas.Wire, to canvas.Pin) model.Edit {
	return model.InTurn(model.Remove(nil, []model.Link{d.links[wire]}), d.connection(wire.From, to))
}

// pinsLeaving lists the output pins that a drag from a row, or from the header, carries.
func (n *drawnNode) pinsLeaving(row int) []int {
	if row != canvas.Whole {
		return slices.DeleteFunc(slices.Clone(n.rows[row].pins), func(pin int) bool { return !n.Pins[pin].Out })
	}
	outputs := pinsWhere(n.Outline, func(pin model.Pin) bool { return pin.Out })
	if len(outputs) == 0 {
		return nil
	}
	// For a sequence, use the next value. Otherwise use the first output, because an input cannot read two outputs.
	if n.Kind().Stream == model.Supplies {
		return outputs[:1]
	}
	first := n.OutputOf(outputs[0])
	return slices.DeleteFunc(outputs, func(pin int) bool { return n.OutputOf(pin) != first })
}

func (l linker) canInsert(box canvas.BoxID, wire canvas.Wire) bool {
	_, err := l.Mapping().With(model.InsertNode(nodeID(box), l.drawing.links[wire]))
	return err == nil
}

func (l linker) insertBox(box canvas.BoxID, wire canvas.Wire, at fyne.Position) {
	l.Apply(l.drawing.insertion(nodeID(box), wire, at))
}
