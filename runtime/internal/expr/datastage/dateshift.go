package datastage

import (
	"math"
	"time"

	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const (
	oneDay = 24 * time.Hour

	monthEndRule  = "If the new month has no such day, its last day is used. The days are added after that."
	midnightRule  = "The time wraps around at midnight."
	sameDayCounts = "If the date is already on that weekday, the result is the date itself."
)

var dateShiftFunctions = []*expr.Function{
	{
		Name:       "DateOffsetByDays",
		Summary:    "Adds a number of days to a date. The number may be negative.",
		Signatures: expr.Takes(movesByDays(0, 1), dateParam("date"), expr.Whole("days")),
		Examples:   examples(`DateOffsetByDays("2024-03-01", -1)`, "2024-02-29"),
	},
	{
		Name:       "DateFromDaysSince",
		Summary:    "Returns the date that is a number of days after a base date.",
		Signatures: fromDaysSince,
		Examples:   examples(`DateFromDaysSince(31, "2024-01-01")`, "2024-02-01"),
	},
	{
		Name:       "DateFromDaysSince2",
		Summary:    "Does the same as DateFromDaysSince.",
		Signatures: fromDaysSince,
		Examples:   examples(`DateFromDaysSince2(-1, "2024-01-01")`, "2023-12-31"),
	},
	{
		Name:    "DateOffsetByComponents",
		Summary: "Adds years and months to a date, and then days.",
		Signatures: expr.Takes(aDate.orError(explained(moveByCalendar)),
			dateParam("date"), expr.Whole("years"), expr.Whole("months"), expr.Whole("days")),
		Examples: examples(`DateOffsetByComponents("2024-03-01", 1, 1, -1)`, "2025-03-31",
			`DateOffsetByComponents("2024-01-31", 0, 1, 0)`, "2024-02-29"),
		Unconfirmed: monthEndRule,
	},
	{
		Name:    "TimeOffsetBySeconds",
		Summary: "Adds a number of seconds to a time. The number may have a fraction.",
		Signatures: expr.Takes(aTime.orError(func(in inputs) (value.Moment, error) {
			return moveClock(in.moment(0), 0, 0, in.decimal(1))
		}), timeParam, decimalParam("seconds")),
		Examples:    examples(`TimeOffsetBySeconds("23:59:59", 2.5)`, "00:00:01.5"),
		Unconfirmed: midnightRule,
	},
	{
		Name:    "TimeOffsetByComponents",
		Summary: "Adds hours, minutes and seconds to a time.",
		Signatures: expr.Takes(aTime.orError(func(in inputs) (value.Moment, error) {
			return moveClock(in.moment(0), in.whole(1), in.whole(2), in.decimal(3))
		}), timeParam, expr.Whole("hours"), expr.Whole("minutes"), decimalParam("seconds")),
		Examples:    examples(`TimeOffsetByComponents("08:00:00", 1, -15, 30)`, "08:45:30"),
		Unconfirmed: midnightRule,
	},
	{
		Name:       "TimestampOffsetBySeconds",
		Summary:    "Adds a number of seconds to a timestamp. The number may have a fraction.",
		Signatures: expr.Takes(movesBySeconds(0, 1), timestampParam("timestamp"), decimalParam("seconds")),
		Examples:   examples(`TimestampOffsetBySeconds("2024-03-01 00:00:00", -0.5)`, "2024-02-29 23:59:59.5"),
	},
	{
		Name:       "TimestampFromSecondsSince",
		Summary:    "Returns the timestamp that is a number of seconds after a base timestamp.",
		Signatures: fromSecondsSince,
		Examples:   examples(`TimestampFromSecondsSince(90, "2024-03-05 08:00:00")`, "2024-03-05 08:01:30"),
	},
	{
		Name:       "TimestampFromSecondsSince2",
		Summary:    "Does the same as TimestampFromSecondsSince.",
		Signatures: fromSecondsSince,
		Examples:   examples(`TimestampFromSecondsSince2(-1, "2024-03-05 08:00:00")`, "2024-03-05 07:59:59"),
	},
	{
		Name:    "TimestampOffsetByComponents",
		Summary: "Adds years and months to a timestamp, and then days, hours, minutes and seconds.",
		Signatures: expr.Takes(
			aTimestamp.orError(explained(moveByComponents)),
			timestampParam("timestamp"),
			expr.Whole("years"),
			expr.Whole("months"),
			expr.Whole("days"),
			expr.Whole("hours"),
			expr.Whole("minutes"),
			decimalParam("seconds"),
		),
		Examples: examples(
			`TimestampOffsetByComponents("2024-03-05 23:00:00", 0, 1, 0, 2, 0, 0)`, "2024-04-06 01:00:00",
		),
		Unconfirmed: monthEndRule,
	},
	{
		Name: "NextWeekdayFromDate",
		Summary: "Returns the first date on or after date that is on the given weekday, " +
			"such as \"Friday\" or \"Fri\".",
		Signatures:  expr.Takes(findsWeekday(1), dateParam("date"), expr.Text("weekday")),
		Examples:    examples(`NextWeekdayFromDate("2024-03-05", "Fri")`, "2024-03-08"),
		Unconfirmed: sameDayCounts,
	},
	{
		Name: "PreviousWeekdayFromDate",
		Summary: "Returns the last date on or before date that is on the given weekday, " +
			"such as \"Friday\" or \"Fri\".",
		Signatures:  expr.Takes(findsWeekday(-1), dateParam("date"), expr.Text("weekday")),
		Examples:    examples(`PreviousWeekdayFromDate("2024-03-05", "Friday")`, "2024-03-01"),
		Unconfirmed: sameDayCounts,
	},
	{
		Name: "NthWeekdayFromDate",
		Summary: "Returns the nth date that is on the given weekday. " +
			"It counts forwards from date, or backwards if n is negative.",
		Signatures: expr.Takes(findsWeekday(0), dateParam("date"), expr.Text("weekday"), expr.Whole("n")),
		Examples: examples(
			`NthWeekdayFromDate("2024-03-05", "Fri", 2)`, "2024-03-15",
			`NthWeekdayFromDate("2024-03-05", "Fri", -2)`, "2024-02-23",
		),
		Unconfirmed: "If date is already on that weekday, it counts as the first. " +
			"If n is 0, the result is in the same week as date. Weeks start on Sunday.",
	},
	{
		Name:       "DaysSinceFromDate",
		Summary:    "Counts the days from a base date to a date: the first minus the second.",
		Signatures: daysSince,
		Examples:   examples(`DaysSinceFromDate("2024-03-01", "2024-02-01")`, "29"),
	},
	{
		Name:       "DaysSinceFromDate2",
		Summary:    "Does the same as DaysSinceFromDate.",
		Signatures: daysSince,
		Examples:   examples(`DaysSinceFromDate2("2024-02-01", "2024-03-01")`, "-29"),
	},
	{
		Name:       "SecondsSinceFromTimestamp",
		Summary:    "Counts the seconds from a base timestamp to a timestamp: the first minus the second.",
		Signatures: secondsSince,
		Examples:   examples(`SecondsSinceFromTimestamp("2024-03-05 08:01:30.5", "2024-03-05 08:00:00")`, "90.5"),
	},
	{
		Name:       "SecondsSinceFromTimestamp2",
		Summary:    "Does the same as SecondsSinceFromTimestamp.",
		Signatures: secondsSince,
		Examples:   examples(`SecondsSinceFromTimestamp2("2024-03-05 08:00:00", "2024-03-05 09:00:00")`, "-3600"),
	},
}

var (
	fromDaysSince    = expr.Takes(movesByDays(1, 0), expr.Whole("days"), dateParam("base"))
	fromSecondsSince = expr.Takes(movesBySeconds(1, 0), decimalParam("seconds"), timestampParam("base"))
	daysSince        = expr.Takes(
		anInteger.of(func(in inputs) int { return int(in.moment(0).JulianDay() - in.moment(1).JulianDay()) }),
		dateParam("date"),
		dateParam("base"),
	)
	secondsSince = expr.Takes(
		aDouble.of(func(in inputs) float64 { return inSeconds(in.moment(0).Since(in.moment(1))) }),
		timestampParam("timestamp"),
		timestampParam("base"),
	)
)

// explained adds the arguments to the error of a date that is out of range.
func explained(compute func(inputs) (value.Moment, error)) func(inputs) (value.Moment, error) {
	return func(in inputs) (value.Moment, error) {
		m, err := compute(in)
		return m, in.explain(err)
	}
}

func movesByDays(base, amount int) expr.Code {
	return aDate.orError(explained(func(in inputs) (value.Moment, error) {
		return in.moment(base).Add(in.whole(amount), oneDay)
	}))
}

func movesBySeconds(base, amount int) expr.Code {
	return aTimestamp.orError(explained(func(in inputs) (value.Moment, error) {
		return addSeconds(in.moment(base), in.decimal(amount))
	}))
}

// addSeconds moves a moment exactly, to the nearest nanosecond.
func addSeconds(m value.Moment, seconds value.Decimal) (value.Moment, error) {
	whole, err := wholeOf(seconds, value.TowardsZero)
	if err != nil {
		return m, value.ErrYearRange
	}
	m, err = m.Add(whole, time.Second)
	if err != nil || seconds.Scale() == 0 {
		return m, err
	}
	// The fraction is below 1, so none of this can overflow.
	fraction, _ := seconds.Sub(value.DecimalFromInt(whole))
	fraction, _ = fraction.Mul(value.DecimalFromInt(int64(time.Second)))
	nanos, _ := fraction.Int64()
	return m.Add(nanos, time.Nanosecond)
}

// moveClock leaves out whole days, and starts some days into the calendar so that it can go backwards.
func moveClock(clock value.Moment, hours, minutes int64, seconds value.Decimal) (value.Moment, error) {
	const minutesPerDay, headStart = 24 * 60, 3 * 24 * 60
	clock, _ = clock.Add(headStart+hours%24*60+minutes%minutesPerDay, time.Minute)
	seconds, _ = seconds.Mod(value.DecimalFromInt(minutesPerDay * 60))
	return addSeconds(clock, seconds)
}

// moveByCalendar moves the first argument by the years, months and days in the next three.
func moveByCalendar(in inputs) (value.Moment, error) {
	years, months := in.whole(1), in.whole(2)
	if max(years, months) > math.MaxInt32 || min(years, months) < math.MinInt32 {
		return value.Moment{}, value.ErrYearRange
	}
	m, err := in.moment(0).AddMonths(12*years + months)
	if err != nil {
		return m, err
	}
	return m.Add(in.whole(3), oneDay)
}

func moveByComponents(in inputs) (value.Moment, error) {
	m, err := moveByCalendar(in)
	if err == nil {
		m, err = m.Add(in.whole(4), time.Hour)
	}
	if err == nil {
		m, err = m.Add(in.whole(5), time.Minute)
	}
	if err != nil {
		return m, err
	}
	return addSeconds(m, in.decimal(6))
}

// findsWeekday is the code that gives the nth date on a weekday. A third argument takes the place of n.
func findsWeekday(n int64) expr.Code {
	return configured(aDate, dayName, func(in inputs, wanted time.Weekday) (value.Moment, error) {
		date := in.moment(0)
		from := date.Time().Weekday()
		days := int64(wanted - from)
		if nth := in.wholeOr(2, n); nth > 0 {
			days = daysBetween(from, wanted) + 7*(min(nth, math.MaxInt32)-1)
		} else if nth < 0 {
			days = -daysBetween(wanted, from) + 7*(max(nth, math.MinInt32)+1)
		}
		m, err := date.Add(days, oneDay)
		return m, in.explain(err)
	})
}
