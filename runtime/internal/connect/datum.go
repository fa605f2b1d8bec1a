package connect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// datum is one value of a file that has types of its own. It reaches a port through its text, by the
// parsers that read delimited files, so that every format refuses the same losses.
type datum struct {
	kind datumKind
	// text spells a number with a point, and a moment in ISO form, whatever the source's settings.
	text []byte
	// err is why a brokenDatum has no value.
	err error
}

type datumKind uint8

const (
	nullDatum datumKind = iota
	textDatum
	// numberDatum is a number whose spelling may be an approximation, and exactDatum one whose every digit counts.
	numberDatum
	exactDatum
	truthDatum
	dateDatum
	timeDatum
	datetimeDatum
	brokenDatum
)

var momentKinds = map[datumKind]struct {
	base   model.Base
	layout string
}{
	dateDatum:     {model.Date, time.DateOnly},
	timeDatum:     {model.Time, time.TimeOnly + ".999999999"},
	datetimeDatum: {model.Datetime, time.DateTime + ".999999999"},
}

// momentBase returns the type that holds a date, time or datetime of this kind.
func (k datumKind) momentBase() model.Base { return momentKinds[k].base }

// momentDatum spells t in buffer.
func momentDatum(buffer []byte, kind datumKind, t time.Time) datum {
	if t.Year() < 1 || t.Year() > 9999 {
		return datum{kind: brokenDatum, err: errYears}
	}
	return datum{kind: kind, text: t.AppendFormat(buffer[:0], momentKinds[kind].layout)}
}

var errYears = errors.New("the date is outside the years 1 to 9999")

// appendPlainFloat appends the fewest digits that read back as f, with an exponent only at the extremes.
func appendPlainFloat(dst []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case size == 0:
		return append(dst, '0')
	case size < 1e-20 || size >= 1e38:
		return strconv.AppendFloat(dst, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, bits)
}

// datumRows gives the values of a typed file to its ports.
type datumRows struct {
	*input
	*builder
	// plain has a parser for each used field that heeds neither its format nor the file's separators.
	plain []value.Parser
}

func newDatumRows(in *input, rows *builder) datumRows {
	r := datumRows{input: in, builder: rows}
	for _, field := range rows.used {
		parse := value.NewParser(in.fields[field.index].Type)
		r.plain = append(r.plain, parse)
	}
	return r
}

// put sets the used field at that place in the latest row.
func (r *datumRows) put(place int, d datum) error {
	field, row := &r.used[place], len(r.hidden)-1
	isNumber := d.kind == numberDatum || d.kind == exactDatum
	switch {
	case d.kind == nullDatum:
		return nil
	case (d.kind == textDatum || d.kind == brokenDatum) && r.file.Null != "" && isNullText(d.text, r.file.Null, field.base):
		return nil
	case d.kind == brokenDatum:
		return d.err
	case d.kind == textDatum:
		return field.parse(field.column, row, d.text)
	case r.fields[field.index].Meant != model.String:
		return field.parse(field.column, row, r.respelled(d, r.fields[field.index]))
	case d.kind == truthDatum && field.base.IsNumber():
		return r.plain[place](field.column, row, truthDigit(d.text))
	case isNumber && field.base == model.Double:
		return setDouble(field.column, row, d)
	case isNumber && field.base.IsWhole():
		return r.plain[place](field.column, row, withoutZeroFraction(d.text))
	case isNumber && field.base.IsTemporal():
		if r.fields[field.index].Format == "" {
			return fmt.Errorf("%s is a number, not a %s: if its digits spell one, set the port's format", d.text, field.base)
		}
		return field.parse(field.column, row, d.text)
	}
	return r.plain[place](field.column, row, d.text)
}

// respelled returns the text that a sample row needs, to give the field's port the same value.
func (r *datumRows) respelled(d datum, field Field) []byte {
	moment, isMoment := momentKinds[d.kind]
	switch {
	case isMoment && field.Meant.IsTemporal():
		t, _ := time.Parse(moment.layout, string(d.text)) // It was spelled by that layout.
		if format, err := value.CompileDateFormat(field.Format); err == nil {
			return format.Append(nil, value.MomentOf(t.AddDate(max(0, 1-t.Year()), 0, 0)))
		}
	case !field.Meant.IsNumber():
	case d.kind == truthDatum:
		return truthDigit(d.text)
	case field.Meant.IsWhole():
		return withoutZeroFraction(d.text)
	default:
		return bytes.Replace(d.text, []byte("."), []byte(cmp.Or(r.file.DecimalSeparator, ".")), 1)
	}
	return d.text
}

// record returns the latest row as a line of text.
func (r *datumRows) record(texts func() []string) string {
	return r.recordOf(func() string {
		row := texts()
		cells := make([]*string, len(row))
		for i := range row {
			if row[i] != "" {
				cells[i] = &row[i]
			}
		}
		return pastedRow(cells, ",")
	})
}

func truthDigit(text []byte) []byte {
	if bytes.EqualFold(text, []byte("true")) {
		return []byte("1")
	}
	return []byte("0")
}

// doubleDigits is how many decimal digits a double always holds.
const doubleDigits = 15

func setDouble(to *value.Column, row int, d datum) error {
	f, err := strconv.ParseFloat(string(d.text), 64)
	if err != nil {
		return fmt.Errorf("%s does not fit a double", value.Quote(d.text))
	}
	if d.kind == exactDatum && len(d.text) > doubleDigits && !bytes.Equal(withoutZeroFraction(d.text), appendPlainFloat(nil, f, 64)) {
		return fmt.Errorf("%s has more digits than a double holds: make the port a decimal", d.text)
	}
	to.SetFloat(row, f)
	return nil
}

// withoutZeroFraction drops the zeros at the end of a fraction. In text, 1.000 might be a thousand; here it is not.
func withoutZeroFraction(number []byte) []byte {
	if !bytes.Contains(number, []byte(".")) || bytes.ContainsAny(number, "eE") {
		return number
	}
	return bytes.TrimSuffix(bytes.TrimRight(number, "0"), []byte("."))
}

func isNullText(text []byte, null string, base model.Base) bool {
	return string(text) == null || base != model.String && string(bytes.TrimSpace(text)) == null
}

func isDigits(text []byte) bool {
	for _, c := range text {
		if c-'0' > 9 {
			return false
		}
	}
	return len(text) > 0
}
