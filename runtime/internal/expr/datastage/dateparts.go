package datastage

import (
	"fmt"
	"strings"
	"time"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const withFraction = "The fraction of a second is included, because IBM declares the result a double."

var datePartFunctions = []*expr.Function{
	{
		Name:       "YearFromDate",
		Summary:    "Returns the year of a date.",
		Signatures: partOf(dateParam("date"), time.Time.Year),
		Examples:   examples(`YearFromDate("2024-03-05")`, "2024"),
	},
	{
		Name:       "MonthFromDate",
		Summary:    "Returns the month of a date, from 1 to 12.",
		Signatures: partOf(dateParam("date"), func(t time.Time) int { return int(t.Month()) }),
		Examples:   examples(`MonthFromDate("2024-03-05")`, "3"),
	},
	{
		Name:       "MonthDayFromDate",
		Summary:    "Returns the day of the month, from 1 to 31.",
		Signatures: partOf(dateParam("date"), time.Time.Day),
		Examples:   examples(`MonthDayFromDate("2024-03-05")`, "5"),
	},
	{
		Name:       "YeardayFromDate",
		Summary:    "Returns the day of the year, from 1 to 366.",
		Signatures: partOf(dateParam("date"), time.Time.YearDay),
		Examples:   examples(`YeardayFromDate("2024-03-05")`, "65"),
	},
	{
		Name: "YearweekFromDate",
		Summary: "Returns the week of the year. Week 1 starts on the first Sunday, " +
			"and the days before are in week 0.",
		Signatures: partOf(dateParam("date"), func(t time.Time) int {
			return (t.YearDay() + 6 - int(t.Weekday())) / 7
		}),
		Examples: examples(`YearweekFromDate("2024-01-06")`, "0", `YearweekFromDate("2024-01-07")`, "1"),
		Unconfirmed: "IBM states no rule. This rule fits IBM's only example, which is not the ISO week. " +
			"For the ISO week, use the format tag %WW.",
	},
	{
		Name:    "WeekdayFromDate",
		Summary: "Returns the day of the week, from 0 to 6. Day 0 is the origin, which is Sunday by default.",
		Signatures: expr.Takes(configured(anInteger, dayName, func(in inputs, origin time.Weekday) (int, error) {
			return int(daysBetween(origin, in.moment(0).Time().Weekday())), nil
		}), dateParam("date"), expr.Text("origin").Optional()),
		Examples: examples(`WeekdayFromDate("2024-03-05")`, "2", `WeekdayFromDate("2024-03-05", "mon")`, "1"),
	},
	{
		Name:    "JulianDayFromDate",
		Summary: "Returns the Julian day number of a date.",
		Signatures: expr.Takes(
			anInteger.of(func(in inputs) int { return int(in.moment(0).JulianDay()) }),
			dateParam("date"),
		),
		Examples: examples(`JulianDayFromDate("2000-01-01")`, "2451545"),
	},
	{
		Name:       "DaysInMonth",
		Summary:    "Counts the days in the month of a date.",
		Signatures: partOf(dateParam("date"), func(t time.Time) int { return value.DaysInMonth(t.Year(), t.Month()) }),
		Examples:   examples(`DaysInMonth("2024-02-01")`, "29"),
	},
	{
		Name:    "DaysInYear",
		Summary: "Counts the days in the year of a date.",
		Signatures: partOf(dateParam("date"), func(t time.Time) int {
			return 365 - 28 + value.DaysInMonth(t.Year(), time.February)
		}),
		Examples: examples(`DaysInYear("2024-03-05")`, "366"),
	},
	{
		Name:       "HoursFromTime",
		Summary:    "Returns the hour of a time, from 0 to 23.",
		Signatures: partOf(timeParam, time.Time.Hour),
		Examples:   examples(`HoursFromTime("19:05:30")`, "19"),
	},
	{
		Name:       "MinutesFromTime",
		Summary:    "Returns the minutes of a time, from 0 to 59.",
		Signatures: partOf(timeParam, time.Time.Minute),
		Examples:   examples(`MinutesFromTime("19:05:30")`, "5"),
	},
	{
		Name:    "SecondsFromTime",
		Summary: "Returns the seconds of a time, with their fraction.",
		Signatures: expr.Takes(aDouble.of(func(in inputs) float64 {
			seconds, nanos := in.moment(0).Since(value.Moment{})
			return inSeconds(seconds%60, nanos)
		}), timeParam),
		Examples:    examples(`SecondsFromTime("19:05:30.25")`, "30.25"),
		Unconfirmed: withFraction,
	},
	{
		Name:       "MicroSecondsFromTime",
		Summary:    "Returns the microseconds of a time.",
		Signatures: partOf(timeParam, func(t time.Time) int { return t.Nanosecond() / int(time.Microsecond) }),
		Examples:   examples(`MicroSecondsFromTime("19:05:30.25")`, "250000"),
	},
	{
		Name:    "MidnightSecondsFromTime",
		Summary: "Counts the seconds from midnight to a time.",
		Signatures: expr.Takes(
			aDouble.of(func(in inputs) float64 { return inSeconds(in.moment(0).Since(value.Moment{})) }),
			timeParam,
		),
		Examples:    examples(`MidnightSecondsFromTime("01:00:30")`, "3630"),
		Unconfirmed: withFraction,
	},
	{
		Name:    "TimetFromTimestamp",
		Summary: "Counts the whole seconds from 1970-01-01 00:00:00 to a timestamp, with no time zone.",
		Signatures: expr.Takes(
			aBigint.of(func(in inputs) int64 { return in.moment(0).Time().Unix() }),
			timestampParam("timestamp"),
		),
		Examples: examples(`TimetFromTimestamp("1970-01-02 00:00:00")`, "86400"),
	},
	{
		Name:       "TimestampToDate",
		Summary:    "Returns the date of a timestamp.",
		Signatures: expr.Takes(aDate.of(firstMoment), timestampParam("timestamp")),
		Examples:   examples(`TimestampToDate("2024-03-05 19:05:30")`, "2024-03-05"),
	},
	{
		Name:       "TimestampToTime",
		Summary:    "Returns the time of day of a timestamp.",
		Signatures: expr.Takes(aTime.of(firstMoment), timestampParam("timestamp")),
		Examples:   examples(`TimestampToTime("2024-03-05 19:05:30")`, "19:05:30"),
	},
}

func partOf(param expr.Param, part func(time.Time) int) []expr.Signature {
	return expr.Takes(anInteger.of(func(in inputs) int { return part(in.moment(0).Time()) }), param)
}

func firstMoment(in inputs) value.Moment { return in.moment(0) }

// inSeconds rounds only once where the nanoseconds are exact as a double, so that 0.1 seconds read as 0.1.
func inSeconds(seconds, nanos int64) float64 {
	const perSecond, exactSeconds = int64(time.Second), 1 << 53 / int64(time.Second)
	if max(seconds, -seconds) < exactSeconds {
		return float64(seconds*perSecond+nanos) / float64(perSecond)
	}
	return float64(seconds) + float64(nanos)/float64(perSecond)
}

var dayName = expr.Setting[time.Weekday]{
	Position: 1,
	Default:  time.Sunday,
	Parse: func(text string) (time.Weekday, error) {
		name := strings.TrimSpace(text)
		for day := time.Sunday; day <= time.Saturday; day++ {
			if strings.EqualFold(name, day.String()) || strings.EqualFold(name, day.String()[:3]) {
				return day, nil
			}
		}
		return 0, fmt.Errorf(`%s is not a day of the week, such as "Monday" or "Mon"`, value.Quote([]byte(text)))
	},
}

// daysBetween counts forwards from one weekday to another, from 0 to 6.
func daysBetween(from, to time.Weekday) int64 { return int64(to-from+7) % 7 }
