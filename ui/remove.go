package ui

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/form"
)

// removeSelection first takes the keyboard from any field, which would go on to edit the port that moves up.
func (e *editor) removeSelection() {
	e.window.Canvas().Focus(e.graph)
	e.remove(e.graph.Selection())
}

func (e *editor) remove(selection canvas.Selection) {
	if ports := e.selectedPorts(selection); ports != nil {
		e.removePorts(selection.Pins[0], ports)
		return
	}
	var links []model.Link
	for _, wire := range selection.Wires {
		links = append(links, e.drawing.links[wire])
	}
	what := form.Plural(len(selection.Boxes), "node")
	advice := ""
	if node := e.selectedNode(selection); node != nil {
		if what = node.Name; e.canBypass(node.ID) {
			advice = " To keep them, undo and choose Edit > " + bypassLabel + "."
		}
	}
	edit := model.InTurn(model.Remove(idsOfBoxes(selection.Boxes), links), model.RemoveNotes(idsOfBoxes(selection.Notes)...))
	if e.Apply(edit) && len(selection.Boxes) > 0 {
		e.Say("Deleted " + what + ", with any links." + advice)
	}
}

// removePorts selects the next port on show, or nothing, so that another press of Delete takes neither a hidden port nor the node.
func (e *editor) removePorts(first canvas.Pin, ports []model.PortID) {
	node, what := e.drawing.boxes[first.Box], form.Plural(len(ports), "port")
	if len(ports) == 1 {
		what = node.Pins[slices.IndexFunc(node.Pins, func(pin model.Pin) bool { return pin.Port == ports[0] })].Name
	}
	if !e.Apply(model.RemovePorts(node.ID, ports)) {
		return
	}
	if next, ok := e.graph.PortNear(first); ok {
		e.selectRows(next)
	} else {
		e.graph.Select(canvas.Selection{})
		e.follow(canvas.Selection{})
	}
	e.Say(fmt.Sprintf("Deleted %s from %s, with any links. To delete the node, click its header first.", what, node.Name))
}

const bypassLabel = "Delete and Reconnect"

func (e *editor) canBypass(id model.NodeID) bool {
	_, err := e.Mapping().With(model.Bypass(id))
	return err == nil
}

func (e *editor) bypass() {
	node := e.selectedNode(e.graph.Selection())
	if node == nil {
		e.Refuse(errors.New("select the one node to take out"))
		return
	}
	var lost []string
	for _, wire := range e.Graph().Wires {
		if wire.From.Vertex.ID == node.ID && wire.From.Vertex.Feeds[wire.From.Pin].Vertex == nil {
			lost = append(lost, wire.Link.To.String())
		}
	}
	switch {
	case !e.Apply(model.Bypass(node.ID)):
	case lost != nil:
		e.Refuse(fmt.Errorf("%s made the values of %s, where nothing is linked now. Undo goes back", node.Name, english.WordSeries(lost, "and")))
	default:
		e.Say("Deleted " + node.Name + ", and linked up the ports that passed through it.")
	}
}
