package canvas

import (
	"slices"
)

// flow is a scene's boxes in columns and in order, without sizes yet. A wire that skips a column has a lane there.
type flow struct {
	scene       Scene
	vertices    []*vertex // one for each box
	columns     [][]*vertex
	connections []connection
}

// connection stands for all the wires from one box to another.
type connection struct {
	from, to *vertex
	lanes    []*vertex
}

func newFlow(l *layout) *flow {
	f := &flow{scene: l.scene, vertices: newVertices(l, l.scene.Dependencies)}
	f.columns = intoColumns(f.vertices, flowOrder(f.vertices))
	// Wires that leave one box share their lanes, or else those that reach one box do. Neither suggests a
	// connection that is not there.
	type laneKey struct {
		from, to *vertex
		column   int
	}
	lanes := map[laneKey]*vertex{}
	for _, from := range f.vertices {
		for _, to := range from.after {
			c, last := connection{from: from, to: to}, from
			key := laneKey{from: from}
			if countDistant(to, to.before) > countDistant(from, from.after) {
				key = laneKey{to: to}
			}
			for key.column = from.column + 1; key.column < to.column; key.column++ {
				if lanes[key] == nil {
					lanes[key] = &vertex{column: key.column}
					f.columns[key.column] = append(f.columns[key.column], lanes[key])
				}
				joinOnce(last, lanes[key])
				c.lanes, last = append(c.lanes, lanes[key]), lanes[key]
			}
			joinOnce(last, to)
			f.connections = append(f.connections, c)
		}
	}
	orderColumns(f.columns)
	return f
}

// countDistant counts the vertices that are not in a column next to v.
func countDistant(v *vertex, others []*vertex) (count int) {
	for _, other := range others {
		if other.column > v.column+1 || other.column < v.column-1 {
			count++
		}
	}
	return count
}

func joinOnce(from, to *vertex) {
	if !slices.ContainsFunc(from.out, func(e *edge) bool { return e.to == to }) {
		e := &edge{from: from, to: to}
		from.out, to.in = append(from.out, e), append(to.in, e)
	}
}
