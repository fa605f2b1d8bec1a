package datapane

import (
	"slices"

	"mapwright/runtime/preview"
)

// Cursor is the cell that the user is at.
type Cursor struct {
	Tracing *preview.Tracing
	// Table is the one in the grid, of which Row and Column are indexes. Column may be that of the reasons, beyond the table's own.
	Table       *preview.Table
	Row, Column int
	// Stale is set if the preview is paused, and the mapping has been edited since.
	Stale bool
}

// Pick is how the cursor came to move.
type Pick uint8

// The ways.
const (
	// Moved is by the keyboard, by stepping, or because the rows were computed again.
	Moved Pick = iota
	// PickedCell and PickedRow are clicks on a cell and on a row's number.
	PickedCell
	PickedRow
)

// Spot returns the cursor's value, or for the column of reasons the row's first.
func (c Cursor) Spot() preview.Spot {
	if c.Column == len(c.Table.Columns) {
		return c.Table.Spot(c.Row, 0)
	}
	return c.Table.Spot(c.Row, c.Column)
}

// Cursor returns the cell that the user is at, if the grid has any.
func (p *Pane) Cursor() (Cursor, bool) {
	g := p.grid
	return Cursor{p.tracing, g.data, g.cursor.row, g.cursor.column, p.stale}, g.data.Len() > 0 && len(g.data.Columns) > 0
}

// MoveTo puts the cursor on another row of the grid.
func (p *Pane) MoveTo(row int) {
	p.rowsPage.Show()
	p.grid.moveTo(cellID{row, p.grid.cursor.column}, false)
}

// visitFailed puts the cursor on the next row that failed, and after the last on the first.
func (p *Pane) visitFailed() {
	g, from := p.grid, 0
	if g.selected {
		from = g.cursor.row + 1
	}
	row := nextFailed(g.data, from)
	if row < 0 {
		row = nextFailed(g.data, 0)
	}
	column := 0
	for i := range g.data.Columns {
		if g.data.Cell(row, i).State == preview.Failed {
			column = i
		}
	}
	g.moveTo(cellID{row, column}, false)
}

// Visit puts the cursor on a value of the selected node, without calling OnPick. A spot with no column stands for its row.
func (p *Pane) Visit(spot preview.Spot) {
	if p.table.Detailed(true).Find(spot.Row) < 0 {
		p.chosen = spot.Output()
	}
	if spot.Fate() == preview.Dropped && spot.Label() == "" {
		p.dropped.Display(true)
	}
	p.quietly(func() {
		p.rowsPage.Show()
		p.display()
		if row := p.grid.data.Find(spot.Row); row >= 0 {
			p.grid.moveTo(cellID{row, max(p.grid.data.ColumnOf(spot), 0)}, false)
		}
	})
}

// quietly keeps OnPick from hearing of the moves that change makes.
func (p *Pane) quietly(change func()) {
	tell := p.OnPick
	defer func() { p.OnPick = tell }()
	p.OnPick = func(Pick) {}
	change()
}

func (p *Pane) picked(how Pick) {
	p.hinted = p.hinted || how != Moved
	p.explainCell(p.grid.cursor)
	p.relayout()
	p.OnPick(how)
}

// keepCursor finds the cursor's cell again in a table that is to replace the grid's.
func (g *Grid) keepCursor(next *preview.Table) cellID {
	if !g.selected || g.data.Len() == 0 || g.cursor.column >= len(g.data.Columns) {
		return g.cursor
	}
	id, was := g.cursor, g.data.Columns[g.cursor.column]
	if row := next.Find(g.data.Row(id.row)); row >= 0 {
		id.row = row
	}
	if column := slices.IndexFunc(next.Columns, func(c preview.Column) bool {
		return c.Name == was.Name && c.Role == was.Role && c.Previous == was.Previous
	}); column >= 0 {
		id.column = column
	}
	return id
}
