package sqlserver

import (
	"slices"
	"strings"
	"time"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/runtime/internal/sqlrun/dialects/builtin"
	"mapwright/runtime/internal/sqlrun/scalar"
	"mapwright/runtime/internal/value"
)

var (
	clockText = lazyregexp.New(
		`(?i)(?:^|[ T])(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:([.:])(\d{1,9}))?)? *([AP]M)?Z?| *([AP]M))$`)
	numericDate = lazyregexp.New(`^(\d{1,4}) *[-/.] *(\d{1,4}) *[-/.] *(\d{1,4})$`)
	packedDate  = lazyregexp.New(`^(\d\d|\d{4})(?:(\d\d)(\d\d))$|^\d{4}$`)
	dateWord    = lazyregexp.New(`[A-Za-z]+|\d{1,4}|[^-/., ]`)
)

// dateReader reads text as a date or a time.
type dateReader struct {
	// order has y, m and d as they come in a date of three numbers. yearDigits is 2 or 4 if the style demands that.
	order      string
	yearDigits int
	// isOld is set for datetime and smalldatetime.
	isOld bool
}

func readMoment(to sqltext.Type, number int) (builtin.Step, error) {
	style, err := findStyle(max(number, 0))
	r := dateReader{order: "mdy", isOld: to.Class == sqltext.Datetime}
	switch {
	case strings.HasPrefix(style.date, "02"):
		r.order = "dmy"
	case strings.HasPrefix(style.date, "06"), strings.HasPrefix(style.date, "2006"):
		r.order = "ymd"
	}
	if style.clock == "" {
		r.yearDigits = 2 + 2*strings.Count(style.date, "2006")
	}
	return func(v scalar.Value) (scalar.Value, error) {
		m, ok := r.read(strings.TrimSpace(v.Text()))
		if !ok {
			return builtin.Null, builtin.NotADate(v.Text())
		}
		return scalar.Moment(m), nil
	}, err
}

func (r dateReader) read(text string) (m value.Moment, ok bool) {
	var hour, minute, second, nanos int64
	if parts := clockText().FindStringSubmatch(text); parts != nil {
		if strings.HasPrefix(parts[0], "T") {
			r.order = "ymd"
		}
		text = strings.TrimSpace(strings.TrimSuffix(text, parts[0]))
		hour, minute, second = builtin.Digits(parts[1]), builtin.Digits(parts[2]), builtin.Digits(parts[3])
		if nanos = builtin.Nanos(parts[5]); parts[4] == ":" {
			nanos = builtin.Digits(parts[5]) * int64(time.Millisecond)
		}
		switch meridian := strings.ToUpper(parts[6] + parts[7]); {
		case r.isOld && len(parts[5]) > datetime.Scale, meridian == "AM" && hour > 12:
			return m, false
		case meridian == "AM":
			hour %= 12
		case meridian == "PM" && hour < 12:
			hour += 12
		}
	}
	year, month, day := r.dateParts(text)
	const cutoff = 50
	whole := builtin.Digits(year)
	switch {
	case year == "", len(year) == 3:
		return m, false
	case len(year) <= 2 && whole < cutoff:
		whole += 2000
	case len(year) <= 2:
		whole += 1900
	}
	return value.MomentOfParts(whole, month, builtin.Digits(day), hour, minute, second, nanos)
}

// dateParts returns no year for text that is no date.
func (r dateReader) dateParts(text string) (year string, month int64, day string) {
	if text == "" {
		return "1900", 1, "1"
	}
	if parts := packedDate().FindStringSubmatch(text); parts != nil {
		if parts[1] == "" {
			return text, 1, "1"
		}
		return parts[1], builtin.Digits(parts[2]), parts[3]
	}
	parts := numericDate().FindStringSubmatch(text)
	if parts == nil {
		return namedParts(dateWord().FindAllString(text, 4))
	}
	order := r.order
	switch {
	case len(parts[1]) == 4 && r.isOld && order == "dmy":
		order = "ydm"
	case len(parts[1]) == 4:
		order = "ymd"
	case len(parts[3]) == 4 && order == "ymd" && r.isOld:
		order = "mdy"
	}
	of := func(letter string) string { return parts[1+strings.Index(order, letter)] }
	if r.yearDigits != 0 && len(of("y")) != r.yearDigits {
		return "", 0, ""
	}
	return of("y"), builtin.Digits(of("m")), of("d")
}

// namedParts reads a date that has the name of its month.
func namedParts(words []string) (year string, month int64, day string) {
	var numbers []string
	for _, word := range words {
		if word[0] >= '0' && word[0] <= '9' {
			numbers = append(numbers, word)
		} else {
			month = int64(builtin.MonthNamed(word))
		}
	}
	switch {
	case len(numbers) != len(words)-1:
	case len(numbers) == 1 && len(numbers[0]) == 4:
		return numbers[0], month, "1"
	case len(numbers) == 2:
		if len(numbers[0]) == 4 {
			slices.Reverse(numbers)
		}
		return numbers[1], month, numbers[0]
	}
	return "", 0, ""
}
