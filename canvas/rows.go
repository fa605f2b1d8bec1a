package canvas

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// A box with many rows shows a few at a time, under a filter and beside a scroll bar.
const (
	maxPlainRows   = 20
	defaultRows    = 16
	minRows        = 4
	filterHeight   = 24
	scrollBarWidth = 11
	minThumbHeight = 18
	gripSize       = 16
	rowsPerNotch   = 3
)

// The places where the wires of hidden rows gather. Like Whole, they stand where the index of a row would.
const (
	aboveRows = Whole - 1 - iota
	belowRows
)

// rowList says which rows a box shows. It belongs to the view, so it is kept from one scene to the next.
type rowList struct {
	filter string
	passed []int // the rows that the filter lets through, in order
	first  int   // in passed
	foldOf []int // see [Box.foldRows]
}

func (b *placedBox) filterRows(filter string) {
	if b.unfoldedRows() <= maxPlainRows {
		filter = ""
	}
	b.list.filter, b.list.passed = filter, make([]int, 0, len(b.Rows))
	wanted := strings.ToLower(strings.TrimSpace(filter))
	b.list.foldOf = b.foldRows()
	for i, row := range b.Rows {
		isFound := wanted != "" && strings.Contains(strings.ToLower(row.Label), wanted)
		if isFound || row.isGroup() || wanted == "" && !b.hides(row) {
			b.list.passed = append(b.list.passed, i)
		}
	}
	b.scrollTo(b.list.first)
}

func (b *placedBox) scrollRange() int   { return max(0, len(b.list.passed)-b.shape.slots) }
func (b *placedBox) scrollTo(first int) { b.list.first = clamp(first, 0, b.scrollRange()) }

// scrollToRow brings a hidden row to the middle of the box.
func (b *placedBox) scrollToRow(row int) {
	if !slices.Contains(b.list.passed, b.visibleRow(row)) {
		b.filterRows("")
	}
	if b.isOutOfView(row) {
		b.scrollTo(slices.Index(b.list.passed, b.visibleRow(row)) - b.shape.slots/2)
	}
}

// shown lists the rows that the box has in view.
func (b *placedBox) shown() []int {
	return b.list.passed[b.list.first:min(b.list.first+b.shape.slots, len(b.list.passed))]
}

// isOutOfView reports whether neither a row nor the one that it is folded into is shown.
func (b *placedBox) isOutOfView(row int) bool { return b.anchor(row) < 0 }

// anchor is where a row's wires end: at the row itself, at its fold, or else where those of hidden rows gather.
func (b *placedBox) anchor(row int) int {
	if b.Collapsed {
		return Whole
	}
	if row >= 0 {
		row = b.visibleRow(row)
	}
	if row < 0 || !b.shape.scrolls {
		return row
	}
	shown := b.shown()
	switch slot, found := slices.BinarySearch(shown, row); {
	case found:
		return row
	case slot == 0 && len(shown) > 0:
		return aboveRows
	default:
		return belowRows
	}
}

// row is the place of a row's anchor; that of Whole is the header.
func (b *placedBox) row(i int) rect {
	i = b.anchor(i)
	switch i {
	case Whole:
		return b.header()
	case aboveRows:
		return b.filterBar()
	case belowRows:
		return b.spare()
	}
	slot, _ := slices.BinarySearch(b.shown(), i)
	top := b.shape.rowsTop + float32(slot)*rowHeight
	return b.strip(top, top+rowHeight)
}

// slotAt counts the rows' places from the top one down to a height in the world.
func (b *placedBox) slotAt(y float32) int {
	below := y - b.bounds().top - b.shape.rowsTop
	if below < 0 {
		return -1
	}
	return int(below / rowHeight)
}

// rowAt is the row at a height in the world, or Whole if there is none.
func (b *placedBox) rowAt(y float32) int {
	if slot, shown := b.slotAt(y), b.shown(); slot >= 0 && slot < len(shown) {
		return shown[slot]
	}
	return Whole
}

// rowsIn lists the rows that reach into area.
func (b *placedBox) rowsIn(area rect) []int {
	shown := b.shown()
	return shown[clamp(b.slotAt(area.top), 0, len(shown)):clamp(b.slotAt(area.bottom)+1, 0, len(shown))]
}

func (b *placedBox) filterBar() rect { return b.strip(b.shape.summaryBottom+2, b.shape.rowsTop) }

func (b *placedBox) collapseArrow() rect {
	r := b.header()
	return rect{r.right - arrowRoom - padding, r.top + 2, r.right - 2, r.top + 22}
}

func (b *placedBox) grip() rect {
	r := b.spare()
	return rect{r.right - gripSize, r.bottom - gripSize, r.right, r.bottom}
}

// scrollTrack keeps clear of the pins' reach.
func (b *placedBox) scrollTrack() rect {
	r := b.strip(b.shape.rowsTop, b.shape.bodyBottom-spareHeight)
	r.right -= pinReach
	r.left = r.right - scrollBarWidth
	return r
}

func (b *placedBox) scrollThumb() rect {
	r := b.scrollTrack()
	if b.scrollRange() > 0 {
		height := max(minThumbHeight, r.height()*float32(b.shape.slots)/float32(len(b.list.passed)))
		r.top += (r.height() - height) * float32(b.list.first) / float32(b.scrollRange())
		r.bottom = r.top + height
	}
	return r
}

// scrollGesture drags the thumb of a box's scroll bar. A press beside the thumb brings it there.
type scrollGesture struct {
	box  BoxID
	held float32 // how far below its top the thumb is held
}

func newScrollGesture(box *placedBox, at fyne.Position) gesture {
	thumb := box.scrollThumb()
	if thumb.contains(at) {
		return &scrollGesture{box.ID, at.Y - thumb.top}
	}
	return &scrollGesture{box.ID, thumb.height() / 2}
}

func (s *scrollGesture) drag(g *Graph) {
	box := g.layout.byID[s.box]
	if box == nil || !box.shape.scrolls || box.scrollRange() == 0 {
		return
	}
	track := box.scrollTrack()
	share := (g.view.toWorld(g.pointer).Y - s.held - track.top) / (track.height() - box.scrollThumb().height())
	box.scrollTo(int(round(share * float32(box.scrollRange()))))
	g.layout.invalidateBundles()
}

func (*scrollGesture) drop(*Graph) {}
