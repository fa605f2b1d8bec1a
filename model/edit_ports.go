package model

import (
	"errors"
	"fmt"
	"slices"

	"mapwright/model/syntax"
)

// copiedPorts is the name of a mapping that [Mapping.PortExcerpt] made.
const copiedPorts = "copied ports"

// PortExcerpt returns a mapping of one node that has only some of a node's ports, with the parameters that they use.
func (m *Mapping) PortExcerpt(node NodeID, ports []PortID) *Mapping {
	holder := m.Node(node).clone()
	holder.Description = ""
	holder.deletePorts(func(id PortID) bool { return !slices.Contains(ports, id) })
	// Settings that hold no ports would only bring along conditions and sample rows.
	inSettings := func(list PortList) bool {
		return list.Section.Kind != MainPorts && list.Section.Kind != GeneratedPorts
	}
	if !slices.ContainsFunc(holder.Lists(), inSettings) {
		holder.Settings = holder.Kind().newSettings()
	}
	nodes := []*Node{holder}
	return &Mapping{Name: copiedPorts, Nodes: nodes, Parameters: m.parametersOf(nodes)}
}

// IsPortExcerpt reports whether the mapping stands for ports, to be given to [PastePorts].
func (m *Mapping) IsPortExcerpt() bool { return m.Name == copiedPorts && len(m.Nodes) == 1 }

func (n *Node) deletePorts(unwanted func(PortID) bool) {
	for _, list := range n.Lists() {
		for i := range slices.Backward(*list.Ports) {
			if unwanted(PortID{list.Section, i}) {
				*list.Ports = slices.Delete(*list.Ports, i, i+1)
			}
		}
	}
}

// RemovePorts deletes ports of one node, with their links.
func RemovePorts(node NodeID, ports []PortID) Edit {
	return func(m *Mapping) error {
		if !slices.ContainsFunc(ports, func(id PortID) bool { return id.Section.Kind != GeneratedPorts }) {
			return errors.New("every node of this kind has this port, so it cannot be deleted")
		}
		return m.changeNode(node, func(n *Node) {
			n.deletePorts(func(id PortID) bool { return slices.Contains(ports, id) })
		})
	}
}

// PastePorts adds the ports of a [Mapping.PortExcerpt] to a node, with as much of their roles and settings as it can
// hold. They go below the port after, which may be nil, if they belong in its list. Names that are taken get a number,
// which the expressions among the copies follow.
func PastePorts(clip *Mapping, node NodeID, after *PortID) Edit {
	return rejectNewProblems(namingProblem, func(m *Mapping) error {
		into := m.Node(node)
		switch {
		case into == nil:
			return errNoSuchNode
		case into.Kind().Stream == Supplies:
			return fmt.Errorf("%q is a %s, so its ports are fixed", into.Name, into.Kind().Name)
		}
		copies := clip.shallowCopy()
		rename := func(holder *Node) { holder.renameToFit(into, after) }
		if err := copies.changeNode(copies.Nodes[0].ID, rename); err != nil {
			return err
		}
		m.adoptParameters(clip.Parameters)
		return m.changeNode(node, func(n *Node) { n.addPortsFrom(copies.Nodes[0], after) })
	})
}

// renameToFit renames the ports that would clash in another node, and a transformer's input link after the other's.
func (n *Node) renameToFit(other *Node, after *PortID) {
	own, _ := n.Settings.(*Transformer)
	theirs, separateLists := other.Settings.(*Transformer)
	if own != nil && separateLists {
		own.Input = theirs.Input
	}
	type key struct {
		list Section
		name string
	}
	keyOf := func(section Section, name string) key {
		switch {
		case !separateLists:
			section = Section{}
		case section.Kind == LoopVariables:
			section.Kind = StageVariables
		}
		return key{section, syntax.Fold(name)}
	}
	taken, copied := map[key]bool{}, map[string]bool{}
	for _, pin := range OutlineOf(other).Pins {
		taken[keyOf(pin.Port.Section, pin.Name)] = true
	}
	for _, port := range n.allPorts() {
		copied[syntax.Fold(port.Name)] = true
	}
	for _, list := range n.Lists() {
		for i, port := range *list.Ports {
			section := other.sectionFor(port, list, after)
			name := copyName(port.Name, func(name string) bool {
				return taken[keyOf(section, name)] || name != port.Name && copied[syntax.Fold(name)]
			})
			(*list.Ports)[i].Name, taken[keyOf(section, name)] = name, true
		}
	}
}

// sectionFor chooses the list for a port that is copied from another node's.
func (n *Node) sectionFor(port Port, from PortList, after *PortID) Section {
	transformer, ok := n.Settings.(*Transformer)
	switch variable := from.Rules.RoleOf(port) == Variable; {
	case !ok:
	case variable && transformer.Loop != nil && from.Section.Kind == LoopVariables:
		return from.Section
	case variable:
		return Section{Kind: StageVariables}
	case after != nil && after.Section.Kind == OutputPorts:
		return after.Section
	case port.Expr != "" && len(transformer.Outputs) > 0:
		return Section{Kind: OutputPorts}
	}
	return Section{}
}

func (n *Node) addPortsFrom(holder *Node, after *PortID) {
	added := map[Section][]Port{}
	for _, from := range holder.Lists() {
		if from.Section.Kind == GeneratedPorts {
			continue
		}
		for _, port := range *from.Ports {
			section := n.sectionFor(port, from, after)
			port = n.adaptPort(port, from.Rules, n.List(section).Rules)
			if after != nil && n.Port(*after) != nil {
				port.Group = n.Port(*after).Group
			}
			added[section] = append(added[section], port)
		}
	}
	for section, ports := range added {
		list := n.List(section).Ports
		at := len(*list)
		if after != nil && after.Section == section {
			at = min(after.Index+1, at)
		}
		*list = slices.Insert(*list, at, ports...)
	}
}

// adaptPort returns a port of a list with some rules changed so that one of the node's own lists can hold it.
func (n *Node) adaptPort(port Port, from, to PortRules) Port {
	// Being a source's output, or a target's input, says nothing about what a port should be elsewhere.
	if port.Expr != "" || from.RoleOf(port) == Variable {
		port.Role = from.RoleOf(port)
	}
	if _, allowed := to.Fields(port); !allowed {
		port.Role = Through
	}
	to.SetRole(&port, to.RoleOf(port))
	if fields, _ := to.Fields(port); !slices.Contains(fields, FieldOccurs) {
		port.Occurs = 0
	}
	if port.Group != n.Kind().SideGroup {
		port.Group = MainGroup
	}
	port.AutoType = port.AutoType && n.Kind().Stream != Originates
	return port
}
