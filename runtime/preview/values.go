package preview

import (
	"maps"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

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

// PivotValues lists up to most of the values or periods that a pivot by a column would have, in ascending order.
// Nil stands for NULL, and comes last.
func (t *Table) PivotValues(column int, period model.Period, most int) []*string {
	pin, byKey := t.Columns[column].pin, map[string]*string{}
	format, _ := value.CompileDateFormat(period.DateFormat()) // The periods' formats are valid.
	for _, at := range t.rows {
		values := at.batch.Columns[pin]
		if at.outcome != Passed || values == nil || len(byKey) == most {
			continue
		}
		key := string(value.Key{{Column: pin, As: values.Base()}}.Append(nil, at.batch.Columns, at.row))
		switch {
		case values.IsNull(at.row):
			byKey[key] = nil
		case period != model.EachValue:
			text := string(format.Append(nil, values.Moment(at.row)))
			byKey[text] = &text
		default:
			byKey[key] = new(values.Format(at.row))
		}
	}
	var found, null []*string
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if byKey[key] == nil {
			null = []*string{nil}
		} else {
			found = append(found, byKey[key])
		}
	}
	return append(found, null...)
}
