package formula

import (
	"image/color"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/model/syntax"
	"mapwright/ui/sketch"
)

// renderer draws only the rows in view, with one Text for each token.
type renderer struct {
	sketch.Pad
	editor *Editor
	wheel  *wheel
	// wrapped is the width and the size of text that the page was last made for.
	wrapped [2]float32
}

// CreateRenderer implements [fyne.Widget].
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	w := &wheel{
		rowHeight: func() float32 { return e.page.cell.Height },
		scroll:    func(rows int) { e.scrollTo(e.top + rows) },
	}
	w.ExtendBaseWidget(w)
	return &renderer{editor: e, wheel: w}
}

func (r *renderer) MinSize() fyne.Size {
	cell, margins := r.editor.page.cell, 2*theme.InnerPadding()
	return fyne.NewSize(8*cell.Width+margins, float32(r.editor.rowsInView())*cell.Height+margins)
}

func (r *renderer) Layout(fyne.Size) { r.Refresh() }

func (r *renderer) Refresh() {
	e := r.editor
	if now := [2]float32{e.Size().Width, theme.TextSize()}; now != r.wrapped {
		r.wrapped = now
		e.rewrap()
	}
	r.Clear()
	border := theme.Color(theme.ColorNameInputBorder)
	if e.focused {
		border = theme.Color(theme.ColorNamePrimary)
	}
	r.Frame(fyne.Position{}, e.Size(), theme.Color(theme.ColorNameInputBackground), border)
	r.drawSelection()
	r.write()
	for _, mark := range e.marks {
		r.underline(mark)
	}
	if row := e.page.rowOf(e.cursor) - e.top; e.focused && row >= 0 && row < e.rowsInView() {
		// It does not blink, since each blink would repaint the whole window.
		r.Fill(e.pointOf(e.cursor).SubtractXY(0.5, 0), fyne.NewSize(1.5, e.page.cell.Height),
			theme.Color(theme.ColorNameForeground))
	}
	if e.overflows() {
		r.Thumb(e.Size(), e.top, e.rowsInView(), len(e.page.rows))
		r.wheel.Resize(e.Size())
		r.Add(r.wheel)
	}
	r.Show(e)
}

// forEachVisiblePart calls draw for each part of a span that is on a row in view.
func (r *renderer) forEachVisiblePart(span syntax.Span, draw func(at fyne.Position, size fyne.Size)) {
	e := r.editor
	from, to := min(span.From, len(e.text)), min(span.To, len(e.text))
	last := min(e.page.rowOf(max(to-1, from)), e.top+e.rowsInView()-1)
	for row := max(e.page.rowOf(from), e.top); row <= last; row++ {
		start, end := max(from, e.page.rows[row].From), min(to, e.page.rows[row].To)
		draw(e.pointOf(start), fyne.NewSize(max(e.page.width(start, end), e.page.cell.Width), e.page.cell.Height))
	}
}

// drawSelection draws the selection, or else the brackets at the cursor.
func (r *renderer) drawSelection() {
	e := r.editor
	switch {
	case !e.focused:
	case e.anchor != e.cursor:
		r.forEachVisiblePart(e.selection(), func(at fyne.Position, size fyne.Size) {
			r.Fill(at, size, theme.Color(theme.ColorNameSelection))
		})
	default:
		brackets, edge := e.brackets(), theme.Color(theme.ColorNameInputBorder)
		if len(brackets) == 1 {
			edge = theme.Color(theme.ColorNameError)
		}
		for _, bracket := range brackets {
			r.forEachVisiblePart(bracket, func(at fyne.Position, size fyne.Size) {
				r.Frame(at, size, theme.Color(theme.ColorNameHover), edge)
			})
		}
	}
}

func (r *renderer) write() {
	e := r.editor
	if len(e.text) == 0 {
		hint := wrap([]rune(e.Placeholder), e.Size().Width-2*theme.InnerPadding())
		for i, row := range hint.rows[:min(len(hint.rows), e.rowsInView())] {
			r.Text(e.pointOf(0).AddXY(0, float32(i)*hint.cell.Height), string(hint.text[row.From:row.To]),
				pen(theme.Color(theme.ColorNamePlaceHolder)))
		}
	}
	for _, row := range e.page.rows[e.top:min(e.top+e.rowsInView(), len(e.page.rows))] {
		for index := e.tokenAfter(row.From); index < len(e.tokens) && e.tokens[index].Span.From < row.To; index++ {
			span := e.tokens[index].Span
			r.writeRun(max(span.From, row.From), min(span.To, row.To), pen(e.colourOf(index)))
		}
	}
}

func pen(colour color.Color) sketch.Pen { return sketch.Pen{Colour: colour, Style: monospace} }

// writeRun places each character that is not ASCII by itself, so that it is drawn where the cursor counts it to be.
func (r *renderer) writeRun(from, to int, with sketch.Pen) {
	text := r.editor.text
	isPlain := func(r rune) bool { return ' ' <= r && r <= '~' }
	for from < to {
		end := from + 1
		for end < to && (isPlain(text[from]) && isPlain(text[end]) || unicode.IsMark(text[end])) {
			end++
		}
		if !unicode.IsControl(text[from]) {
			r.Text(r.editor.pointOf(from), string(text[from:end]), with)
		}
		from = end
	}
}

func (r *renderer) underline(mark Mark) {
	colour := theme.Color(theme.ColorNameError)
	if mark.Warning {
		colour = theme.Color(theme.ColorNameWarning)
	}
	r.forEachVisiblePart(mark.Span, func(at fyne.Position, size fyne.Size) {
		r.Fill(at.AddXY(0, size.Height-markHeight/2), fyne.NewSize(size.Width, markHeight), colour)
	})
}
