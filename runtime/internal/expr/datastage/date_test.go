package datastage_test

import "testing"

func TestDecimalsAsDates(t *testing.T) {
	gives(t, cases{
		"DecimalToDate(20240229.00)":              "2024-02-29",
		"DecimalToDate(-2024.0229)":               "2024-02-29",
		"DecimalToTime(0)":                        "00:00:00",
		`DecimalToTime(200658.25, "%hh%nn%ss.2")`: "20:06:58.25",
		`DecimalToDate(124060, "1%2000yy%ddd")`:   "2024-02-29",
		`DateToDecimal(DAY, "%yyyy%ddd")`:         "2024060",
	})
	fails(t, cases{"DecimalToDate(20230229)": "no such date", "DecimalToDate(202402291)": "left over"})
}

func TestMakingDates(t *testing.T) {
	gives(t, cases{
		"TimestampFromDateTime(AT, CLOCK)":                         "2024-02-29 12:00:00",
		"TimestampFromTimet(-1)":                                   "1969-12-31 23:59:59",
		`TimestampFromDate(DAY, "01:02:03.5")`:                     "2024-02-29 01:02:03.5",
		`TimeFromMidnightSeconds("240")`:                           "00:04:00",
		`NextValidDate("2021-12-32")`:                              "2022-01-01",
		"NextValidDate(DAY)":                                       "2024-02-29",
		`ConvertTimeZone(2021, 9, 30, 1, 2, 3, "PST", "EST")`:      "2021-09-30 04:02:03",
		`ConvertTimeZone(2021, 1, 1, 0, 0, 0, "GMT+05:30", "utc")`: "2020-12-31 18:30:00",
	})
	fails(t, cases{
		"DateFromComponents(2023, 2, 29)":  "year 2023, month 2 and day 29",
		"TimeFromComponents(0, 0, 0, BIG)": "there is no time",
		"DateFromJulianDay(N)":             "with 7, the date is outside",
		"TimestampFromTimet(BIG)":          "outside the years",
		"TimeFromMidnightSeconds(86400)":   "not within the day",
		"TimeFromMidnightSeconds(-F)":      "not within the day",
		"NextValidDate(S)":                 "is not a year",
	})
}

func TestPartsOfDates(t *testing.T) {
	gives(t, cases{
		"YearFromDate(AT)":                          "2024",
		"HoursFromTime(AT)":                         "12",
		`DaysInYear("1900-01-01")`:                  "365",
		`YearweekFromDate("2023-01-01")`:            "1",
		`YearweekFromDate("2008-08-18")`:            "33",
		`WeekdayFromDate(DAY, "THURSDAY")`:          "0",
		`WeekdayFromDate(DAY, "fri")`:               "6",
		`SecondsFromTime("00:01:00.1")`:             "0.1",
		`TimetFromTimestamp("1969-12-31 23:59:59")`: "-1",
		"DaysSinceFromDate(AT, DAY)":                "0",
		`SecondsSinceFromTimestamp("2024-02-29 12:00:01", "2024-02-29 12:00:00.9")`: "0.1",
		`SecondsSinceFromTimestamp("9999-12-31 00:00:00", "0001-01-01 00:00:00")`:   "315537811200",
	})
}

func TestMovingDates(t *testing.T) {
	gives(t, cases{
		"DateOffsetByComponents(DAY, 1, 0, 0)":                                   "2025-02-28",
		"DateOffsetByComponents(DAY, 1, 1, 0)":                                   "2025-03-29",
		"DateOffsetByComponents(DAY, 0, -14, 1)":                                 "2022-12-30",
		"TimeOffsetBySeconds(CLOCK, -43201)":                                     "23:59:59",
		"TimeOffsetByComponents(CLOCK, -23, -1439, -86399)":                      "13:01:01",
		"TimeOffsetByComponents(CLOCK, BIG, 0, 0)":                               "19:00:00",
		"TimestampOffsetBySeconds(AT, 0.000001)":                                 "2024-02-29 12:00:00.000001",
		`TimestampOffsetByComponents("2009-08-18 14:05:29", 0, 2, -4, 2, 0, 20)`: "2009-10-14 16:05:49",

		`NextWeekdayFromDate(DAY, "Thu")`:     "2024-02-29",
		`PreviousWeekdayFromDate(DAY, "Thu")`: "2024-02-29",
		`NthWeekdayFromDate(DAY, "Mon", 1)`:   "2024-03-04",
		`NthWeekdayFromDate(DAY, "Mon", 0)`:   "2024-02-26",
	})
	fails(t, cases{
		"DateOffsetByDays(DAY, BIG)": "with 2024-02-29 and 9223372036854775807, " +
			"the date is outside the years 1 to 9999",
		"DateOffsetByComponents(DAY, BIG, 0, 0)": "outside the years",
		"TimestampOffsetBySeconds(AT, 1e30)":     "outside the years",
		`NthWeekdayFromDate(DAY, "Mon", -BIG)`:   "outside the years",
		"NextWeekdayFromDate(DAY, S)":            "not a day of the week",
	})
}
