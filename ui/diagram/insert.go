package diagram

import (
	"fyne.io/fyne/v2"
	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
)

func (a nodeAdder) canInsertNew(kind *model.Kind, wire canvas.Wire) bool {
	id := uuid.New()
	_, err := a.Mapping().With(model.AddNode(id, kind, model.Position{}), model.InsertNode(id, a.drawing.links[wire]))
	return err == nil
}

func (a nodeAdder) insertNew(kind *model.Kind, wire canvas.Wire, at fyne.Position) {
	id := uuid.New()
	if a.Apply(model.InTurn(model.AddNode(id, kind, position(at)), a.drawing.insertion(id, wire, at))) {
		a.selector.showAdded(id)
	}
}

// insertion puts a node into a wire, near where it was dropped. If it does not fit between the wire's two boxes, the
// second box and everything to its right move right.
func (d drawing) insertion(id model.NodeID, wire canvas.Wire, at fyne.Position) model.Edit {
	const gap = 60
	return model.InTurn(model.InsertNode(id, d.links[wire]), func(m *model.Mapping) error {
		boxes := map[canvas.BoxID]canvas.Box{}
		for _, box := range sceneToMeasure(m).Boxes {
			boxes[box.ID] = box
		}
		from, to := boxes[wire.From.Box], boxes[wire.To.Box]
		moved := map[model.NodeID]model.Position{}
		if to.At.X > from.At.X {
			room := canvas.GrownWidth(boxes[boxID(id)]) + gap
			at.X = max(min(at.X, to.At.X-room), from.At.X+canvas.BoxSize(from).Width+gap)
			for other, place := range m.Layout {
				if lack := at.X + room - to.At.X; lack > 0 && float32(place.X) >= to.At.X {
					moved[other] = position(pointOf(place).AddXY(lack, 0))
				}
			}
			// In a column that was made for it, the node lines up with the one that feeds it.
			if len(moved) > 0 {
				at.Y = from.At.Y
			}
		}
		moved[id] = position(at)
		return model.MoveNodes(moved)(m)
	})
}
