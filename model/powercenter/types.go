package powercenter

import (
	"slices"
	"strings"

	"mapwright/model"
)

const (
	// maxExactDigits is the most that PowerCenter keeps exact, with high precision.
	maxExactDigits = 28
	// maxLength is the longest string(n) that a mapping file can name.
	maxLength = 999_999_999
)

// baseOf knows the types of transformations, files and databases. What it does not know is text.
func baseOf(field *element) model.Base {
	name, _, _ := strings.Cut(strings.ToLower(field.get("DATATYPE")), "(")
	name = strings.TrimSpace(name)
	switch name {
	case "integer", "small integer", "int", "smallint", "tinyint", "byteint":
		return model.Integer
	case "bigint":
		return model.Bigint
	case "decimal", "number", "numeric", "money", "smallmoney", "zoned", "uzoned", "packed", "upacked":
		return model.Decimal
	case "double", "double precision", "real", "float", "binary_double", "binary_float":
		return model.Double
	case "date/time", "date", "datetime", "datetime2", "smalldatetime", "time":
		return model.Datetime
	}
	if strings.HasPrefix(name, "timestamp") {
		return model.Datetime
	}
	return model.String
}

// storedType is the type in which a field of a file or table is read. PowerCenter truncates text there, but rounds no
// number. Without high precision its decimals are doubles.
func (c *converter) storedType(field *element) model.Type {
	t := model.Type{Base: baseOf(field)}
	switch {
	case t.Base == model.String:
		t.Length = min(field.number("PRECISION"), maxLength)
	case t.Base == model.Decimal && (!c.highPrecision || field.number("PRECISION") > maxExactDigits):
		t.Base = model.Double
	}
	return t
}

// portType is the type of a transformation's port.
func (c *converter) portType(field *element) model.Type {
	if t := c.storedType(field); t.Base != model.Decimal {
		return t
	}
	return roundedDecimal(model.MaxPrecision, field)
}

// roundedDecimal returns a decimal with a field's number of places.
func roundedDecimal(digits int, field *element) model.Type {
	if digits == 0 || digits > model.MaxPrecision {
		digits = model.MaxPrecision
	}
	return model.Type{Base: model.Decimal, Precision: digits, Scale: min(field.number("SCALE"), digits)}
}

// is reports whether a port's type has a word, as INPUT/OUTPUT/MASTER has three.
func (e *element) is(word string) bool {
	return slices.Contains(strings.Split(e.get("PORTTYPE"), "/"), word)
}
