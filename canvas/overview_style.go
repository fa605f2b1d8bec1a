package canvas

import (
	"fyne.io/fyne/v2"
)

// The measures of an icon and its text.
const (
	tileSize     = 28 // the coloured square
	cardPadding  = 5
	tileGap      = 7 // between a tile and the text beside it
	maxNameLines = 12
	smallestText = 10
)

// iconStyle is how much text the overview shows, and where.
type iconStyle struct {
	name, text font
	// width is the room for text. It is under the tile, unless both are on a card.
	width  float32
	onCard bool
	// lines is the most that a summary gets.
	lines int
	// badges keeps a line for each box's badge.
	badges bool
}

// iconShape is the shape of a box in the overview. Its rectangles start at the box's corner.
type iconShape struct {
	style iconStyle
	// Wires end at the middle of the header's sides.
	tile, header rect
	// text has the name and the badge, and also the summary unless that is on a sheet.
	text, sheet rect
	name        []string
	summary     paragraph
}

func (s *iconShape) contains(p fyne.Position) bool {
	return s.header.contains(p) || s.text.contains(p) || s.sheet.contains(p)
}

// usesSheets reports whether summaries are on a sheet under the name. Many centred lines would be hard to read.
func (s iconStyle) usesSheets() bool { return !s.onCard && s.lines > 3 }

func (s iconStyle) showsBadges() bool { return s.badges && s.lines > 0 }

// widen makes a card as wide as its column.
func (s *shape) widen(width float32) {
	more := width - s.size.Width
	s.size.Width, s.icon.header.right, s.icon.text.right = width, width, s.icon.text.right+more
}

func (f font) lineHeight() float32 { return round(f.size * 1.25) }

// iconText is the text of a box, wrapped for one font and width.
type iconText struct {
	name    []string
	summary wrappedSummary
	// width is that of the name's longest line.
	width float32
}

func (s iconStyle) wrap(b *placedBox) iconText {
	title, summary := b.Title, b.Summary
	if b.note != nil {
		title, summary = "Note", Summary{Brief: b.note.Text}
	}
	t := iconText{
		name: s.name.wrap(title, s.width, maxNameLines).lines, summary: summary.wrap(s.text, s.width, maxSummaryLines),
	}
	for _, line := range t.name {
		t.width = max(t.width, s.name.estimate(line))
	}
	return t
}

// summaryWidth is that of the longest line that an excerpt shows.
func (s iconStyle) summaryWidth(e excerpt) (width float32) {
	for _, p := range e.passages {
		if p.shown > 0 && p.shown < len(p.lines) {
			return s.width
		}
		for _, line := range p.lines[:p.shown] {
			width = max(width, s.text.estimate(line))
		}
	}
	return width
}

// measure returns the shape of an icon without its summary's text, which is slower to make.
func (s iconStyle) measure(t iconText) (*shape, excerpt) {
	e := t.summary.choose(s.lines)
	width := round(max(t.width, s.summaryWidth(e), tileSize) + 0.5)
	height, summaryHeight := float32(len(t.name))*s.name.lineHeight(), float32(e.lines)*s.text.lineHeight()
	if s.showsBadges() {
		// The width does not follow the badge, which comes and goes as the user types.
		const badgeEms = 10
		width, height = max(width, min(s.width, badgeEms*s.text.size)), height+s.text.lineHeight()
	}
	icon := &iconShape{style: s, name: t.name}
	if s.onCard {
		height += summaryHeight
		icon.tile = rectAt(fyne.NewPos(cardPadding, cardPadding), fyne.NewSquareSize(tileSize))
		top := cardPadding + max(0, round((tileSize-height)/2)) - 1
		icon.text = rectAt(fyne.NewPos(icon.tile.right+tileGap, top), fyne.NewSize(width, height))
		icon.header = rect{0, 0, icon.text.right + tileGap, tileSize + 2*cardPadding}
		size := fyne.NewSize(icon.header.right, max(icon.header.bottom, icon.text.bottom+cardPadding))
		return &shape{size: size, icon: icon}, e
	}
	icon.text = rectAt(fyne.NewPos(0, tileSize+2), fyne.NewSize(width, height))
	if s.usesSheets() && e.lines > 0 {
		icon.text.right += 2 * cardPadding
		icon.sheet = rect{0, icon.text.bottom + 3, icon.text.right, icon.text.bottom + summaryHeight + 2*cardPadding}
	} else {
		icon.text.bottom += summaryHeight
	}
	icon.tile = rectAt(fyne.NewPos(round((icon.text.right-tileSize)/2), 0), fyne.NewSquareSize(tileSize))
	icon.header = icon.tile
	return &shape{size: fyne.NewSize(icon.text.right, max(icon.text.bottom, icon.sheet.bottom)), icon: icon}, e
}
