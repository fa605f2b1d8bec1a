package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

const (
	clearingRounds = 24
	curveSamples   = 32
)

type boxPair struct{ from, to *placedBox }

// routeTable has the routes from one box to another.
type routeTable map[boxPair][]route

func routesByEnds(l *layout, dependencies []Dependency) routeTable {
	table := routeTable{}
	add := func(r route) { table[boxPair{r.from, r.to}] = append(table[boxPair{r.from, r.to}], r) }
	for _, b := range l.bundles() {
		add(b.route)
	}
	for _, dependency := range dependencies {
		add(route{l.byID[dependency.From], l.byID[dependency.To], Whole, Whole})
	}
	return table
}

// depth is how far below the top of a box a row's wires end.
func (b *placedBox) depth(row int) float32 { return b.row(row).center().Y - b.bounds().top }

// connect joins two vertices by edges, through a new lane in each column between them.
func connect(columns [][]*vertex, from, to *vertex, routes []route) {
	const middle = 0.5
	leaves := mean(routes, func(r route) float32 { return r.from.depth(r.fromRow) / from.size.Height }, middle)
	arrives := mean(routes, func(r route) float32 { return r.to.depth(r.toRow) / to.size.Height }, middle)
	var deepest float32
	for _, r := range routes {
		deepest = max(deepest, r.from.depth(r.fromRow), r.to.depth(r.toRow))
	}
	join := func(e *edge) { e.from.out, e.to.in = append(e.from.out, e), append(e.to.in, e) }
	for column := from.column + 1; column < to.column; column++ {
		lane := &vertex{column: column, size: fyne.NewSize(0, deepest+laneGap)}
		columns[column] = append(columns[column], lane)
		join(&edge{from, lane, leaves, middle})
		from, leaves = lane, middle
	}
	join(&edge{from, to, leaves, arrives})
}

// clearLanes moves boxes off the wires that skip their column, as those are really drawn. A move bends the box's
// own wires, so it goes on until nothing moves. In a tangle it may give up, but boxes never overlap.
func clearLanes(vertices []*vertex, columns [][]*vertex, routes routeTable) {
	for range clearingRounds {
		moved := false
		for i, column := range columns {
			var passing [][]route
			for _, v := range vertices {
				for _, next := range v.after {
					if v.column < i && i < next.column {
						passing = append(passing, routes[boxPair{v.box, next.box}])
					}
				}
			}
			moved = clearColumn(column, passing) || moved
		}
		if !moved {
			return
		}
	}
}

func clearColumn(column []*vertex, passing [][]route) (moved bool) {
	for _, v := range column {
		if v.box == nil {
			continue
		}
		own := v.box.bounds()
		var taken []rect
		for _, routes := range passing {
			if band, crosses := bandOver(routes, own); crosses {
				taken = append(taken, band.grow(0, laneGap/2))
			}
		}
		if !slices.ContainsFunc(taken, own.overlaps) {
			continue
		}
		for _, other := range column {
			if other != v && other.box != nil {
				taken = append(taken, other.box.bounds().grow(0, laneGap))
			}
		}
		v.box.At.Y, moved = nearestFreeTop(own, taken), true
	}
	return moved
}

// bandOver encloses the part of some routes that lies between the sides of r.
func bandOver(routes []route, r rect) (band rect, crosses bool) {
	for _, route := range routes {
		c := route.curve()
		for i := range curveSamples {
			piece := span(c.at(float32(i)/curveSamples), c.at(float32(i+1)/curveSamples))
			if piece.right < r.left || piece.left > r.right {
				continue
			}
			if !crosses {
				band, crosses = piece, true
			}
			band = band.union(piece)
		}
	}
	return band, crosses
}

// nearestFreeTop is the nearest height for the top of r at which it keeps clear of all that is taken.
func nearestFreeTop(r rect, taken []rect) float32 {
	var free []float32
	for _, obstacle := range taken {
		above, below := round(obstacle.top-r.height()-laneGap/2), round(obstacle.bottom+laneGap/2)
		for _, top := range []float32{above, below} {
			if !slices.ContainsFunc(taken, rectAt(fyne.NewPos(r.left, top), r.size()).overlaps) {
				free = append(free, top)
			}
		}
	}
	return slices.MinFunc(free, func(a, b float32) int { return int(abs(a-r.top) - abs(b-r.top)) })
}
