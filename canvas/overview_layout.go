package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// layOut returns the overview of some boxes, and whether it fits.
func (s iconStyle) layOut(boxes *layout, room fyne.Size) (l *layout, fits bool) {
	return s.layOutFlow(newFlow(boxes), room)
}

func (s iconStyle) layOutFlow(f *flow, room fyne.Size) (l *layout, fits bool) {
	l = &layout{scene: f.scene, byID: map[BoxID]*placedBox{}, paths: map[boxPair][]curve{}}
	for _, v := range f.vertices {
		text := s.wrap(v.box)
		measured, e := s.measure(text)
		measured.icon.summary = text.summary.paragraph(e)
		box := *v.box.Box
		box.Collapsed = true // All its wires end at the header.
		icon := &placedBox{Box: &box, shape: measured, linked: make([]linkedPins, len(box.Rows))}
		l.boxes, l.byID[box.ID] = append(l.boxes, icon), icon
		v.size, v.axis = measured.size, measured.icon.header.center().Y
	}
	bands, size := f.intoBands(room.Width)
	placeBands(bands, size, room)
	for _, v := range f.vertices {
		icon := l.byID[v.box.ID]
		if _, column := columnAt(bands, v.column); s.onCard {
			v.left = column.left
			icon.shape.widen(column.width)
		}
		icon.At = rounded(fyne.NewPos(v.left, v.top))
	}
	for _, c := range f.connections {
		from, to := l.byID[c.from.box.ID], l.byID[c.to.box.ID]
		l.paths[boxPair{from, to}] = c.path(bands, from.point(Whole, SideOut), to.point(Whole, SideIn))
	}
	l.placeWires()
	return l, size.Width <= room.Width && size.Height <= room.Height
}

// path leads a connection through its lanes. It turns only in the gaps between columns, so it crosses no icon or text.
func (c connection) path(bands []*band, start, end fyne.Position) []curve {
	var pieces []curve
	at, last := start, c.from
	lineTo := func(x, y float32) {
		if to := fyne.NewPos(x, y); to != at {
			pieces, at = append(pieces, straight(at, to)), to
		}
	}
	for _, next := range append(slices.Clip(c.lanes), c.to) {
		here, left := columnAt(bands, last.column)
		there, right := columnAt(bands, next.column)
		y := round(next.top + next.axis)
		if next == c.to {
			y = end.Y
		}
		lineTo(left.right, at.Y)
		if here != there {
			pieces = append(pieces, roundCorners(append([]fyne.Position{at}, here.wayBack(last, there)...))...)
			at = pieces[len(pieces)-1][3]
		}
		to := fyne.NewPos(right.left, y)
		reach := (to.X - at.X) / 2
		pieces, at, last = append(pieces, curve{at, at.AddXY(reach, 0), to.SubtractXY(reach, 0), to}), to, next
	}
	lineTo(end.X, end.Y)
	return pieces
}

// roundCorners returns level and upright lines through some points, with a small curve at each turn.
func roundCorners(points []fyne.Position) (pieces []curve) {
	const radius = 7
	toward := func(from, to fyne.Position) fyne.Position {
		length := max(distance(from, to), 1)
		return from.Add(scaled(to.Subtract(from), min(radius, length/2)/length))
	}
	at := points[0]
	for i := 1; i < len(points)-1; i++ {
		corner := points[i]
		before, after := toward(corner, points[i-1]), toward(corner, points[i+1])
		pieces, at = append(pieces, straight(at, before), curve{before, corner, corner, after}), after
	}
	return append(pieces, straight(at, points[len(points)-1]))
}

// wayBack returns the corners of the wire that goes from a vertex of the last column to the start of the next band.
// The wires lie inside each other, so they do not cross.
func (b *band) wayBack(from *vertex, next *band) []fyne.Position {
	track := slices.Index(b.returning, from)
	outward := trackRoom(len(b.returning) - track)
	right, left := b.columns[len(b.columns)-1].right+outward, trackRoom(len(b.returning)-1-track)
	below := round((b.top+b.height+next.top-b.roomBelow())/2) + outward
	level, _ := (&vertex{}).wantedTop(from.readers())
	level = round(level)
	start := round(from.top + from.axis)
	return []fyne.Position{
		{X: right, Y: start}, {X: right, Y: below}, {X: left, Y: below}, {X: left, Y: level},
		{X: trackRoom(len(b.returning)), Y: level},
	}
}
