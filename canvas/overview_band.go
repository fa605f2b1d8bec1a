package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// The least gaps in the overview. Room that is left over widens them.
const (
	iconGap      = 7  // between two icons of a column
	laneRoom     = 6  // above and below a lane
	straightGap  = 18 // between two columns
	fanGap       = 4  // more for each wire that branches or merges there
	maxFanGap    = 36
	trackGap     = 7 // between the wires that go back to the next band
	mostExtraGap = 70
)

// band is a row of columns. A long flow wraps into several, as text wraps into lines.
type band struct {
	columns []*iconColumn
	// returning has the vertices of the last column whose wires go on in the next band, from the top.
	returning []*vertex
	// arriving is the number of those of the band above.
	arriving int
	// width includes the room for those wires.
	top, width, height float32
}

type iconColumn struct {
	vertices           []*vertex
	index              int
	gap, width, height float32 // the gap is before it
	left, right        float32
}

func newIconColumn(index int, vertices []*vertex) *iconColumn {
	c := &iconColumn{vertices: vertices, index: index}
	var branching float32
	for i, v := range vertices {
		c.width, c.height = max(c.width, v.size.Width), c.height+v.size.Height
		if i > 0 {
			c.height += gapBetween(vertices[i-1], v, 0)
		}
		for _, e := range v.in {
			if len(v.in) > 1 || len(e.from.out) > 1 {
				branching++
			}
		}
	}
	c.gap = straightGap + min(branching*fanGap, maxFanGap)
	return c
}

func gapBetween(upper, lower *vertex, extra float32) float32 {
	if upper.box == nil || lower.box == nil {
		return laneRoom + extra/2
	}
	return iconGap + extra
}

func (c *iconColumn) leaving() []*vertex {
	return slices.DeleteFunc(slices.Clone(c.vertices), func(v *vertex) bool { return len(v.out) == 0 })
}

func trackRoom(wires int) float32 { return float32(wires) * trackGap }

// intoBands wraps the columns at a width, and returns the least size that they need.
func (f *flow) intoBands(width float32) (bands []*band, size fyne.Size) {
	b := &band{}
	for index, vertices := range f.columns {
		c := newIconColumn(index, vertices)
		leaving := c.leaving()
		if len(b.columns) > 0 && b.width+c.gap+c.width+trackRoom(len(leaving)) > width {
			b.width += trackRoom(len(b.returning))
			bands, b = append(bands, b), &band{arriving: len(b.returning), width: trackRoom(len(b.returning))}
		} else if index == 0 {
			c.gap = 0
		}
		b.columns, b.returning = append(b.columns, c), leaving
		b.width, b.height = b.width+c.gap+c.width, max(b.height, c.height)
	}
	bands = append(bands, b)
	for _, b := range bands {
		size = fyne.NewSize(max(size.Width, b.width), size.Height+b.height+b.roomBelow())
	}
	return bands, size
}

func (b *band) roomBelow() float32 {
	if len(b.returning) == 0 {
		return 0
	}
	return trackRoom(len(b.returning) + 1)
}

func columnAt(bands []*band, index int) (*band, *iconColumn) {
	b := bands[slices.IndexFunc(bands, func(b *band) bool { return b.columns[len(b.columns)-1].index >= index })]
	return b, b.columns[index-b.columns[0].index]
}

// placeBands gives each vertex its place, and shares out the room that the bands do not need.
func placeBands(bands []*band, needed, room fyne.Size) {
	var gaps int
	for _, b := range bands {
		for _, c := range b.columns {
			if c.height == b.height {
				gaps += len(c.vertices)
				break
			}
		}
	}
	extra := clamp(float32(int((room.Height-needed.Height)/float32(gaps))), 0, mostExtraGap/2)
	var top float32
	for _, b := range bands {
		b.top = top
		b.spread(room.Width)
		b.stack(extra)
		top += b.height + b.roomBelow() + extra
	}
}

// spread places the columns from left to right.
func (b *band) spread(width float32) {
	extra := clamp(float32(int((width-b.width)/float32(len(b.columns)))), 0, mostExtraGap)
	left := trackRoom(b.arriving)
	for i, c := range b.columns {
		c.left = left + c.gap
		if i > 0 {
			c.left += extra
		}
		c.right, left = c.left+c.width, c.left+c.width
		for _, v := range c.vertices {
			v.left = c.left + round((c.width-v.size.Width)/2)
		}
	}
}
