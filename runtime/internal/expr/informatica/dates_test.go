package informatica_test

import "testing"

const fine = "MAKE_DATE_TIME(2023, 12, 31, 23, 59, 59, 123456789)"

func TestReadingAndWritingDates(t *testing.T) {
	assertValues(t, cases{
		"TO_CHAR(DAY)":                             "02/29/2024 00:00:00.000000",
		"TO_CHAR(CLOCK)":                           "12:00:00.000000",
		"TO_CHAR(CLOCK, 'HH AM')":                  "12 PM",
		"TO_CHAR(AT, IIF(N, 'YYYY', 'MM'))":        "2024",
		"TO_DATE(20240229, 'YYYYMMDD')":            "2024-02-29 00:00:00",
		"TO_DATE(' 2024-2-29 ', 'YYYY/MM/DD')":     "2024-02-29 00:00:00",
		"TO_DATE(TO_CHAR(AT)) = AT":                "1",
		"IS_DATE('02/29/2024')":                    "1",
		"IS_DATE('02/29/24')":                      "0",
		"IS_DATE('02/29/2024', 'MM/DD/YYYY HH24')": "0",
	})
	assertRowErrors(t, cases{
		"TO_DATE(S, 'YYYY')":    `"São Paulo" does not match the date format YYYY`,
		"TO_DATE('02/30/2024')": "real date or time in the format MM/DD/YYYY HH24:MI:SS.US",
		"TO_CHAR(AT, S)":        "put other letters in double quotes",
	})
}

func TestDateArithmetic(t *testing.T) {
	assertValues(t, cases{
		"ADD_TO_DATE(DAY, 'y', -1)":                                                    "2023-02-28 00:00:00",
		"ADD_TO_DATE(DAY, 'NS', -1)":                                                   "2024-02-28 23:59:59.999999999",
		"DATE_DIFF(AT, DAY, 'MS')":                                                     "43200000",
		"DATE_DIFF(DAY, AT, 'DAY')":                                                    "-0.5",
		"DATE_DIFF(DAY, DAY, 'YY')":                                                    "0",
		"DATE_DIFF(TO_DATE('12/31/9999'), TO_DATE('01/01/0001'), 'DD')":                "3652058",
		"DATE_DIFF(TO_DATE('02/15/2023'), TO_DATE('01/15/2023'), 'MM')":                "1",
		"ROUND(31 * DATE_DIFF(TO_DATE('02/01/2023'), TO_DATE('01/31/2023'), 'MM'), 9)": "1",
		"DATE_COMPARE(AT, DAY)":                                                        "1",
		"LAST_DAY(TO_DATE('02/01/1900'))":                                              "1900-02-28 00:00:00",
	})
	const outside = "outside the years 1 to 9999"
	assertRowErrors(t, cases{
		"ADD_TO_DATE(AT, 'YY', 8000)":        "cannot add 8000 years to 2024-02-29 12:00:00: the date is " + outside,
		"ADD_TO_DATE(AT, 'YY', BIG)":         outside,
		"ADD_TO_DATE(AT, 'HH', -BIG)":        outside,
		"ROUND(TO_DATE('07/01/9999'), 'YY')": outside,
		"ADD_TO_DATE(AT, S, 1)":              "MS, US or NS",
	})
}

func TestPartsOfDates(t *testing.T) {
	assertValues(t, cases{
		"GET_DATE_PART(" + fine + ", 'MS')":    "123",
		"GET_DATE_PART(" + fine + ", 'US')":    "123456",
		"GET_DATE_PART(CLOCK, 'HH')":           "12",
		"SET_DATE_PART(" + fine + ", 'MS', 5)": "2023-12-31 23:59:59.005",
		"SET_DATE_PART(AT, 'HH12', 23)":        "2024-02-29 23:00:00",
		"TRUNC(" + fine + ", 'Y')":             "2023-01-01 00:00:00",
		"TRUNC(" + fine + ", 'US')":            "2023-12-31 23:59:59.123456",
		"ROUND(" + fine + ", 'US')":            "2023-12-31 23:59:59.123457",
		"ROUND(" + fine + ", 'MI')":            "2024-01-01 00:00:00",
		"ROUND(AT)":                            "2024-03-01 00:00:00",
	})
	assertRowErrors(t, cases{
		"SET_DATE_PART(AT, 'YY', 2023)": "2023-02-29 12:00:00 is not a real date and time",
		"SET_DATE_PART(AT, 'MS', 1000)": "between 0 and 999, but is 1000",
		"MAKE_DATE_TIME(2024, BIG, 1)":  "is not a real date and time",
	})
}

func TestTheClock(t *testing.T) {
	assertValues(t, cases{
		"SESSSTARTTIME <= SYSDATE": "1", "GET_DATE_PART(SYSTIMESTAMP(IIF(N, 'SS', 'NS')), 'NS')": "0",
		"GET_DATE_PART(SYSDATE, 'NS')": "0", "MOD(GET_DATE_PART(SYSTIMESTAMP(), 'NS'), 1000)": "0",
	})
}
