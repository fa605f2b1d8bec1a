package sqlite

import (
	"context"
	"database/sql/driver"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/value"
)

// affinity is what SQLite makes of a value on its way into a column.
type affinity uint8

const (
	// toNumber turns whatever looks like a number into an integer or a float, and toFloat into a float.
	toNumber affinity = iota
	toFloat
	toText
	asGiven
)

func containsAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// affinityOf follows SQLite's rules, in their order.
func affinityOf(declared string) affinity {
	declared = strings.ToUpper(declared)
	switch {
	case containsAny(declared, "INT"):
		return toNumber
	case containsAny(declared, "CHAR", "CLOB", "TEXT"):
		return toText
	case containsAny(declared, "BLOB") || declared == "":
		return asGiven
	case containsAny(declared, "REAL", "FLOA", "DOUB"): //nolint:misspell // SQLite looks for these letters.
		return toFloat
	}
	return toNumber
}

func newColumn(name, declared string) database.Column {
	c := database.Column{Name: name, DeclaredType: declared}
	word, size, sized := strings.Cut(strings.ToUpper(declared), "(")
	word = strings.TrimSpace(word)
	switch {
	case containsAny(word, "DECIMAL", "NUMERIC", "NUMBER"):
		c.SuggestedType.Base = model.Decimal
		if t, err := model.ParseType("decimal(" + size); sized && err == nil {
			c.SuggestedType = t
		}
	case containsAny(word, "INT") && !containsAny(word, "POINT", "INTERVAL"):
		c.SuggestedType.Base = model.Bigint
	case containsAny(word, "BOOL"):
		c.SuggestedType.Base = model.Integer
	case containsAny(word, "DATETIME", "TIMESTAMP"):
		c.SuggestedType.Base = model.Datetime
	case word == "DATE":
		c.SuggestedType.Base = model.Date
	case word == "TIME":
		c.SuggestedType.Base = model.Time
	case affinityOf(word) == toFloat:
		c.SuggestedType.Base = model.Double
	}
	return c
}

func (s *session) CreateTable(ctx context.Context, t database.Table, target database.Target) error {
	statement, err := target.CreateStatement(dialect, t, columnType)
	if err == nil {
		_, err = s.Exec(ctx, statement)
	}
	return err
}

func columnType(port model.Port, role database.KeyRole) (string, error) {
	if !port.Type.Base.IsTemporal() || port.Format == "" {
		return typeName(port.Type, role), nil
	}
	format, err := value.CompileDateFormat(port.Format)
	if err == nil && numberLike().Match(format.Append(nil, value.Moment{})) {
		// A DATE column would make a number of such text, and drop its leading zero.
		return "TEXT", nil
	}
	return typeName(port.Type, role), err
}

func typeName(t model.Type, role database.KeyRole) string {
	switch {
	case role == database.GeneratedKey:
		return "INTEGER"
	case t.Base == model.Integer && role == database.GivenKey:
		// As an INTEGER it would be the row's id, and take a new number for a NULL.
		return "INT"
	case t.Base == model.String:
		return "TEXT"
	case t.Base == model.Double:
		return "REAL"
	case t.Base == model.Decimal && t.Precision == 0:
		return decimalText
	case t.Precision > database.FloatDigits:
		return fmt.Sprintf("%s(%d,%d)", decimalText, t.Precision, t.Scale)
	}
	return strings.ToUpper(t.String())
}

// parseNumber returns a number's text as an integer or a float, and whether that reads back as the same number.
func parseNumber(text string, float bool) (number driver.Value, exact bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && !float {
		return n, true
	}
	x, _ := strconv.ParseFloat(text, 64)
	d, err := value.ParseDecimal([]byte(text))
	if err != nil {
		return x, false
	}
	if n, fits := d.Int64(); fits && !float && value.DecimalFromInt(n).Cmp(d) == 0 {
		return n, true
	}
	if d.Digits() <= database.FloatDigits {
		return x, true
	}
	back, err := value.ParseDecimal(strconv.AppendFloat(nil, x, 'f', -1, 64))
	return x, err == nil && back.Cmp(d) == 0
}

var numberLike = lazyregexp.New(`^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$`)

// columnEncoder is a bound column, with what its column does to values.
type columnEncoder struct {
	database.BoundColumn
	affinity affinity
	isBlob   bool
	text     []byte
}

func newColumnEncoder(b database.BoundColumn) *columnEncoder {
	declared := strings.ToUpper(b.DeclaredType)
	// A column with no type has the affinity of a BLOB.
	isBlob := containsAny(declared, "BLOB", "BINARY", "BYTE", "IMAGE", "RAW") || declared == "" || declared == "ANY"
	return &columnEncoder{BoundColumn: b, affinity: affinityOf(declared), isBlob: isBlob}
}

// valueAt returns what to bind for the column to keep a value unchanged.
func (b *columnEncoder) valueAt(from *value.Column, row int) (driver.Value, error) {
	base := from.Base()
	switch {
	case from.IsNull(row):
		return nil, nil
	case base.IsWhole() && b.affinity != toFloat:
		return from.Int(row), nil
	case base == model.Double && b.affinity != toText && math.IsNaN(from.Float(row)):
		return nil, b.RefuseValue([]byte("NaN"), "SQLite stores that as NULL, unless the column is TEXT")
	case base == model.Double && b.affinity != toText:
		return from.Float(row), nil
	case base == model.Decimal && b.affinity != toText && from.Decimal(row).Digits() <= database.FloatDigits:
		d := from.Decimal(row)
		if n, fits := d.Int64(); fits && b.affinity != toFloat && value.DecimalFromInt(n).Cmp(d) == 0 {
			return n, nil
		}
		return d.Float64(), nil
	}
	b.text = b.AppendText(b.text[:0], from, row)
	text := string(b.text)
	if digits, isHex := strings.CutPrefix(text, hexPrefix); isHex && b.isBlob {
		if bytes, err := hex.DecodeString(digits); err == nil {
			return bytes, nil
		}
	}
	isISOTime := base.IsTemporal() && b.Format == nil
	if b.affinity == toText || isISOTime || !base.IsNumber() &&
		(b.affinity == asGiven || !numberLike().MatchString(text)) {
		return text, nil
	}
	number, exact := parseNumber(strings.TrimSpace(text), b.affinity == toFloat)
	// A type that SQLite does not know, such as STRING, also makes 7 of "007".
	if !base.IsNumber() && !b.SuggestedType.Base.IsNumber() {
		exact = cellOf(number).Text == text
	}
	switch {
	case exact:
		return number, nil
	case b.affinity == asGiven:
		return text, nil
	case base.IsNumber():
		return nil, b.RefuseValue(b.text,
			"SQLite keeps about 15 digits there, so give the port fewer places, or make the column TEXT")
	}
	return nil, b.RefuseValue(b.text, "SQLite turns such text into a number, unless the column is TEXT")
}
