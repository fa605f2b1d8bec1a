package preview

import "mapwright/model"

// PinOf returns the pin that a column of one of the tracing's tables shows. It is false for a column that only
// explains the rows.
func (t *Tracing) PinOf(table *Table, column int) (model.End, bool) {
	c := table.Columns[column]
	return model.End{Vertex: t.Graph().Vertex(table.node.ID), Pin: c.pin}, c.pin >= 0 && !c.Previous
}

// Value is [Table.Cell] without the date format of a target's file, so a date is always in ISO form.
func (t *Table) Value(row, column int) Cell {
	cell := t.Cell(row, column)
	if at, c := t.rows[row], t.Columns[column]; c.format != nil && cell.State == Present {
		return cellOf(at.batch.Columns[c.pin], at.row)
	}
	return cell
}

// HasValue reports whether the cell has a value other than NULL.
func (c Cell) HasValue() bool { return c.State == Present || c.State == Cut }

// DistinctValues lists up to most different values of a column, as the rows that leave the node first have them.
func (t *Table) DistinctValues(column, most int) []string {
	var values []string
	seen := map[string]bool{}
	for row := 0; row < t.Len() && len(values) < most; row++ {
		if t.rows[row].outcome != Passed {
			continue
		}
		if cell := t.Value(row, column); cell.HasValue() && !seen[cell.Text] {
			seen[cell.Text], values = true, append(values, cell.Text)
		}
	}
	return values
}
