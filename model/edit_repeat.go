package model

import "slices"

// ConnectRepeated gives a new normalizer its ports. The repeated pins of another node become the occurrences of one
// port, and its other pins pass through.
func ConnectRepeated(from NodeID, pins, repeated []int, to NodeID) Edit {
	return func(m *Mapping) error {
		others := slices.DeleteFunc(slices.Clone(pins), func(pin int) bool { return slices.Contains(repeated, pin) })
		if len(others) > 0 {
			if err := ConnectNew(from, others, to)(m); err != nil {
				return err
			}
		}
		var port PortID
		err := ChangeNode(to, func(n *Node) {
			name := freeName("VALUE", func(name string) bool { return indexOfPort(n.Ports, name) >= 0 })
			port.Index = len(n.Ports)
			n.Ports = append(n.Ports, Port{Name: name, AutoType: true, Occurs: len(repeated)})
		})(m)
		if err != nil {
			return err
		}
		// Linking them one by one would resolve the mapping for each of what may be hundreds of columns.
		return rejectNewProblems(linkProblem, func(m *Mapping) error {
			g := Resolve(m)
			source, reader := g.Vertex(from), g.Vertex(to)
			if source == nil || !source.hasPins(repeated...) {
				return errNoSuchPort
			}
			for part, pin := range repeated {
				if err := m.link(End{source, pin}, reader, reader.PinName(reader.inputOf(port, part))); err != nil {
					return err
				}
			}
			return nil
		})(m)
	}
}
