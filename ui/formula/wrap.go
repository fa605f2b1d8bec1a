package formula

import (
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/model/syntax"
)

const (
	tabCells = 4
	// markHeight is left beneath each row, so that an underline hides no underscore.
	markHeight = 2
)

var monospace = fyne.TextStyle{Monospace: true}

// page is a text broken into rows that fit a width.
type page struct {
	text []rune
	// rows leave out the line breaks between them. There is always at least one.
	rows []syntax.Span
	cell fyne.Size
}

func wrap(text []rune, width float32) page {
	// Measuring one character would multiply its rounding along the row.
	const sample = 64
	p := page{text: text, cell: fyne.MeasureText(strings.Repeat("0", sample), theme.TextSize(), monospace)}
	p.cell.Width /= sample
	p.cell.Height += markHeight
	start, gap, x := 0, 0, float32(0)
	for i, r := range text {
		if r == '\n' {
			p.rows, start, x = append(p.rows, syntax.Span{From: start, To: i}), i+1, 0
			continue
		}
		x += p.advance(r)
		if x > width && i > start && !unicode.IsMark(r) {
			if gap <= start {
				gap = i
			}
			p.rows, start = append(p.rows, syntax.Span{From: start, To: gap}), gap
			x = p.width(start, i+1)
		}
		if r == ' ' || r == ',' || r == '(' {
			gap = i + 1
		}
	}
	p.rows = append(p.rows, syntax.Span{From: start, To: len(text)})
	return p
}

// advance measures what is not ASCII, which may be wide or come from another font.
func (p page) advance(r rune) float32 {
	switch {
	case r == '\t':
		return tabCells * p.cell.Width
	case r == '\r', r > unicode.MaxASCII && unicode.Is(unicode.Mn, r):
		return 0
	case r <= unicode.MaxASCII:
		return p.cell.Width
	}
	return fyne.MeasureText(string(r), theme.TextSize(), monospace).Width
}

func (p page) width(from, to int) (width float32) {
	for _, r := range p.text[from:to] {
		width += p.advance(r)
	}
	return width
}

// rowOf puts an offset at which the text wraps on the later row.
func (p page) rowOf(offset int) int {
	return sort.Search(len(p.rows), func(row int) bool { return p.rows[row].From > offset }) - 1
}

func (p page) xOf(offset int) float32 { return p.width(p.rows[p.rowOf(offset)].From, offset) }

// end returns the last offset that is drawn on a row.
func (p page) end(row int) int {
	if row+1 < len(p.rows) && p.rows[row+1].From == p.rows[row].To {
		return p.rows[row].To - 1
	}
	return p.rows[row].To
}

// offsetAt returns the gap between characters that is nearest to a point. Beyond the rows lie the text's ends.
func (p page) offsetAt(row int, x float32) int {
	switch {
	case row < 0:
		return 0
	case row >= len(p.rows):
		return len(p.text)
	}
	offset := p.rows[row].From
	for ; offset < p.end(row); offset++ {
		advance := p.advance(p.text[offset])
		if advance > 0 && x < advance/2 {
			break
		}
		x -= advance
	}
	return offset
}
