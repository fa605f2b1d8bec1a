package workspace

import "mapwright/runtime/preview"

// Cursor is the cell that the user is at.
type Cursor struct {
	Tracing *preview.Tracing
	// Table is the table in the grid. Column is len(Table.Columns) in the extra column that says why a row failed.
	Table       *preview.Table
	Row, Column int
	// Stale is set if the preview is paused, and the mapping has been edited since.
	Stale bool
}

// Pick says what moved the cursor.
type Pick uint8

// The causes of a move.
const (
	// Moved is by the keyboard, by stepping, or because the rows were computed again.
	Moved Pick = iota
	// PickedCell and PickedRow are clicks on a cell and on a row's number.
	PickedCell
	PickedRow
)

// Spot returns the cursor's value. In the column of failure reasons it returns the row's first value.
func (c Cursor) Spot() preview.Spot {
	if c.Column == len(c.Table.Columns) {
		return c.Table.Spot(c.Row, 0)
	}
	return c.Table.Spot(c.Row, c.Column)
}
