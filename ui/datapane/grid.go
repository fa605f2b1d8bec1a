package datapane

import (
	"sort"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/width"

	"mapwright/runtime/preview"
	"mapwright/ui/sketch"
	"mapwright/ui/workspace"
)

const (
	// measuredCells is about how many cells are read to fit a whole table's columns.
	measuredCells   = 2000
	narrowestColumn = 28
	widestColumn    = 320
	reasonWidth     = 560
	// widthAllowance is for texts that have wider letters than the longest, or a few more.
	widthAllowance = 1.15
)

// Grid shows a table. If any row failed, an extra column gives the reasons.
// Fyne's Table has no range selection, and repaints for each column's width, of which there may be 900.
type Grid struct {
	widget.BaseWidget
	data        *preview.Table
	hasFailures bool
	// edges has the left of each column and then the right of the last. The rows' numbers lie before the first.
	edges []float32
	// dragged has the widths that the user has set, by column name.
	dragged map[string]float32
	// The selection runs from anchor to cursor, if selected is set.
	anchor, cursor cellID
	selected       bool

	picked func(workspace.Pick)
	escape func()
	// openMenu is given a cell, or row -1 for a heading, and a position in the window.
	openMenu func(cellID, fyne.Position)
	say      func(string)
	scroll   *container.Scroll
	sheet    *sheet
}

func newGrid(picked func(workspace.Pick), say func(string)) *Grid {
	g := &Grid{
		data: &preview.Table{}, edges: []float32{0}, dragged: map[string]float32{}, picked: picked,
		escape: func() {}, say: say,
	}
	g.sheet = &sheet{grid: g}
	g.sheet.ExtendBaseWidget(g.sheet)
	g.scroll = container.NewScroll(g.sheet)
	g.scroll.OnScrolled = func(fyne.Position) { g.sheet.Refresh() }
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements [fyne.Widget].
func (g *Grid) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(g.scroll) }

// Resize draws the cells that have come into view.
func (g *Grid) Resize(size fyne.Size) {
	if size != g.Size() {
		g.BaseWidget.Resize(size)
		g.sheet.Refresh()
	}
}

// Extent returns the numbers of rows and columns.
func (g *Grid) Extent() (rows, columns int) {
	if g.hasFailures {
		return g.data.Len(), len(g.data.Columns) + 1
	}
	return g.data.Len(), len(g.data.Columns)
}

// Locate returns the middle of a cell, where column -1 has the rows' numbers, and the object that takes a click there.
func (g *Grid) Locate(row, column int) (desktop.Mouseable, fyne.Position) {
	x := g.scroll.Offset.X + g.edges[0]/2
	if column >= 0 {
		x = (g.edges[column] + g.edges[column+1]) / 2
	}
	return g.sheet, fyne.NewPos(x, headerHeight()+(float32(row)+0.5)*rowHeight())
}

// reset forgets what the user did to the last node's table.
func (g *Grid) reset() {
	clear(g.dragged)
	g.scroll.Offset, g.selected, g.cursor = fyne.Position{}, false, cellID{}
}

func (g *Grid) show(data *preview.Table) {
	kept := g.keepCursor(data)
	g.data, g.hasFailures = data, nextFailed(data, 0) >= 0
	g.anchor, g.cursor = g.within(kept), g.within(kept)
	_, columns := g.Extent()
	g.edges = append(g.edges[:0], padded(sketch.Pen{}, widestLabel(data)))
	for column := range columns {
		width, ok := g.dragged[g.Text(-1, column)]
		if !ok {
			width = min(g.fit(column, max(measuredCells/columns, 6)), widestColumn)
			if column == len(data.Columns) {
				width = reasonWidth
			}
		}
		g.edges = append(g.edges, g.edges[column]+width)
	}
	g.scroll.Refresh()
}

func widestLabel(data *preview.Table) string {
	widest := strconv.Itoa(max(data.Len(), 10))
	for row := 0; data.HasLoop() && row < data.Len(); row++ {
		// A loop's last pass has its longest label.
		if row+1 == data.Len() || data.Row(row+1).Pass() == 0 {
			if label := data.Row(row).Label(); len(label) > len(widest) {
				widest = label
			}
		}
	}
	return widest
}

// fit measures all of the first rows, and a thinner sample of the later rows.
func (g *Grid) fit(column, cells int) float32 {
	heading, longest, most := g.heading(column), "", 0
	for row := g.data.Len() - 1; row >= 0; row -= max(row*4/cells, 1) {
		text := g.Text(row, column)
		if length := letters(text); length > most {
			longest, most = text, length
		}
	}
	return max(padded(heading.pen(), heading.text), padded(typePen(), g.typeOf(column))+arrowWidth,
		widthAllowance*padded(sketch.Pen{}, longest))
}

// letters is about how many Latin letters a text is as wide as. It costs far less than measuring the text.
func letters(text string) (count int) {
	for _, r := range text {
		count++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			count++
		}
	}
	return count
}

func padded(pen sketch.Pen, text string) float32 { return pen.Measure(text).Width + 2*cellMargin() + 1 }

func cellMargin() float32 { return theme.InnerPadding() + 1 }

func typePen() sketch.Pen {
	return sketch.Pen{Colour: theme.Color(theme.ColorNamePlaceHolder), Size: theme.CaptionTextSize()}
}

// rowHeight is whole, so that the lines between rows are evenly spaced.
func rowHeight() float32 { return float32(int(sketch.Pen{}.Measure("0").Height + theme.Padding() + 1)) }

func headerHeight() float32 { return rowHeight() + float32(int(typePen().Measure("0").Height)) }

func (g *Grid) setWidth(column int, width float32) {
	width = max(width, narrowestColumn)
	g.dragged[g.Text(-1, column)] = width
	change := width - (g.edges[column+1] - g.edges[column])
	for i := column + 1; i < len(g.edges); i++ {
		g.edges[i] += change
	}
	g.scroll.Refresh()
}

// cellAt returns the cell nearest to a point of the sheet, whether or not a heading covers it.
func (g *Grid) cellAt(point fyne.Position) cellID {
	return g.within(cellID{
		row:    int((point.Y - headerHeight()) / rowHeight()),
		column: sort.Search(len(g.edges), func(i int) bool { return g.edges[i] > point.X }) - 1,
	})
}

func (g *Grid) within(id cellID) cellID {
	rows, columns := g.Extent()
	return cellID{max(min(id.row, rows-1), 0), max(min(id.column, columns-1), 0)}
}

func (g *Grid) corners() (first, last cellID) {
	return cellID{min(g.anchor.row, g.cursor.row), min(g.anchor.column, g.cursor.column)},
		cellID{max(g.anchor.row, g.cursor.row), max(g.anchor.column, g.cursor.column)}
}

func (g *Grid) selectRange(anchor, cursor cellID) { g.pick(anchor, cursor, workspace.Moved) }

func (g *Grid) pick(anchor, cursor cellID, how workspace.Pick) {
	g.anchor, g.cursor, g.selected = g.within(anchor), g.within(cursor), true
	g.sheet.Refresh()
	g.picked(how)
}

// moveTo selects a cell, or extends the selection to it, and scrolls to it.
func (g *Grid) moveTo(id cellID, extend bool) {
	id = g.within(id)
	if !extend {
		g.anchor = id
	}
	// Select before scrolling, since the note about the cell may make the grid smaller.
	g.selectRange(g.anchor, id)
	top := float32(id.row) * rowHeight()
	lowest := top + headerHeight() + rowHeight() + theme.ScrollBarSize() - g.Size().Height
	g.scroll.Offset.Y = min(max(g.scroll.Offset.Y, lowest), top)
	g.revealColumn(id.column)
}

func (g *Grid) revealColumn(column int) {
	if column+1 < len(g.edges) {
		g.scroll.Offset.X = min(max(g.scroll.Offset.X, g.edges[column+1]-g.Size().Width), g.edges[column]-g.edges[0])
		g.scroll.Refresh()
	}
}
