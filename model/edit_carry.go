package model

import (
	"fmt"

	"mapwright/model/syntax"
)

// CarryDownstream gives a port's name and type to every port that it feeds unchanged, however far away.
// Expressions and settings follow, and a target's column keeps its name in the file. A name that is taken is refused.
func CarryDownstream(node NodeID, port PortID) Edit {
	return rejectNewProblems(linkProblem, func(m *Mapping) error {
		g := Resolve(m)
		v := g.Vertex(node)
		switch {
		case v == nil:
			return errNoSuchNode
		case v.Port(port) == nil:
			return errNoSuchPort
		}
		origin, differing := *v.Port(port), g.differingDownstream(v, port)
		for _, reader := range g.Vertices {
			if len(differing[reader]) == 0 {
				continue
			}
			err := m.changeNode(reader.ID, func(n *Node) {
				for _, id := range differing[reader] {
					*n.Port(id) = n.Port(id).withNameAndTypeOf(origin, n.Kind())
				}
			})
			if err != nil {
				return err
			}
			if countNamingProblems(m.Node(reader.ID)) > countNamingProblems(reader.Node) {
				return fmt.Errorf("%q would have two ports named %q: rename one of them there first",
					reader.Name, origin.Name)
			}
		}
		return nil
	})
}

// CountCarried returns the number of ports that [CarryDownstream] would change.
func (g *Graph) CountCarried(node NodeID, port PortID) int {
	count := 0
	if v := g.Vertex(node); v != nil && v.Port(port) != nil {
		for _, ports := range g.differingDownstream(v, port) {
			count += len(ports)
		}
	}
	return count
}

func countNamingProblems(n *Node) int { return len(messagesOf(OutlineOf(n).Problems, namingProblem)) }

// withNameAndTypeOf returns the port of a node of that kind with the origin's name and type.
func (p Port) withNameAndTypeOf(origin Port, kind *Kind) Port {
	if kind.Stream == Ends && p.Name != origin.Name {
		p.Column = p.ColumnName()
		if p.Column == origin.Name {
			p.Column = ""
		}
	}
	p.Name, p.Type = origin.Name, origin.Type
	if p.AutoType {
		p.Type = p.Type.WithoutLength()
	}
	if !p.Type.Base.IsTemporal() {
		p.Format = ""
	}
	return p
}

// differingDownstream lists the ports that get a port's values unchanged, but differ from it in name or type.
func (g *Graph) differingDownstream(start *Vertex, port PortID) map[*Vertex][]PortID {
	type stop struct {
		vertex *Vertex
		port   PortID
	}
	readers := map[stop][]stop{}
	for _, w := range g.Wires {
		from, to := w.From.Vertex.Pins[w.From.Pin], w.To.Vertex.Pins[w.To.Pin]
		// A repeated port gathers several columns, and a file's name is no column.
		if fed := w.To.Vertex.Port(to.Port); from.Part == OccurrenceValue && fed.Occurs == 0 && fed.Role != FileName {
			output := stop{w.From.Vertex, from.Port}
			readers[output] = append(readers[output], stop{w.To.Vertex, to.Port})
		}
	}
	for _, v := range g.Vertices {
		for pin, copies := range v.copies() {
			for _, id := range copies {
				input := stop{v, v.Pins[pin].Port}
				readers[input] = append(readers[input], stop{v, id})
			}
		}
	}
	origin, differing := *start.Port(port), map[*Vertex][]PortID{}
	queue := []stop{{start, port}}
	for seen := map[stop]bool{queue[0]: true}; len(queue) > 0; queue = queue[1:] {
		for _, next := range readers[queue[0]] {
			if seen[next] {
				continue
			}
			seen[next], queue = true, append(queue, next)
			if now := *next.vertex.Port(next.port); now.withNameAndTypeOf(origin, next.vertex.Kind()) != now {
				differing[next.vertex] = append(differing[next.vertex], next.port)
			}
		}
	}
	return differing
}

// copies lists, for each input pin of a transformer, the output columns whose derivation is only its name.
func (o *Outline) copies() map[int][]PortID {
	copies := map[int][]PortID{}
	for _, f := range o.Formulas {
		name, bare := f.Tree.(*syntax.Name)
		if !bare || f.Place.Section.Kind != OutputPorts || f.Place.Field != FieldExpr {
			continue
		}
		if pin, ok := f.Lookup(name); ok && o.Pins[pin].In {
			copies[pin] = append(copies[pin], f.Place.PortID)
		}
	}
	return copies
}
