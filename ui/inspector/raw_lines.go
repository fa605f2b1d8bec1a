package inspector

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/runtime/catalog"
	"mapwright/ui/form"
	"mapwright/ui/sketch"
)

const (
	rawLineCount, rawLinesInView = 40, 7
	// rawLineLength keeps a line's texture within what every graphics card takes.
	rawLineLength = 400
)

// rawLines shows the start of a file as it is, to compare with the rows that are made of it.
type rawLines struct {
	widget.BaseWidget
	scroll *container.Scroll
	lines  []catalog.Line
	// skipped counts the lines that are skipped, and edges has the places between the fields of a fixed-width file.
	skipped int64
	edges   []int
}

func newRawLines() *rawLines {
	r := &rawLines{}
	r.ExtendBaseWidget(r)
	r.scroll = container.NewScroll(r)
	r.scroll.SetMinSize(fyne.NewSize(0, rawLinesInView*r.cell().Height+theme.InnerPadding()))
	return r
}

func rawPen(colour fyne.ThemeColorName) sketch.Pen {
	return sketch.Pen{
		Colour: theme.Color(colour), Style: fyne.TextStyle{Monospace: true}, Size: theme.CaptionTextSize() + 1,
	}
}

// cell is the room that one character takes.
func (*rawLines) cell() fyne.Size {
	const sample = 100
	size := rawPen(theme.ColorNameForeground).Measure(strings.Repeat("0", sample))
	return fyne.NewSize(size.Width/sample, size.Height+1)
}

func (r *rawLines) gutter() float32 { return 4 * r.cell().Width }

func rawText(line catalog.Line) string {
	return form.OneLine(line.Text, rawLineLength)
}

func (r *rawLines) MinSize() fyne.Size {
	var widest int
	for _, line := range r.lines {
		widest = max(widest, len([]rune(rawText(line))))
	}
	return fyne.NewSize(r.gutter()+float32(widest+2)*r.cell().Width,
		float32(len(r.lines))*r.cell().Height+theme.ScrollBarSize())
}

func (r *rawLines) CreateRenderer() fyne.WidgetRenderer {
	return sketch.NewRenderer(r, func(pad *sketch.Pad) {
		cell := r.cell()
		pad.Fill(fyne.Position{}, r.Size(), theme.Color(theme.ColorNameHeaderBackground))
		for _, edge := range r.edges {
			pad.Fill(fyne.NewPos(r.gutter()+float32(edge)*cell.Width, 0), fyne.NewSize(1, r.Size().Height),
				theme.Color(theme.ColorNamePrimary))
		}
		for i, line := range r.lines {
			colour, number, top := theme.ColorNameForeground, strconv.FormatInt(line.Number, 10), float32(i)*cell.Height
			if strings.ContainsRune(line.Text, '\uFFFD') {
				colour = theme.ColorNameError
			} else if line.Number <= r.skipped {
				colour = theme.ColorNameDisabled
			}
			pad.Text(fyne.NewPos(r.gutter()-float32(len(number)+1)*cell.Width, top), number,
				rawPen(theme.ColorNamePlaceHolder))
			pad.Text(fyne.NewPos(r.gutter(), top), rawText(line), rawPen(colour))
		}
	})
}

// AccessibilityLabel implements [fyne.Accessible].
func (r *rawLines) AccessibilityLabel() string {
	texts := make([]string, len(r.lines))
	for i, line := range r.lines {
		texts[i] = strconv.FormatInt(line.Number, 10) + " " + rawText(line)
	}
	return strings.Join(texts, "\n")
}

// AccessibilityRole implements [fyne.Accessible].
func (*rawLines) AccessibilityRole() fyne.AccessibleRole { return fyne.AccessibleRoleText }
