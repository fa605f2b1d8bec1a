package value

import "mapwright/model"

// TextBytesOf returns the size of the strings in some rows, as a copy would have them. It is 0 for other types.
func (c *Column) TextBytesOf(rows Selection) (total int) {
	if len(c.text) == 0 {
		return 0
	}
	for _, row := range rows {
		if at := row & c.mask; c.present[at] {
			total += c.spans[at].end - c.spans[at].start
		}
	}
	return total
}

// BufferBytes returns the memory that the column has for text.
func (c *Column) BufferBytes() int { return cap(c.text) }

// NeedsBuffer reports whether the column is one of strings and has no memory for them.
func (c *Column) NeedsBuffer() bool { return c.base == model.String && cap(c.text) == 0 }

// SwapBuffer gives a scratch column other memory for its text, and returns the old. The column's strings are lost.
func (c *Column) SwapBuffer(buffer []byte) (old []byte) {
	old, c.text = c.text, buffer[:0]
	return old
}
