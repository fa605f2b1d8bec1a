package model

import (
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
)

// Retype changes the type of a port, and of the ports downstream that get its values unchanged and had the same type.
func Retype(node NodeID, port PortID, to Type) Edit {
	return func(m *Mapping) error {
		g := Resolve(m)
		v := g.Vertex(node)
		if v == nil || v.Port(port) == nil {
			return errNoSuchPort
		}
		edits := []Edit{SetType(node, port, to)}
		for _, copied := range g.copiesDownstream(vertexPort{v, port}) {
			if copied.vertex.Port(copied.port).Type == v.Port(port).Type {
				edits = append(edits, SetType(copied.vertex.ID, copied.port, to))
			}
		}
		return InTurn(edits...)(m)
	}
}

var plainNumber = lazyregexp.New(`^[+-]?(\d+\.?\d*|\.\d+)$`)

// CuresForValue returns the cure for text that a source's numeric port could not read: a type that holds it.
func (n *Node) CuresForValue(place Place, text string) []Cure {
	if n.Kind().Stream != Originates || !place.OnPort || text == "" || !n.Port(place.PortID).Type.Base.IsNumber() {
		return nil
	}
	text = n.File().plainDigits(text)
	was, to := n.Port(place.PortID).Type, Type{Base: String}
	switch _, err := strconv.ParseInt(text, 10, 64); {
	case err == nil && was.Base == Integer:
		to.Base = Bigint
	case plainNumber().MatchString(text) && was != Type{Base: Decimal}:
		to.Base = Decimal
	}
	return []Cure{{"change the type to " + to.String(), Retype(n.ID, place.PortID, to)}}
}

// plainDigits rewrites a number of the file with a decimal point, and with no other marks.
func (f *File) plainDigits(number string) string {
	if f != nil && f.ThousandsSeparator != "" {
		number = strings.ReplaceAll(number, f.ThousandsSeparator, "")
	}
	if f != nil && f.DecimalSeparator != "" {
		number = strings.ReplaceAll(number, f.DecimalSeparator, ".")
	}
	return strings.TrimSpace(number)
}
