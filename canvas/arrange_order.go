package canvas

import (
	"cmp"
	"slices"
)

const orderingSweeps = 8

func (e *edge) start() float32 { return e.from.rank + e.leaves }
func (e *edge) end() float32   { return e.to.rank + e.arrives }

// orderColumns sorts each column by the barycentre of its wires' other ends, sweeping right and left in turn,
// then swaps the neighbours that still cross. It keeps the order with the fewest crossings.
func orderColumns(columns [][]*vertex) {
	for _, column := range columns {
		rankColumn(column)
	}
	best, fewest := cloneColumns(columns), allCrossings(columns)
	for sweep := 0; sweep < orderingSweeps && fewest > 0; sweep++ {
		for i := range columns {
			if sweep%2 == 0 {
				sortColumn(columns[i], func(v *vertex) float32 { return mean(v.in, (*edge).start, v.rank) })
			} else {
				fromEnd := columns[len(columns)-1-i]
				sortColumn(fromEnd, func(v *vertex) float32 { return mean(v.out, (*edge).end, v.rank) })
			}
		}
		for _, column := range columns {
			swapNeighbours(column)
		}
		if count := allCrossings(columns); count < fewest {
			best, fewest = cloneColumns(columns), count
		}
	}
	copy(columns, best)
}

func cloneColumns(columns [][]*vertex) [][]*vertex {
	clone := make([][]*vertex, len(columns))
	for i, column := range columns {
		clone[i] = slices.Clone(column)
	}
	return clone
}

func rankColumn(column []*vertex) {
	for i, v := range column {
		v.rank = float32(i)
	}
}

func sortColumn(column []*vertex, key func(*vertex) float32) {
	for _, v := range column {
		v.rank = key(v)
	}
	slices.SortStableFunc(column, func(a, b *vertex) int { return cmp.Compare(a.rank, b.rank) })
	rankColumn(column)
}

// swapNeighbours ends, since every swap takes a crossing away.
func swapNeighbours(column []*vertex) {
	for i := 1; i < len(column); i++ {
		if upper, lower := column[i-1], column[i]; crossings(lower, upper) < crossings(upper, lower) {
			column[i-1], column[i] = lower, upper
			rankColumn(column)
			i = max(0, i-2)
		}
	}
}

// crossings counts the edges of two vertices of a column that cross if they lie in this order.
func crossings(upper, lower *vertex) int {
	return inversions(upper.in, lower.in, (*edge).start) + inversions(upper.out, lower.out, (*edge).end)
}

func inversions(upper, lower []*edge, farEnd func(*edge) float32) (count int) {
	for _, a := range upper {
		for _, b := range lower {
			if farEnd(a) > farEnd(b) {
				count++
			}
		}
	}
	return count
}

func allCrossings(columns [][]*vertex) (count int) {
	for _, column := range columns {
		for i, upper := range column {
			for _, lower := range column[i+1:] {
				count += crossings(upper, lower)
			}
		}
	}
	return count
}
