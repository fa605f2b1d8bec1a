package value

import (
	"regexp"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
)

// DateSpelling is a format in which some text is a real date or time.
type DateSpelling struct {
	Format *DateFormat
	Base   model.Base
	Doubt  DateDoubt
	// IsUTC says that the text names that zone, which a moment does not keep.
	IsUTC bool
}

// DateDoubt is what text of some shape leaves open.
type DateDoubt uint8

// The doubts, from the least.
const (
	NoDoubt DateDoubt = iota
	// DoubtfulOrder is a day and a month that are both numbers, before the year.
	DoubtfulOrder
	// DoubtfulYear is a year of two digits, or one that no separator sets off.
	DoubtfulYear
)

// dayShapes give the formats that the day's part of a text may be in. $1 and $2 are its separators.
var dayShapes = []struct {
	pattern *regexp.Regexp
	formats string
	doubt   DateDoubt
}{
	{regexp.MustCompile(`^\d{4}([-/.])\d\d?([-/.])\d\d?$`), "YYYY${1}MM${2}DD", NoDoubt},
	{regexp.MustCompile(`^\d\d?([-/ ]?|\. )[A-Za-z]+([-/ ]?|, )\d{4}$`), "DD${1}MON${2}YYYY|DD${1}MONTH${2}YYYY",
		NoDoubt},
	{regexp.MustCompile(`^[A-Za-z]+([- ])\d\d?([- ]|, )\d{4}$`), "MON${1}DD${2}YYYY|MONTH${1}DD${2}YYYY", NoDoubt},
	{regexp.MustCompile(`^\d\d?([-/.] ?)\d\d?([-/.] ?)\d{4}$`), "DD${1}MM${2}YYYY|MM${1}DD${2}YYYY", DoubtfulOrder},
	{regexp.MustCompile(`^\d\d?([-/.])\d\d?([-/.])\d\d$`), "DD${1}MM${2}RR|MM${1}DD${2}RR|RR${1}MM${2}DD",
		DoubtfulYear},
	{regexp.MustCompile(`^\d\d?([-/ ]?)[A-Za-z]+([-/ ]?)\d\d$`), "DD${1}MON${2}RR", DoubtfulYear},
	{regexp.MustCompile(`^\d{8}$`), "YYYYMMDD|DDMMYYYY|MMDDYYYY", DoubtfulYear},
	{regexp.MustCompile(`^\d{14}$`), "YYYYMMDDHH24MISS", DoubtfulYear},
}

var clockShape = lazyregexp.New(
	`(^|T|,? )\d\d?:\d\d(:\d\d(?:([.,])(\d{1,9}))?)?(?:(\pZ?)([AaPp][Mm]))?(Z|\+00(?::?00)?| UTC)?$`,
)

// DateSpellings lists the usual formats that read text.
func DateSpellings(text []byte) []DateSpelling {
	const longest = 64
	if len(text) == 0 || len(text) > longest {
		return nil
	}
	day, clock, isUTC := cutClock(string(text))
	var found []DateSpelling
	try := func(dayFormat string, doubt DateDoubt) {
		spelling := DateSpelling{Base: model.Date, Doubt: doubt, IsUTC: isUTC}
		if dayFormat == "" {
			spelling.Base = model.Time
		} else if strings.Contains(dayFormat+clock, "MI") {
			spelling.Base = model.Datetime
		}
		var err error
		spelling.Format, err = CompileDateFormat(dayFormat + clock)
		if err == nil && spelling.Format.Matches(text) {
			found = append(found, spelling)
		}
	}
	if day == "" {
		try("", NoDoubt)
	}
	for _, shape := range dayShapes {
		if shape.pattern.MatchString(day) {
			for format := range strings.SplitSeq(shape.pattern.ReplaceAllString(day, shape.formats), "|") {
				try(format, shape.doubt)
			}
		}
	}
	return found
}

// cutClock returns what comes before the time of day in text, and the format of the rest.
func cutClock(text string) (day, format string, isUTC bool) {
	match := clockShape().FindStringSubmatch(text)
	if match == nil {
		return text, "", false
	}
	before, seconds, point, fraction := match[1], match[2], match[3], match[4]
	gap, half, zone := match[5], match[6], match[7]
	format = "HH24:MI"
	if half != "" {
		format = "HH12:MI"
	}
	if seconds != "" {
		format += ":SS"
	}
	if fraction != "" {
		format += point + [...]string{"MS", "US", "NS"}[(len(fraction)-1)/3]
	}
	if half != "" {
		format += gap + "AM"
	}
	if zone != "" {
		format += `"` + zone + `"`
	}
	return strings.TrimSuffix(text, match[0]), strings.Replace(before, "T", `"T"`, 1) + format, zone != ""
}
