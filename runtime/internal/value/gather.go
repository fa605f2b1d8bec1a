package value

import "mapwright/model"

// CopyRows sets the rows from at on to some rows of another column, as [Column.Copy] would one by one.
func (c *Column) CopyRows(at int, from *Column, rows []int) {
	gather(c.present[at:], from.present, rows, from.mask)
	switch from.base {
	case model.String:
		for i, row := range rows {
			if from.IsNull(row) {
				continue
			}
			c.EndText(at+i, from.appendString(c.text, row))
			if from.WasCut(row) {
				c.markCut(at + i)
			}
		}
	case model.Integer, model.Bigint:
		gather(c.ints[at:], from.ints, rows, from.mask)
	case model.Decimal:
		gather(c.decimals[at:], from.decimals, rows, from.mask)
	case model.Double:
		gather(c.floats[at:], from.floats, rows, from.mask)
	case model.Date, model.Time, model.Datetime:
		gather(c.moments[at:], from.moments, rows, from.mask)
	case model.Null:
	}
}

func gather[T any](to, from []T, rows []int, mask int) {
	to = to[:len(rows)]
	for i, row := range rows {
		to[i] = from[row&mask]
	}
}

// Adopt sets the selected rows to those of a column whose type [Fits]. Like a [Conversion], it leaves cut marks behind.
func (c *Column) Adopt(from *Column, rows Selection) {
	overlay(c.present, from.present, rows, from.mask)
	switch from.base {
	case model.String:
		for _, row := range rows {
			if !from.IsNull(row) {
				c.EndText(row, from.appendString(c.text, row))
			}
		}
	case model.Integer, model.Bigint:
		overlay(c.ints, from.ints, rows, from.mask)
	case model.Decimal:
		overlay(c.decimals, from.decimals, rows, from.mask)
	case model.Double:
		overlay(c.floats, from.floats, rows, from.mask)
	case model.Date, model.Time, model.Datetime:
		overlay(c.moments, from.moments, rows, from.mask)
	case model.Null:
	}
}

func overlay[T any](to, from []T, rows Selection, mask int) {
	for _, row := range rows {
		to[row] = from[row&mask]
	}
}

// shortBytes is how much is copied for any short string. One move of a fixed size is
// several times quicker than a call that must first branch on the length.
const shortBytes = 32

// appendShort is append that may look at the spare room of text, and change that of dst.
func appendShort(dst, text []byte) []byte {
	at := len(dst)
	if len(text) > shortBytes || cap(text) < shortBytes || cap(dst)-at < shortBytes {
		return append(dst, text...)
	}
	short := [shortBytes]byte(text[:shortBytes])
	*(*[shortBytes]byte)(dst[at : at+shortBytes]) = short
	return dst[:at+len(text)]
}

// appendString appends a row of a string column.
func (c *Column) appendString(dst []byte, row int) []byte {
	s := c.spans[row&c.mask]
	return appendShort(dst, c.text[s.start:s.end])
}
