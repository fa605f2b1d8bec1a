package datastage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMath(t *testing.T) {
	gives(t, cases{
		"Abs(-BIG)":          "9223372036854775807",
		"Abs(-D)":            "2.50",
		"Abs(-F)":            "0.5",
		`Abs("-1.5")`:        "1.5",
		"Abs(NONUMBER)":      "NULL",
		"Max(N, D)":          "7",
		"Min(N, D)":          "2.50",
		"Min(F, D)":          "0.5",
		"Max(DIGITS, 9)":     "12",
		"Max(N, NONUMBER)":   "NULL",
		"Mod(BIG, 10)":       "7",
		"Mod(7, -2)":         "1",
		"Div(BIG, 2)":        "4611686018427387903",
		"Div(7.5, 2.5)":      "3",
		"Div(-F, 1)":         "0",
		"Ceil(-F)":           "0",
		"Ceil(D)":            "3",
		"Floor(BIG)":         "9223372036854775807",
		"Floor(Log10(1e15))": "15",
		"Ldexp(1, -BIG)":     "0",
	})
	fails(t, cases{
		"Abs(-BIG - 1)": "the absolute value of -9223372036854775808",
		"Mod(N, ZERO)":  "division by zero",
		"Div(N, ZERO)":  "division by zero",
		"Div(F, ZERO)":  "division by zero",
		"Sqrt(-N)":      "Sqrt of -7",
		"Ln(ZERO)":      "Ln of 0",
		"Log10(-1)":     "Log10 of -1",
		"Pwr(-8, F)":    "of -8 and 0.5",
		"Ldexp(1, BIG)": "Ldexp of 1",
		"Rnd(ZERO)":     "above 0",
	})
}

func TestBits(t *testing.T) {
	gives(t, cases{
		`SetBit(356, "2, 4,8", 1)`:    "494",
		"BitXOr(352, 400)":            "240",
		"BitExpand(0)":                "0",
		"BitCompress(BitExpand(BIG))": "9223372036854775807",
	})
	fails(t, cases{
		"BitAnd(-1, N)":       "-1 is negative",
		"BitCompress(DIGITS)": `"12" is not a number in base 2`,
		"SetBit(1, S, 1)":     "not the number of a bit",
	})
}

func TestNumberConversions(t *testing.T) {
	gives(t, cases{
		"AsInteger(56 / 4.32)":                              "13",
		"AsInteger(12.962963)":                              "12",
		"AsInteger(-(2.5))":                                 "-2",
		"AsInteger(D)":                                      "3",
		"AsInteger(-F - 1)":                                 "-1",
		"AsFloat(0.1)":                                      "0.1",
		`Fix("37.73629273")`:                                "37.7363",
		"Fix(D, BIG)":                                       "2.50",
		"Fix(1250, -2)":                                     "1300",
		"Fix(D, -BIG)":                                      "0",
		"MantissaFromDecimal(-D)":                           "50",
		"MantissaFromDecimal(N)":                            "0",
		`StrToNumOrNull("inf")`:                             "NULL",
		`StrToNumOrZero("1e999")`:                           "0",
		"NumToStrFixed(2.244, 2)":                           "2.24",
		"NumToStrFixed(N, 1)":                               "7.0",
		"NumToStrFixed(-F, 0)":                              "-1",
		"NumToStr(2.244, 3)":                                "2.244",
		`DFloatToStringNoExp(2.534, "2")`:                   "2.5",
		"DFloatToStringNoExp(1234.5, 2)":                    "1235",
		"DFloatToStringNoExp(1e22, BIG)":                    "10000000000000000000000",
		`StrToDecimalOrNull("19982.22", "6", "2")`:          "19982.22",
		`StrToDecimalOrNull("1234", 3, 0)`:                  "NULL",
		`DecimalToString(D, "fix_zero")`:                    "0000000000000000000000000002.5000000000",
		`DecimalToString(100.00, "fix_zero,suppress_zero")`: "100",
	})
	fails(t, cases{
		"AsInteger(1e19)":       "10000000000000000000 does not fit",
		"AsInteger(BIG + 1.0)":  "does not fit",
		"AsFloat(1e39)":         "single precision",
		"Int32FromDecimal(BIG)": "does not fit in integer",
		"StringToDecimal(S)":    `"São Paulo" is not a decimal`,
		`StrToNum("")`:          "not a number",
	})
}

func TestTheReceivingPortGivesThePlaces(t *testing.T) {
	for _, c := range []struct{ text, port, want string }{
		{`DecimalToDecimal(-2.345)`, "decimal(5,2)", "-2.34"},
		{`DecimalToDecimal(-2.345, "round_inf")`, "decimal(5,2)", "-2.35"},
		{`DFloatToDecimal(1.1e0, "ceil")`, "decimal(5,1)", "1.1"},
		{`StringToDecimal("2.9", "FLOOR")`, "integer", "2"},
		{`If N Then (NullToZero(StringToDecimal("2.341", "ceil"))) Else 0`, "decimal(5,2)", "2.35"},
		{`StringToDecimal("0.075") * 100`, "decimal(5,2)", "7.50"},
		{`If StringToDecimal("1.9") > 1.5 Then 1 Else 0`, "integer", "1"},
		{`TimeToDecimal("20:06:58.25", "%hh%nn%ss.2")`, "decimal(8,2)", "200658.25"},
		{`DateToDecimal(DAY)`, "decimal(10,4)", "2024.0229"},
	} {
		assert.Equal(t, c.want, evaluateInto(t, c.text, c.port), c.text)
	}
}

func TestDecimalToStringFillsItsPort(t *testing.T) {
	for _, c := range []struct{ port, number, want string }{
		{"decimal(11,3)", "12344.12", "00012344.120"},
		{"decimal(4,2)", "-0.5", "-00.50"},
		{"decimal(4,0)", "0", "0000"},
	} {
		assert.Equal(t, c.want, evaluateOn(t, "DecimalToString(X)", c.port, c.number)[0])
		assert.Equal(t, c.want, evaluateOn(t, "DecimalToString((X))", c.port, c.number)[0])
	}
}

func TestNulls(t *testing.T) {
	gives(t, cases{
		"NullToEmpty(N)":                             "7",
		"NullToEmpty(NONUMBER)":                      "",
		"NullToZero(NOTEXT)":                         "0",
		"NullToZero(D)":                              "2.50",
		"NullToValue(NONUMBER, D)":                   "2.50",
		"NullToValue(N, 1 / ZERO)":                   "7",
		`NullToValue(N, "0") < NullToValue(10, "0")`: "1",
		`NullToValue(NONUMBER, "007")`:               "007",
		`NullToValue(DAY, "1900-01-01") < AT`:        "1",
		"NullToValue(NOTEXT, SetNull())":             "NULL",
		`MakeNull(D, "2.5")`:                         "NULL",
		"MakeNull(N, NONUMBER)":                      "7",
	})
	fails(t, cases{"NullToZero(N / ZERO)": "division by zero", "NullToValue(NONUMBER, N / ZERO)": "division by zero"})
}

func TestValidity(t *testing.T) {
	for kind, texts := range map[string][2][]string{
		"int8":         {{"127", "-128", " +5 "}, {"128", "-129", "1.0", "", "-+1"}},
		"uint8":        {{"255", "-0"}, {"256", "-1"}},
		"int64":        {{"-9223372036854775808"}, {"9223372036854775808"}},
		"uint64":       {{"18446744073709551615"}, {"18446744073709551616"}},
		"sfloat":       {{"1e38"}, {"1e39", "nan"}},
		"dfloat":       {{".5", "1e308"}, {"1e309", "0x10", "1e", "."}},
		"decimal":      {{"-12.5"}, {"1e38", "1,5", " "}},
		"Decimal[5,2]": {{"999.999", "0001"}, {"1000"}},
		"string[3]":    {{"São", ""}, {"Sãos"}},
		"date":         {{"2024-02-29"}, {"2023-02-29", "2024-2-29", "0000-01-01"}},
		"time":         {{"23:59:59.5"}, {"24:00:00", "12:00"}},
		"timestamp":    {{"2024-02-29 00:00:00"}, {"2024-02-29"}},
	} {
		for i, want := range []string{"1", "0"} {
			for _, text := range texts[i] {
				gives(t, cases{`IsValid("` + kind + `", "` + text + `")`: want})
			}
		}
	}
	gives(t, cases{
		`IsValid("date", NOTEXT)`:           "NULL",
		"IsValidDate(StringToDate(NOTEXT))": "NULL",
		"IsValidDate(S)":                    "0",
		"IsValidDate(DecimalToDate(N))":     "0",
		"If IsValidTime(StringToTime(S)) Then StringToTime(S) Else CLOCK": "12:00:00",
		`Alpha("")`:        "0",
		`Num("")`:          "0",
		`IsBase64("a===")`: "0",
	})
	fails(t, cases{
		`IsValidDate(StringToDate("1", S))`: "has no tag",
		`IsValidDate(ForceError("stop"))`:   "stop",
		`IsValid(S, "1")`:                   "not a type",
	})
}
