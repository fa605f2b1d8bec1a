package datapane

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/runtime/preview"
	"mapwright/ui/sketch"
)

// sheet is what a grid scrolls. It is as large as the whole table, but draws only what is in view,
// and then the headings over that.
type sheet struct {
	widget.BaseWidget
	grid           *Grid
	focused, shift bool
	press          press
	overEdge       bool
}

func (s *sheet) MinSize() fyne.Size {
	g := s.grid
	// The margins leave the last row and the last column's edge clear of the scroll bars.
	return fyne.NewSize(g.edges[len(g.edges)-1], headerHeight()+float32(g.data.Len())*rowHeight()).
		AddWidthHeight(2*theme.ScrollBarSize(), theme.ScrollBarSize())
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer { return sketch.NewRenderer(s, s.draw) }

// view is one drawing of the cells from first to last.
type view struct {
	*sketch.Pad
	grid        *Grid
	offset      fyne.Position
	first, last cellID
	header, row float32
}

func (s *sheet) draw(pad *sketch.Pad) {
	g := s.grid
	if len(g.data.Columns) == 0 {
		return
	}
	v := view{Pad: pad, grid: g, offset: g.scroll.Offset, header: headerHeight(), row: rowHeight()}
	v.first, v.last = g.cellAt(v.offset.AddXY(g.edges[0], v.header)), g.cellAt(v.offset.Add(g.Size()))
	v.last.row = min(v.last.row, g.data.Len()-1)
	v.drawCells()
	if g.selected && g.data.Len() > 0 {
		v.drawSelection(s.focused)
	}
	v.drawNumbers()
	v.drawHeadings()
}

func (v view) top(row int) float32 { return v.header + float32(row)*v.row }

func (v view) drawCells() {
	g, line := v.grid, theme.Color(theme.ColorNameSeparator)
	width, height := g.edges[v.last.column+1]-v.offset.X, v.top(v.last.row+1)-v.offset.Y
	tints := map[preview.Outcome]color.Color{
		preview.Rejected: sketch.Tint(theme.ColorNameError), preview.Dropped: theme.Color(theme.ColorNameHover),
		preview.Looped: sketch.Tint(theme.ColorNamePrimary),
	}
	for row := v.first.row; row <= v.last.row; row++ {
		if tint, ok := tints[g.data.Row(row).Outcome()]; ok {
			v.Fill(fyne.NewPos(v.offset.X, v.top(row)), fyne.NewSize(width, v.row), tint)
		}
		v.Fill(fyne.NewPos(v.offset.X, v.top(row+1)-1), fyne.NewSize(width, 1), line)
		for column := v.first.column; column <= v.last.column; column++ {
			content := g.content(cellID{row, column})
			v.write(content, content.pen(), g.edges[column], g.edges[column+1], v.top(row))
		}
	}
	for column := v.first.column; column <= v.last.column; column++ {
		v.Fill(fyne.NewPos(g.edges[column+1]-1, v.offset.Y), fyne.NewSize(1, height), line)
	}
}

func (v view) write(content appearance, pen sketch.Pen, left, right, top float32) {
	text, x := pen.Fit(content.text, right-left-2*cellMargin()), left+cellMargin()
	if content.trailing {
		x = right - cellMargin() - pen.Measure(text).Width
	}
	v.Text(fyne.NewPos(x, top+1), text, pen)
}

func (v view) drawSelection(focused bool) {
	g := v.grid
	box := func(first, last cellID) (fyne.Position, fyne.Size) {
		return fyne.NewPos(g.edges[first.column], v.top(first.row)),
			fyne.NewSize(g.edges[last.column+1]-g.edges[first.column], v.top(last.row+1)-v.top(first.row))
	}
	first, last := g.corners()
	first.row, last.row = max(first.row, v.first.row), min(last.row, v.last.row)
	if first.row <= last.row {
		at, size := box(first, last)
		v.Fill(at, size, theme.Color(theme.ColorNameSelection))
	}
	if focused {
		at, size := box(g.cursor, g.cursor)
		v.Frame(at, size, color.Transparent, theme.Color(theme.ColorNamePrimary))
	}
}

func (v view) drawNumbers() {
	width := v.grid.edges[0]
	v.Fill(v.offset, fyne.NewSize(width, v.top(v.last.row+1)-v.offset.Y), theme.Color(theme.ColorNameHeaderBackground))
	for row := v.first.row; row <= v.last.row; row++ {
		number := v.grid.content(cellID{row, -1})
		v.write(number, number.pen(), v.offset.X, v.offset.X+width, v.top(row))
	}
}

func (v view) drawHeadings() {
	g, background := v.grid, theme.Color(theme.ColorNameHeaderBackground)
	v.Fill(v.offset, fyne.NewSize(g.Size().Width, v.header), background)
	first, last := g.corners()
	for column := v.first.column; column <= v.last.column; column++ {
		heading, left, right := g.heading(column), g.edges[column], g.edges[column+1]
		if g.selected && first.column <= column && column <= last.column {
			v.Fill(fyne.NewPos(left, v.offset.Y), fyne.NewSize(right-left, v.header), theme.Color(theme.ColorNameHover))
		}
		v.write(heading, heading.pen(), left, right, v.offset.Y)
		heading.text = g.typeOf(column)
		end := right
		if g.hasArrow(column) {
			end -= arrowWidth - cellMargin()/2
			v.drawArrow(fyne.NewPos(right-arrowWidth/2-2, v.offset.Y+v.header-13))
		}
		v.write(heading, typePen(), left, end, v.offset.Y+v.row-theme.Padding()-1)
		v.Fill(fyne.NewPos(right-1, v.offset.Y), fyne.NewSize(1, v.header), theme.Color(theme.ColorNameInputBorder))
	}
	v.Fill(v.offset, fyne.NewSize(g.edges[0], v.header), background)
}

// drawArrow draws a small triangle that points down from the middle of its top edge.
func (v view) drawArrow(top fyne.Position) {
	const height = 5
	for line := range height {
		half := float32(height - line)
		v.Fill(top.AddXY(-half, float32(line)), fyne.NewSize(2*half, 1), theme.Color(theme.ColorNameForeground))
	}
}
