package value

import (
	"cmp"
	"errors"
	"math"
	"math/bits"

	"mapwright/model"
)

// The errors of arithmetic.
var (
	ErrDivisionByZero = errors.New("division by zero")
	ErrOverflow       = errors.New("the number has more than 38 digits")
)

// Decimal is an exact number of up to 38 digits that keeps its places: 1.50 stays 1.50.
// A fraction that needs more digits is rounded, halves away from zero. The zero value is 0.
//
// It holds no pointer, so columns of decimals cost the garbage collector nothing.
// Each operation has a fast path for numbers whose digits fit in one word.
type Decimal struct {
	// low and high are the digits, without the point or the sign.
	low, high uint64
	scale     uint8
	// negative is never set for zero.
	negative bool
}

// DecimalFromInt returns a whole number as a decimal with no places.
func DecimalFromInt(n int64) Decimal {
	if n < 0 {
		return Decimal{low: -uint64(n), negative: true}
	}
	return Decimal{low: uint64(n)}
}

func wordDecimal(digits uint64, scale int, negative bool) Decimal {
	return Decimal{low: digits, scale: uint8(scale), negative: negative && digits != 0}
}

// wideDecimal returns digits × 10^-scale, with as much of its fraction as fits.
func wideDecimal(digits wide, scale int, negative bool) (Decimal, error) {
	// Rounding up can add a digit, which a second pass removes.
	for {
		excess := max(digits.digits(), scale) - model.MaxPrecision
		if excess <= 0 && scale >= 0 {
			return Decimal{digits[0], digits[1], uint8(scale), negative && !digits.isZero()}, nil
		}
		if excess > scale || scale < 0 {
			return Decimal{}, ErrOverflow
		}
		digits, scale = digits.rounded(excess), scale-excess
	}
}

func (d Decimal) wide() wide { return wide{d.low, d.high} }

// Scale returns the number of places after the point.
func (d Decimal) Scale() int { return int(d.scale) }

// Digits returns the number of digits from the first that is not zero to the last place.
func (d Decimal) Digits() int { return d.wide().digits() }

// Sign returns -1, 0 or 1.
func (d Decimal) Sign() int {
	switch {
	case d.negative:
		return -1
	case d.low|d.high == 0:
		return 0
	}
	return 1
}

// Neg returns -d.
func (d Decimal) Neg() Decimal {
	d.negative = d.Sign() > 0
	return d
}

// Abs returns d without its sign.
func (d Decimal) Abs() Decimal {
	d.negative = false
	return d
}

// alignWords returns the digits of both numbers at the larger scale, if each then fits in a word.
func alignWords(d, e Decimal) (a, b uint64, ok bool) {
	a, b = d.low, e.low
	var spill uint64
	switch gap := d.Scale() - e.Scale(); {
	case gap == 0:
	case gap > wordDigits || gap < -wordDigits:
		return 0, 0, false
	case gap > 0:
		spill, b = bits.Mul64(b, wordPower(gap))
	default:
		spill, a = bits.Mul64(a, wordPower(-gap))
	}
	return a, b, spill|d.high|e.high == 0
}

func alignWide(d, e Decimal) (a, b wide) {
	return d.wide().padded(e.Scale() - d.Scale()), e.wide().padded(d.Scale() - e.Scale())
}

// Cmp returns -1, 0 or 1 as d is less than, equal to or greater than e. 1.0 equals 1.00.
func (d Decimal) Cmp(e Decimal) int {
	if d.negative != e.negative {
		return cmp.Compare(d.Sign(), e.Sign())
	}
	if d.negative {
		d, e = e, d
	}
	if a, b, ok := alignWords(d, e); ok {
		return cmp.Compare(a, b)
	}
	a, b := alignWide(d, e)
	return a.compare(b)
}

// Add returns d + e, with the places of whichever has more.
func (d Decimal) Add(e Decimal) (Decimal, error) {
	scale := max(d.Scale(), e.Scale())
	if a, b, ok := alignWords(d, e); ok {
		switch {
		case d.negative == e.negative:
			low, high := bits.Add64(a, b, 0)
			return Decimal{low, high, uint8(scale), d.negative}, nil
		case a >= b:
			return wordDecimal(a-b, scale, d.negative), nil
		}
		return wordDecimal(b-a, scale, e.negative), nil
	}
	a, b := alignWide(d, e)
	switch {
	case d.negative == e.negative:
		return wideDecimal(a.plus(b), scale, d.negative)
	case a.compare(b) >= 0:
		return wideDecimal(a.minus(b), scale, d.negative)
	}
	return wideDecimal(b.minus(a), scale, e.negative)
}

// Sub returns d - e, with the places of whichever has more.
func (d Decimal) Sub(e Decimal) (Decimal, error) { return d.Add(e.Neg()) }

// Mul returns d × e, with the places of both together.
func (d Decimal) Mul(e Decimal) (Decimal, error) {
	scale, negative := d.Scale()+e.Scale(), d.negative != e.negative
	if spill, low := bits.Mul64(d.low, e.low); spill|d.high|e.high == 0 && scale <= model.MaxPrecision {
		return wordDecimal(low, scale, negative), nil
	}
	upper := wide{0, d.low, d.high}.timesWord(e.high)
	return wideDecimal(d.wide().timesWord(e.low).plus(upper), scale, negative)
}

// Div returns d / e with no zeros at the end of its fraction: 7 / 2 and 7.00 / 2 are both 3.5.
func (d Decimal) Div(e Decimal) (Decimal, error) {
	if e.Sign() == 0 {
		return Decimal{}, ErrDivisionByZero
	}
	// One digit more than a decimal holds is enough to round by.
	const wanted = model.MaxPrecision + 1
	scale := d.Scale() - e.Scale()
	zeros := wanted - max(scale, d.Digits()-e.Digits())
	digits, _ := d.wide().padded(zeros).over(e.wide())
	quotient, err := wideDecimal(digits, scale+zeros, d.negative != e.negative)
	return quotient.Trim(), err
}

// Mod returns what is left of d after taking out whole multiples of e. It has the sign of d.
func (d Decimal) Mod(e Decimal) (Decimal, error) {
	if e.Sign() == 0 {
		return Decimal{}, ErrDivisionByZero
	}
	a, b := alignWide(d, e)
	_, remainder := a.over(b)
	return wideDecimal(remainder, max(d.Scale(), e.Scale()), d.negative)
}

// Trim returns d with no zeros at the end of its fraction. Equal numbers trim to the same
// struct, so the result can be a key.
func (d Decimal) Trim() Decimal {
	digits, removed := d.wide().trimmed(d.Scale())
	return Decimal{digits[0], digits[1], d.scale - uint8(removed), d.negative}
}

// Round returns d with exactly that many places, padded with zeros or rounded with halves
// away from zero. Negative places round to tens, hundreds and so on.
func (d Decimal) Round(places int) (Decimal, error) {
	switch {
	case places == d.Scale():
		return d, nil
	case places > model.MaxPrecision:
		return Decimal{}, ErrOverflow
	case places < -model.MaxPrecision:
		return Decimal{}, nil
	case places < 0:
		return wideDecimal(d.wide().rounded(d.Scale()-places).padded(-places), 0, d.negative)
	case places > d.Scale():
		return d.pad(places)
	}
	if dropped := d.Scale() - places; d.high == 0 && dropped <= wordDigits {
		unit := wordPower(dropped)
		return wordDecimal(d.low/unit+d.low%unit/(unit/2), places, d.negative), nil
	}
	return wideDecimal(d.wide().rounded(d.Scale()-places), places, d.negative)
}

func (d Decimal) pad(places int) (Decimal, error) {
	if digits, _, ok := alignWords(d, Decimal{scale: uint8(places)}); ok {
		return wordDecimal(digits, places, d.negative), nil
	}
	digits := d.wide().padded(places - d.Scale())
	if digits.digits() > model.MaxPrecision {
		return Decimal{}, ErrOverflow
	}
	return wideDecimal(digits, places, d.negative)
}

// fit rounds d to the scale of a decimal(p,s), and reports whether it then has at most p digits.
func (d Decimal) fit(t model.Type) (Decimal, bool) {
	if t.Precision == 0 {
		return d, true
	}
	var err error
	if d.Scale() != t.Scale {
		d, err = d.Round(t.Scale)
	}
	limit := &powersOfTen[t.Precision]
	return d, err == nil && (d.high < limit[1] || d.high == limit[1] && d.low < limit[0])
}

// Int64 returns d rounded to a whole number, and whether that fits.
func (d Decimal) Int64() (int64, bool) {
	if d.scale > 0 {
		d, _ = d.Round(0) // Only padding can overflow.
	}
	if d.negative {
		return int64(-d.low), d.high == 0 && d.low <= -math.MinInt64
	}
	return int64(d.low), d.high == 0 && d.low <= math.MaxInt64
}

// Float64 returns the double that is nearest to d.
func (d Decimal) Float64() float64 {
	// Both operands are exact as doubles, so their quotient is rounded only once.
	if d.high == 0 && d.low <= 1<<53 && d.scale <= wordDigits {
		return float64(d.Sign()) * float64(d.low) / float64(wordPower(d.Scale()))
	}
	var buffer [decimalTextBytes]byte
	f, _ := parseFloat(d.Append(buffer[:0])) // Every decimal is within a double's range.
	return f
}

// decimalTextBytes is room for a sign, a zero, a point and all the digits, in whole groups.
const decimalTextBytes = model.MaxPrecision + 3 + groupDigits

// Append appends d with all of its places and no exponent.
func (d Decimal) Append(dst []byte) []byte {
	if d.negative {
		dst = append(dst, '-')
	}
	switch {
	case d.high == 0 && d.scale > 0 && d.scale <= wordDigits:
		unit := wordPower(d.Scale())
		return appendPadded(append(appendPadded(dst, d.low/unit, 1), '.'), d.low%unit, d.Scale())
	case d.high == 0:
		dst = appendPadded(dst, d.low, d.Scale()+1)
	default:
		upper, lower := bits.Div64(d.high, d.low, wordPower(wordDigits))
		dst = appendPadded(appendPadded(dst, upper, d.Scale()+1-wordDigits), lower, wordDigits)
	}
	if d.scale == 0 {
		return dst
	}
	point := len(dst) - d.Scale()
	dst = append(dst, 0)
	copy(dst[point+1:], dst[point:])
	dst[point] = '.'
	return dst
}

func (d Decimal) String() string { return string(d.Append(nil)) }
