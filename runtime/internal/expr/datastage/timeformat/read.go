package timeformat

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"mapwright/runtime/internal/value"
)

// mismatch is why text is no moment. It becomes words only on demand, so that a validity test allocates nothing.
type mismatch struct {
	// wanted is the element that rest does not start with, or nil if the format had ended.
	wanted *element
	rest   []byte
	// impossible marks text that fits the format but not the calendar or the clock.
	impossible bool
}

// Parse reads text, which must be all in the format but for blanks at its end.
// It requires that [Format.Reads] accepted the format.
func (f *Format) Parse(text []byte) (value.Moment, error) {
	m, why, ok := f.read(text)
	if ok {
		return m, nil
	}
	var reason string
	switch {
	case why.impossible && f.present&timeFields == 0:
		reason = "there is no such date"
	case why.impossible && f.present&dateFields == 0:
		reason = "there is no such time"
	case why.impossible:
		reason = "there is no such date and time"
	case why.wanted == nil:
		reason = value.Quote(why.rest) + " is left over"
	case len(why.rest) == 0:
		reason = fmt.Sprintf("it ends before %q", why.wanted.text)
	default:
		reason = fmt.Sprintf("it has %s where %q should be", value.Quote(why.rest), why.wanted.text)
	}
	return m, fmt.Errorf("%s does not match the format %s: %s", value.Quote(text), f.quoted, reason)
}

// TryParse is [Format.Parse] without the reason.
func (f *Format) TryParse(text []byte) (value.Moment, bool) {
	m, _, ok := f.read(text)
	return m, ok
}

func (f *Format) read(text []byte) (value.Moment, mismatch, bool) {
	p := parts{year: 1, month: 1, day: 1}
	for i := range f.elements {
		rest, ok := f.elements[i].read(text, &p)
		if !ok {
			return value.Moment{}, mismatch{wanted: &f.elements[i], rest: text}, false
		}
		text = rest
	}
	if len(skipBlanks(text)) > 0 {
		return value.Moment{}, mismatch{rest: text}, false
	}
	m, ok := f.momentOf(p)
	return m, mismatch{impossible: true}, ok
}

func skipBlanks(text []byte) []byte { return bytes.TrimLeft(text, " ") }

func (e *element) read(text []byte, p *parts) (rest []byte, ok bool) {
	if e.field == literal {
		return cutPrefix(text, e.text)
	}
	if e.names != nil {
		return e.readName(text, p)
	}
	least, most := e.width, e.width
	if e.blanks {
		rest = skipBlanks(text)
		if !e.variable {
			most -= len(text) - len(rest)
		}
		text = rest
	}
	if e.blanks || e.variable {
		least = 1
	}
	n, digits := leadingNumber(text, most)
	if digits < least {
		return nil, false
	}
	p[e.field], ok = e.meant(n)
	return e.readPlaces(text[digits:], p), ok
}

// readPlaces takes the fraction of %ss.N, which may be shorter than N or absent.
func (e *element) readPlaces(text []byte, p *parts) []byte {
	if e.places == 0 {
		return text
	}
	rest, _ := cutPrefix(text, e.point)
	n, digits := leadingNumber(rest, e.places)
	if digits == 0 {
		return text
	}
	p[fraction] = n * nanosPerUnit(digits)
	return rest[digits:]
}

func (e *element) readName(text []byte, p *parts) (rest []byte, ok bool) {
	if e.justify > 0 {
		text = skipBlanks(text)
	}
	for i, name := range e.names {
		if len(text) >= len(name) && strings.EqualFold(string(text[:len(name)]), name) {
			p[e.field], text = i+e.offset, text[len(name):]
			padding := min(len(text)-len(skipBlanks(text)), max(-e.justify-len(name), 0))
			return text[padding:], true
		}
	}
	return nil, false
}

// meant undoes [element.shown], and reports whether the tag's numbering has n.
func (e *element) meant(n int) (int, bool) {
	switch {
	case e.field == year && e.offset > 0:
		return e.offset + (n+100-e.offset%100)%100, true
	case e.twelveHours:
		return n, 1 <= n && n <= 12
	case e.fromMonday:
		return n % 7, 1 <= n && n <= 7
	case e.field == weekday:
		return n - 1, 1 <= n && n <= 7
	case e.field == fraction:
		return n * nanosPerUnit(e.width), true
	}
	return n, true
}

func cutPrefix(text []byte, prefix string) (rest []byte, found bool) {
	if len(text) < len(prefix) || string(text[:len(prefix)]) != prefix {
		return nil, false
	}
	return text[len(prefix):], true
}

func leadingNumber(text []byte, most int) (n, digits int) {
	for ; digits < min(most, len(text)) && text[digits]-'0' <= 9; digits++ {
		n = n*10 + int(text[digits]-'0')
	}
	return n, digits
}

// momentOf returns the moment that the parts determine, and whether they all agree with it.
func (f *Format) momentOf(p parts) (value.Moment, bool) {
	if f.present.has(meridiem) && p[hour] <= 12 {
		p[hour] = p[hour]%12 + 12*p[meridiem]
	}
	y, m, d := p[year], time.Month(p[month]), p[day]
	checked := f.present & (1<<yearDay | 1<<week | 1<<weekday | 1<<meridiem)
	switch {
	case f.present.has(month, day):
	case f.present.has(yearDay):
		y, m, d = time.Date(y, time.January, p[yearDay], 0, 0, 0, 0, time.UTC).Date()
		checked |= f.present & (1<<month | 1<<day)
	case f.present.has(week):
		y, m, d = isoWeekDate(y, p[week], p[weekday]).Date()
		checked |= f.present & (1<<month | 1<<day)
	}
	moment, ok := value.MomentOfParts(int64(y), int64(m), int64(d), int64(p[hour]), int64(p[minute]), int64(p[second]),
		int64(p[fraction]))
	if ok && checked != 0 {
		for part, actual := range f.partsOf(moment) {
			ok = ok && (!checked.has(field(part)) || actual == p[part])
		}
	}
	return moment, ok
}

// isoWeekDate returns a day of an ISO week. Week 1 is the one, from Monday, that has January 4.
func isoWeekDate(year, week, weekday int) time.Time {
	fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
	return fourth.AddDate(0, 0, 7*(week-1)+(weekday+6)%7-(int(fourth.Weekday())+6)%7)
}
