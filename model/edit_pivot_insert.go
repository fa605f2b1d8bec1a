package model

import "slices"

// settleInsertedPivot follows up a pivot that was put into some links, which are given as they were before it chose
// its settings. The ports that name and fill its columns no longer leave it. Their copies downstream would be NULL
// in every row, so they go, and the pivot's columns can be passed on in their place.
func (m *Mapping) settleInsertedPivot(id NodeID, before []Link) error {
	lost := slices.DeleteFunc(before, func(link Link) bool { return slices.Contains(m.Links, link) })
	if len(lost) == 0 {
		return nil
	}
	name := m.Node(id).Name
	if !slices.ContainsFunc(m.Links, func(link Link) bool { return link.From.Node == name }) {
		if err := m.keepPivotLinked(id, lost[0].To); err != nil {
			return err
		}
	}
	for _, link := range lost {
		if err := m.removeIdleInput(link.To); err != nil {
			return err
		}
	}
	return nil
}

// keepPivotLinked is for a pivot with no groups, which would be left with no link to the node that it fed.
// It passes on a column for other values.
func (m *Mapping) keepPivotLinked(id NodeID, fed PinName) error {
	if err := SetPivotOther(id, true)(m); err != nil {
		return err
	}
	node := m.Node(id)
	// Columns are passed on along the links that exist, so one stands in for those that were lost.
	standIn := Link{PinName{Node: node.Name, Port: node.Settings.(*Pivot).Other}, fed}
	m.Links = append(m.Links, standIn)
	g := Resolve(m)
	pin, _ := g.Vertex(id).outputPin("", standIn.From.Port)
	m.passOnward(g, End{g.Vertex(id), pin})
	m.Links = slices.DeleteFunc(m.Links, func(link Link) bool { return link == standIn })
	return nil
}

// removeIdleInput removes a port that has lost its link, and then those that it fed. A port stays if its node reads
// it, gives it a default, or has fixed columns. The warning about its missing link then tells the user.
func (m *Mapping) removeIdleInput(input PinName) error {
	g := Resolve(m)
	v := g.Vertex(m.NodeNamed(input.Node).ID)
	pin, found := v.inputPin(input.Group, input.Port)
	if !found || v.refusal() != "" || v.Kind().mergesInputs || v.usedPins()[pin] {
		return nil
	}
	id := v.Pins[pin].Port
	if port := v.Port(id); port.Default != "" || port.Occurs > 0 || port.Role == FileName {
		return nil
	}
	if err := RemovePorts(v.ID, []PortID{id})(m); err != nil {
		return err
	}
	for _, wire := range g.Wires {
		if wire.From.Vertex == v && v.Pins[wire.From.Pin].Port == id {
			if err := m.removeIdleInput(wire.Link.To); err != nil {
				return err
			}
		}
	}
	return nil
}
