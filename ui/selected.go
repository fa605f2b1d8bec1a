package ui

import (
	"slices"

	"mapwright/canvas"
	"mapwright/model"
)

// selectedNode returns the selection's node if it has just one.
func (e *editor) selectedNode(selection canvas.Selection) *drawnNode {
	if len(selection.Boxes) != 1 {
		return nil
	}
	return e.drawing.boxes[selection.Boxes[0]]
}

// selectedPins lists the pins of the selected rows. A heading stands for all under it.
func (e *editor) selectedPins(selection canvas.Selection) []int {
	var pins []int
	for _, at := range selection.Pins {
		pins = append(pins, e.drawing.boxes[at.Box].rows[at.Row].pins...)
	}
	slices.Sort(pins)
	return slices.Compact(pins)
}

// selectedPorts lists the ports that the selected rows belong to, each once.
func (e *editor) selectedPorts(selection canvas.Selection) []model.PortID {
	var ports []model.PortID
	node := e.selectedNode(selection)
	for _, pin := range e.selectedPins(selection) {
		if port := node.Pins[pin].Port; !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
}

// selectRows selects rows of one node, and turns the inspector to the first.
func (e *editor) selectRows(rows ...canvas.Pin) {
	selection := canvas.Selection{Boxes: []canvas.BoxID{rows[0].Box}, Pins: rows}
	e.graph.Select(selection)
	e.follow(selection)
	e.showRow(rows[0])
}

func (e *editor) showRow(at canvas.Pin) {
	e.debugger.Close()
	row := e.drawing.boxes[at.Box].rows[at.Row]
	e.preview.ShowOutput(row.output)
	e.inspector.Reveal(row.place)
}

// selectPlace selects the port that a setting belongs to, or else its node, and brings it into view.
func (e *editor) selectPlace(id model.NodeID, place model.Place) {
	e.selectNode(id)
	node := e.selectedNode(e.graph.Selection())
	if node == nil {
		return
	}
	at := canvas.Pin{Box: boxID(id), Row: node.rowAt(place)}
	e.graph.RevealRow(at)
	if place.OnPort && at.Row != canvas.Whole {
		e.selectRows(at)
	}
}

// followPort moves a selection of ports to the one that the inspector has turned to, so that commands act on what is in view.
func (e *editor) followPort(port model.PortID) {
	e.preview.Reveal(port)
	selection := e.graph.Selection()
	if ports := e.selectedPorts(selection); ports == nil || slices.Contains(ports, port) {
		return
	}
	row := e.selectedNode(selection).rowAt(model.Place{PortID: port, OnPort: true})
	selection.Pins = []canvas.Pin{{Box: selection.Boxes[0], Row: row}}
	e.graph.Select(selection)
	e.follow(e.graph.Selection())
}
