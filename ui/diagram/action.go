package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/model/columnedit"
)

// Act makes an action one undo step, and finds a place for each node that it adds.
func (d *Diagram) Act(action columnedit.Action) (columnedit.Outcome, error) {
	var outcome columnedit.Outcome
	err := d.view.Amend(&model.Gesture{}, func(m *model.Mapping) (err error) {
		count := len(m.Nodes)
		outcome, err = action(m)
		if err != nil {
			return err
		}
		var edits []model.Edit
		for _, node := range m.Nodes[count:] {
			edits = append(edits, placeInFlow(node.ID))
		}
		return model.InTurn(edits...)(m)
	})
	return outcome, err
}

// placeInFlow puts a linked node to the right of those that feed it, as high up as there is room.
// If a node that it feeds is too near, that one and everything to its right move right.
func placeInFlow(id model.NodeID) model.Edit {
	const gap, margin = 60, 30
	return func(m *model.Mapping) error {
		boxes := map[model.NodeID]canvas.Box{}
		for _, box := range sceneToMeasure(m).Boxes {
			if _, placed := m.Layout[nodeID(box.ID)]; placed || box.ID == boxID(id) {
				boxes[nodeID(box.ID)] = box
			}
		}
		var feeders, readers []float32
		var at fyne.Position
		for _, wire := range model.Resolve(m).Wires {
			from, to := boxes[wire.From.Vertex.ID], boxes[wire.To.Vertex.ID]
			if right := from.At.X + canvas.BoxSize(from).Width + gap; wire.To.Vertex.ID == id {
				feeders = append(feeders, right)
				if right == slices.Max(feeders) {
					at = fyne.NewPos(right, from.At.Y)
				}
			} else if wire.From.Vertex.ID == id {
				readers = append(readers, to.At.X)
			}
		}
		size, moved := canvas.BoxSize(boxes[id]), map[model.NodeID]model.Position{}
		readers = slices.DeleteFunc(readers, func(x float32) bool { return x < at.X-gap })
		if len(readers) > 0 && slices.Min(readers) < at.X+size.Width+gap {
			first := slices.Min(readers)
			for other, place := range m.Layout {
				if float32(place.X) >= first {
					moved[other] = position(pointOf(place).AddXY(at.X+size.Width+gap-first, 0))
				}
			}
		}
		if err := model.MoveNodes(moved)(m); err != nil {
			return err
		}
		delete(boxes, id)
		for covers := true; covers; {
			covers = false
			for other, box := range boxes {
				corner := pointOf(m.Layout[other])
				end := corner.Add(canvas.BoxSize(box)).AddXY(margin, margin)
				ownEnd := at.Add(size).AddXY(margin, margin)
				if at.X < end.X && corner.X < ownEnd.X && at.Y < end.Y && corner.Y < ownEnd.Y {
					at.Y, covers = end.Y, true
				}
			}
		}
		return model.MoveNodes(map[model.NodeID]model.Position{id: position(at)})(m)
	}
}
