package diagram

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/form"
)

// remover deletes ports, nodes, links and notes.
type remover struct {
	*view
	selector *selector
}

// removeSelection first takes the focus from any field. The field would otherwise edit the port that moves up.
func (r remover) removeSelection() {
	r.focusCanvas()
	r.remove(r.graph.Selection())
}

func (r remover) remove(selection canvas.Selection) {
	if ports := r.drawing.selectedPorts(selection); ports != nil {
		r.removePorts(selection.Pins[0], ports)
		return
	}
	var links []model.Link
	for _, wire := range selection.Wires {
		links = append(links, r.drawing.links[wire])
	}
	what := form.Plural(len(selection.Boxes), "node")
	advice := ""
	if node := r.drawing.selectedNode(selection); node != nil {
		what = strconv.Quote(node.Name)
		if r.canBypass(node.ID) {
			advice = " To keep the links, undo and choose Edit > " + bypassLabel + "."
		}
	}
	nodes, notes := idsOfBoxes(selection.Boxes), idsOfBoxes(selection.Notes)
	edit := model.InTurn(model.Remove(nodes, links), model.RemoveNotes(notes...))
	if r.Apply(edit) && len(selection.Boxes) > 0 {
		r.Say("Deleted " + what + ", with any links." + advice)
	}
}

// removePorts then selects the next visible port, or nothing. A second Delete must not remove a hidden port or the
// node.
func (r remover) removePorts(first canvas.Pin, ports []model.PortID) {
	node, what := r.drawing.boxes[first.Box], form.Plural(len(ports), "port")
	if len(ports) == 1 {
		index := slices.IndexFunc(node.Pins, func(pin model.Pin) bool { return pin.Port == ports[0] })
		what = strconv.Quote(node.Pins[index].Name)
	}
	if !r.Apply(model.RemovePorts(node.ID, ports)) {
		return
	}
	if next, ok := r.graph.PortNear(first); ok {
		r.selector.selectRows(next)
	} else {
		r.selector.selectNothing()
	}
	r.Say(fmt.Sprintf("Deleted %s from %q, with any links. To delete the node, click its header first.",
		what, node.Name))
}

const bypassLabel = "Delete and Reconnect"

func (r remover) canBypass(id model.NodeID) bool {
	_, err := r.Mapping().With(model.Bypass(id))
	return err == nil
}

func (r remover) bypass() {
	node := r.drawing.selectedNode(r.graph.Selection())
	if node == nil {
		r.Refuse(errors.New("select exactly one node to delete"))
		return
	}
	var lost []string
	for _, wire := range r.Graph().Wires {
		if wire.From.Vertex.ID == node.ID && wire.From.Vertex.Feeds[wire.From.Pin].Vertex == nil {
			lost = append(lost, strconv.Quote(wire.Link.To.String()))
		}
	}
	switch {
	case !r.Apply(model.Bypass(node.ID)):
	case lost != nil:
		r.Refuse(fmt.Errorf("nothing is linked to %s now, because the values came from %q. Undo restores the node",
			english.WordSeries(lost, "and"), node.Name))
	default:
		r.Say(fmt.Sprintf("Deleted %q, and reconnected the ports that passed through it.", node.Name))
	}
}
