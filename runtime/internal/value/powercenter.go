package value

import (
	"bytes"
	"math"
	"strconv"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// PowerCenter's default date format, and the part of it that suits a time alone.
var (
	powerCenterDate = defaultFormat("MM/DD/YYYY HH24:MI:SS.US")
	powerCenterTime = defaultFormat("HH24:MI:SS.US")
)

func defaultFormat(letters string) *DateFormat {
	format, _ := CompileDateFormat(letters)
	return format.Loosely().endingAt(" ", ".")
}

// PowerCenterFormat returns that product's default format for a date, a time or both.
// A text may end after its date, or after its seconds.
func PowerCenterFormat(base model.Base) *DateFormat {
	if base == model.Time {
		return powerCenterTime
	}
	return powerCenterDate
}

// The forms of a date in a parameter file. A text may end after its date, its minutes or its seconds.
var (
	parameterDates = []*DateFormat{
		defaultFormat("MM/DD/YYYY HH24:MI:SS.NS").endingAt(" ", ":", "."),
		defaultFormat("MM/DD/RR HH24:MI:SS.NS").endingAt(" ", ":", "."),
	}
	blanksBeforeSeparator = lazyregexp.New(` +([-/\\:.])`)
)

// ParameterDateAsISO returns in ISO form a date that is written as in PowerCenter's parameter files: month first,
// with a year of two or four digits, and any separators.
func ParameterDateAsISO(text string) (string, bool) {
	text = blanksBeforeSeparator().ReplaceAllString(text, "$1")
	for _, format := range parameterDates {
		if moment, err := format.Parse([]byte(text)); err == nil {
			return string(moment.appendISO(nil, model.Datetime)), true
		}
	}
	return "", false
}

// StartsWithNonZero reports whether text starts with a number other than 0, which PowerCenter takes for true.
func StartsWithNonZero(text []byte) bool {
	return bytes.ContainsAny(scanNumeral(trimSpace(text), '.').text, "123456789")
}

// The digits that PowerCenter shows of a double, and the most that it keeps in a decimal before it
// takes a double instead.
const powerCenterDoubleDigits, powerCenterDecimalDigits = 15, 28

// AppendPowerCenterText is [Column.AppendText] with numbers as that product's TO_CHAR writes them.
func (c *Column) AppendPowerCenterText(dst []byte, row int) []byte {
	switch {
	case c.base == model.Double:
		return appendShownDouble(dst, c.Float(row))
	case c.base == model.Decimal && c.Decimal(row).Trim().Digits() > powerCenterDecimalDigits:
		return appendShownDouble(dst, c.Decimal(row).Float64())
	}
	return c.AppendText(dst, row)
}

// appendScientific appends the digits that PowerCenter shows of f, and their exponent.
func appendScientific(dst []byte, f float64) []byte {
	return strconv.AppendFloat(dst, f, 'e', powerCenterDoubleDigits-1, 64)
}

// roundToShownDigits drops the digits that PowerCenter does not show, which is where the errors of
// binary fractions gather.
func roundToShownDigits(f float64) float64 {
	var buffer [decimalTextBytes]byte
	// Past the largest double the result is infinite.
	shown, _ := strconv.ParseFloat(string(appendScientific(buffer[:0], f)), 64)
	return shown
}

func appendShownDouble(dst []byte, f float64) []byte {
	shown := roundToShownDigits(f)
	switch size := math.Abs(shown); {
	case size == 0:
		return append(dst, '0')
	// A number of 16 digits is written plainly only if that loses none of them.
	case size >= 1e-16 && size < 1e15, size >= 1e15 && size < 1e16 && shown == f:
		return strconv.AppendFloat(dst, shown, 'f', -1, 64)
	}
	var buffer [decimalTextBytes]byte
	mantissa, exponent, _ := bytes.Cut(appendScientific(buffer[:0], f), []byte("e"))
	dst = append(append(dst, bytes.TrimSuffix(bytes.TrimRight(mantissa, "0"), []byte("."))...), 'e', exponent[0])
	if len(exponent) < len("+000") {
		dst = append(dst, '0')
	}
	return append(dst, exponent[1:]...)
}
