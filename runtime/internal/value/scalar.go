package value

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"mapwright/model"
)

// Scalar holds one value outside a column, such as a group's running total. The zero value is NULL.
// It does not know its type: it must be read as the base that it was last set as.
//
// An aggregator keeps several for every group, so it is small and has no pointer for the collector to follow.
type Scalar struct {
	// All values but long strings share these words.
	low, high uint64
	// extraItem counts from 1 among the items of an [ExtraStore].
	extraItem uint32
	// scale is also the length of a short string, and more than that for a long one.
	scale        uint8
	negative     bool
	present, cut bool
}

// IsNull reports whether there is no value.
func (s *Scalar) IsNull() bool { return !s.present }

// SetNull removes the value. Numbers then read as 0.
func (s *Scalar) SetNull() { *s = Scalar{extraItem: s.extraItem} }

// Int returns an integer or a bigint.
func (s *Scalar) Int() int64 { return int64(s.low) }

// SetInt sets an integer or a bigint.
func (s *Scalar) SetInt(v int64) { s.low, s.present = uint64(v), true }

// Decimal returns a decimal.
func (s *Scalar) Decimal() Decimal { return Decimal{s.low, s.high, s.scale, s.negative} }

// SetDecimal sets a decimal.
func (s *Scalar) SetDecimal(v Decimal) {
	s.low, s.high, s.scale, s.negative, s.present = v.low, v.high, v.scale, v.negative, true
}

// Float returns a double.
func (s *Scalar) Float() float64 { return math.Float64frombits(s.low) }

// SetFloat sets a double.
func (s *Scalar) SetFloat(v float64) { s.low, s.present = math.Float64bits(v), true }

func (s *Scalar) moment() Moment { return Moment{int64(s.low), int32(s.high)} }

// shortText is a string that fits in a scalar's words.
type shortText [16]byte

// ExtraBytes estimates what a scalar with this text, or later with one like it, takes in its extra store.
func ExtraBytes(text []byte) int {
	const itemBytes = 48
	if len(text) <= len(shortText{}) {
		return 0
	}
	return itemBytes + 2*len(text)
}

func (s *Scalar) setText(text []byte, extra *TextExtraStore) {
	var short shortText
	s.present, s.scale = true, uint8(min(len(text), len(short)+1))
	if len(text) <= len(short) {
		copy(short[:], text)
		s.low, s.high = binary.LittleEndian.Uint64(short[:8]), binary.LittleEndian.Uint64(short[8:])
		return
	}
	long := extra.Of(s)
	*long = append((*long)[:0], text...)
}

func (s *Scalar) textIn(room *shortText, extra *TextExtraStore) []byte {
	if int(s.scale) > len(room) {
		return *extra.Of(s)
	}
	binary.LittleEndian.PutUint64(room[:8], s.low)
	binary.LittleEndian.PutUint64(room[8:], s.high)
	return room[:s.scale]
}

// Load copies in a row of a column, with its cut mark.
func (s *Scalar) Load(c *Column, row int, extra *TextExtraStore) {
	if c.IsNull(row) {
		s.SetNull()
		return
	}
	switch c.base {
	case model.String:
		s.setText(c.Text(row), extra)
		s.cut = c.WasCut(row)
	case model.Integer, model.Bigint:
		s.SetInt(c.Int(row))
	case model.Decimal:
		s.SetDecimal(c.Decimal(row))
	case model.Double:
		s.SetFloat(c.Float(row))
	default:
		m := c.Moment(row)
		s.low, s.high, s.present = uint64(m.seconds), uint64(m.nanos), true
	}
}

// Store sets a row of a column to the value, with its cut mark.
func (s *Scalar) Store(c *Column, row int, extra *TextExtraStore) {
	if !s.present {
		c.SetNull(row)
		return
	}
	switch c.base {
	case model.String:
		var room shortText
		c.SetText(row, s.textIn(&room, extra))
		if s.cut {
			c.markCut(row)
		}
	case model.Integer, model.Bigint:
		c.SetInt(row, s.Int())
	case model.Decimal:
		c.SetDecimal(row, s.Decimal())
	case model.Double:
		c.SetFloat(row, s.Float())
	default:
		c.SetMoment(row, s.moment())
	}
}

// Compare returns -1, 0 or 1 as the value is less than, equal to or greater than a row. Neither may be NULL.
func (s *Scalar) Compare(c *Column, row int, extra *TextExtraStore) int {
	switch c.base {
	case model.String:
		var room shortText
		return bytes.Compare(s.textIn(&room, extra), c.Text(row))
	case model.Integer, model.Bigint:
		return cmp.Compare(s.Int(), c.Int(row))
	case model.Decimal:
		return s.Decimal().Cmp(c.Decimal(row))
	case model.Double:
		return cmp.Compare(s.Float(), c.Float(row))
	default:
		return s.moment().Compare(c.Moment(row))
	}
}
