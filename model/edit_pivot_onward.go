package model

import "slices"

// passingColumnsOn wraps an edit that may add columns to a pivot, so that they go wherever its other columns go.
// Otherwise a run would leave their values out of its result.
func passingColumnsOn(id NodeID, edit Edit) Edit {
	return func(m *Mapping) error {
		before := m.Node(id)
		if err := edit(m); err != nil {
			return err
		}
		g := Resolve(m)
		pivot := g.Vertex(id)
		var added []int
		for index, pin := range pivot.Pins {
			if indexOfPort(before.Ports, pin.Name) < 0 {
				added = append(added, index)
			}
		}
		readers := map[NodeID]*Node{}
		for copied := range g.pivotColumnCopies(pivot) {
			readers[copied.vertex.ID] = copied.vertex.Node
		}
		if len(added) == 0 || len(readers) == 0 {
			return nil
		}
		return rejectNewProblems(linkProblem, func(m *Mapping) error {
			for _, pin := range added {
				now := Resolve(m)
				takers, _ := now.onwardNodes(now.Vertex(id), []int{pin})
				takers = slices.DeleteFunc(takers, func(v *Vertex) bool { return readers[v.ID] == nil })
				m.passThrough(takers, End{now.Vertex(id), pin})
			}
			m.arrangePivotColumns(id, readers)
			return nil
		})(m)
	}
}

// pivotColumnCopies finds the ports that get a pivot's columns unchanged. Each has the index of its column's port.
func (g *Graph) pivotColumnCopies(pivot *Vertex) map[vertexPort]int {
	copies := map[vertexPort]int{}
	for index, port := range pivot.Ports {
		if port.Role != Output {
			continue
		}
		for _, copied := range g.copiesDownstream(vertexPort{pivot, PortID{Index: index}}) {
			copies[copied] = index
		}
	}
	return copies
}

// arrangePivotColumns moves the ports that some nodes have gained next to those of the pivot's neighbouring columns.
func (m *Mapping) arrangePivotColumns(id NodeID, before map[NodeID]*Node) {
	g := Resolve(m)
	copies := g.pivotColumnCopies(g.Vertex(id))
	for reader, was := range before {
		for _, list := range m.copyForEdit(reader).Lists() {
			ports, columns := *list.Ports, map[string]int{}
			for index, port := range ports {
				if column, found := copies[vertexPort{g.Vertex(reader), PortID{list.Section, index}}]; found {
					columns[port.Name] = column
				}
			}
			for index := len(*was.List(list.Section).Ports); index < len(ports); index++ {
				port := ports[index]
				at := placeAmong(ports[:index], columns, columns[port.Name])
				copy(ports[at+1:index+1], ports[at:index])
				ports[at] = port
			}
		}
	}
}

// placeAmong returns the place after the nearest earlier column, or else before the first later one, or else the end.
func placeAmong(ports []Port, columns map[string]int, column int) int {
	place, nearest := len(ports), -1
	for index, port := range ports {
		switch other, found := columns[port.Name]; {
		case found && other < column && other > nearest:
			place, nearest = index+1, other
		case found && nearest < 0:
			place = min(place, index)
		}
	}
	return place
}
