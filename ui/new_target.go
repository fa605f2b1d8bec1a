package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
)

// targetColumns lists, for each target that the selection calls for, the pins that it would write: the selected ones,
// or else all of each output. Outputs that are read already are passed over, unless all are.
func (e *editor) targetColumns(selection canvas.Selection) [][]int {
	node := e.selectedNode(selection)
	if node == nil || node.Kind().Stream == model.Supplies || node.IsCalled() {
		return nil
	}
	if outputs := node.outputsAmong(e.selectedPins(selection)); len(outputs) > 0 {
		return outputs
	}
	outputs := node.outputsAmong(pinsWhere(node.Outline, func(model.Pin) bool { return true }))
	if unread := e.unread(node, outputs); len(unread) > 0 {
		return unread
	}
	return outputs
}

// unread returns those of a node's outputs, each a list of pins, that no link leaves.
func (e *editor) unread(node *drawnNode, outputs [][]int) [][]int {
	return slices.DeleteFunc(slices.Clone(outputs), func(pins []int) bool {
		outlet := model.End{Vertex: node.Vertex, Pin: pins[0]}.Outlet()
		return slices.ContainsFunc(e.Graph().Vertices, func(v *model.Vertex) bool { return slices.Contains(v.Upstream, outlet) })
	})
}

func (e *editor) makeTargets() {
	selection := e.graph.Selection()
	outputs := e.targetColumns(selection)
	if len(outputs) == 0 {
		e.Refuse(errors.New("select one node that has rows to write, or some of its output ports"))
		return
	}
	from, ids := e.selectedNode(selection).ID, make([]model.NodeID, len(outputs))
	near := e.rightOf(from)
	made := e.applyInTurn(len(outputs), func(i int) model.Edit {
		ids[i] = uuid.New()
		at := e.roomNear(near, len(outputs[i]))
		// The next goes below, so that the links do not cross.
		near.Y = float32(at.Y) + canvas.BoxSize(canvas.Box{Rows: make([]canvas.Row, len(outputs[i]))}).Height
		return model.AddTarget(ids[i], from, outputs[i], at)
	})
	if !made {
		return
	}
	e.showAdded(ids...)
	var sentences []string
	for _, id := range ids {
		target := e.Mapping().Node(id)
		sentences = append(sentences, fmt.Sprintf("%s writes %s.", target.Name, target.File().Path))
	}
	e.Say(strings.Join(sentences, " "))
}

// splitTarget moves the target aside, and puts the node that names its files beneath the links that lead to it.
func (e *editor) splitTarget(target model.NodeID, pin int) {
	box, namer := e.boxOf(target), uuid.New()
	size := canvas.BoxSize(box)
	edit := model.InTurn(
		model.SplitFiles(target, pin, namer, e.roomNear(box.At.AddXY(0, size.Height+besideGap/2), 2)),
		e.moveClear(target, box.At.AddXY(size.Width+besideGap, 0)))
	if old, _ := e.Graph().Vertex(target).Split(); old != nil {
		edit = model.SplitFiles(target, pin, namer, e.Mapping().Layout[old.ID])
	}
	if e.Apply(edit) {
		advice := ""
		if len(e.Mapping().Tests) > 0 {
			advice = " The tests now get those names too, so accept their new results."
		}
		e.graph.Reveal(boxID(namer))
		e.graph.Reveal(boxID(target))
		e.Say(e.Mapping().Node(namer).Name + " makes the files' names." + advice)
	}
}
