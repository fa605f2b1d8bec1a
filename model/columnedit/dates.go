package columnedit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mapwright/model"
)

// ToDate converts text that is in one of some formats. Any other text is an error, except that blank text is NULL
// if the values have some.
func ToDate(m *model.Mapping, formats []string, base model.Base, values []string) Formula {
	hasBlanks := slices.ContainsFunc(values, isBlank)
	return Formula{base: &base, of: func(value string) string {
		if len(formats) == 1 && !hasBlanks {
			return fmt.Sprintf("TO_DATE(%s, %s)", value, quote(formats[0]))
		}
		cases := make([]string, len(formats))
		for i, format := range formats {
			cases[i] = fmt.Sprintf("IS_DATE(%s, %s), TO_DATE(%[1]s, %[2]s)", value, quote(format))
			// TO_DATE takes any separator for any other, so DD.MM.YYYY alone would also read 03/04/2024.
			at := strings.IndexFunc(format, func(r rune) bool { return !unicode.IsLetter(r) })
			swaps := func(other string) bool { return swapsDayAndMonth(format, other) }
			if at >= 0 && slices.ContainsFunc(formats, swaps) {
				cases[i] = fmt.Sprintf("INSTR(%s, %s) > 0 AND %s", value, quote(format[at:at+1]), cases[i])
			}
		}
		return decode(m.OnError, value, hasBlanks, "a date in the format "+strings.Join(formats, " or "), cases...)
	}}
}

// swapsDayAndMonth reports whether two formats start with different parts of two digits.
func swapsDayAndMonth(a, b string) bool {
	short := []string{"DD", "MM", "RR"}
	first := func(format string) int {
		return slices.IndexFunc(short, func(part string) bool { return strings.HasPrefix(format, part) })
	}
	return first(a) >= 0 && first(b) >= 0 && first(a) != first(b) && !strings.Contains(a+b, "MON")
}

// DatePart is a column that can be computed from a date.
type DatePart struct {
	Title, Example string
	Addition
}

// DateParts lists the parts that people group by.
func DateParts() []DatePart {
	return []DatePart{
		{"Year", "2024", Addition{"YEAR", calling("GET_DATE_PART(%s, 'YYYY')")}},
		{"Quarter", "2024-Q4", Addition{"QUARTER", calling(`TO_CHAR(%s, 'YYYY-"Q"Q')`)}},
		{"Month", "2024-12", Addition{"MONTH", calling("TO_CHAR(%s, 'YYYY-MM')")}},
		{"Name of the Month", "December", Addition{"MONTH_NAME", calling("TO_CHAR(%s, 'MONTH')")}},
		{"Day of the Week", "Tuesday", Addition{"WEEKDAY", calling("TO_CHAR(%s, 'DAY')")}},
	}
}
