package diagram

import (
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/workspace"
)

// view is what all parts of a diagram share: the open mapping, and the canvas that shows it.
type view struct {
	*workspace.Workspace
	host      Host
	scheduler *workspace.Scheduler
	window    fyne.Window
	graph     *canvas.Graph
	drawing   drawing
}

func (v *view) focusCanvas() { v.window.Canvas().Focus(v.graph) }

func (v *view) redraw() {
	v.drawing = v.drawing.next(v.Graph(), v.ProblemsOf, v.host.Result)
	v.graph.SetScene(v.drawing.scene)
}

// savedDir is the mapping's folder, or empty until it has one. Paths stay absolute until then.
func (v *view) savedDir() string {
	if v.Path() == "" {
		return ""
	}
	return v.Dir()
}

// applyInTurn makes several edits as one undo step, or none if one fails. It draws each edit before it asks for the
// next, so that new nodes do not overlap.
func (v *view) applyInTurn(count int, next func(index int) model.Edit) bool {
	var gesture model.Gesture
	var edits []model.Edit
	for i := range count {
		edits = append(edits, next(i))
		if err := v.Amend(&gesture, model.InTurn(edits...)); err != nil {
			v.Refuse(err)
			return false
		}
	}
	return true
}

// unlinkedOutputs returns those of a node's outputs, each a list of pins, that no link leaves.
func (v *view) unlinkedOutputs(node *drawnNode, outputs [][]int) [][]int {
	return slices.DeleteFunc(slices.Clone(outputs), func(pins []int) bool {
		outlet := model.End{Vertex: node.Vertex, Pin: pins[0]}.Outlet()
		reads := func(other *model.Vertex) bool { return slices.Contains(other.Upstream, outlet) }
		return slices.ContainsFunc(v.Graph().Vertices, reads)
	})
}
