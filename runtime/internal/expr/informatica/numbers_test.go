package informatica_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/runtime/internal/expr/exprtest"
	"mapwright/runtime/internal/expr/informatica"
)

func TestConvertingToNumbers(t *testing.T) {
	assertValues(t, cases{
		"TO_DECIMAL(' 60.2', 3)":           "60.200",
		"TO_DECIMAL('1e3')":                "1000",
		"TO_DECIMAL(N, 1)":                 "7.0",
		"TO_DECIMAL(F, 0)":                 "1",
		"TO_DECIMAL('')":                   "NULL",
		"TO_DECIMAL(D, 0)":                 "2",
		"TO_DECIMAL(D, 4)":                 "2.50",
		"TO_DECIMAL(2 / 3, 2)":             "0.67",
		"TO_DECIMAL(D * 1, 3)":             "2.500",
		"TO_INTEGER(-D)":                   "-3",
		"TO_INTEGER(F)":                    "1",
		"TO_INTEGER(-F, TRUE)":             "0",
		"TO_BIGINT(BIG, 1)":                "9223372036854775807",
		"TO_INTEGER('2147483647.9', TRUE)": "2147483647",
		"TO_FLOAT(N)":                      "7",
		"IS_NUMBER('.5')":                  "1",
		"IS_NUMBER('1e999')":               "0",
		"IS_NUMBER('.')":                   "0",
		"IS_NUMBER('NaN')":                 "0",
		"IS_NUMBER(' ')":                   "0",
	})
	assertRowErrors(t, cases{
		"TO_INTEGER('2147483647.5')": "2147483647.5 does not fit in integer",
		"TO_BIGINT(1e19)":            "does not fit in bigint",
		"TO_DECIMAL(BIG, 20)":        "9223372036854775807 does not fit in a decimal with 20 places",
		"TO_DECIMAL(1, -N)":          "but is -7",
		"TO_FLOAT('1e999')":          "1e999 does not fit in double",
	})
}

func TestTextIsReadAsASourceReadsIt(t *testing.T) {
	assertValues(t, cases{
		"TO_DECIMAL('1,234.50')":               "1234.50",
		"TO_INTEGER('1,234.50')":               "1235",
		"TO_INTEGER('1,234.50', TRUE)":         "1234",
		"TO_BIGINT('5,000,000,000')":           "5000000000",
		"TO_FLOAT(' 1 234.5- ')":               "-1234.5",
		"TO_INTEGER('12e3')":                   "12000",
		"TO_DECIMAL(' ', 2)":                   "NULL",
		"TO_INTEGER('')":                       "NULL",
		"TO_FLOAT('')":                         "NULL",
		"TO_DECIMAL('1e-50', 2)":               "0.00",
		"IIF(IS_NUMBER(S), TO_DECIMAL(S), -1)": "-1",
	})
	const other, comma = "give the output port a default", "its comma may mark thousands or a fraction"
	for text, want := range (cases{
		"TO_INTEGER('n/a')": other, "TO_DECIMAL('12.5 kg', 2)": other, "TO_FLOAT('1e-2x')": other,
		"TO_BIGINT('-')":  other,
		"TO_FLOAT('NaN')": other, "TO_INTEGER('1,234')": comma, "TO_DECIMAL('1.234,50')": comma,
	}) {
		assert.Contains(t, exprtest.Evaluate(t, informatica.Language, text), want)
	}
}

func TestWritingNumbers(t *testing.T) {
	assertValues(t, cases{
		"TO_CHAR(BIG)":                    "9223372036854775807",
		"TO_CHAR(S)":                      "São Paulo",
		"TO_CHAR(0.1e0 + 0.2)":            "0.3",
		"TO_CHAR(-1e2)":                   "-100",
		"TO_CHAR(F - F)":                  "0",
		"TO_CHAR(1e15)":                   "1000000000000000",
		"TO_CHAR(1234567890123456e0)":     "1.23456789012346e+015",
		"TO_CHAR(1e16)":                   "1e+016",
		"TO_CHAR(1e-16)":                  "0.0000000000000001",
		"TO_CHAR(-2.5e-17)":               "-2.5e-017",
		"TO_CHAR(1.7976931348623157e308)": "1.79769313486232e+308",
	})
}

func TestRoundingNumbers(t *testing.T) {
	assertValues(t, cases{
		"ROUND(-D)":            "-3",
		"ROUND(D, 9)":          "2.50",
		"ROUND(N, -1)":         "10",
		"ROUND(D, BIG)":        "2.50",
		"ROUND(D, -BIG)":       "0",
		"TRUNC(BIG, -18)":      "9000000000000000000",
		"ROUND(1.005e0, 2)":    "1.01",
		"TRUNC(0.29e0, 2)":     "0.29",
		"ROUND(-F)":            "-1",
		"TRUNC(-F)":            "0",
		"ROUND(9.99e0, 1)":     "10",
		"ROUND(5e-3, 2)":       "0.01",
		"ROUND(1.25e-50, 51)":  "1.3e-50",
		"ROUND(1.5e300, -300)": "2e+300",
		"ROUND(F, -BIG)":       "0",
		"ROUND(F, BIG)":        "0.5",
		"CEIL(-F)":             "0",
		"FLOOR(-F)":            "-1",
		"CEIL(2.00)":           "2",
		"FLOOR(BIG)":           "9223372036854775807",
	})
	assertRowErrors(t, cases{
		"ROUND(BIG, -1)": "9223372036854775807 rounds to a number that " +
			"does not fit in bigint",
		"ROUND(1.7e308, -308)":                       "does not fit in double",
		"ROUND(" + strings.Repeat("9", 38) + ", -1)": "does not fit in decimal",
	})
}

func TestArithmetic(t *testing.T) {
	assertValues(t, cases{
		"ABS(-BIG)": "9223372036854775807", "ABS(-F)": "0.5", "SIGN(BIG)": "1", "SIGN(D - D)": "0", "MOD(-N, 4)": "-3",
		"POWER(0, 0)": "1", "LOG(F, 8)": "-3", "LOG(15, 1)": "0",
	})
	const notFinite = " is not a number that a double can hold"
	assertRowErrors(t, cases{
		"ABS(-BIG - 1)":   "does not fit in bigint",
		"MOD(N, ZERO)":    "division by zero",
		"POWER(ZERO, -1)": "POWER of 0 and -1" + notFinite,
		"LOG(1, 1)":       notFinite,
		"LOG(1, 5)":       notFinite,
		"LOG(2, 0)":       notFinite,
		"LOG(0, 1)":       notFinite,
		"EXP(1000)":       notFinite,
	})
}

func TestFinance(t *testing.T) {
	assertValues(t, cases{
		"PMT(0, 10, 100)":    "-10",
		"FV(0, 10, -1, -5)":  "15",
		"PV(0, 10, -1)":      "10",
		"NPER(0, 100, -10)":  "10",
		"RATE(10, -10, 100)": "0",
		"ROUND(NPER(0.015, -500, -2000, 20000, TRUE))": "9",
		"ROUND(RATE(48, -500, 20000), 4)":              "0.0077",
	})
	for _, rate := range []string{"0.004", "-0.02", "1.5"} {
		payment := "PMT(" + rate + ", 12, 900, -50, TRUE)"
		assertValues(t, cases{
			"ROUND(FV(" + rate + ", 12, " + payment + ", 900, TRUE), 4)":    "-50",
			"ROUND(PV(" + rate + ", 12, " + payment + ", -50, TRUE), 4)":    "900",
			"ROUND(NPER(" + rate + ", 900, " + payment + ", -50, TRUE), 4)": "12",
			"ROUND(RATE(12, " + payment + ", 900, -50, TRUE), 9)":           rate,
		})
	}
	assertRowErrors(t, cases{
		"FV(0.1, ZERO, 1)":    "the terms of FV must be above 0, but are 0",
		"RATE(10, 1, 1)":      "RATE of 10, 1 and 1 is not a number that a double can hold",
		"NPER(0.1, 1000, -1)": "a double can hold",
	})
}
