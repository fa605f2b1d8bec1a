package transform

import (
	"slices"

	"mapwright/model"
)

// ReceivesMarkedRows reports whether an update strategy marks any of the rows that reach a target.
func ReceivesMarkedRows(target *model.Vertex) bool {
	return markingOf(target, map[*model.Vertex]marking{}).marked
}

// marking says whether a stream has rows that an update strategy marked, and rows that none did.
type marking struct{ marked, unmarked bool }

// markingOf follows the rows that reach a node back. Those of a master or a reference bring no marks.
func markingOf(v *model.Vertex, known map[*model.Vertex]marking) (m marking) {
	if m, ok := known[v]; ok {
		return m
	}
	// This also ends the search in a loop.
	known[v] = m
	inlets := v.Inlets
	switch {
	case kindOf(v.Kind()).marksRows:
		m.marked, inlets = true, nil
	case v.Kind().Stream == model.Originates:
		m.unmarked = true
	case v.Kind().SideGroup != model.MainGroup:
		inlets = inlets[len(inlets)-1:]
	}
	for _, inlet := range inlets {
		// Branches that meet again have the marks of any one of them.
		var marked, unmarked int
		feeders := slices.DeleteFunc(slices.Clone(inlet.Upstream), func(o model.Outlet) bool {
			return o.Vertex.StreamRule() == model.Supplies
		})
		for _, outlet := range feeders {
			before := markingOf(outlet.Vertex, known)
			if before.marked {
				marked++
			}
			if before.unmarked {
				unmarked++
			}
		}
		m = marking{m.marked || marked > 0, m.unmarked || unmarked > 0 && unmarked == len(feeders)}
	}
	known[v] = m
	return m
}

// timesMarked counts the update strategies that the rows have passed on their way to a node's output,
// within their stream.
func timesMarked(v *model.Vertex, known map[*model.Vertex]int) int {
	times, ok := known[v]
	if ok || v.StreamRule() != model.AddsColumns {
		return times
	}
	for _, outlet := range v.Inlets[len(v.Inlets)-1].Upstream {
		times = max(times, timesMarked(outlet.Vertex, known))
	}
	if kindOf(v.Kind()).marksRows {
		times++
	}
	known[v] = times
	return times
}
