package canvas

import (
	"slices"
)

// stack places the vertices of each column, so that as many wires as possible are level.
func (b *band) stack(extraGap float32) {
	const sweeps = 4
	tallest := slices.MaxFunc(b.columns, func(a, b *iconColumn) int { return int(a.height - b.height) })
	b.height += extraGap * float32(len(tallest.vertices)-1)
	for _, c := range b.columns {
		c.settle(b, extraGap, func(*vertex) []*vertex { return nil })
	}
	for range sweeps {
		for _, c := range slices.Backward(b.columns[:len(b.columns)-1]) {
			c.settle(b, extraGap, (*vertex).readers)
		}
		for _, c := range b.columns[1:] {
			c.settle(b, extraGap, (*vertex).feeders)
		}
	}
}

func (v *vertex) feeders() (found []*vertex) {
	for _, e := range v.in {
		found = append(found, e.from)
	}
	return found
}

func (v *vertex) readers() (found []*vertex) {
	for _, e := range v.out {
		found = append(found, e.to)
	}
	return found
}

// settle moves each vertex as near to the level of its neighbours as the order and the band's height allow.
func (c *iconColumn) settle(b *band, extraGap float32, neighbours func(*vertex) []*vertex) {
	// A run is vertices that touch, and so move together. Its shift is the mean of what they want.
	type run struct {
		count       int
		sum, weight float32
	}
	if gaps := len(c.vertices) - 1; gaps > 0 {
		extraGap = min(extraGap, (b.height-c.height)/float32(gaps))
	}
	var runs []run
	var height float32
	offsets := make([]float32, len(c.vertices))
	for i, v := range c.vertices {
		if i > 0 {
			height += gapBetween(c.vertices[i-1], v, extraGap)
		}
		offsets[i], height = height, height+v.size.Height
		wanted, weight := v.wantedTop(neighbours(v))
		r := run{1, (wanted - offsets[i]) * weight, weight}
		for len(runs) > 0 && runs[len(runs)-1].sum/runs[len(runs)-1].weight > r.sum/r.weight {
			above := runs[len(runs)-1]
			r, runs = run{above.count + r.count, above.sum + r.sum, above.weight + r.weight}, runs[:len(runs)-1]
		}
		runs = append(runs, r)
	}
	i := 0
	for _, r := range runs {
		shift := clamp(r.sum/r.weight, b.top, b.top+b.height-height)
		for range r.count {
			c.vertices[i].top = round(shift + offsets[i])
			i++
		}
	}
}

// wantedTop is level with the middle of some neighbours. A vertex without any gives way to the others.
func (v *vertex) wantedTop(neighbours []*vertex) (top, weight float32) {
	if len(neighbours) == 0 {
		return v.top, 0.01
	}
	levels := make([]float32, len(neighbours))
	for i, other := range neighbours {
		levels[i] = other.top + other.axis
	}
	slices.Sort(levels)
	return (levels[(len(levels)-1)/2]+levels[len(levels)/2])/2 - v.axis, 1
}
