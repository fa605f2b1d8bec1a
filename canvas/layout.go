package canvas

import (
	"slices"

	"fyne.io/fyne/v2"
)

// layout is a scene with its geometry. Drawing and hit testing both read it, so they cannot disagree.
type layout struct {
	scene Scene
	boxes []*placedBox // the notes first, which lie behind
	wires []placedWire
	byID  map[BoxID]*placedBox
	// bundled is nil until it is needed.
	bundled []bundle
	// paths is set in the overview. It has the way from one box to another, around those in between.
	paths map[boxPair][]curve
}

type placedBox struct {
	*Box
	shape  *shape
	shift  fyne.Position // how far a drag has carried it from At
	linked []linkedPins  // by row
	wired  bool          // whether any wire reaches it
	list   rowList
}

type linkedPins struct{ in, out bool }

type placedWire struct {
	Wire
	from, to *placedBox
}

// next lays out scene, keeping the shapes that still fit and the shifts of a drag in progress.
func (l *layout) next(scene Scene) *layout {
	n := &layout{
		scene: scene,
		wires: make([]placedWire, 0, len(scene.Wires)),
		byID:  make(map[BoxID]*placedBox, len(scene.Boxes)),
	}
	add := func(box *Box) {
		placed := place(box, l.byID[box.ID])
		n.boxes, n.byID[box.ID] = append(n.boxes, placed), placed
	}
	for _, note := range scene.Notes {
		add(note.box())
	}
	for i := range scene.Boxes {
		add(&scene.Boxes[i])
	}
	n.placeWires()
	return n
}

func (l *layout) placeWires() {
	for _, wire := range l.scene.Wires {
		from, to := l.owner(wire.From), l.owner(wire.To)
		if from == nil || to == nil {
			continue
		}
		l.wires = append(l.wires, placedWire{wire, from, to})
		from.wired, to.wired = true, true
		if wire.From.Row != Whole {
			from.linked[wire.From.Row].out = true
		}
		if wire.To.Row != Whole {
			to.linked[wire.To.Row].in = true
		}
	}
}

func place(box *Box, before *placedBox) *placedBox {
	placed := &placedBox{Box: box, linked: make([]linkedPins, len(box.Rows))}
	if before != nil {
		placed.shift, placed.list = before.shift, before.list
		if sameShape(box, before.Box) {
			placed.shape = before.shape
			return placed
		}
	}
	placed.reshape(box)
	return placed
}

func (b *placedBox) reshape(box *Box) {
	b.Box, b.shape = box, newShape(box)
	b.filterRows(b.list.filter)
}

// owner is the box that has pin, or nil if the scene has no such pin.
func (l *layout) owner(pin Pin) *placedBox {
	if box := l.byID[pin.Box]; box != nil && pin.Row >= Whole && pin.Row < len(box.Rows) {
		return box
	}
	return nil
}

func (l *layout) has(wire Wire) bool {
	return slices.ContainsFunc(l.wires, func(w placedWire) bool { return w.ends() == wire.ends() })
}

// isGroup reports whether a pin of the scene stands for a whole box or for several rows.
func (l *layout) isGroup(pin Pin) bool {
	return pin.Row == Whole || l.byID[pin.Box].Rows[pin.Row].isGroup()
}

// extent encloses every box. The layout must have one.
func (l *layout) extent() rect {
	all := l.boxes[0].bounds()
	for _, box := range l.boxes[1:] {
		all = all.union(box.bounds())
	}
	return all
}

func (b *placedBox) bounds() rect { return rectAt(b.At.Add(b.shift), b.shape.size) }

// strip is the full width of the box between two heights, measured from its top.
func (b *placedBox) strip(top, bottom float32) rect {
	r := b.bounds()
	return rect{r.left, r.top + top, r.right, r.top + bottom}
}

// header is also where the wires of a whole box end. In the overview, it is the icon or its card.
func (b *placedBox) header() rect {
	if icon := b.shape.icon; icon != nil {
		return icon.header.shifted(b.At)
	}
	return b.strip(0, headerHeight)
}

func (b *placedBox) summary() rect { return b.strip(headerHeight, b.shape.summaryBottom) }
func (b *placedBox) spare() rect   { return b.strip(b.shape.bodyBottom-spareHeight, b.shape.bodyBottom) }
func (b *placedBox) foot() rect    { return b.strip(b.shape.bodyBottom, b.shape.size.Height) }

func (b *placedBox) rowShape(i int) *rowShape {
	if b.shape.rows[i] == nil {
		b.shape.rows[i] = newRowShape(b.Rows[i], b.shape.size.Width-b.shape.barRoom())
	}
	return b.shape.rows[i]
}

// point is the middle of one part of the box.
func (b *placedBox) point(row int, side Side) fyne.Position {
	r := b.row(row)
	switch side {
	case SideIn:
		return fyne.NewPos(r.left, r.center().Y)
	case SideOut:
		return fyne.NewPos(r.right, r.center().Y)
	case SideHeader:
		return b.header().center()
	default:
		return b.spare().center()
	}
}

// curveBetween is the path of a wire between rows of two boxes.
func curveBetween(from *placedBox, fromRow int, to *placedBox, toRow int) curve {
	return newCurve(from.point(fromRow, SideOut), to.point(toRow, SideIn))
}
