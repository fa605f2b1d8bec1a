package canvas

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"
)

// The measures of a box, in world units.
const (
	minBoxWidth      = 170
	maxBoxWidth      = 240
	widthStep        = 10 // so that the width does not change with every letter typed
	headerHeight     = 40
	rowsTop          = headerHeight + 4
	rowHeight        = 20
	spareHeight      = 16 // under the last row, so that there is always body to drop on
	lineHeight       = 15 // of wrapped text
	paragraphPadding = 5  // above and below wrapped text
	padding          = 12
	textGap          = 10 // between two texts on one line
	iconSize         = 20
	iconRoom         = iconSize + 6
	markRoom         = 16
	badgePadding     = 5
	cornerRadius     = 7
	pinRadius        = 5
	pinReach         = 2 * pinRadius
	paragraphLines   = 3
	foldRoom         = 14 // beside the title, for the arrow that collapses the box
)

// shape is a box's size, and its text truncated to fit. Measuring text is slow, so a shape is kept while its box's
// text stays the same.
type shape struct {
	size                   fyne.Size
	rowsTop                float32
	slots                  int // how many rows it has room for
	scrolls                bool
	bodyBottom             float32 // where the message strip starts
	titleLeft              float32
	badgeWidth             float32
	title, subtitle, badge fitted
	hint, message          paragraph
	rows                   []*rowShape // filled in as rows come into view
}

type rowShape struct {
	label, detail         fitted
	labelLeft, labelRight float32
}

// BoxSize is the size of a box in world units.
func BoxSize(box Box) fyne.Size {
	return newShape(&box).size
}

func newShape(box *Box) *shape {
	if box.note != nil {
		return noteShape(box.note)
	}
	s := &shape{titleLeft: padding, rowsTop: rowsTop, slots: len(box.Rows), rows: make([]*rowShape, len(box.Rows))}
	if box.Icon != nil {
		s.titleLeft += iconRoom - 3
	}
	var badgeRoom float32
	if box.Badge != "" {
		s.badge = smallFont.fit(box.Badge, maxBoxWidth/2)
		s.badgeWidth = smallFont.width(s.badge.text) + 2*badgePadding
		badgeRoom = s.badgeWidth + badgePadding
	}
	header := s.titleLeft + max(titleFont.width(box.Title)+foldRoom, smallFont.width(box.Subtitle)+badgeRoom) + padding
	s.scrolls = len(box.Rows) > maxPlainRows
	width := fittedWidth(header, box.Rows, s.barRoom())
	s.title = titleFont.fit(box.Title, width-s.titleLeft-padding-foldRoom)
	s.subtitle = smallFont.fit(box.Subtitle, width-s.titleLeft-padding-badgeRoom)

	switch {
	case box.Collapsed:
		s.slots, s.scrolls, s.bodyBottom, s.size = 0, false, headerHeight, fyne.NewSize(width, headerHeight)
		return s
	case s.scrolls:
		s.rowsTop += filterHeight
		s.slots = clamp(cmp.Or(box.RowsShown, defaultRows), minRows, len(box.Rows))
	}
	body := float32(s.slots) * rowHeight
	if len(box.Rows) == 0 {
		s.hint = paragraphFont.wrap(box.Hint, width-2*padding, paragraphLines)
		body = max(rowHeight, s.hint.height())
	}
	s.bodyBottom = s.rowsTop + body + spareHeight
	s.message = paragraphFont.wrap(box.Message, width-2*padding, paragraphLines)
	s.size = fyne.NewSize(width, s.bodyBottom+s.message.height())
	return s
}

// barRoom is what the rows give up to the scroll bar.
func (s *shape) barRoom() float32 {
	if s.scrolls {
		return scrollBarWidth
	}
	return 0
}

func fittedWidth(header float32, rows []Row, barRoom float32) float32 {
	width := max(header, minBoxWidth)
	for _, row := range rows {
		if width >= maxBoxWidth {
			break
		}
		width = max(width, row.labelLeft()+row.font().width(row.Label)+detailRoom(row.Detail)+barRoom+padding)
	}
	return min(maxBoxWidth, widthStep*float32(math.Ceil(float64(width/widthStep))))
}

func sameShape(a, b *Box) bool {
	if a.note != nil || b.note != nil {
		return a.note != nil && b.note != nil && a.note.Text == b.note.Text && a.note.Width == b.note.Width
	}
	return a.Collapsed == b.Collapsed && a.RowsShown == b.RowsShown &&
		a.Title == b.Title && a.Subtitle == b.Subtitle && a.Badge == b.Badge && a.Hint == b.Hint &&
		a.Message == b.Message && (a.Icon == nil) == (b.Icon == nil) && slices.Equal(a.Rows, b.Rows)
}

// newRowShape shares a row between its label and its detail. The label matters more, so the detail
// shrinks first, down to a third of the row.
func newRowShape(row Row, width float32) *rowShape {
	s := &rowShape{labelLeft: row.labelLeft()}
	room := width - s.labelLeft - padding
	s.detail = smallFont.fit(row.Detail, max(room/3, room-row.font().width(row.Label)-textGap))
	s.label = row.font().fit(row.Label, room-detailRoom(s.detail.text))
	s.labelRight = s.labelLeft + row.font().width(s.label.text)
	return s
}

func detailRoom(detail string) float32 {
	if detail == "" {
		return 0
	}
	return textGap + smallFont.width(detail)
}

func (r Row) labelLeft() float32 {
	if r.Mark != "" {
		return padding + markRoom
	}
	return padding
}

func (r Row) font() font {
	if r.Heading {
		return headingFont
	}
	return rowFont
}

func (p paragraph) height() float32 {
	if len(p.lines) == 0 {
		return 0
	}
	return float32(len(p.lines))*lineHeight + 2*paragraphPadding
}
