package value

import (
	"slices"
	"unsafe"

	"mapwright/model"
)

// A batch ends at whichever of these it reaches first.
const (
	BatchRows  = 2048
	BatchBytes = 1 << 20
	batchCells = 1 << 15
)

// RowsOfBatch returns how many rows of so many columns make a batch.
func RowsOfBatch(columns int) int { return max(1, min(BatchRows, batchCells/max(columns, 1))) }

// Batch is a run of a stream's rows. It never changes once it has been passed on,
// so any number of nodes and goroutines may share it and its columns.
type Batch struct {
	// Number counts the batches of a stream, so that branches that meet again can be matched.
	// The parts that a node cuts a batch into all have its number.
	Number int
	// Columns has one entry for each pin of the node. It is nil where nothing reads the pin.
	Columns []*Column
	// Hidden has one entry for each row, selected or not.
	Hidden []Hidden
	// Selection is the rows that are still present.
	Selection Selection
	// Failed is the rows that a row error removed earlier in this stream.
	Failed Selection
}

// Hidden is what a row carries besides its ports.
type Hidden struct {
	Origin
	// Transaction numbers the row's transaction from 1. It is 0 before any transaction control, where a negative number
	// is the row's [Hidden.Position].
	Transaction int64
	// Serial is 0 in a run. It lies in what would be padding, and is not written to a spill then.
	Serial    Serial
	Operation Operation
}

// Position is the row's place in a stream whose rows have been divided by key, by which their order is restored.
func (h Hidden) Position() int64 { return -h.Transaction - 1 }

// SetPosition is for a row that is in no transaction.
func (h *Hidden) SetPosition(position int64) { h.Transaction = -position - 1 }

// OnlyPlace returns the origin and any position.
func (h Hidden) OnlyPlace() Hidden {
	return Hidden{Origin: h.Origin, Transaction: min(h.Transaction, 0)}
}

// Serial numbers the rows of a stream from 1, so that a preview can follow one from node to node.
type Serial int32

// Origin is the place that a row was read from.
type Origin struct {
	// Line is the line on which the row starts, or its number among sample rows, from 1.
	Line int64
	// File indexes the run's list of the files that it read.
	File int32
}

// Operation is what a database target is to do with a row. Its values are Informatica's DD_ constants.
type Operation uint8

// The operations.
const (
	Insert Operation = iota
	Update
	Delete
	Reject
)

// Rows returns the number of rows, selected or not.
func (b *Batch) Rows() int { return len(b.Hidden) }

// Bytes estimates the memory that the batch's columns take.
func (b *Batch) Bytes() int {
	total := 0
	for _, column := range b.Columns {
		if column != nil {
			total += column.Bytes()
		}
	}
	return total
}

// SelectedBytes is [Batch.Bytes] for only the selected rows. It is the same after the batch has been in a file.
func (b *Batch) SelectedBytes() (total int) {
	const cellBytes = 16
	for _, column := range b.Columns {
		if column != nil {
			total += cellBytes*len(b.Selection) + column.TextBytesOf(b.Selection)
		}
	}
	return total
}

// Footprint returns all the memory that the batch keeps alive, with spare capacity and what it may share.
func (b *Batch) Footprint() int {
	total := int(unsafe.Sizeof(*b)) + capacityBytes(b.Columns) + capacityBytes(b.Hidden) + capacityBytes(b.Failed)
	if len(b.Selection) > 0 && &b.Selection[0] != &everyRow[0] {
		total += capacityBytes(b.Selection)
	}
	for _, c := range b.Columns {
		if c != nil {
			total += int(unsafe.Sizeof(*c)) + cap(c.present) + cap(c.cut) + cap(c.text) + capacityBytes(c.spans) +
				capacityBytes(c.ints) + capacityBytes(c.decimals) + capacityBytes(c.floats) + capacityBytes(c.moments)
		}
	}
	return total
}

func capacityBytes[T any](values []T) int { return cap(values) * int(unsafe.Sizeof(values[0])) }

// WidestText returns the most bytes of text that any of the selected rows could have.
func (b *Batch) WidestText() (bytes int) {
	for _, column := range b.Columns {
		if column == nil || column.base != model.String {
			continue
		}
		widest := 0
		for _, row := range b.Selection {
			s := column.spans[row&column.mask]
			widest = max(widest, s.end-s.start)
		}
		bytes += widest
	}
	return bytes
}

// RowsWithin returns the first of some rows, as many as have about [BatchBytes] of text in the listed columns, and at
// least one. Many columns may share one long value.
func (b *Batch) RowsWithin(rows Selection, columns []int) Selection {
	total := func(bytes func(*Column) int) (sum int) {
		for _, at := range columns {
			if column := b.Columns[at]; column != nil {
				sum += bytes(column)
			}
		}
		return sum
	}
	rows = rows[:min(len(rows), 2*RowsOfBatch(len(columns)))]
	if total(func(c *Column) int { return len(c.text) * max(1, len(rows)&^c.mask) }) <= BatchBytes {
		return rows
	}
	for len(rows) > 1 && total(func(c *Column) int { return c.TextBytesOf(rows) }) > 2*BatchBytes {
		rows = rows[:len(rows)/2]
	}
	return rows
}

// Slice returns a view of the rows from start up to end.
func (b *Batch) Slice(start, end int) *Batch {
	part := &Batch{
		Number:    b.Number,
		Columns:   slices.Clone(b.Columns),
		Hidden:    b.Hidden[start:end],
		Selection: b.Selection.rebased(start, end),
		Failed:    b.Failed.rebased(start, end),
	}
	for i, column := range b.Columns {
		if column != nil {
			part.Columns[i] = column.Slice(start, end)
		}
	}
	return part
}
