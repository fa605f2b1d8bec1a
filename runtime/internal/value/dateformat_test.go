package value

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mapwright/model"
)

func formatOf(t require.TestingT, letters string) *DateFormat {
	format, err := CompileDateFormat(letters)
	require.NoError(t, err)
	format.thisYear = 2026
	return format
}

func TestDateFormatWrites(t *testing.T) {
	moment := columnOf(t, "datetime", "1999-12-31 13:04:05.012345678").Moment(0)
	for letters, want := range map[string]string{
		"YYYY YYY YY Y RR":         "1999 999 99 9 99",
		"mm mon MONTH Q":           "12 Dec December 4",
		"DD DDD D DY DAY W WW J":   "31 365 6 Fri Friday 5 53 2451544",
		"HH HH12 HH24 AM p.m.":     "01 01 13 PM P.M.",
		"MI:SS SSSSS MS US NS":     "04:05 47045 012 012345 012345678",
		`YYYY年MMDD"T at "HH24MISS`: "1999年1231T at 130405",
	} {
		assert.Equal(t, want, string(formatOf(t, letters).Append(nil, moment)))
	}
}

func TestDateFormatReads(t *testing.T) {
	const mismatch, unreal = "does not match the date format", "is not a real date or time"
	for _, c := range []struct{ letters, text, want string }{
		{"DD.MM.YYYY", "1.2.2024", "2024-02-01 00:00:00"},
		{"DD-MON-YY", "9-aPR-75", "2075-04-09 00:00:00"},
		{"DD-MON-RR", "9-Apr-75", "1975-04-09 00:00:00"},
		{"DD-MON-RR", "9-Apr-49", "2049-04-09 00:00:00"},
		{"YYYY DDD", "2024 366", "2024-12-31 00:00:00"},
		{"J SSSSS", "2451544 61", "1999-12-31 00:01:01"},
		{"HH:MI AM", "12:30 am", "0001-01-01 00:30:00"},
		{"HH:MI AM", "12:30 PM", "0001-01-01 12:30:00"},
		{"SS.US", "1.5", "0001-01-01 00:00:01.5"},
		{"YYYYMMDD", "2020120", mismatch},
		{"DD.MM.YYYY", "1.2.24", mismatch},
		{"DD.MM.YYYY", "1/2/2024", mismatch},
		{"DD.MM.YYYY", "1.2.2024 10:00", mismatch},
		{"DD.MM.YYYY HH24", "1.2.2024", mismatch},
		{"MM/DD/YYYY", "31/04/2025", unreal},
		{"MM/DD/YYYY", "02/29/1900", unreal},
		{"MM/DD/YYYY", "01/01/0000", unreal},
		{"YYYY DDD", "2023 366", unreal},
		{"DY DD.MM.YYYY", "Mon 31.12.1999", unreal},
		{"HH:MI", "13:00", unreal},
		{"HH24:MI:SS", "23:59:60", unreal},
		{"J", "9999999", unreal},
	} {
		column := NewColumn(model.Datetime, 1)
		moment, err := formatOf(t, c.letters).Parse([]byte(c.text))
		column.SetMoment(0, moment)
		assert.Contains(t, outcomeOf(column, err), c.want, "%s as %s", c.text, c.letters)
	}
}

func TestALooseFormatForgivesOnlySeparatorsAndBlanks(t *testing.T) {
	for _, c := range []struct {
		letters, text string
		want          bool
	}{
		{"MM/DD/YYYY", "1-2-2024", true},
		{"MM/DD/YYYY", " 1/ 2/2024 ", true},
		{" MON DD, YYYY ", "Jan  2, 2024", true},
		{"MM/DD/YYYY", "01022024", false},
		{"MM/DD/YYYY", "01x02x2024", false},
		{"MM/DD/YYYY", "1//2/2024", false},
		{"MM/DD/YYYY HH24", "1/2/2024", false},
		{"DD MM", "0102", false},
		{`DD"T"HH24`, "01 02", false},
		{"MM/DD/YYYY", "2/30/2024", false},
	} {
		assert.Equal(t, c.want, formatOf(t, c.letters).Loosely().Matches([]byte(c.text)), "%q as %q", c.text, c.letters)
	}
}

func TestTheDefaultFormatMayStopShort(t *testing.T) {
	for text, want := range map[string]bool{
		"04/01/1998": true, "04/01/1998 00:12:15": true, "04/01/1998 00:12:15.7008": true,
		"04/01/98": false, "04/01/1998 00:12": false, "04/01/1998 00:12:15.": false, "": false,
	} {
		assert.Equal(t, want, PowerCenterFormat(model.Datetime).Matches([]byte(text)), text)
	}
}

func TestABadDateFormatIsExplained(t *testing.T) {
	for letters, want := range map[string]string{
		"": "is empty", "YYYY-MM-DDTHH24": "\"T\" is not a part of a date format", `YYYY"x`: "a quote is not closed",
		strings.Repeat("J", 1001): "longer than 1000 bytes",
	} {
		_, err := CompileDateFormat(letters)
		assert.ErrorContains(t, err, want)
	}
}

func TestMomentsAgreeWithTheTimePackage(t *testing.T) {
	last := time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
	formats := []*DateFormat{formatOf(t, "DAY, DD MONTH YYYY HH:MI:SS.NS AM"), formatOf(t, "JSSSSSNS")}
	rapid.Check(t, func(t *rapid.T) {
		seconds := rapid.Int64Range(time.Time{}.Unix(), last.Unix()).Draw(t, "seconds")
		instant := time.Unix(seconds, rapid.Int64Range(0, 999_999_999).Draw(t, "nanos")).UTC()
		moment := MomentOf(instant)
		require.Equal(t, instant, moment.Time())

		text := moment.appendISO(nil, model.Datetime)
		require.Equal(t, instant.Format("2006-01-02 15:04:05.999999999"), string(text))
		parsed, _ := parseISO(text, model.Datetime)
		require.Equal(t, moment, parsed)

		require.Equal(t, instant.Format("Monday, 02 January 2006 03:04:05.000000000 PM"),
			string(formats[0].Append(nil, moment)))
		for _, format := range formats {
			parsed, err := format.Parse(format.Append(nil, moment))
			require.NoError(t, err)
			require.Equal(t, moment, parsed)
		}
	})
}

func TestAMomentIsWhatTheWallClockShows(t *testing.T) {
	inZone := time.Date(2024, time.March, 1, 0, 30, 0, 0, time.FixedZone("", 5*3600))
	assert.Equal(t, columnOf(t, "datetime", "2024-03-01 00:30").Moment(0), MomentOf(inZone))
}
