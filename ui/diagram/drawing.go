package diagram

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
)

// drawing is a mapping as the canvas shows it, with the way back from boxes and wires to nodes and links.
type drawing struct {
	scene canvas.Scene
	boxes map[canvas.BoxID]*drawnNode
	links map[canvas.Wire]model.Link
	// plain has the boxes without their row counts, for a drawing of the same graph with newer rows.
	plain map[*model.Vertex]plainBox
}

type plainBox struct {
	box      canvas.Box
	node     *drawnNode
	problems []model.Problem
}

func sameProblems(a, b []model.Problem) bool {
	return slices.EqualFunc(a, b, func(a, b model.Problem) bool {
		return levelOf(a) == levelOf(b) && a.Place == b.Place && a.Message == b.Message
	})
}

func boxID(node model.NodeID) canvas.BoxID { return canvas.BoxID(node.String()) }

// nodeID is the reverse of boxID.
func nodeID(box canvas.BoxID) model.NodeID { return uuid.MustParse(string(box)) }

// next draws a graph. It reuses the boxes of d that cannot have changed.
func (d drawing) next(g *model.Graph, problemsOf func(model.NodeID) []model.Problem, results resultOf) drawing {
	known := d.plain
	d = drawing{
		boxes: map[canvas.BoxID]*drawnNode{}, links: make(map[canvas.Wire]model.Link, len(g.Wires)),
		plain: map[*model.Vertex]plainBox{},
	}
	for _, v := range g.Vertices {
		plain, problems := known[v], problemsOf(v.ID)
		if plain.node == nil || !sameProblems(plain.problems, problems) {
			plain.box, plain.node = drawNode(v, problems, g.Mapping.Layout[v.ID])
			plain.problems = problems
		}
		d.plain[v] = plain
		box, node := plain.box, plain.node
		box.Rows = slices.Clone(box.Rows) // The counts go into some of them.
		node.annotate(&box, results)
		for _, called := range v.Calls {
			d.scene.Dependencies = append(d.scene.Dependencies, canvas.Dependency{From: boxID(called.ID), To: box.ID})
		}
		d.scene.Boxes, d.boxes[box.ID] = append(d.scene.Boxes, box), node
	}
	d.scene.Notes = drawNotes(g.Mapping)
	pin := func(end model.End) canvas.Pin {
		plain := d.plain[end.Vertex]
		return canvas.Pin{Box: plain.box.ID, Row: plain.node.rowOf[end.Pin]}
	}
	d.scene.Wires = slices.Grow(d.scene.Wires, len(g.Wires))
	for _, w := range g.Wires {
		wire := canvas.Wire{From: pin(w.From), To: pin(w.To)}
		d.scene.Wires, d.links[wire] = append(d.scene.Wires, wire), w.Link
	}
	return d
}

func position(at fyne.Position) model.Position { return model.Position{X: int(at.X), Y: int(at.Y)} }

func pointOf(at model.Position) fyne.Position { return fyne.NewPos(float32(at.X), float32(at.Y)) }

// selectedNode returns the selection's node if it has just one.
func (d drawing) selectedNode(selection canvas.Selection) *drawnNode {
	if len(selection.Boxes) != 1 {
		return nil
	}
	return d.boxes[selection.Boxes[0]]
}

// selectedPins lists the pins of the selected rows. A heading stands for all under it.
func (d drawing) selectedPins(selection canvas.Selection) []int {
	var pins []int
	for _, at := range selection.Pins {
		pins = append(pins, d.boxes[at.Box].rows[at.Row].pins...)
	}
	slices.Sort(pins)
	return slices.Compact(pins)
}

// selectedPorts lists the ports that the selected rows belong to, each once.
func (d drawing) selectedPorts(selection canvas.Selection) []model.PortID {
	var ports []model.PortID
	node := d.selectedNode(selection)
	for _, pin := range d.selectedPins(selection) {
		if port := node.Pins[pin].Port; !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
}

func (d drawing) boxOf(id model.NodeID) canvas.Box {
	boxes := d.scene.Boxes
	return boxes[slices.IndexFunc(boxes, func(box canvas.Box) bool { return box.ID == boxID(id) })]
}

func (d drawing) linksWhere(wanted func(canvas.Wire) bool) []model.Link {
	var links []model.Link
	for _, wire := range d.scene.Wires {
		if wanted(wire) {
			links = append(links, d.links[wire])
		}
	}
	return links
}

func (d drawing) everyBox() []canvas.BoxID {
	return slices.Collect(maps.Keys(d.boxes))
}

func idsOfBoxes(boxes []canvas.BoxID) []model.NodeID {
	ids := make([]model.NodeID, len(boxes))
	for i, box := range boxes {
		ids[i] = nodeID(box)
	}
	return ids
}
