package engine

import (
	"slices"

	"mapwright/model"
)

// numbering is a sequence's work in one stream.
type numbering struct {
	sequence *model.Vertex
	stream   model.Outlet
	// runs is false for the readers that reach no target. They must not change the numbers that the others get.
	runs bool
}

// numberer returns the runner for a numbering. With a single reader it numbers the rows that reach
// that reader, which leaves no gaps. Several must agree, so then it numbers the rows at the stream's start.
func (e *Engine) numberer(n numbering, rows []feed) *nodeRunner {
	if e.numberers[n] != nil {
		return e.numberers[n]
	}
	if n.readers(e.Graph) > 1 {
		rows = []feed{{e.byVertex[n.stream.Vertex], n.stream.Output}}
	}
	counts := &Counts{}
	if fellow := e.byVertex[n.sequence]; fellow != nil {
		counts = fellow.counts
	}
	step := e.Steps[n.sequence]
	if step.Runs && !n.runs {
		step = new(*step)
		step.Counter = new(*step.Counter)
	}
	s := e.newRunner(step, [][]feed{rows}, counts)
	e.numberers[n], e.byVertex[n.sequence] = s, s
	return s
}

func (n numbering) readers(g *model.Graph) (count int) {
	for _, v := range g.Vertices {
		for _, inlet := range v.Inlets {
			if v.Runs == n.runs && inlet.Stream == n.stream &&
				slices.Contains(inlet.Upstream, model.Outlet{Vertex: n.sequence}) {
				count++
			}
		}
	}
	return count
}
