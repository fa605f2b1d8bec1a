// Package timeformat reads and writes dates and times in DataStage's % formats,
// which docs/reference/datastage-formats.md describes.
//
// It may use only model and value.
package timeformat

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

const (
	// maxPatternBytes and maxJustify keep what a format writes short.
	maxPatternBytes = 1000
	maxJustify      = 99
	maxPlaces       = 6
)

// Format is a compiled format. It never changes, so goroutines may share it.
type Format struct {
	quoted   string
	elements []element
	// present has the fields that the format gives, and repeated those that it gives more than once.
	present, repeated fieldSet
}

// Compile reads a format such as "%dd/%mm/%yyyy".
func Compile(pattern string) (*Format, error) {
	f := &Format{quoted: value.Quote([]byte(pattern))}
	if len(pattern) > maxPatternBytes {
		return nil, f.fault("is longer than %d bytes", maxPatternBytes)
	}
	for rest := pattern; rest != ""; {
		e, after, err := cutElement(rest)
		if err != nil {
			return nil, f.fault("%v", err)
		}
		f.add(e)
		rest = after
	}
	if f.present == 0 {
		return nil, f.fault("has no tag: DataStage writes formats like %s", "%yyyy-%mm-%dd %hh:%nn:%ss")
	}
	return f, nil
}

// MustCompile is [Compile] for a format in the program's own text. It panics if that is wrong.
func MustCompile(pattern string) *Format {
	f, err := Compile(pattern)
	if err != nil {
		panic(err)
	}
	return f
}

func (f *Format) add(e element) {
	f.elements = append(f.elements, e)
	if e.field == literal {
		return
	}
	fields := fieldSet(1) << e.field
	if e.places > 0 {
		fields |= 1 << fraction
	}
	f.repeated |= f.present & fields
	f.present |= fields
}

func (f *Format) fault(format string, args ...any) error {
	return fmt.Errorf("the format %s %s", f.quoted, fmt.Sprintf(format, args...))
}

// cutElement takes a literal, %tag or %(tag,options) from the start of a pattern.
func cutElement(pattern string) (e element, rest string, err error) {
	if pattern[0] != '%' {
		text, _, _ := strings.Cut(pattern, "%")
		return element{text: text}, pattern[len(text):], nil
	}
	if rest, escaped := strings.CutPrefix(pattern, "%%"); escaped {
		return element{text: "%"}, rest, nil
	}
	if inner, hasOptions := strings.CutPrefix(pattern, "%("); hasOptions {
		var closed bool
		inner, rest, closed = strings.Cut(inner, ")")
		if !closed {
			return e, "", errors.New("has a ( that is never closed")
		}
		e, err = tagWithOptions(inner)
	} else {
		e, rest, err = cutTag(pattern[1:])
	}
	e.text = pattern[:len(pattern)-len(rest)]
	return e, rest, err
}

func cutTag(text string) (e element, rest string, err error) {
	const cutoffDigits = 4
	cutoff, rest := 0, text
	if len(text) > cutoffDigits && allDigits(text[:cutoffDigits]) && strings.HasPrefix(text[cutoffDigits:], "yy") {
		cutoff, _ = strconv.Atoi(text[:cutoffDigits])
		rest = text[cutoffDigits:]
	}
	at := slices.IndexFunc(tags, func(tag element) bool { return strings.HasPrefix(rest, tag.text) })
	if at < 0 {
		return e, "", unknownTag(text)
	}
	e, rest = tags[at], rest[len(tags[at].text):]
	switch {
	case strings.HasPrefix(rest, e.text[:1]), cutoff > 0 && e.offset == 0:
		return e, "", unknownTag(text)
	case cutoff > 0:
		e.offset = cutoff
	case e.field == second && len(rest) > 1 && rest[0] == '.' && allDigits(rest[1:2]):
		e.places, rest = int(rest[1]-'0'), rest[2:]
		if e.places > maxPlaces {
			return e, "", fmt.Errorf("has %d decimal places for seconds, but the maximum is %d", e.places, maxPlaces)
		}
	}
	return e, rest, nil
}

func unknownTag(text string) error {
	after := strings.TrimLeft(text, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return fmt.Errorf("has the unknown tag %%%s", text[:len(text)-len(after)])
}

func tagWithOptions(inner string) (element, error) {
	parts := strings.Split(strings.ReplaceAll(inner, " ", ""), ",")
	e, rest, err := cutTag(parts[0])
	if err != nil || rest != "" {
		return e, unknownTag(parts[0])
	}
	for _, option := range parts[1:] {
		if !e.apply(option) {
			return e, fmt.Errorf("gives %%%s the option %q, which it does not take", parts[0], option)
		}
	}
	return e, nil
}

// apply sets an option, and reports whether the tag takes it.
func (e *element) apply(option string) bool {
	if width, err := strconv.Atoi(option); err == nil {
		e.justify = width
		return strings.Contains(e.options, "N") && -maxJustify <= width && width <= maxJustify
	}
	switch option {
	case "s":
		e.blanks = true
	case "v":
		e.variable, e.unpadded = true, true
	case "u":
		e.names = mapped(e.names, strings.ToUpper)
	case "w":
		e.names = mapped(e.names, strings.ToLower)
	case "c":
		e.point = ","
	case "t", "C": // Title case and the period are the defaults.
	default:
		return false
	}
	return strings.Contains(e.options, option)
}

// minutesHint follows a complaint about a month, where %mm was very likely meant as minutes.
const minutesHint = ": minutes are %nn, and %mm is the month"

// Writes returns an error unless a value of the base has everything that the format shows.
func (f *Format) Writes(base model.Base) error {
	switch {
	case base == model.Time && f.present.has(month):
		return f.fault("has a month, which a time does not have%s", minutesHint)
	case base == model.Time && f.present&dateFields != 0:
		return f.fault("has part of a date, which a time does not have")
	case base == model.Date && f.present&timeFields != 0:
		return f.fault("has part of a time, which a date does not have")
	}
	return nil
}

// Reads returns an error unless the format determines one value of the base.
func (f *Format) Reads(base model.Base) error {
	if f.repeated.has(month) {
		return f.fault("has the month twice%s", minutesHint)
	}
	for part := year; f.repeated != 0; part++ {
		if f.repeated.has(part) {
			return f.fault("has the %s twice", fieldNames[part])
		}
	}
	if base == model.Time {
		return f.Writes(base)
	}
	if !f.present.has(year, month, day) && !f.present.has(year, yearDay) && !f.present.has(year, week, weekday) {
		return f.fault("does not have a complete date: it needs a year, and a month and day or a day of the year")
	}
	return nil
}

// Packed returns the format as a decimal holds it: digits alone, with no point before a second's fraction.
func (f *Format) Packed() (*Format, error) {
	packed := *f
	packed.elements = slices.Clone(f.elements)
	for i, e := range f.elements {
		if e.field == literal && !allDigits(e.text) || e.names != nil || e.blanks || e.unpadded {
			return nil, f.fault("has %q, but a decimal holds only digits", e.text)
		}
		packed.elements[i].point = ""
	}
	if packed.Digits() > model.MaxPrecision {
		return nil, f.fault("has more than the %d digits of a decimal", model.MaxPrecision)
	}
	return &packed, nil
}

// Digits returns the length of what a packed format writes.
func (f *Format) Digits() int {
	digits := 0
	for _, e := range f.elements {
		digits += e.width + e.places
		if e.field == literal {
			digits += len(e.text)
		}
	}
	return digits
}
