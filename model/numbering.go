package model

import (
	"cmp"
	"slices"
	"strings"
)

// FieldPersist is a setting of a [Numberer].
const FieldPersist Field = "persist"

// Numberer is the settings of a kind that numbers rows, and can continue from one run to the next.
type Numberer interface {
	// Numbers returns the first value and the step.
	Numbers() (start, step int64)
	// PersistSetting points at the setting "persist", which is nil if it is left out.
	PersistSetting() **bool
	// givesNumbers reports whether a pin has the numbers.
	givesNumbers(pin Pin) bool
}

// Persists reports whether a node's numbers continue from the last run. Unless its settings say otherwise, they do
// if they could collide with those of an earlier run. An imported mapping always has the setting where they do.
func (g *Graph) Persists(v *Vertex) bool {
	numberer, ok := v.Settings.(Numberer)
	if !ok {
		return false
	}
	if stated := *numberer.PersistSetting(); stated != nil {
		return *stated
	}
	return g.Mapping.Conversions != PowerCenterConversions && g.TargetThatKeepsNumbers(v) != nil
}

// TargetThatKeepsNumbers returns a target that gets a node's numbers and keeps the rows of earlier runs, or nil.
func (g *Graph) TargetThatKeepsNumbers(v *Vertex) *Vertex {
	numberer, ok := v.Settings.(Numberer)
	if !ok || !v.Runs || !slices.ContainsFunc(g.Vertices, g.KeepsEarlierRows) {
		return nil
	}
	var numbers []End
	for index, pin := range v.Pins {
		if numberer.givesNumbers(pin) {
			numbers = append(numbers, End{v, index})
		}
	}
	for _, pin := range g.Lineage().Downstream(numbers...) {
		if g.KeepsEarlierRows(pin.Vertex) {
			return pin.Vertex
		}
	}
	return nil
}

// KeepsEarlierRows reports whether a node is a target whose file or table keeps the rows of earlier runs.
// Where several targets share a file, the first decides that. Where they share a table, any may truncate it.
func (g *Graph) KeepsEarlierRows(v *Vertex) bool {
	if v.Kind() != TargetKind {
		return false
	}
	sharing := slices.DeleteFunc(slices.Clone(g.Vertices), func(other *Vertex) bool {
		return other.Kind() != TargetKind || !sameDestination(v.Node, other.Node)
	})
	if v.Database() != nil {
		return !slices.ContainsFunc(sharing, func(other *Vertex) bool {
			return other.Database().Write == WriteTruncate
		})
	}
	first := slices.MinFunc(sharing, func(a, b *Vertex) int { return cmp.Compare(a.LoadOrder(), b.LoadOrder()) })
	return first.File().Append
}

// sameDestination compares the two nodes' files or tables as they are written.
func sameDestination(a, b *Node) bool {
	one, other := a.Database(), b.Database()
	if one == nil || other == nil {
		return one == other && a.File().Path == b.File().Path
	}
	return one.Path == other.Path && one.Connection == other.Connection && strings.EqualFold(one.Table, other.Table)
}
