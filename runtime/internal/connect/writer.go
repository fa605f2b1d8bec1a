package connect

import (
	"fmt"
	"io"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Writer takes the rows of a target.
type Writer interface {
	Write(batch *value.Batch, rows value.Selection) error
	// Close finishes the file. It does not close the [io.Writer] beneath.
	Close() error
	// Abort frees what an unfinished file holds.
	Abort()
}

// Preparer is a [Writer] that can do most of its work on other goroutines.
type Preparer interface {
	// Prepare may be called at any time before Close. What it returns stands for the call of Write.
	Prepare(batch *value.Batch, rows value.Selection) (write func() error)
}

// Prepare is [Preparer.Prepare] for any writer.
func Prepare(w Writer, batch *value.Batch, rows value.Selection) (write func() error) {
	if p, ok := w.(Preparer); ok {
		return p.Prepare(batch, rows)
	}
	return func() error { return w.Write(batch, rows) }
}

// Output is a file that is about to be written.
type Output struct {
	To   io.Writer
	File model.File
	// Fields[i] is taken from a batch's Columns[Columns[i]]. A nil column is all NULL.
	Fields  []Field
	Columns []int
	// Existing is the old content. If File.Append is set, To already has it. Otherwise To is empty,
	// and Existing is needed only where [KeepsOtherContent] says so.
	Existing *io.SectionReader
	// Scratch is needed only for a workbook or a Parquet file.
	Scratch *Scratch
}

// WrittenField is a field with its column in a batch, and its date format if it has one.
type WrittenField struct {
	Field
	Column     int
	DateFormat *value.DateFormat
}

func (out Output) WrittenFields() (fields []WrittenField, err error) {
	for i, field := range out.Fields {
		written := WrittenField{Field: field, Column: out.Columns[i]}
		if field.Format != "" && field.Type.Base.IsTemporal() {
			if written.DateFormat, err = value.CompileDateFormat(field.Format); err != nil {
				return nil, fmt.Errorf("port %s: %w", field.Port, err)
			}
		}
		fields = append(fields, written)
	}
	return fields, nil
}

// CellError says why a target cannot hold one value.
func CellError(field Field, text []byte, origin value.Origin, reason string) error {
	return fmt.Errorf("column %s, from line %d: %s %s", field.Name, origin.Line, value.Quote(text), reason)
}

// CheckDistinct refuses fields that a format which knows columns only by name could not tell apart.
func CheckDistinct(fields []Field) error {
	ports := make(map[string]string, len(fields))
	for _, field := range fields {
		if other, taken := ports[field.Name]; taken {
			return fmt.Errorf("ports %s and %s both write the column %q: give one of them another", other, field.Port, field.Name)
		}
		ports[field.Name] = field.Port
	}
	return nil
}
