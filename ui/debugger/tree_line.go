package debugger

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"mapwright/ui/form"
	"mapwright/ui/sketch"
)

const (
	margin = 6
	indent = 14
	// arrowSize is the room before the text, for the arrow of an item that folds.
	arrowSize = 16
	// A whole expression gets more lines than each of its parts, since they repeat its text.
	maxWholeLines, maxPartLines, maxValueLines = 8, 2, 4
)

// line is an item with its position.
type line struct {
	*item
	depth             int
	left, top, bottom float32
	pieces            []piece
}

type piece struct {
	text string
	at   fyne.Position
	pen  sketch.Pen
	// colour is looked up when drawing, since the theme may change.
	colour fyne.ThemeColorName
}

func lineHeight() float32 { return float32(int(sketch.Pen{}.Measure("0").Height + 2)) }

func arrange(items []*item, width float32) (lines []line) {
	var y float32
	var add func(items []*item, depth int, parent style)
	add = func(items []*item, depth int, parent style) {
		for _, it := range items {
			if it.style == heading && y > 0 {
				y += 2 * margin
			}
			// Deep nesting must leave room for the text.
			l := line{item: it, depth: depth, top: y, left: arrowSize + min(float32(depth)*indent, width/3)}
			l.layOut(max(width-margin-theme.ScrollBarSmallSize(), l.left+4*arrowSize), parent != code)
			lines, y = append(lines, l), l.bottom
			if !it.folded {
				add(it.children, depth+1, it.style)
			}
		}
	}
	add(items, 0, plainText)
	return lines
}

// layOut wraps the text, puts the note after it and the value at the right, each on the same line if there is room.
func (l *line) layOut(right float32, whole bool) {
	pen := sketch.Pen{Style: fyne.TextStyle{Bold: l.style == heading, Monospace: l.style == code}}
	texts := pen.Wrap(l.text, right-l.left)
	if l.style == code && whole {
		texts = breakAnywhere(pen, l.text, right-l.left, maxWholeLines)
	} else if l.style == code {
		texts = breakAnywhere(pen, l.text, right-l.left, maxPartLines)
	}
	y, end := l.top+1, l.left-margin
	put := func(text string, x float32, pen sketch.Pen, colour fyne.ThemeColorName) {
		if x < end+margin {
			y += lineHeight()
		}
		l.pieces = append(l.pieces, piece{text, fyne.NewPos(x, y), pen, cmp.Or(colour, theme.ColorNameForeground)})
		end = x + pen.Measure(text).Width
	}
	for _, text := range texts {
		put(text, l.left, pen, l.colour)
	}
	if l.note != "" {
		note, colour := sketch.Pen{}.Fit(l.note, right-l.left), theme.ColorNamePlaceHolder
		if l.open != nil {
			colour = theme.ColorNameHyperlink
		}
		if end+margin+(sketch.Pen{}).Measure(note).Width <= right {
			put(note, end+margin, sketch.Pen{}, colour)
		} else {
			put(note, l.left, sketch.Pen{}, colour)
		}
	}
	pen = sketch.Pen{Style: fyne.TextStyle{Bold: l.valueColour == "" || l.style == heading}}
	for _, text := range breakAnywhere(pen, l.value, right-l.left, maxValueLines) {
		put(text, right-pen.Measure(text).Width, pen, l.valueColour)
	}
	l.bottom = y + lineHeight() + 1
}

// breakAnywhere wraps text in which every space matters, after a space or a comma where it can.
func breakAnywhere(pen sketch.Pen, text string, width float32, most int) (lines []string) {
	const mostOnALine = 200
	for text != "" && len(lines) < most {
		head := form.Shorten(text, mostOnALine)
		fitted := pen.Fit(head, width)
		if fitted == text || len(lines) == most-1 {
			return append(lines, fitted)
		}
		fitted = strings.TrimSuffix(fitted, "…")
		if cut := strings.LastIndexAny(fitted, " ,"); cut > len(fitted)/2 {
			fitted = fitted[:cut+1]
		}
		lines, text = append(lines, fitted), text[len(fitted):]
	}
	return lines
}

func (l *line) draw(pad *sketch.Pad, width float32, active bool) {
	at, size := fyne.NewPos(l.left-margin/2, l.top), fyne.NewSize(width-l.left-margin/2, l.bottom-l.top)
	if l.highlighted {
		pad.Fill(at, size, sketch.Tint(theme.ColorNameSuccess))
	}
	if active {
		pad.Fill(at, size, theme.Color(theme.ColorNameHover))
	}
	for depth := 1; depth < l.depth && float32(depth)*indent < width/3; depth++ {
		pad.Fill(fyne.NewPos(float32(depth)*indent+arrowSize/2-1, l.top), fyne.NewSize(1, size.Height),
			theme.Color(theme.ColorNameSeparator))
	}
	if len(l.children) > 0 {
		l.drawArrow(pad)
	}
	for _, p := range l.pieces {
		p.pen.Colour = theme.Color(p.colour)
		pad.Text(p.at, p.text, p.pen)
	}
}

func (l *line) drawArrow(pad *sketch.Pad) {
	const arm = 3
	middle := fyne.NewPos(l.left-arrowSize/2-1, l.top+1+lineHeight()/2)
	one, tip, other := middle.AddXY(-arm, -arm/2), middle.AddXY(0, arm-arm/2), middle.AddXY(arm, -arm/2)
	if l.folded {
		one, tip, other = middle.AddXY(-arm/2, -arm), middle.AddXY(arm-arm/2, 0), middle.AddXY(-arm/2, arm)
	}
	for _, end := range []fyne.Position{one, other} {
		pad.Add(&canvas.Line{
			Position1: end, Position2: tip, StrokeWidth: 1.5, StrokeColor: theme.Color(theme.ColorNamePlaceHolder),
		})
	}
}
