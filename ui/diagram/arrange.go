package diagram

import (
	"slices"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/preview"
)

// PlaceNewNodes returns the edit that lays out the nodes that have no position yet.
func PlaceNewNodes() model.Edit { return arrange(false) }

// arrange returns the edit that lays out the nodes that have no position, or all nodes. A completely new layout
// includes the notes.
func arrange(all bool) model.Edit {
	return func(m *model.Mapping) error {
		unplaced := func(node *model.Node) bool {
			_, has := m.Layout[node.ID]
			return !has
		}
		if !all && !slices.ContainsFunc(m.Nodes, unplaced) {
			return nil
		}
		scene, placed, first := sceneToMeasure(m), map[model.NodeID]model.Position{}, len(m.Layout) == 0
		var below float32
		if first {
			for i, note := range scene.Notes {
				scene.Notes[i].Width = canvas.ReadingWidth(note)
			}
		} else if !all {
			scene.Notes = nil
			for _, box := range scene.Boxes {
				if _, has := m.Layout[nodeID(box.ID)]; has {
					below = max(below, box.At.Y+canvas.BoxSize(box).Height+60)
				}
			}
		}
		for id, at := range canvas.Arrange(scene) {
			if _, has := m.Layout[nodeID(id)]; all || !has {
				placed[nodeID(id)] = position(at.AddXY(0, below))
			}
		}
		if len(scene.Notes) == 0 {
			return model.MoveNodes(placed)(m)
		}
		for _, note := range scene.Notes {
			at := placed[nodeID(note.ID)]
			at.Width = int(note.Width)
			placed[nodeID(note.ID)] = at
		}
		return model.PlaceNotes(placed)(m)
	}
}

// sceneToMeasure draws the boxes as wide as they will be when their row counts arrive.
func sceneToMeasure(m *model.Mapping) canvas.Scene {
	rows := &runtime.NodePreview{Outputs: []*preview.Table{{Passed: runtime.DefaultSample}}}
	rows.Read, rows.Written = runtime.DefaultSample, runtime.DefaultSample
	noProblems := func(model.NodeID) []model.Problem { return nil }
	sameRows := func(model.NodeID) *runtime.NodePreview { return rows }
	return drawing{}.next(model.Resolve(m), noProblems, sameRows).scene
}
