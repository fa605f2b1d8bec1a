package connect

import (
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// builder turns the text of fields into one chunk after another.
type builder struct {
	width int
	// used has an entry for each field that is converted.
	used   []usedField
	hidden []value.Hidden
	faults []Fault
	ragged value.Selection
}

type usedField struct {
	index  int
	base   model.Base
	parse  value.Parser
	column *value.Column
	// textPerRow is the size of the last batch's strings, so that the next is allocated once.
	textPerRow int
}

func newBuilder(file model.File, fields []Field) (*builder, error) {
	b := &builder{width: len(fields)}
	for i, field := range fields {
		if field.Unused {
			continue
		}
		spelling := value.Spelling{
			DateFormat: field.Format, DecimalSeparator: file.DecimalSeparator, ThousandsSeparator: file.ThousandsSeparator,
			PowerCenterDates: field.PowerCenterDates,
		}
		parse, err := spelling.Parser(field.Type)
		if err != nil {
			return nil, fmt.Errorf("port %s: %w", field.Port, err)
		}
		b.used = append(b.used, usedField{index: i, base: field.Type.Base, parse: parse})
	}
	return b, nil
}

func (b *builder) batchRows() int { return value.RowsOfBatch(len(b.used)) }

// collect returns the rows that fill adds, if it adds any, beside its error.
func (b *builder) collect(maxRows int, fill func() error) (Chunk, error) {
	b.start(maxRows)
	err := fill()
	if len(b.hidden) == 0 {
		return Chunk{}, err
	}
	return b.finish(), err
}

// start begins a chunk of at least one row and at most maxRows or a batch.
func (b *builder) start(maxRows int) {
	rows := max(1, min(maxRows, b.batchRows()))
	b.hidden, b.faults, b.ragged = make([]value.Hidden, 0, rows), nil, nil
	for i := range b.used {
		field := &b.used[i]
		field.column = value.NewColumn(field.base, rows)
		field.column.Reserve(min(field.textPerRow*rows*9/8, value.BatchBytes))
	}
}

func (b *builder) isFull() bool { return len(b.hidden) == cap(b.hidden) }

// addRow adds a row of NULLs and returns its place.
func (b *builder) addRow(origin value.Origin) int {
	// Setting two fields in place is far quicker than copying in a whole struct.
	row := len(b.hidden)
	b.hidden = b.hidden[:row+1]
	b.hidden[row].Line, b.hidden[row].File = origin.Line, origin.File
	return row
}

// recordOf returns the latest row's text, which is made once however many faults the row has.
func (b *builder) recordOf(text func() string) string {
	if last := len(b.faults) - 1; last >= 0 && b.faults[last].Row == len(b.hidden)-1 {
		return b.faults[last].Record
	}
	return text()
}

// fail notes a fault in the latest row.
func (b *builder) fail(field int, text []byte, record string, err error) {
	b.faults = append(b.faults, Fault{Row: len(b.hidden) - 1, Field: field, Value: string(text), Record: record, Err: err})
}

func (b *builder) finish() Chunk {
	rows := len(b.hidden)
	batch := &value.Batch{Columns: make([]*value.Column, b.width), Hidden: b.hidden[:rows:rows], Selection: value.All(rows)}
	for i := range b.used {
		field := &b.used[i]
		field.column.Resize(rows)
		field.textPerRow = (field.column.TextBytes() + rows - 1) / rows
		batch.Columns[field.index] = field.column
	}
	return Chunk{Batch: batch, Faults: b.faults, Ragged: b.ragged}
}
