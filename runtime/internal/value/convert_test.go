package value

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func converted(t *testing.T, from, text, to string, rules model.Conversions) string {
	t.Helper()
	source, toType := columnOf(t, from, text), typeOf(t, to)
	column := NewColumn(toType.Base, 1)
	err := NewConversion(source.Base(), toType, rules)(column, 0, source, 0)
	assert.Equal(t, err != nil, column.IsNull(0), "an error leaves the row as it was")
	return outcomeOf(column, err)
}

func TestConversionsThatBothRulesShare(t *testing.T) {
	for _, c := range []struct{ from, text, to, want string }{
		{"decimal", "2.5", "integer", "3"},
		{"decimal", "-2.5", "bigint", "-3"},
		{"decimal", "2147483647.5", "integer", "2147483647.5 does not fit in integer"},
		{"decimal", "-9223372036854775808.4", "bigint", "-9223372036854775808"},
		{"decimal", "-1.005", "decimal(3,2)", "-1.01"},
		{"decimal", "9.995", "decimal(3,2)", "9.995 does not fit in decimal(3,2)"},
		{"decimal", "1.50", "decimal", "1.50"},
		{"decimal", "1.50", "string", "1.50"},
		{"decimal", "0.10", "double", "0.1"},
		{"bigint", "-2147483649", "integer", "-2147483649 does not fit in integer"},
		{"bigint", "-9223372036854775808", "decimal", "-9223372036854775808"},
		{"integer", "7", "decimal(3,2)", "7.00"},
		{"decimal", "12.345", "string(5)", "12.35"},
		{"double", "-2.5", "integer", "-3"},
		{"double", "0.49999999999999994", "integer", "0"},
		{"double", "9223372036854775808", "bigint", "9223372036854776000 does not fit in bigint"},
		{"double", "0.1", "decimal", "0.1"},
		{"double", "1.005", "decimal(3,2)", "1.01"},
		{"double", "1e38", "decimal", "1e+38 does not fit in decimal"},
		{"string", " +2.5 ", "integer", "3"},
		{"string", "010", "integer", "10"},
		{"string", "18e-3", "double", "0.018"},
		{"string", "1e999", "double", "1e999 does not fit in double"},
		{"string", "3000000000", "integer", "3000000000 does not fit in integer"},
		{"string", "äö😀x", "string(3)", "äö😀"},
		{"datetime", "2024-02-29 23:59:59.5", "date", "2024-02-29"},
		{"datetime", "2024-02-29 23:59:59.5", "time", "23:59:59.5"},
		{"date", "2024-02-29", "datetime", "2024-02-29 00:00:00"},
	} {
		for _, rules := range []model.Conversions{model.StrictConversions, model.PowerCenterConversions} {
			assert.Equal(t, c.want, converted(t, c.from, c.text, c.to, rules),
				"%s %s to %s, %s", c.from, c.text, c.to, rules)
		}
	}
}

func TestConversionsThatTheRulesDecide(t *testing.T) {
	const mismatch = " does not match the date format "
	for _, c := range []struct{ from, text, to, strict, powerCenter string }{
		{"integer", "12345", "string(3)", "12345 does not fit in string(3): make the port longer", "123"},
		{"string", "123abc", "integer", `"123abc" is not an integer`, "123"},
		{"string", "abc", "decimal(3,1)", `"abc" is not a number`, "0.0"},
		{"string", "", "double", `"" is not a number`, "0"},
		{"string", "NaN", "double", `"NaN" is not a number`, "0"},
		{"string", "-1.5,2", "decimal", `"-1.5,2" is not a number`, "-1.5"},
		{"string", "18e-3", "decimal", "0.018", "18"},
		{"date", "2024-02-29", "string", "2024-02-29", "02/29/2024 00:00:00.000000"},
		{"time", "01:02:03.5", "string", "01:02:03.5", "01:02:03.500000"},
		{"string", "2024-02-29T10:00", "date", "2024-02-29",
			`"2024-02-29T10:00"` + mismatch + "MM/DD/YYYY HH24:MI:SS.US"},
		{"string", "2/9/2024 1:02:03.5", "date", `"2/9/2024 1:02:03.5" is not a date in the form YYYY-MM-DD`,
			"2024-02-09"},
		{"string", "2024-02-29", "time", `"2024-02-29" is not a time in the form HH24:MI:SS`,
			`"2024-02-29"` + mismatch + "HH24:MI:SS.US"},
	} {
		assert.Equal(t, c.strict, converted(t, c.from, c.text, c.to, model.StrictConversions))
		assert.Equal(t, c.powerCenter, converted(t, c.from, c.text, c.to, model.PowerCenterConversions))
	}
}

func TestNoPortTakesADoubleThatIsNotANumber(t *testing.T) {
	column := NewColumn(model.Double, 1)
	for _, f := range []float64{math.NaN(), math.Inf(-1)} {
		column.SetFloat(0, f)
		err := NewConversion(model.Double, typeOf(t, "double"), model.StrictConversions)(column, 0, column, 0)
		assert.ErrorContains(t, err, "does not fit in double")
	}
}

func TestAConversionMarksOnlyItsOwnCut(t *testing.T) {
	for to, want := range map[string]bool{"string": false, "string(3)": false, "string(2)": true} {
		convert := NewConversion(model.String, typeOf(t, to), model.StrictConversions)
		earlier := columnOf(t, "string(3)", "abcdef")
		require.True(t, earlier.WasCut(0))
		for _, column := range []*Column{NewColumn(model.String, 1), columnOf(t, "string(1)", "used before"), earlier} {
			require.NoError(t, convert(column, 0, earlier, 0))
			assert.Equal(t, want, column.WasCut(0), to)
		}
	}
}

func TestFits(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     bool
	}{
		{"integer", "bigint", true},
		{"bigint", "integer", false},
		{"integer", "decimal", false},
		{"date", "datetime", false},
		{"string(3)", "string", true},
		{"string(3)", "string(3)", true},
		{"string(4)", "string(3)", false},
		{"string", "string(3)", false},
		{"decimal(4,2)", "decimal", true},
		{"decimal(4,2)", "decimal(5,2)", true},
		{"decimal(4,2)", "decimal(3,2)", false},
		{"decimal(4,2)", "decimal(9,3)", false},
		{"decimal", "decimal(9,0)", false},
	} {
		assert.Equal(t, c.want, Fits(typeOf(t, c.from), typeOf(t, c.to)), "%s in %s", c.from, c.to)
	}
}
