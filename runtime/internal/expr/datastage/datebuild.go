package datastage

import (
	"bytes"
	"fmt"
	"strconv"
	"time"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

var dateBuildFunctions = []*expr.Function{
	{
		Name:    "DateFromComponents",
		Summary: "Builds a date from a year, a month and a day.",
		Signatures: expr.Takes(
			aDate.orError(dateFromComponents),
			expr.Whole("year"),
			expr.Whole("month"),
			expr.Whole("day"),
		),
		Examples:    examples("DateFromComponents(2024, 3, 5)", "2024-03-05"),
		Unconfirmed: partsDoNotCarry,
	},
	{
		Name:    "TimeFromComponents",
		Summary: "Builds a time from an hour, a minute, a second and a microsecond.",
		Signatures: expr.Takes(aTime.orError(timeFromComponents),
			expr.Whole("hour"), expr.Whole("minute"), expr.Whole("second"), expr.Whole("microsecond")),
		Examples:    examples("TimeFromComponents(19, 5, 30, 250000)", "19:05:30.25"),
		Unconfirmed: partsDoNotCarry,
	},
	{
		Name:    "DateFromJulianDay",
		Summary: "Returns the date for a Julian day number.",
		Signatures: expr.Takes(aDate.orError(explained(func(in inputs) (value.Moment, error) {
			return value.MomentOfJulianDay(in.whole(0))
		})), expr.Whole("day")),
		Examples: examples("DateFromJulianDay(2451545)", "2000-01-01"),
	},
	{
		Name:    "TimeFromMidnightSeconds",
		Summary: "Returns the time that is a number of seconds after midnight.",
		Signatures: expr.Takes(aTime.orError(func(in inputs) (value.Moment, error) {
			m, err := addSeconds(value.Moment{}, in.decimal(0))
			if err != nil || m != m.Clock() {
				return m, fmt.Errorf("%s seconds after midnight is not within the day", in.formatted(0))
			}
			return m, nil
		}), decimalParam("seconds")),
		Examples:    examples("TimeFromMidnightSeconds(3630.5)", "01:00:30.5"),
		Unconfirmed: "Seconds outside the day are a row error.",
	},
	{
		Name:    "TimestampFromTimet",
		Summary: "Returns the timestamp that is a number of seconds after 1970-01-01 00:00:00, with no time zone.",
		Signatures: expr.Takes(aTimestamp.orError(explained(func(in inputs) (value.Moment, error) {
			return value.MomentOf(time.Unix(0, 0).UTC()).Add(in.whole(0), time.Second)
		})), expr.Whole("seconds")),
		Examples: examples("TimestampFromTimet(86400)", "1970-01-02 00:00:00"),
	},
	{
		Name:       "TimestampFromDateTime",
		Summary:    "Builds a timestamp from a date and a time.",
		Signatures: expr.Takes(joins(0, 1), dateParam("date"), timeParam),
		Examples:   examples(`TimestampFromDateTime("2024-03-05", "19:05:30")`, "2024-03-05 19:05:30"),
	},
	{
		Name:    "TimestampFromDate",
		Summary: "Builds a timestamp from a date and a time. The default time is midnight.",
		Signatures: append(expr.Takes(aTimestamp.of(firstMoment), dateParam("date")),
			expr.Takes(joins(0, 1), dateParam("date"), timeParam)...),
		Examples: examples(`TimestampFromDate("2024-03-05")`, "2024-03-05 00:00:00"),
	},
	{
		Name:       "TimestampFromTime",
		Summary:    "Builds a timestamp from a time and a date.",
		Signatures: expr.Takes(joins(1, 0), timeParam, dateParam("date")),
		Examples:   examples(`TimestampFromTime("19:05:30", "2024-03-05")`, "2024-03-05 19:05:30"),
	},
	{
		Name:       "TimestampFromTime2",
		Summary:    "Replaces the time of day in a timestamp.",
		Signatures: expr.Takes(joins(1, 0), timeParam, timestampParam("timestamp")),
		Examples:   examples(`TimestampFromTime2("08:00:00", "2024-03-05 19:05:30")`, "2024-03-05 08:00:00"),
	},
	{
		Name: "NextValidDate",
		Summary: "Reads text as year-month-day. " +
			"If the month has no such day, it returns the first day of the next month.",
		Signatures:  expr.Takes(builtText.orError(nextValidDate), expr.Text("text")),
		Examples:    examples(`NextValidDate("2023-02-30")`, "2023-03-01"),
		Unconfirmed: "A valid date stays as it is. The rule is inferred from IBM's one example.",
	},
}

const partsDoNotCarry = "A part outside its range is a row error. " +
	"For example, month 13 does not become January of the next year."

func dateFromComponents(in inputs) (value.Moment, error) {
	m, ok := value.MomentOfParts(in.whole(0), in.whole(1), in.whole(2), 0, 0, 0, 0)
	if !ok {
		return m, fmt.Errorf("there is no date with year %d, month %d and day %d",
			in.whole(0), in.whole(1), in.whole(2))
	}
	return m, nil
}

func timeFromComponents(in inputs) (value.Moment, error) {
	// Bounding the microseconds keeps them out of range without wrapping.
	nanos := min(max(in.whole(3), -1), int64(time.Second)) * int64(time.Microsecond)
	m, ok := value.MomentOfParts(1, 1, 1, in.whole(0), in.whole(1), in.whole(2), nanos)
	if !ok {
		return m, fmt.Errorf("there is no time with hour %d, minute %d, second %d and microsecond %d",
			in.whole(0), in.whole(1), in.whole(2), in.whole(3))
	}
	return m, nil
}

// joins is the code that takes a date and a time of day from the arguments at two positions.
func joins(date, clock int) expr.Code {
	return aTimestamp.orError(func(in inputs) (value.Moment, error) {
		seconds, nanos := in.moment(clock).Since(value.Moment{})
		return in.moment(date).Date().Add(seconds*int64(time.Second)+nanos, time.Nanosecond)
	})
}

func nextValidDate(in inputs) ([]byte, error) {
	const dayAt = len("YYYY-MM-")
	if text := bytes.TrimSpace(in.text(0)); len(text) == dayAt+2 {
		day, err := strconv.ParseUint(string(text[dayAt:]), 10, 8)
		if first, ok := dates.read.TryParse(append(text[:dayAt:dayAt], "01"...)); ok && err == nil {
			length := value.DaysInMonth(first.Time().Year(), first.Time().Month())
			if m, err := first.Add(int64(min(max(int(day), 1)-1, length)), oneDay); err == nil {
				return dates.written.Append(in.buffer(), m), nil
			}
		}
	}
	return nil, fmt.Errorf("%s is not a year, month and day such as 2023-02-30", value.Quote(in.text(0)))
}
