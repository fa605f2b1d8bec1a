package database

import (
	"math"
	"strconv"
	"strings"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// cell is a value as a database gave it.
type cell struct {
	text string
	kind cellKind
}

type cellKind uint8

const (
	nullCell cellKind = iota
	textCell
	exactCell
	floatCell
	// A truthCell's text is true or false.
	truthCell
)

// spelt returns the cell as a file would have it for a port of that type. A value that is not one is left to fail there.
func (c cell) spelt(t model.Type) string {
	switch {
	case c.kind == truthCell && t.Base.IsNumber():
		if c.text == "true" {
			return "1"
		}
		return "0"
	case c.kind == floatCell && t.Precision > 0:
		return withoutNoise(c.text, t.Scale)
	case c.kind == exactCell && t.Base.IsWhole():
		return withoutZeros(c.text)
	case c.kind == textCell && (t.Base == model.Datetime || t.Base == model.Date):
		return inUTC(c.text)
	}
	return c.text
}

func withoutZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

// floatDigits is how many digits of any decimal come back from a float.
const floatDigits = 15

// withoutNoise gives a float only so many places, if it differs from that only beyond [floatDigits].
// SQLite keeps decimals as floats, and so its sum of 0.1 and 0.2 is 0.30000000000000004.
func withoutNoise(text string, places int) string {
	x, err := strconv.ParseFloat(text, 64)
	if _, fraction, _ := strings.Cut(text, "."); err != nil || len(fraction) <= places || math.Abs(x) >= math.Pow10(floatDigits-places-1) {
		return text
	}
	short := strconv.FormatFloat(x, 'f', places, 64)
	y, _ := strconv.ParseFloat(short, 64)
	if strconv.FormatFloat(x, 'e', floatDigits-1, 64) != strconv.FormatFloat(y, 'e', floatDigits-1, 64) {
		return text
	}
	return short
}

// reformatted writes an ISO date or time in a port's format.
func reformatted(text string, format *value.DateFormat) string {
	for _, layout := range []string{time.DateTime, time.DateOnly, time.TimeOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return string(format.Append(nil, value.MomentOf(t.AddDate(max(1-t.Year(), 0), 0, 0))))
		}
	}
	return text
}
