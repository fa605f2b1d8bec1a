package value

import (
	"bytes"
	"math"
	"strconv"
	"unsafe"

	"mapwright/model"
)

// numeral is a number as text spells it, taken apart.
type numeral struct {
	// text is all of the number, and is empty if there is none.
	text            []byte
	whole, fraction []byte
	exponent        int
	negative        bool
}

// maxExponent is far beyond any number that a port holds, and keeps a long exponent from wrapping.
const maxExponent = 1 << 28

// scanNumeral takes apart the number that text starts with, up to any exponent.
func scanNumeral(text []byte, point byte) numeral {
	var n numeral
	rest, negative := cutSign(text)
	n.whole, rest = cutDigits(rest)
	if len(rest) > 0 && rest[0] == point {
		n.fraction, rest = cutDigits(rest[1:])
	}
	if len(n.whole)+len(n.fraction) > 0 {
		n.text, n.negative = text[:len(text)-len(rest)], negative
	}
	return n
}

// scanScientific takes apart the number that text starts with, and its exponent.
func scanScientific(text []byte, point byte) numeral {
	n := scanNumeral(text, point)
	rest := text[len(n.text):]
	if len(n.text) == 0 || len(rest) == 0 || (rest[0] != 'e' && rest[0] != 'E') {
		return n
	}
	rest, negative := cutSign(rest[1:])
	digits, rest := cutDigits(rest)
	if len(digits) == 0 {
		return n
	}
	for _, digit := range digits {
		n.exponent = min(n.exponent*10+int(digit-'0'), maxExponent)
	}
	if negative {
		n.exponent = -n.exponent
	}
	n.text = text[:len(text)-len(rest)]
	return n
}

// wholeNumeral takes text apart, and reports whether all of it is one number.
func wholeNumeral(text []byte, point byte) (numeral, bool) {
	n := scanScientific(text, point)
	return n, len(text) > 0 && len(n.text) == len(text)
}

func isSign(c byte) bool { return c == '-' || c == '+' }

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && isSign(text[0]) {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func cutDigits(text []byte) (digits, rest []byte) {
	end := 0
	for end < len(text) && text[end]-'0' <= 9 {
		end++
	}
	return text[:end], text[end:]
}

// parsePlain reads the usual spelling of a number in one pass: a few digits, with perhaps a minus
// and a point. Whatever it declines is left to [wholeNumeral].
func parsePlain(text []byte, point byte) (Decimal, bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	if len(text) == 0 || len(text) > wordDigits {
		return Decimal{}, false
	}
	var digits uint64
	scale := 0
	for i, c := range text {
		switch {
		case c-'0' <= 9:
			digits = digits*10 + uint64(c-'0')
		case c == point && scale == 0 && i < len(text)-1:
			scale = len(text) - 1 - i
		default:
			return Decimal{}, false
		}
	}
	return wordDecimal(digits, scale, negative), true
}

// decimal returns the number, and whether it kept every digit that is not zero.
func (n numeral) decimal() (d Decimal, exact bool, err error) {
	var digits wide
	scale, kept := len(n.fraction)-n.exponent, 0
	// last is the place after the point of the last digit that is not zero.
	last, place := 0, -len(n.whole)-n.exponent
	for _, part := range [...][]byte{n.whole, n.fraction} {
		for _, digit := range part {
			place++
			if digit != '0' {
				last = place
			}
			if kept > model.MaxPrecision {
				scale--
			} else if kept > 0 || digit != '0' {
				digits, kept = digits.timesWord(10).plus(wide{uint64(digit - '0')}), kept+1
			}
		}
	}
	if scale < 0 && (kept == 0 || kept-scale <= model.MaxPrecision) {
		digits, scale = digits.padded(min(-scale, model.MaxPrecision)), 0
	}
	d, err = wideDecimal(digits, scale, n.negative)
	return d, last <= d.Scale(), err
}

// float returns the double nearest to the number, and whether it is within range.
func (n numeral) float(point byte) (float64, bool) {
	text := n.text
	if len(text) == 0 {
		return 0, true
	}
	if at := bytes.IndexByte(text, point); at >= 0 && point != '.' {
		var buffer [decimalTextBytes]byte
		text = append(buffer[:0], text...)
		text[at] = '.'
	}
	return parseFloat(text)
}

func parseFloat(text []byte) (float64, bool) {
	// ParseFloat keeps nothing of its argument, and a copy of a long number would be allocated.
	f, err := strconv.ParseFloat(unsafe.String(unsafe.SliceData(text), len(text)), 64)
	return f, err == nil
}

// ParseDecimal reads text that is wholly a number, such as -12.50 or 1e3.
func ParseDecimal(text []byte) (Decimal, error) {
	if d, ok := parsePlain(text, '.'); ok {
		return d, nil
	}
	n, ok := wholeNumeral(text, '.')
	if !ok {
		return Decimal{}, isNot(text, model.Decimal)
	}
	d, _, err := n.decimal()
	return d, err
}

// decimalFromFloat returns the decimal that a double is written as, so 0.1 stays 0.1.
func decimalFromFloat(f float64) (Decimal, error) {
	var buffer [decimalTextBytes]byte
	return ParseDecimal(appendFloat(buffer[:0], f))
}

// appendFloat appends the fewest digits that read back as f, with an exponent only at the extremes.
func appendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size == 0:
		return append(dst, '0')
	case size < 1e-16 || size >= 1e21:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}
