package value

import (
	"iter"
	"slices"

	"mapwright/model"
)

// Shape gives the base of each column of a batch. [model.Null] stands for a column that is left out.
type Shape []model.Base

// NewColumns returns columns of this shape, each of rows NULLs.
func (s Shape) NewColumns(rows int) []*Column {
	columns := make([]*Column, len(s))
	for i, base := range s {
		if base != model.Null {
			columns[i] = NewColumn(base, rows)
		}
	}
	return columns
}

// Present yields the index of each column that is not left out.
func (s Shape) Present() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, base := range s {
			if base != model.Null && !yield(i) {
				return
			}
		}
	}
}

// BatchRows returns how many rows of this shape make a batch.
func (s Shape) BatchRows() int {
	columns := 0
	for range s.Present() {
		columns++
	}
	return RowsOfBatch(columns)
}

// Builder collects rows into a batch, for the nodes that move or make rows.
type Builder struct {
	shape    Shape
	columns  []*Column
	hidden   []Hidden
	capacity int
	// texts lists the string columns.
	texts     []int
	batchRows int
}

// NewBuilder returns a builder with no rows.
func NewBuilder(shape Shape) *Builder {
	b := &Builder{shape: shape, columns: shape.NewColumns(0), batchRows: shape.BatchRows()}
	for pin, base := range shape {
		if base == model.String {
			b.texts = append(b.texts, pin)
		}
	}
	return b
}

// Len returns the number of rows collected.
func (b *Builder) Len() int { return len(b.hidden) }

// Columns returns the columns that are being filled.
func (b *Builder) Columns() []*Column { return b.columns }

// Hidden returns what a collected row carries besides its columns.
func (b *Builder) Hidden(row int) Hidden { return b.hidden[row] }

// SetHidden changes what a collected row carries besides its columns.
func (b *Builder) SetHidden(row int, hidden Hidden) { b.hidden[row] = hidden }

// Add starts a row and returns its index. The caller sets it in every column.
func (b *Builder) Add(hidden Hidden) int {
	if len(b.hidden) == b.capacity {
		b.grow(0)
	}
	b.hidden = append(b.hidden, hidden)
	return len(b.hidden) - 1
}

// Room returns how many more rows, each with that much text, make a batch. It is at least 1.
func (b *Builder) Room(textPerRow int) int {
	return max(1, min(b.batchRows-len(b.hidden), (BatchBytes-b.textBytes())/max(textPerRow, 1)))
}

// AddFrom starts a row for each of some rows of a batch, and returns the index of the first.
// The caller sets them in every column.
func (b *Builder) AddFrom(batch *Batch, rows []int) int {
	first := len(b.hidden)
	if first+len(rows) > b.capacity {
		b.grow(first + len(rows))
	}
	b.hidden = b.hidden[:first+len(rows)]
	gather(b.hidden[first:], batch.Hidden, rows, -1)
	return first
}

func (b *Builder) grow(atLeast int) {
	const firstCapacity, growth = 32, 8
	b.capacity = max(atLeast, min(max(firstCapacity, growth*b.capacity), b.capacity+b.batchRows))
	b.hidden = slices.Grow(b.hidden, b.capacity-len(b.hidden))
	b.resize(b.capacity)
}

// Append adds a copy of a row of columns that have the builder's shape.
func (b *Builder) Append(from []*Column, fromRow int, hidden Hidden) {
	row := b.Add(hidden)
	for i, column := range b.columns {
		if column != nil {
			column.Copy(row, from[i], fromRow)
		}
	}
}

// Truncate drops the rows from index rows on.
func (b *Builder) Truncate(rows int) {
	b.hidden = b.hidden[:rows]
	if rows > 0 {
		return
	}
	// The text of dropped rows must not pile up, or make an empty builder full.
	for _, column := range b.columns {
		if column != nil {
			column.Recycle(0)
		}
	}
}

// Full reports whether the rows make a batch.
func (b *Builder) Full() bool { return len(b.hidden) >= b.batchRows || b.textBytes() >= BatchBytes }

func (b *Builder) textBytes() (total int) {
	for _, pin := range b.texts {
		total += b.columns[pin].TextBytes()
	}
	return total
}

// Take returns the rows as a batch and leaves the builder empty.
func (b *Builder) Take() *Batch {
	rows := len(b.hidden)
	b.resize(rows)
	batch := &Batch{Columns: b.columns, Hidden: b.hidden, Selection: All(rows)}
	// The next batch is likely to be like this one, so it gets its room at once.
	b.capacity = min(rows, b.batchRows)
	b.columns, b.hidden = b.shape.NewColumns(b.capacity), make([]Hidden, 0, b.capacity)
	for _, pin := range b.texts {
		b.columns[pin].Reserve(min(batch.Columns[pin].TextBytes()*17/16, BatchBytes))
	}
	return batch
}

func (b *Builder) resize(rows int) {
	for _, column := range b.columns {
		if column != nil {
			column.Resize(rows)
		}
	}
}
