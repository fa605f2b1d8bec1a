package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

const (
	columnGap = maxBoxWidth - minBoxWidth + pinReach // the narrowest box can still grow to the widest
	// Wires that climb far get a wider gap, so that a fan does not run along the sides of its boxes.
	widestGap    = 4 * columnGap
	gentleClimb  = 300
	climbPerUnit = 8
	laneGap      = 24 // between a box and the wires that pass it
)

// vertex is a box while it is being arranged, or a lane: room for wires that pass through a column.
type vertex struct {
	box           *placedBox // nil for a lane
	size          fyne.Size
	before, after []*vertex
	in, out       []*edge // between neighbouring columns
	column        int
	rank          float32 // its place in the column
	left, top     float32
	// axis is how far below its top the wires end, in the overview.
	axis float32
}

// edge stands for all the wires from one vertex to another.
type edge struct {
	from, to *vertex
	// leaves and arrives say how far down each vertex the wires end, from 0 to 1.
	leaves, arrives float32
}

// Arrange places boxes in columns so that wires run from left to right, cross little and pass behind no box.
// No two boxes overlap, and the top left corner of them all is the origin. A wire that closes a cycle runs
// backwards. Notes go in a row above the first box.
func Arrange(scene Scene) map[BoxID]fyne.Position {
	l := new(layout).next(Scene{Boxes: slices.Clone(scene.Boxes), Wires: scene.Wires})
	vertices := newVertices(l, scene.Dependencies)
	columns := intoColumns(vertices, flowOrder(vertices))
	routes := routesByEnds(l, scene.Dependencies)
	for _, v := range vertices {
		for _, next := range v.after {
			connect(columns, v, next, routes[boxPair{v.box, next.box}])
		}
	}
	orderColumns(columns)

	var left float32
	for i, column := range columns {
		stackColumn(column)
		if i > 0 {
			left += gapBefore(column)
		}
		var width float32
		for _, v := range column {
			width = max(width, v.size.Width)
			if v.box != nil {
				v.box.At = fyne.NewPos(left, v.top)
			}
		}
		left += width
	}
	clearLanes(vertices, columns, routes)

	if len(l.boxes) == 0 {
		return ArrangeNotes(scene.Notes, fyne.Position{})
	}
	origin := l.extent().topLeft()
	positions := ArrangeNotes(scene.Notes, notesCorner(scene.Notes, columns).Subtract(origin))
	for _, box := range l.boxes {
		positions[box.ID] = box.At.Subtract(origin)
	}
	return positions
}

// notesCorner is where a row of notes starts so as to be seen with the first box: just above it,
// and far enough left to clear any higher column and the wires that climb to it.
func notesCorner(notes []Note, columns [][]*vertex) fyne.Position {
	var width, right float32
	for _, note := range notes {
		width += NoteSize(note).Width + laneGap
	}
	top := columns[0][0].top
	isHigher := func(v *vertex) bool { return v.box != nil && v.box.At.Y < top-laneGap }
	for _, column := range columns {
		if slices.ContainsFunc(column, isHigher) {
			return fyne.NewPos(min(0, right+laneGap-width), top)
		}
		for _, v := range column {
			if v.box != nil {
				right = max(right, v.box.bounds().right)
			}
		}
	}
	return fyne.NewPos(0, top)
}

// ArrangeNotes puts notes in a row that starts above a point.
func ArrangeNotes(notes []Note, above fyne.Position) map[BoxID]fyne.Position {
	positions := map[BoxID]fyne.Position{}
	for _, note := range notes {
		size := NoteSize(note)
		positions[note.ID] = above.SubtractXY(0, size.Height+laneGap)
		above.X += size.Width + laneGap
	}
	return positions
}

// newVertices joins two boxes once, however many wires run between them.
func newVertices(l *layout, dependencies []Dependency) []*vertex {
	vertices := make([]*vertex, len(l.boxes))
	byID := make(map[BoxID]*vertex, len(l.boxes))
	for i, box := range l.boxes {
		vertices[i] = &vertex{box: box, size: box.shape.size}
		byID[box.ID] = vertices[i]
	}
	join := func(from, to *vertex) {
		if from != nil && to != nil && !slices.Contains(to.before, from) {
			to.before = append(to.before, from)
		}
	}
	for _, wire := range l.scene.Wires {
		join(byID[wire.From.Box], byID[wire.To.Box])
	}
	for _, dependency := range dependencies {
		join(byID[dependency.From], byID[dependency.To])
	}
	return vertices
}

// flowOrder lists every vertex after those before it. It drops the edges that close a cycle, and gives
// the others their forward direction.
func flowOrder(vertices []*vertex) []*vertex {
	var order []*vertex
	seen, open := map[*vertex]bool{}, map[*vertex]bool{}
	var visit func(v *vertex)
	visit = func(v *vertex) {
		if seen[v] {
			return
		}
		seen[v], open[v] = true, true
		v.before = slices.DeleteFunc(v.before, func(u *vertex) bool { return open[u] })
		for _, u := range v.before {
			visit(u)
			u.after = append(u.after, v)
		}
		open[v] = false
		order = append(order, v)
	}
	// The search walks upstream, so starting from the end keeps a cycle in the order of the scene.
	for _, v := range slices.Backward(vertices) {
		visit(v)
	}
	return order
}

func intoColumns(vertices, flow []*vertex) [][]*vertex {
	count := 0
	for _, v := range flow {
		for _, u := range v.before {
			v.column = max(v.column, u.column+1)
		}
		count = max(count, v.column+1)
	}
	// A side branch moves up to where it is needed, so that its wires do not pass behind other boxes.
	for _, v := range slices.Backward(flow) {
		if len(v.after) > 0 && len(v.after) >= len(v.before) {
			v.column = slices.MinFunc(v.after, func(a, b *vertex) int { return a.column - b.column }).column - 1
		}
	}
	columns := make([][]*vertex, count)
	for _, v := range vertices {
		columns[v.column] = append(columns[v.column], v)
	}
	return columns
}

// stackColumn puts each vertex level with those that feed it, or as little lower as the one above allows.
// It then lifts the column by the mean of those drops, so that a fan spreads both ways. Lanes outweigh
// boxes in both steps, because their wires cannot bend.
func stackColumn(column []*vertex) {
	wanted := func(v *vertex, otherwise float32) float32 {
		return round(mean(lanesOrAll(v.feeders()), func(u *vertex) float32 { return u.top }, otherwise))
	}
	var fed []*vertex
	free := wanted(column[0], 0)
	for _, v := range column {
		v.top = max(free, wanted(v, free))
		free = v.top + v.size.Height
		if v.box != nil {
			free += growthRoom
		}
		if len(v.in) > 0 {
			fed = append(fed, v)
		}
	}
	lift := round(mean(lanesOrAll(fed), func(v *vertex) float32 { return v.top - wanted(v, 0) }, 0))
	for _, v := range column {
		v.top -= lift
	}
}

func lanesOrAll(vertices []*vertex) []*vertex {
	lanes := slices.DeleteFunc(slices.Clone(vertices), func(v *vertex) bool { return v.box != nil })
	if len(lanes) > 0 {
		return lanes
	}
	return vertices
}

func gapBefore(column []*vertex) float32 {
	var climb float32
	for _, v := range column {
		for _, e := range v.in {
			climb = max(climb, abs(v.top-e.from.top))
		}
	}
	return clamp(round(columnGap+(climb-gentleClimb)/climbPerUnit), columnGap, widestGap)
}

func mean[T any](items []T, value func(T) float32, ifNone float32) float32 {
	if len(items) == 0 {
		return ifNone
	}
	var sum float32
	for _, item := range items {
		sum += value(item)
	}
	return sum / float32(len(items))
}
