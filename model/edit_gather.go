package model

import (
	"errors"
	"slices"
)

// Gatherable returns the ports that follow a repeated one in a normalizer, if their links could be its other
// occurrences.
func (v *Vertex) Gatherable(port PortID) (following []PortID) {
	repeated := v.Port(port)
	if !v.Kind().Ports.allows(Through, FieldOccurs) {
		return nil
	}
	if repeated == nil || repeated.Occurs < 2 || port.Index+repeated.Occurs > len(v.Ports) {
		return nil
	}
	for part := 1; part < repeated.Occurs; part++ {
		next := PortID{Index: port.Index + part}
		if v.Port(next).Occurs > 0 || v.feedOf(next, 0).Vertex == nil || v.feedOf(port, part).Vertex != nil {
			return nil
		}
		following = append(following, next)
	}
	return following
}

func (v *Vertex) inputOf(port PortID, part int) int {
	return slices.IndexFunc(v.Pins, func(pin Pin) bool { return pin.In && pin.Port == port && pin.Part == part })
}

func (v *Vertex) feedOf(port PortID, part int) End {
	if pin := v.inputOf(port, part); pin >= 0 {
		return v.Feeds[pin]
	}
	return End{}
}

// Gather moves the links of the [Vertex.Gatherable] ports to the repeated one, and removes those ports.
func Gather(id NodeID, port PortID) Edit {
	return func(m *Mapping) error {
		v := Resolve(m).Vertex(id)
		if v == nil || v.Gatherable(port) == nil {
			return errors.New("the repeated port must be followed by one linked port for each of its free inputs")
		}
		edits := []Edit{RemovePorts(id, v.Gatherable(port))}
		for i, next := range v.Gatherable(port) {
			feed := v.feedOf(next, 0)
			edits = append(edits, Connect(PinID{feed.Vertex.ID, feed.Pin}, PinID{id, v.inputOf(port, i+1)}))
		}
		return InTurn(edits...)(m)
	}
}
