package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
)

// besideGap is the room for links between a node and one that is added after it.
const besideGap = 90

// spaceFinder finds free space on the canvas for new nodes.
type spaceFinder struct{ *view }

// pointer returns the point of the world that the pointer is on, or nil if it is not over the canvas.
func (s spaceFinder) pointer() *fyne.Position {
	if at, inside := s.graph.Pointer(); inside {
		return &at
	}
	return nil
}

// pointOrMiddle returns a point, or for nil the corner of a node in the middle of the view.
func (s spaceFinder) pointOrMiddle(at *fyne.Position) fyne.Position {
	if at != nil {
		return *at
	}
	return s.graph.Center().SubtractXY(90, 60)
}

// rightOf returns the corner for a node that is to read another.
func (s spaceFinder) rightOf(id model.NodeID) fyne.Position {
	box := s.drawing.boxOf(id)
	return box.At.AddXY(canvas.BoxSize(box).Width+besideGap, 0)
}

// spotNear finds the closest place for a new node with that many rows.
func (s spaceFinder) spotNear(near fyne.Position, rows int) model.Position {
	return position(s.graph.FreeSpot(near, canvas.Box{Rows: make([]canvas.Row, rows)}))
}

// spotBefore finds room to the left of a node, for one that is to feed it. That is low, since new ports go at the end.
func (s spaceFinder) spotBefore(id model.NodeID) model.Position {
	const columnWidth = 280
	box := s.drawing.boxOf(id)
	return position(s.graph.FreeSpot(box.At.AddXY(-columnWidth, canvas.BoxSize(box).Height*2/3), canvas.Box{}))
}

// moveToFreeSpot is the edit that puts a new node where it covers no other. Its size is known only once it has its
// ports.
func (s spaceFinder) moveToFreeSpot(id model.NodeID, near fyne.Position) model.Edit {
	return func(m *model.Mapping) error {
		v := model.Resolve(m).Vertex(id)
		box, _ := drawNode(v, v.Problems, model.Position{})
		return model.MoveNodes(map[model.NodeID]model.Position{id: position(s.graph.FreeSpot(near, box))})(m)
	}
}

// spotForAll returns the first corner, at or below near, from which a mapping's nodes and notes would cover none of
// the canvas's.
func (s spaceFinder) spotForAll(clip *model.Mapping, near fyne.Position) model.Position {
	const gap = 30
	type area struct{ from, to fyne.Position }
	areasOf := func(scene canvas.Scene, shift fyne.Position) (areas []area) {
		add := func(at fyne.Position, size fyne.Size) {
			areas = append(areas, area{at.Add(shift), at.Add(shift).Add(size).AddXY(gap, gap)})
		}
		for _, box := range scene.Boxes {
			add(box.At, canvas.BoxSize(box))
		}
		for _, note := range scene.Notes {
			add(note.At, canvas.NoteSize(note))
		}
		return areas
	}
	taken := areasOf(s.drawing.scene, fyne.Position{})
	wanted := areasOf(sceneToMeasure(clip), near.Subtract(pointOf(clip.Corner())))
	var drop float32
	covers := func(a area) bool {
		return slices.ContainsFunc(taken, func(b area) bool {
			return a.from.X < b.to.X && b.from.X < a.to.X && a.from.Y+drop < b.to.Y && b.from.Y < a.to.Y+drop
		})
	}
	// The limit is for huge coordinates, where adding the gap no longer changes a float32.
	for step := 0; step < 10_000 && slices.ContainsFunc(wanted, covers); step++ {
		drop += gap
	}
	return position(near.AddXY(0, drop))
}
