package workspace

import "mapwright/runtime/preview"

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
