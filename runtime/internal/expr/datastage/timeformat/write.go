package timeformat

import (
	"strconv"
	"time"

	"mapwright/runtime/internal/value"
)

// parts has a number for each field. Weekdays count from 0 for Sunday, and the fraction is in nanoseconds.
type parts [fieldCount]int

func (f *Format) partsOf(m value.Moment) parts {
	t := m.Time()
	var p parts
	var monthOfYear time.Month
	p[year], monthOfYear, p[day] = t.Date()
	p[hour], p[minute], p[second] = t.Clock()
	p[month], p[fraction], p[meridiem] = int(monthOfYear), t.Nanosecond(), p[hour]/12
	if f.present&(1<<yearDay|1<<week|1<<weekday) != 0 {
		p[yearDay], p[weekday] = t.YearDay(), int(t.Weekday())
		var weekYear int
		weekYear, p[week] = t.ISOWeek()
		if f.hasWeekYear() {
			p[year] = weekYear
		}
	}
	return p
}

// hasWeekYear reports whether the format's year is the one that its ISO week belongs to.
// Around New Year that differs from the year of the month and the day.
func (f *Format) hasWeekYear() bool {
	if !f.present.has(week) || f.present.has(yearDay) {
		return false
	}
	return !f.present.has(month) || f.present.has(weekday) && !f.present.has(day)
}

// Append appends a moment in the format. Places of a second that it has no room for are cut, not rounded.
func (f *Format) Append(dst []byte, m value.Moment) []byte {
	p := f.partsOf(m)
	for i := range f.elements {
		switch e := &f.elements[i]; {
		case e.field == literal:
			dst = append(dst, e.text...)
		case e.names != nil:
			name := e.names[p[e.field]-e.offset]
			dst = append(appendRun(dst, ' ', e.justify-len(name)), name...)
			dst = appendRun(dst, ' ', -e.justify-len(name))
		default:
			dst = e.appendNumber(dst, e.shown(p[e.field]))
			if e.places > 0 {
				dst = appendPadded(append(dst, e.point...), p[fraction]/nanosPerUnit(e.places), e.places, '0')
			}
		}
	}
	return dst
}

// shown returns a field's value in the tag's own numbering.
func (e *element) shown(n int) int {
	switch {
	case e.field == year && e.offset > 0:
		return n % 100
	case e.twelveHours:
		return (n+11)%12 + 1
	case e.fromMonday:
		return (n+6)%7 + 1
	case e.field == weekday:
		return n + 1
	case e.field == fraction:
		return n / nanosPerUnit(e.width)
	}
	return n
}

func (e *element) appendNumber(dst []byte, n int) []byte {
	switch {
	case e.unpadded:
		return strconv.AppendInt(dst, int64(n), 10)
	case e.blanks:
		return appendPadded(dst, n, e.width, ' ')
	}
	return appendPadded(dst, n, e.width, '0')
}

func appendPadded(dst []byte, n, width int, pad byte) []byte {
	for rest := n; rest >= 10; rest /= 10 {
		width--
	}
	return strconv.AppendInt(appendRun(dst, pad, width-1), int64(n), 10)
}

func appendRun(dst []byte, c byte, count int) []byte {
	for range count {
		dst = append(dst, c)
	}
	return dst
}
