package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mapwright/model/lazyregexp"
)

// Base is a type without its length, precision or scale.
type Base uint8

// The bases. String is the zero value because it is a port's default.
const (
	String Base = iota
	Integer
	Bigint
	Decimal
	Double
	Date
	Time
	Datetime
	// Null is the type of the NULL literal, which fits everywhere. No port has it.
	Null
)

// MaxPrecision is the number of digits that a decimal holds exactly.
const MaxPrecision = 38

var baseNames = [...]string{"string", "integer", "bigint", "decimal", "double", "date", "time", "datetime", "NULL"}

// PortBases lists the bases that a port may have, in the order that menus show them.
func PortBases() []Base {
	return []Base{String, Integer, Bigint, Decimal, Double, Date, Time, Datetime}
}

func (b Base) String() string { return baseNames[b] }

// IsWhole reports whether b is one of the two integer types.
func (b Base) IsWhole() bool { return b == Integer || b == Bigint }

// IsNumber reports whether b is an integer, a decimal or a double.
func (b Base) IsNumber() bool { return b.IsWhole() || b == Decimal || b == Double }

// IsTemporal reports whether b is a date, a time or both.
func (b Base) IsTemporal() bool { return b == Date || b == Time || b == Datetime }

// HasDay reports whether b is a date or a datetime.
func (b Base) HasDay() bool { return b == Date || b == Datetime }

// ConvertsTo reports whether a value of base b can become one of base to.
// Numbers and dates never convert into each other, and a time has no date.
func (b Base) ConvertsTo(to Base) bool {
	switch {
	case b == to, b == Null, b == String, to == String:
		return true
	case b.IsNumber():
		return to.IsNumber()
	case b == Datetime:
		return to.IsTemporal()
	default:
		return b == Date && to == Datetime
	}
}

// Type is a port's type. string(n) truncates text to n characters. integer has 32 bits, and bigint has 64. decimal is
// exact to 38 digits. decimal(p,s) has p digits, with s of them after the point.
//
// The zero value is a string of any length.
type Type struct {
	Base Base
	// Length is the most characters of a string(n), or 0 for no limit.
	Length int
	// Precision and Scale are those of a decimal(p,s). Precision is 0 for a plain decimal.
	Precision, Scale int
}

var typePattern = lazyregexp.New(`^\s*([a-z]+)\s*(?:\(\s*(\d{1,9})\s*(?:,\s*(\d{1,9})\s*)?\))?\s*$`)

// ParseType reads a type as the mapping file writes it, such as "decimal(12,2)".
func ParseType(text string) (Type, error) {
	parts := typePattern().FindStringSubmatch(strings.ToLower(text))
	index := -1
	if parts != nil {
		index = slices.Index(baseNames[:Null], parts[1])
	}
	if index < 0 {
		return Type{}, fmt.Errorf("%q is not a type: use string, string(n), integer, bigint, "+
			"decimal, decimal(p,s), double, date, time or datetime", text)
	}
	base := Base(index)
	if parts[2] == "" {
		return Type{Base: base}, nil
	}
	// The pattern admits only short runs of digits, and a missing scale is 0.
	size, _ := strconv.Atoi(parts[2])
	scale, _ := strconv.Atoi(parts[3])
	switch {
	case base == String && size > 0 && parts[3] == "":
		return Type{Length: size}, nil
	case base == String:
		return Type{}, fmt.Errorf("%q is not a type: a string takes one length of at least 1", text)
	case base != Decimal:
		return Type{}, fmt.Errorf("%q is not a type: %s takes no size", text, base)
	case size < 1 || size > MaxPrecision || scale > size:
		return Type{}, fmt.Errorf("%q is not a type: a decimal has 1 to %d digits, and no more places than digits",
			text, MaxPrecision)
	}
	return Type{Base: Decimal, Precision: size, Scale: scale}, nil
}

func (t Type) String() string {
	switch {
	case t.Length > 0:
		return fmt.Sprintf("string(%d)", t.Length)
	case t.Precision > 0:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	}
	return t.Base.String()
}

// WithoutLength returns t with no limit on a string's length, so that it truncates nothing.
func (t Type) WithoutLength() Type {
	t.Length = 0
	return t
}

// MarshalText implements [encoding.TextMarshaler].
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Type) UnmarshalText(text []byte) (err error) {
	*t, err = ParseType(string(text))
	return err
}

// CommonBase returns the base in which values of two bases can be compared, if there is one.
func CommonBase(a, b Base) (Base, bool) {
	return max(a, b), a == b || a.IsNumber() && b.IsNumber() || a.HasDay() && b.HasDay()
}
