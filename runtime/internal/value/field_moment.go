package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

type momentField struct {
	base model.Base
	// format is the port's. Without one, latest is that of the last text that was not in ISO form.
	format, latest *DateFormat
	// fallback, unless it is nil, is what a port without a format reads besides.
	fallback *DateFormat
	// all has the port's format and its others, if it has any others.
	all []*DateFormat
}

func (s Spelling) momentParser(base model.Base) (Parser, error) {
	field := &momentField{base: base}
	if s.PowerCenterDates {
		field.fallback = PowerCenterFormat(base)
	}
	if s.DateFormat != "" {
		var err error
		field.format, err = CompileDateFormat(s.DateFormat)
		if err != nil {
			return nil, err
		}
	}
	if len(s.OtherDateFormats) > 0 && field.format != nil {
		field.all = []*DateFormat{field.format}
	}
	for _, text := range s.OtherDateFormats {
		format, err := CompileDateFormat(text)
		if err != nil {
			return nil, err
		}
		field.all = append(field.all, format)
	}
	return field.parse, nil
}

func (f *momentField) parse(to *Column, row int, text []byte) error {
	text = trimSpace(text)
	if len(text) == 0 {
		to.SetNull(row)
		return nil
	}
	m, err := f.readInFormats(text)
	switch {
	case err != nil:
		return withAdvice(err, f.advice(text))
	case m.as(f.base) != m:
		return fmt.Errorf("%w: it has both a date and a time, so make the port a datetime", isNot(text, f.base))
	}
	to.SetMoment(row, m)
	return nil
}

func (f *momentField) readInFormats(text []byte) (Moment, error) {
	if f.all != nil {
		return f.readAny(text)
	}
	return f.read(text)
}

// read gives a time that ends in an offset in UTC, since no port keeps a zone.
func (f *momentField) read(text []byte) (Moment, error) {
	if f.format != nil {
		if m, err := f.format.Parse(text); err == nil {
			return m, nil
		}
	} else if m, ok := parseISO(text, f.base); ok {
		return m, nil
	}
	local, offset, hasOffset := cutOffset(text)
	if !hasOffset {
		return f.readLocal(text)
	}
	m, err := f.readLocal(local)
	if err != nil {
		return m, isNot(text, f.base)
	}
	m, isInRange := m.inUTC(offset, f.base)
	if !isInRange {
		return m, fmt.Errorf("%s is outside the years 1 to 9999 in UTC", Quote(text))
	}
	return m, nil
}

// readLocal takes, where the port has no format, any spelling whose shape leaves no doubt. 31/01/2024 is not one:
// to read it would be to take some of a column's rows and refuse others, by the day of the month.
func (f *momentField) readLocal(text []byte) (Moment, error) {
	if f.format != nil {
		return f.format.Parse(text)
	}
	if m, ok := parseISO(text, f.base); ok {
		return m, nil
	}
	if f.latest != nil && f.latest.Matches(text) {
		return f.latest.Parse(text)
	}
	if f.fallback != nil && f.fallback.Matches(text) {
		return f.fallback.Parse(text)
	}
	for _, spelling := range DateSpellings(text) {
		if spelling.Doubt == NoDoubt && f.fitsType(spelling) {
			f.latest = spelling.Format
			return f.latest.Parse(text)
		}
	}
	return parseMoment(text, f.base, nil)
}

func (f *momentField) fitsType(spelling DateSpelling) bool {
	return (spelling.Base == model.Time) == (f.base == model.Time)
}

var (
	serialDate = lazyregexp.New(`^[1-6]\d{4}([.,]\d+)?$`)
	isoDay     = lazyregexp.New(`^\d{4}-\d\d-\d\d$`)
)

// advice says how to make the port read some text, or returns nil.
func (f *momentField) advice(text []byte) error {
	if local, _, hasOffset := cutOffset(text); hasOffset {
		return f.advice(local)
	}
	var formats []string
	spellings := DateSpellings(text)
	for _, spelling := range spellings {
		if f.fitsType(spelling) {
			formats = append(formats, spelling.Format.String())
		}
	}
	switch missing := nullAdvice(text); {
	case missing != nil:
		return missing
	case slices.ContainsFunc(f.all, func(format *DateFormat) bool { return format.Matches(text) }):
		return nil // Two formats read it, as the error says.
	case len(formats) > 1 && spellings[0].Doubt != NoDoubt:
		return model.Errorf("the order of its day and month is not clear, so %v or %s",
			model.Set(model.FieldFormat, formats[0]).Or(formats[1:]...), strings.Join(formats[1:], " or "))
	case len(formats) > 0 && f.format != nil:
		return fmt.Errorf("it would match %s", formats[0])
	case len(formats) > 0:
		return model.Errorf("%v", model.Set(model.FieldFormat, formats[0]))
	case serialDate().Match(text):
		return errors.New("if it is a spreadsheet's day number, format the cells as dates and save the file again")
	case isoDay().Match(text) && len(spellings) == 0:
		return errors.New("the calendar has no such day")
	case f.format == nil:
		return model.Errorf("if it is written in another way, %v", model.Set(model.FieldFormat, ""))
	}
	return nil
}
