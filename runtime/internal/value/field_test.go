package value

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fieldCase has a setting that is a date format or a decimal separator, as suits the type.
type fieldCase struct{ portType, setting, text, want string }

func (c fieldCase) parse(t *testing.T) (*Column, error) {
	t.Helper()
	portType := typeOf(t, c.portType)
	parse, err := Spelling{DateFormat: c.setting, DecimalSeparator: c.setting}.Parser(portType)
	require.NoError(t, err)
	column := NewColumn(portType.Base, 1)
	return column, parse(column, 0, []byte(c.text))
}

func TestAFieldThatIsAValueOfItsType(t *testing.T) {
	for _, c := range []fieldCase{
		{"string", "", " a ", " a "},
		{"integer", "", " +008\u00a0", "8"},
		{"integer", "", "-2147483648", "-2147483648"},
		{"integer", "", "12.0", "12"},
		{"integer", "", "0.000", "0"},
		{"integer", "", "1200.000", "1200"},
		{"integer", "", "1.200E+03", "1200"},
		{"integer", "", "  ", "NULL"},
		{"bigint", "", "1e+12", "1000000000000"},
		{"bigint", "", "1.23456789012E+11", "123456789012"},
		{"decimal", "", "1.000", "1.000"},
		{"decimal", "", "-" + nines, "-" + nines},
		{"decimal(4,2)", "", "1.5000", "1.50"},
		{"decimal(4,2)", ",", "-,5", "-0.50"},
		{"double", ",", "1,5e-3", "0.0015"},
		{"double", "", "0.30000000000000004441", "0.30000000000000004"},
		{"date", "", " 2024-02-29 00:00:00 ", "2024-02-29"},
		{"date", "DD.MM.YYYY", " 1.2.2024", "2024-02-01"},
		{"decimal", "", "-1,234.50", "-1234.50"},
		{"decimal", ",", "1.234,5", "1234.5"},
		{"decimal", ",", "1\u202f234,5", "1234.5"},
		{"double", "", "1’234.5", "1234.5"},
		{"integer", "", "1,234,567", "1234567"},
		{"integer", "", "12,34,567", "1234567"},
		{"decimal", "", "12.50-", "-12.50"},
		{"integer", "", "\u221212", "-12"},
		{"date", "", "2024/3/5", "2024-03-05"},
		{"date", "", "5 March 2024", "2024-03-05"},
		{"date", "", "05-MAR-2024", "2024-03-05"},
		{"datetime", "", "Mar 5, 2024 12:05 am", "2024-03-05 00:05:00"},
		{"datetime", "", "2024-03-05T10:00:00.25Z", "2024-03-05 10:00:00.25"},
		{"time", "", "3:05 PM", "15:05:00"},
		{"time", "", "9:05", "09:05:00"},
		{"datetime", "", "9999-12-31T23:59:59.999999999", "9999-12-31 23:59:59.999999999"},
		{"datetime", "", " ", "NULL"},
	} {
		assert.Equal(t, c.want, outcomeOf(c.parse(t)), "%q as %s", c.text, c.portType)
	}
}

func TestAFieldIsNeverRoundedOrGuessed(t *testing.T) {
	for _, c := range []fieldCase{
		{"integer", "", "2.6", `"2.6" is not an integer`},
		{"integer", "", "2147483648", "2147483648 does not fit in integer"},
		{"integer", "", "12.000",
			`if "." marks its fraction, make the port a decimal; if "." marks thousands, set thousands_separator`},
		{"integer", ",", "-1,000", `if "," marks its fraction, make the port a decimal`},
		{"integer", "", "1,000",
			`set decimal_separator to ","; if "," marks thousands, set thousands_separator to ","`},
		{"bigint", "", "1.23457E+11", "spreadsheets drop the last digits"},
		{"bigint", "", "9223372036854775808", "does not fit in bigint"},
		{"decimal", "", "1,5", `if "," marks its fraction, set decimal_separator to ","`},
		{"decimal", "", "1.234,5", `set decimal_separator to "," and set thousands_separator to "."`},
		{"decimal", "", "1 234,5", `set decimal_separator to "," and set thousands_separator to " "`},
		{"decimal", "", "1.234.567", `if "." marks thousands`},
		{"decimal", ",", "1.234", `if "." marks its fraction, set decimal_separator to "."; if "." marks thousands`},
		{"decimal", "", "12,34.5", "is not a number"},
		{"decimal", "", "-5-", "is not a number"},
		{"decimal", "", "12.5 kg", "it has a unit or a currency sign"},
		{"decimal", "", "$1,200.00", "it has a unit or a currency sign"},
		{"decimal", "", "(12.50)", "it is in brackets"},
		{"decimal", "", "0012J", "how a mainframe writes a sign"},
		{"decimal", "", "0." + nines + "1", "has more decimal places than decimal holds"},
		{"decimal", "", nines + "9", "does not fit in decimal"},
		{"decimal(4,2)", "", "1.005", "1.005 has more decimal places than decimal(4,2) holds"},
		{"decimal(4,2)", "", "100", "100 does not fit in decimal(4,2)"},
		{"double", "", "NaN", "if it means a missing value, set null to"},
		{"double", "", "Inf", "is not a number"},
		{"double", "", "1e999", "does not fit in double"},
		{"double", "", strings.Repeat("é", 61), strings.Repeat("é", 60) + `…" is not a number`},
		{"date", "", "01/02/2024", "is not clear, so set format to DD/MM/YYYY or MM/DD/YYYY"},
		{"date", "", "31.01.2024", "set format to DD.MM.YYYY"},
		{"date", "", "20240131", "set format to YYYYMMDD"},
		{"date", "", "31-Jan-24", "set format to DD-MON-RR"},
		{"date", "", "45322", "a spreadsheet's day number"},
		{"date", "", "soon", "if it is written in another way, set format"},
		{"date", "MM/DD/YYYY", "31/01/2024", "it would match DD/MM/YYYY"},
		{"datetime", "", "1/31/2024 3:05 PM", "set format to MM/DD/YYYY HH12:MI AM"},
		{"date", "", "2023-02-29", "the calendar has no such day"},
		{"date", "", "0000-01-01", "is not a date"},
		{"date", "", "2024-02-29 00:00:01", "make the port a datetime"},
		{"date", "DD.MM.YYYY", "n/a", "set null to"},
		{"time", "", "24:00:00", "is not a time"},
		{"time", "", "2024-02-29 10:00", "make the port a datetime"},
		{"datetime", "", "10:00", "is not a datetime"},
		{"datetime", "", "0001-01-01T01:00:00+02:00", "outside the years 1 to 9999"},
		{"datetime", "", "2024-02-29 10:00:00.1234567891", "is not a datetime"},
	} {
		column, err := c.parse(t)
		assert.ErrorContains(t, err, c.want, "%q as %s", c.text, c.portType)
		assert.True(t, column.IsNull(0))
	}
}

func TestOnlyWellFormedThousandsArePassedOver(t *testing.T) {
	for _, c := range []struct {
		point, mark string
		read        map[string]string
		refused     []string
	}{
		{"", ",", map[string]string{"1,234": "1234", "1.234": "1.234", "1234": "1234"},
			[]string{"1,23", "1,2345", "0,123", "1234,567", ",123", "1,234,", "1 234", "1.234,567"}},
		{",", ".", map[string]string{"1.234": "1234", "-1.234.567,8": "-1234567.8"},
			[]string{"1.5", "1.234.56", "1,234.5"}},
		{",", "\u00a0", map[string]string{"1 234": "1234", "1\u00a0234\u202f567": "1234567"},
			[]string{"12 34", "1  234"}},
	} {
		parse, err := Spelling{DecimalSeparator: c.point, ThousandsSeparator: c.mark}.Parser(typeOf(t, "decimal"))
		require.NoError(t, err)
		column := NewColumn(typeOf(t, "decimal").Base, 1)
		for text, want := range c.read {
			assert.Equal(t, want, outcomeOf(column, parse(column, 0, []byte(text))), text)
		}
		for _, text := range c.refused {
			assert.ErrorContains(t, parse(column, 0, []byte(text)), "is not a number", text)
		}
	}
}

func TestABadSpellingIsRefused(t *testing.T) {
	_, err := Spelling{DateFormat: "X"}.Parser(typeOf(t, "date"))
	assert.ErrorContains(t, err, "is not a date format")
	_, err = Spelling{DecimalSeparator: "x"}.Parser(typeOf(t, "decimal"))
	assert.ErrorContains(t, err, "is not a decimal separator")
}
