package model

import (
	"fmt"
	"slices"

	"mapwright/model/syntax"
)

// Site is a place in a mapping whose rows can be looked at: an output of a node, or the input of a target.
type Site struct {
	Node   NodeID
	Output int
}

// InsertAt adds a node that has a port for each column at a site, and passes the rows on to all that read them there.
// At a target it goes before the target. The node gets the nearest free name, and no position.
func InsertAt(site Site, id NodeID, name string, settings Settings) Edit {
	return addAt(site, Node{ID: id, Name: name, Settings: settings}, true)
}

// BranchAt is [InsertAt] for a node that starts a new branch, and so changes no link.
func BranchAt(site Site, id NodeID, name string, settings Settings) Edit {
	return addAt(site, Node{ID: id, Name: name, Settings: settings}, false)
}

func addAt(site Site, template Node, inserts bool) Edit {
	return rejectNewProblems(linkProblem, func(m *Mapping) error {
		g := Resolve(m)
		v := g.Vertex(site.Node)
		switch {
		case v == nil || site.Output >= max(len(v.Outputs), 1):
			return errNoSuchNode
		case v.StreamRule() == Supplies || v.IsCalled():
			return fmt.Errorf("%q has no rows of its own: choose a node that reads it", v.Name)
		}
		added := template.clone()
		added.Name = m.freeNodeName(added.Name)
		m.Nodes = append(m.Nodes, added)
		passOn := func(from End, name string) PinName {
			name = freeName(name, func(name string) bool { return indexOfPort(added.Ports, name) >= 0 })
			added.Ports = append(added.Ports, Port{Name: name, Type: from.Type().WithoutLength(), AutoType: true})
			m.Links = append(m.Links, Link{from.Name(), PinName{Node: added.Name, Port: name}})
			return PinName{Node: added.Name, Port: name}
		}
		reroute := func(wire Wire, from PinName) {
			if inserts {
				m.Links[slices.Index(m.Links, wire.Link)].From = from
			}
		}
		if v.Kind().Stream == Ends {
			// Two columns with one feed get a port each, so that one can change without the other.
			for pin, feed := range v.Feeds {
				at := slices.IndexFunc(g.Wires, func(w Wire) bool { return w.To == End{v, pin} })
				if at >= 0 && feed.Vertex.StreamRule() != Supplies {
					reroute(g.Wires[at], passOn(feed, v.Pins[pin].Name))
				}
			}
			return nil
		}
		outlet, passed := Outlet{v, site.Output}, map[End]PinName{}
		for _, end := range outlet.Ends() {
			passed[end] = passOn(end, end.Name().Port)
		}
		if !inserts {
			return nil
		}
		for _, wire := range g.wiresAfter(outlet, added.StreamRule() == ChangesRows) {
			if _, ok := passed[wire.From]; !ok {
				passed[wire.From] = passOn(wire.From, wire.From.Name().Port)
			}
			reroute(wire, passed[wire.From])
		}
		return nil
	})
}

// Ends lists the pins of the output.
func (o Outlet) Ends() []End {
	var ends []End
	for index, pin := range o.Vertex.Pins {
		if pin.Out && pin.Output == o.Output {
			ends = append(ends, End{o.Vertex, index})
		}
	}
	return ends
}

// wiresAfter lists the wires that leave an outlet. For a new stream, it also lists those that go around the outlet to
// meet its rows again, since one input cannot take ports from two streams.
func (g *Graph) wiresAfter(outlet Outlet, newStream bool) []Wire {
	after, fed := map[Outlet]bool{outlet: true}, map[*Inlet]bool{}
	for _, v := range g.Order {
		for i, inlet := range v.Inlets {
			if slices.ContainsFunc(inlet.Upstream, func(o Outlet) bool { return after[o] }) {
				fed[&v.Inlets[i]] = true
				after[Outlet{v, 0}] = v.StreamRule() == AddsColumns && i == len(v.Inlets)-1
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(g.Wires), func(w Wire) bool {
		inlet := &w.To.Vertex.Inlets[w.To.Vertex.Pins[w.To.Pin].Input]
		goesAround := fed[inlet] && !after[w.From.Outlet()] && w.From.Vertex.StreamRule() != Supplies
		return w.From.Outlet() != outlet && (!newStream || !goesAround)
	})
}

// FreePortName returns name if the node has no such pin, and otherwise name with a number.
func (n *Node) FreePortName(name string) string {
	pins := OutlineOf(n).Pins
	return copyName(name, func(name string) bool {
		return slices.ContainsFunc(pins, func(p Pin) bool { return syntax.SameName(p.Name, name) })
	})
}

// FreeNodeName returns name if no node has it, and otherwise name with a number.
func (m *Mapping) FreeNodeName(name string) string { return m.freeNodeName(name) }
