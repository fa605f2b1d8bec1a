package powercenter

import (
	"math"
	"slices"

	"mapwright/model"
)

func convertSequence(i *instance) {
	sequence := &model.Sequence{Persist: new(!i.settings.yes("Reset")), Cycle: i.settings.yes("Cycle")}
	if start := i.integer("Current Value", 1); start != 1 {
		sequence.Start = &start
	}
	if step := i.integer("Increment By", 1); step != 1 {
		sequence.Step = &step
	}
	if end := i.integer("End Value", math.MaxInt64); end != math.MaxInt64 || sequence.Cycle {
		sequence.End = &end
	}
	if restart := i.integer("Start Value", 0); sequence.Cycle {
		sequence.Restart = &restart
	}
	if i.original.yes("REUSABLE") || i.outer != nil {
		i.note(i.name, "in PowerCenter all its uses shared one counter, but here it has its own")
	}
	node := i.node(sequence, nil)
	for _, name := range []string{"NEXTVAL", "CURRVAL"} {
		i.setOutput(name, pin(node, name))
	}
}

// linkRowsToSequences finds each expression that only a sequence feeds, as in a mapplet that generates keys.
// Here a sequence has no rows of its own, so the node is given those of the nodes beside it.
func (c *converter) linkRowsToSequences(graph *model.Graph) {
	rowless := map[*model.Vertex]bool{}
	for _, v := range graph.Order {
		rowless[v] = v.Kind() == model.SequenceKind || v.Kind() == model.ExpressionKind && len(v.Upstream) > 0 &&
			!slices.ContainsFunc(v.Upstream, func(o model.Outlet) bool { return !rowless[o.Vertex] })
	}
	linked := map[*model.Vertex]bool{}
	var linkRows func(v *model.Vertex, rows model.End)
	linkRows = func(v *model.Vertex, rows model.End) {
		if linked[v] || !rowless[v] || v.Kind() == model.SequenceKind {
			return
		}
		linked[v] = true
		name := namesTakenBy(v.Ports).claim("ROW")
		v.Ports = append(v.Ports, model.Port{
			Name: name, Type: rows.Type(), Role: model.Input,
			Description: "Provides the rows for the sequence to number.",
		})
		c.link(rows.Name(), pin(v.Node, name))
		for _, before := range v.Upstream {
			linkRows(before.Vertex, rows)
		}
	}
	for _, v := range graph.Order {
		for i, feed := range v.Feeds {
			if !rowless[feed.Vertex] {
				continue
			}
			for j, rows := range v.Feeds {
				if rows.Vertex != nil && !rowless[rows.Vertex] && v.Pins[j].Input == v.Pins[i].Input {
					linkRows(feed.Vertex, rows)
					break
				}
			}
		}
	}
}
