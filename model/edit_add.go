package model

import (
	"cmp"
	"errors"
	"strings"

	"mapwright/model/syntax"
)

// AddNode adds a node of a kind at a position, under a name that is free.
func AddNode(id NodeID, kind *Kind, at Position) Edit {
	return func(m *Mapping) error {
		node := &Node{ID: id, Name: m.freeNodeName(kind.Prefix), Settings: kind.newSettings()}
		if kind.Stream == Ends && node.File() != nil {
			node.File().Path = m.PathForTarget(node.Name)
		}
		m.Nodes = append(m.Nodes, node)
		return MoveNodes(map[NodeID]Position{id: at})(m)
	}
}

// AddSource adds a source with its ports. It is named after its file or table, if it has one.
func AddSource(id NodeID, source Source, ports []Port, at Position) Edit {
	return func(m *Mapping) error {
		name := m.freeNodeName(source.dataName())
		m.Nodes = append(m.Nodes, &Node{ID: id, Name: name, Settings: source.clone(), Ports: ports})
		return MoveNodes(map[NodeID]Position{id: at})(m)
	}
}

// NameAfterData names a source after its file or table, unless it has been given a name already.
func NameAfterData(id NodeID) Edit {
	return func(m *Mapping) error {
		node := m.Node(id)
		if node == nil {
			return errNoSuchNode
		}
		source, ok := node.Settings.(*Source)
		if !ok || strings.TrimRight(node.Name, digits) != SourceKind.Prefix {
			return nil
		}
		if wanted := source.dataName(); wanted == SourceKind.Prefix || wanted == node.Name {
			return nil
		}
		name := m.freeNodeName(source.dataName())
		return ChangeNode(id, func(n *Node) { n.Name = name })(m)
	}
}

func (s *Source) dataName() string {
	stem, _ := s.File.stemAndExtension()
	if s.Database != nil {
		stem = s.Database.Table
	}
	return cmp.Or(nameFrom(strings.Trim(strings.ToUpper(stem), "_$#*?-")), SourceKind.Prefix)
}

// AddTarget adds a target with a linked column for each of some pins of one output.
// It is named after that output if it has a name, and writes a file that no other node uses.
func AddTarget(id, from NodeID, pins []int, at Position) Edit {
	return func(m *Mapping) error {
		source, name := m.Node(from), TargetKind.Prefix
		if source == nil {
			return errNoSuchNode
		}
		if o := OutlineOf(source); len(pins) > 0 && o.hasPins(pins...) && syntax.IsName(o.Pins[pins[0]].Group) {
			name += "_" + strings.ToUpper(o.Pins[pins[0]].Group)
		}
		name = m.freeNodeName(name)
		target := &Target{File: File{Path: m.PathForTarget(name)}}
		m.Nodes = append(m.Nodes, &Node{ID: id, Name: name, Settings: target})
		return errors.Join(MoveNodes(map[NodeID]Position{id: at})(m), ConnectNew(from, pins, id)(m))
	}
}

// PathForTarget returns a file for a target of that name, which no other node uses.
func (m *Mapping) PathForTarget(name string) string { return m.freePath(syntax.Fold(name) + ".csv") }
