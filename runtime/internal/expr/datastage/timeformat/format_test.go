package timeformat_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
	"mapwright/runtime/internal/expr/datastage/timeformat"
	"mapwright/runtime/internal/value"
)

// sunday is in ISO week 5, and is day 35 of its year.
var sunday = value.MomentOf(time.Date(2024, 2, 4, 0, 6, 9, 12_345_678, time.UTC))

func compile(t *testing.T, pattern string) *timeformat.Format {
	format, err := timeformat.Compile(pattern)
	require.NoError(t, err)
	return format
}

func TestWriting(t *testing.T) {
	for pattern, want := range map[string]string{
		"%yyyy %yy %1950yy %mm %m %dd %d %ddd":   "2024 24 24 02 02 04 04 035",
		"%(ddd,v) %(d, s)":                       "35  4",
		"%mmm %mmmm %(mmm,u) %(mmmm,w) %(eee,t)": "Feb February FEB february Sun",
		"[%(eeee,-8)] [%(mmmm,u,+9)]":            "[Sunday  ] [ FEBRUARY]",
		"%e %E %WW":                              "1 7 05",
		"%hh %HH %aa %(aa,w) %nn %ss":            "00 12 AM am 06 09",
		"%ss.0|%ss.2|%(ss.6,c)":                  "09|09.01|09,012345",
		"%ss.%SSS %SSSSSS %(SSS,v)":              "09.012 012345 12",
		"%yyyy年 100%%":                           "2024年 100%",
	} {
		assert.Equal(t, want, string(compile(t, pattern).Append(nil, sunday)), pattern)
	}
}

func TestReading(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"%d/%m/%yy", "4/12/09  ", "1909-12-04 00:00:00"},
		{"%1950yy%ddd", "49365", "2049-12-31 00:00:00"},
		{"%1950yy%ddd", "50001", "1950-01-01 00:00:00"},
		{"%(dd,s)%(mm,s)%yyyy", " 8121958", "1958-12-08 00:00:00"},
		{"%eeee, %(mmmm,-9) %d %yyyy", "SUNDAY, may       5 2024", "2024-05-05 00:00:00"},
		{"%yyyy-W%WW-%E", "2020-W53-7", "2021-01-03 00:00:00"},
		{"%H:%n %aa", "12:5 am", "0001-01-01 00:05:00"},
		{"%H:%n %aa", "12:5 PM", "0001-01-01 12:05:00"},
		{"%(h,s):%(n,s):%(s,s)", "20: 6:58", "0001-01-01 20:06:58"},
		{"%(ss.3,c)", "09,5", "0001-01-01 00:00:09.5"},
		{"%ss.%SSS", "09.050", "0001-01-01 00:00:09.05"},

		{"%dd/%mm/%yyyy", "4/12/2009", `it has "4/12/2009" where "%dd" should be`},
		{"%dd/%mm/%yyyy", "04/12", `it ends before "/"`},
		{"%dd/%mm/%yyyy", "04/12/2009 x", `" x" is left over`},
		{"%dd/%mm/%yyyy", "31/04/2009", "there is no such date"},
		{"%yyyy%ddd", "2023366", "there is no such date"},
		{"%yyyy%WW%E", "2023531", "there is no such date"},
		{"%eee %yyyy%mm%dd", "Mon 20240204", "there is no such date"},
		{"%HH", "13", `it has "13" where "%HH" should be`},
		{"%hh %aa", "13 AM", "there is no such time"},
	} {
		m, err := compile(t, c.pattern).Parse([]byte(c.text))
		got := m.Time().Format("2006-01-02 15:04:05.999999999")
		if err != nil {
			_, got, _ = strings.Cut(err.Error(), `": `)
		}
		assert.Equal(t, c.want, got, "%s in %s", c.text, c.pattern)
	}
}

func TestMistakes(t *testing.T) {
	for pattern, words := range map[string]string{
		"":                         "no tag",
		"%YYYY-%mm":                "unknown tag %YYYY",
		"%yyy":                     "unknown tag %yyy",
		"%2000yyyy":                "unknown tag",
		"%dd%":                     "unknown tag %",
		"%(d,s":                    "never closed",
		"%(dd,u)":                  `option "u"`,
		"%(mmmm,-100)":             `option "-100"`,
		"%(dx)":                    "unknown tag %dx",
		"%ss.7":                    "the maximum is 6",
		strings.Repeat("%dd", 400): "longer than",
	} {
		_, err := timeformat.Compile(pattern)
		assert.ErrorContains(t, err, words, pattern)
	}
	assert.ErrorContains(t, compile(t, "%yyyy%mm%dd %hh:%mm").Reads(model.Datetime), "minutes are %nn")
	assert.ErrorContains(t, compile(t, "%ss.3%SSS").Reads(model.Time), "fraction of a second twice")
	assert.ErrorContains(t, compile(t, "%mm%dd").Reads(model.Date), "complete date")
	assert.ErrorContains(t, compile(t, "%dd %hh").Writes(model.Date), "part of a time")
	_, err := compile(t, "%dd%mmm").Packed()
	assert.ErrorContains(t, err, "only digits")
}

func TestWeekGoesWithItsOwnYear(t *testing.T) {
	moment := value.MomentOf(time.Date(2024, time.December, 30, 0, 0, 0, 0, time.UTC))
	for pattern, want := range map[string]string{
		"%yyyy-%WW": "2025-01", "%yyyy-W%WW-%E": "2025-W01-1", "%yyyy-%mm-%dd %WW": "2024-12-30 01",
		"%yyyy-%ddd %WW": "2024-365 01", "%yyyy-%mm %WW": "2024-12 01",
	} {
		format := compile(t, pattern)
		assert.Equal(t, want, string(format.Append(nil, moment)))
		if format.Reads(model.Date) == nil {
			read, err := format.Parse([]byte(want))
			require.NoError(t, err)
			assert.Equal(t, moment, read, pattern)
		}
	}
}

func FuzzFormat(f *testing.F) {
	f.Add("%(eeee,-9,u) %d/%(m,s)/%1950yy %H:%nn:%(ss.3,c) %aa", "Sunday 4/ 2/24 12:06:09,012 AM")
	f.Add("%yyyy%WW%E%ddd", "2024057035")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		format, err := timeformat.Compile(pattern)
		if err != nil {
			return
		}
		format.Append(nil, sunday)
		if format.Reads(model.Datetime) == nil || format.Reads(model.Time) == nil {
			_, err := format.Parse([]byte(text))
			_, ok := format.TryParse([]byte(text))
			assert.Equal(t, ok, err == nil)
		}
	})
}
