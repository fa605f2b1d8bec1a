package diagram

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
)

// targetAdder makes targets for the selected node, and splits a target into several files.
type targetAdder struct {
	*view
	selector *selector
	space    spaceFinder
}

// targetColumns lists the pins of each target to make: the selected pins, or else all pins of each output. It skips
// outputs that are linked already, unless all are.
func (a targetAdder) targetColumns(selection canvas.Selection) [][]int {
	node := a.drawing.selectedNode(selection)
	if node == nil || node.Kind().Stream == model.Supplies || node.IsCalled() {
		return nil
	}
	if outputs := node.outputsAmong(a.drawing.selectedPins(selection)); len(outputs) > 0 {
		return outputs
	}
	outputs := node.outputsAmong(pinsWhere(node.Outline, func(model.Pin) bool { return true }))
	if unread := a.unlinkedOutputs(node, outputs); len(unread) > 0 {
		return unread
	}
	return outputs
}

func (a targetAdder) makeTargets() {
	selection := a.graph.Selection()
	outputs := a.targetColumns(selection)
	if len(outputs) == 0 {
		a.Refuse(errors.New("select one node that has rows to write, or some of its output ports"))
		return
	}
	from, ids := a.drawing.selectedNode(selection).ID, make([]model.NodeID, len(outputs))
	near := a.space.rightOf(from)
	made := a.applyInTurn(len(outputs), func(i int) model.Edit {
		ids[i] = uuid.New()
		at := a.space.spotNear(near, len(outputs[i]))
		// The next goes below, so that the links do not cross.
		near.Y = float32(at.Y) + canvas.BoxSize(canvas.Box{Rows: make([]canvas.Row, len(outputs[i]))}).Height
		return model.AddTarget(ids[i], from, outputs[i], at)
	})
	if !made {
		return
	}
	a.selector.showAdded(ids...)
	if len(ids) == 1 {
		a.host.EditAdded(ids[0])
	}
	var sentences []string
	for _, id := range ids {
		target := a.Mapping().Node(id)
		sentences = append(sentences, fmt.Sprintf("%q writes %q.", target.Name, target.File().Path))
	}
	a.Say(strings.Join(sentences, " "))
}

// splitTarget moves the target aside, and puts the node that names its files beneath the links that lead to it.
func (a targetAdder) splitTarget(target model.NodeID, pin int) {
	box, namer := a.drawing.boxOf(target), uuid.New()
	size := canvas.BoxSize(box)
	edit := model.InTurn(
		model.SplitFiles(target, pin, namer, a.space.spotNear(box.At.AddXY(0, size.Height+besideGap/2), 2)),
		a.space.moveToFreeSpot(target, box.At.AddXY(size.Width+besideGap, 0)))
	if old, _ := a.Graph().Vertex(target).Split(); old != nil {
		edit = model.SplitFiles(target, pin, namer, a.Mapping().Layout[old.ID])
	}
	if a.Apply(edit) {
		advice := ""
		if len(a.Mapping().Tests) > 0 {
			advice = " The tests now check the file names too, so accept their new results."
		}
		a.graph.Reveal(boxID(namer))
		a.graph.Reveal(boxID(target))
		a.Say(fmt.Sprintf("%q computes the file names.%s", a.Mapping().Node(namer).Name, advice))
	}
}
