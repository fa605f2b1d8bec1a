package model

import (
	"fmt"
	"reflect"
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
	origin, differing := *start.Port(port), map[*Vertex][]PortID{}
	for _, next := range g.copiesDownstream(vertexPort{start, port}) {
		now := *next.vertex.Port(next.port)
		if !reflect.DeepEqual(now.withNameAndTypeOf(origin, next.vertex.Kind()), now) {
			differing[next.vertex] = append(differing[next.vertex], next.port)
		}
	}
	return differing
}

// vertexPort is a port anywhere in a graph.
type vertexPort struct {
	vertex *Vertex
	port   PortID
}

func (e End) port() vertexPort { return vertexPort{e.Vertex, e.Vertex.Pins[e.Pin].Port} }

// copiesDownstream lists the ports that get a port's values unchanged, the nearest first.
func (g *Graph) copiesDownstream(start vertexPort) []vertexPort {
	readers := map[vertexPort][]vertexPort{}
	for _, w := range g.Wires {
		from, to := w.From.Vertex.Pins[w.From.Pin], w.To.Vertex.Pins[w.To.Pin]
		// A repeated port gathers several columns, and a file's name is no column.
		if fed := w.To.Vertex.Port(to.Port); from.Part == OccurrenceValue && fed.Occurs == 0 && fed.Role != FileName {
			readers[w.From.port()] = append(readers[w.From.port()], w.To.port())
		}
	}
	for _, v := range g.Vertices {
		for pin, copies := range v.copies() {
			for _, id := range copies {
				input := End{v, pin}.port()
				readers[input] = append(readers[input], vertexPort{v, id})
			}
		}
	}
	found, seen := []vertexPort{start}, map[vertexPort]bool{start: true}
	for i := 0; i < len(found); i++ {
		for _, next := range readers[found[i]] {
			if !seen[next] {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found[1:]
}

// copies lists, for each input pin of a transformer, the output columns whose derivation is only its name.
func (o *Outline) copies() map[int][]PortID {
	copies := map[int][]PortID{}
	for _, f := range o.Formulas {
		if pin, ok := f.copiedInput(); ok {
			copies[pin] = append(copies[pin], f.Place.PortID)
		}
	}
	return copies
}
