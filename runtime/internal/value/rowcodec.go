package value

import (
	"encoding/binary"
	"math"

	"mapwright/model"
)

// The codecs serve a run's own buffers and temporary files, so they trust what they read.

// nullCell is a NULL of any type. No value begins with this byte.
const nullCell = firstNull

// Flags in the first byte of a decimal, whose other bits are its scale plus one.
const negativeFlag, wideFlag = 0x80, 0x40

// AppendRow appends a compact copy of a row, from the columns that the shape has.
func (s Shape) AppendRow(dst []byte, columns []*Column, row int, hidden Hidden) []byte {
	dst = hidden.append(dst)
	for i, base := range s {
		if base != model.Null {
			dst = columns[i].appendCell(dst, row)
		}
	}
	return dst
}

// ReadRow sets a row from what [Shape.AppendRow] wrote, and leaves alone the columns that the shape lacks.
func (s Shape) ReadRow(src []byte, columns []*Column, row int) (hidden Hidden, rest []byte) {
	hidden, src = readHidden(src)
	for i, base := range s {
		if base != model.Null {
			src = columns[i].readCell(src, row)
		}
	}
	return hidden, src
}

// AppendEncoded adds a row that [Shape.AppendRow] wrote in the builder's shape.
func (b *Builder) AppendEncoded(src []byte) {
	row := b.Add(Hidden{})
	b.hidden[row], _ = b.shape.ReadRow(src, b.columns, row)
}

// numberedFlag, beside a row's operation, says that its serial follows.
const numberedFlag = 0x40

func (h Hidden) append(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(h.Line))
	dst = binary.AppendUvarint(dst, uint64(h.Transaction))
	both := uint64(uint32(h.File))<<8 | uint64(h.Operation)
	if h.Serial == 0 {
		return binary.AppendUvarint(dst, both)
	}
	return binary.AppendUvarint(binary.AppendUvarint(dst, both|numberedFlag), uint64(uint32(h.Serial)))
}

func readHidden(src []byte) (Hidden, []byte) {
	line, src := readUvarint(src)
	transaction, src := readUvarint(src)
	both, src := readUvarint(src)
	var serial uint64
	if both&numberedFlag != 0 {
		serial, src = readUvarint(src)
	}
	return Hidden{
		Origin:      Origin{Line: int64(line), File: int32(both >> 8)},
		Transaction: int64(transaction), Serial: Serial(serial), Operation: Operation(both &^ numberedFlag),
	}, src
}

func readUvarint(src []byte) (n uint64, rest []byte) {
	for i, shift := 0, uint(0); ; i, shift = i+1, shift+7 {
		n |= uint64(src[i]&0x7F) << shift
		if src[i] < 0x80 {
			return n, src[i+1:]
		}
	}
}

func (c *Column) appendCell(dst []byte, row int) []byte {
	if c.IsNull(row) {
		return append(dst, nullCell)
	}
	switch c.base {
	case model.String:
		header := uint64(len(c.Text(row))+1) << 1
		if c.WasCut(row) {
			header |= 1
		}
		return c.appendString(binary.AppendUvarint(dst, header), row)
	case model.Integer, model.Bigint:
		return appendOrderedInt(dst, c.Int(row))
	case model.Decimal:
		return c.Decimal(row).appendCell(dst)
	case model.Double:
		return binary.LittleEndian.AppendUint64(append(dst, middleTag), math.Float64bits(c.Float(row)))
	default:
		m := c.Moment(row)
		return binary.AppendUvarint(appendOrderedInt(dst, m.seconds), uint64(m.nanos))
	}
}

func (c *Column) readCell(src []byte, row int) (rest []byte) {
	if src[0] == nullCell {
		c.SetNull(row)
		return src[1:]
	}
	switch c.base {
	case model.String:
		header, rest := readUvarint(src)
		size := header>>1 - 1
		c.SetText(row, rest[:size])
		if header&1 != 0 {
			c.markCut(row)
		}
		return rest[size:]
	case model.Integer, model.Bigint:
		n, rest := readOrderedInt(src)
		c.SetInt(row, n)
		return rest
	case model.Decimal:
		d, rest := readDecimalCell(src)
		c.SetDecimal(row, d)
		return rest
	case model.Double:
		c.SetFloat(row, math.Float64frombits(binary.LittleEndian.Uint64(src[1:])))
		return src[1+8:]
	default:
		seconds, rest := readOrderedInt(src)
		nanos, rest := readUvarint(rest)
		c.SetMoment(row, Moment{seconds, int32(nanos)})
		return rest
	}
}

func (d Decimal) appendCell(dst []byte) []byte {
	header := d.scale + 1
	if d.negative {
		header |= negativeFlag
	}
	if d.high == 0 {
		return binary.AppendUvarint(append(dst, header), d.low)
	}
	return binary.AppendUvarint(binary.AppendUvarint(append(dst, header|wideFlag), d.low), d.high)
}

func readDecimalCell(src []byte) (d Decimal, rest []byte) {
	header := src[0]
	d.scale, d.negative = header&^(negativeFlag|wideFlag)-1, header&negativeFlag != 0
	d.low, rest = readUvarint(src[1:])
	if header&wideFlag != 0 {
		d.high, rest = readUvarint(rest)
	}
	return d, rest
}
