package informatica

import (
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// builder appends one row's text to a column, and refuses to pass [expr.MaxTextBytes].
type builder struct {
	buffer  []byte
	start   int
	tooLong bool
}

func newBuilder(out *value.Column) builder {
	buffer := out.BeginText()
	return builder{buffer: buffer, start: len(buffer)}
}

func (b *builder) write(text []byte) {
	b.tooLong = b.tooLong || len(b.buffer)-b.start+len(text) > expr.MaxTextBytes
	if !b.tooLong {
		b.buffer = append(b.buffer, text...)
	}
}

func (b *builder) finish(out *value.Column, row int) error {
	if b.tooLong {
		return expr.ErrTextTooLong
	}
	out.EndText(row, b.buffer)
	return nil
}
