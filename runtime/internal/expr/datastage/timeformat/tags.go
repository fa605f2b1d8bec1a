package timeformat

import (
	"strings"
	"time"
)

// field is the part of a moment that a tag stands for.
type field uint8

// The fields of a date come before those of a time.
const (
	literal field = iota
	year
	month
	day
	yearDay
	week
	weekday
	hour
	minute
	second
	fraction
	meridiem
	fieldCount
)

var fieldNames = [fieldCount]string{
	year: "year", month: "month", day: "day", yearDay: "day of the year", week: "week", weekday: "weekday",
	hour: "hour", minute: "minute", second: "second", fraction: "fraction of a second", meridiem: "am or pm",
}

// fieldSet has one bit for each field.
type fieldSet uint16

const (
	dateFields fieldSet = 1<<hour - 1<<year
	timeFields fieldSet = 1<<fieldCount - 1<<hour
)

func (s fieldSet) has(fields ...field) bool {
	for _, f := range fields {
		if s&(1<<f) == 0 {
			return false
		}
	}
	return true
}

// element is a tag with its options, or a run of literal text.
type element struct {
	field field
	// text is the literal, or the tag as it was written.
	text string
	// options lists the letters that the tag allows in parentheses. N stands for a width.
	options string

	// width is the number of digits written. A variable tag reads fewer too.
	width    int
	variable bool
	// unpadded is the option v, and blanks the option s.
	unpadded, blanks bool
	// offset is the value of the first name, or the first of the hundred years that two digits cover.
	offset int
	// twelveHours and fromMonday select the other numbering of hours and weekdays.
	twelveHours, fromMonday bool
	// places is the N of %ss.N, and point what stands before them, which is nothing in a decimal.
	places int
	point  string

	names []string
	// justify is the width that a name is padded to: on its right if negative, else on its left.
	justify int
}

// defaultCutoff makes %yy a year from 1900 to 1999.
const defaultCutoff = 1900

var (
	monthNames   = names(12, func(i int) string { return time.Month(i + 1).String() })
	weekdayNames = names(7, func(i int) string { return time.Weekday(i).String() })
)

// tags has each spelling before the shorter ones that it starts with.
var tags = []element{
	{text: "yyyy", field: year, width: 4},
	{text: "yy", field: year, width: 2, offset: defaultCutoff, options: "s"},
	{text: "mmmm", field: month, names: monthNames, offset: 1, options: "tuwN"},
	{text: "mmm", field: month, names: mapped(monthNames, abbreviate), offset: 1, options: "tuw"},
	{text: "mm", field: month, width: 2, options: "s"},
	{text: "m", field: month, width: 2, variable: true, options: "s"},
	{text: "ddd", field: yearDay, width: 3, options: "sv"},
	{text: "dd", field: day, width: 2, options: "s"},
	{text: "d", field: day, width: 2, variable: true, options: "s"},
	{text: "eeee", field: weekday, names: weekdayNames, options: "tuwN"},
	{text: "eee", field: weekday, names: mapped(weekdayNames, abbreviate), options: "tuw"},
	{text: "e", field: weekday, width: 1},
	{text: "E", field: weekday, width: 1, fromMonday: true},
	{text: "WW", field: week, width: 2, options: "s"},
	{text: "W", field: week, width: 2, variable: true, options: "s"},
	{text: "hh", field: hour, width: 2, options: "s"},
	{text: "h", field: hour, width: 2, variable: true, options: "s"},
	{text: "HH", field: hour, width: 2, twelveHours: true, options: "s"},
	{text: "H", field: hour, width: 2, twelveHours: true, variable: true, options: "s"},
	{text: "nn", field: minute, width: 2, options: "s"},
	{text: "n", field: minute, width: 2, variable: true, options: "s"},
	{text: "ss", field: second, width: 2, point: ".", options: "scC"},
	{text: "s", field: second, width: 2, variable: true, point: ".", options: "scC"},
	{text: "SSSSSS", field: fraction, width: 6, options: "sv"},
	{text: "SSS", field: fraction, width: 3, options: "sv"},
	{text: "aa", field: meridiem, names: []string{"AM", "PM"}, options: "uw"},
}

func names(count int, name func(int) string) []string {
	list := make([]string, count)
	for i := range list {
		list[i] = name(i)
	}
	return list
}

func mapped(list []string, change func(string) string) []string {
	return names(len(list), func(i int) string { return change(list[i]) })
}

func abbreviate(name string) string { return name[:3] }

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// nanosPerUnit returns the nanoseconds in the last of that many places of a second.
func nanosPerUnit(places int) int {
	unit := int(time.Second)
	for range places {
		unit /= 10
	}
	return unit
}
