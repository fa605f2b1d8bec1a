package value

import (
	"bytes"
	"errors"
	"fmt"

	"mapwright/model"
)

// NewNumberReader returns a conversion from text to a decimal or a double. It takes the spellings that a source
// takes by default, and like a source it gives NULL for blank text. It is for one goroutine.
func NewNumberReader(base model.Base) Conversion {
	field := &numberField{Type: model.Type{Base: base}, point: '.'}
	return func(to *Column, row int, from *Column, fromRow int) error {
		text := trimSpace(from.Text(fromRow))
		if d, ok := parsePlain(text, field.point); ok && to.setNumber(row, d, field.Type) {
			return nil
		}
		if len(text) == 0 {
			to.SetNull(row)
			return nil
		}
		n, ok := field.numeralOf(text)
		if !ok {
			return withAdvice(isNot(text, base), numberAdvice(text))
		}
		if !to.setFromNumeral(row, n, field.Type) {
			return doesNotFit(text, field.Type)
		}
		return nil
	}
}

// numeralOf takes apart text that is not empty, and reports whether it is a number in a spelling that a source takes.
func (f *numberField) numeralOf(text []byte) (numeral, bool) {
	if n, ok := wholeNumeral(text, f.point); ok {
		return n, true
	}
	return wholeNumeral(f.normalized(text), f.point)
}

// numberAdvice says how an expression can deal with text that is not a number.
func numberAdvice(text []byte) error {
	if bytes.ContainsRune(text, ',') && len(bytes.Trim(text, "0123456789+-., ")) == 0 {
		return errors.New("its comma may mark thousands or a fraction. Remove the comma with REPLACECHR, " +
			"or replace it with a point")
	}
	return model.Errorf("remove the other characters, or give the output port a default, which replaces an error. "+
		"To use the number at the start of the text, or 0, %v", model.Set(model.FieldConversions, "powercenter"))
}

// IsDouble reports whether text is a number by [IsNumber], and within the range of a double.
func IsDouble(text []byte) bool {
	n, ok := wholeNumeral(trimSpace(text), '.')
	// Only a long number or one with an exponent can be out of range, and parsing is slow.
	if ok && (n.exponent > 0 || len(n.whole) > model.MaxPrecision) {
		_, ok = n.float('.')
	}
	return ok
}

// numberToText writes a number in at most length characters. It rounds the fraction to fit, and refuses a number
// whose other digits do not fit, since a part of those would be another number.
func numberToText(to model.Type, appendText func(*Column, []byte, int) []byte) Conversion {
	return func(c *Column, row int, source *Column, sourceRow int) error {
		start := len(c.text)
		buffer := appendText(source, c.BeginText(), sourceRow)
		if len(buffer)-start <= to.Length {
			c.EndText(row, buffer)
			return nil
		}
		var room [decimalTextBytes]byte
		rounded, ok := appendRounded(room[:0], buffer[start:], to.Length, source.base == model.Double)
		if !ok {
			return fmt.Errorf("%w: make the port longer", doesNotFit(buffer[start:], to))
		}
		c.EndText(row, append(buffer[:start], rounded...))
		c.markCut(row)
		return nil
	}
}

// appendRounded appends the number that text spells, with as many places as fit in length characters.
func appendRounded(dst, text []byte, length int, trimsZeros bool) ([]byte, bool) {
	n := scanNumeral(text, '.')
	exponent := text[len(n.text):]
	exact, _, err := n.decimal()
	for places := min(len(n.fraction), length); err == nil && places >= 0; places-- {
		rounded, err := exact.RoundBy(places, Nearest)
		if trimsZeros {
			rounded = rounded.Trim()
		}
		if result := append(rounded.Append(dst), exponent...); err == nil && len(result)-len(dst) <= length {
			return result, true
		}
	}
	// A number with a negative exponent is below 1e-16, so it rounds to zero.
	return append(dst, '0'), bytes.HasPrefix(exponent, []byte("e-"))
}
