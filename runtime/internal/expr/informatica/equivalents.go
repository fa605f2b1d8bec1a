package informatica

import "mapwright/runtime/internal/expr"

const spaceAndTab = "CONCAT(' ', CHR(9))"

// ADD_MONTHS is not here: unlike ADD_TO_DATE, it takes the last day of one month to the last day of another.
var equivalents = []expr.Equivalent{
	{Names: "NVL IFNULL COALESCE NullToValue", Arguments: 2, Text: "IIF(ISNULL($1), $2, $1)"},
	{Names: "COALESCE", Arguments: 3, Text: "IIF(ISNULL($1), IIF(ISNULL($2), $3, $2), $1)"},
	{Names: "NVL2", Arguments: 3, Text: "IIF(ISNULL($1), $3, $2)"},
	{Names: "NullToZero", Arguments: 1, Text: "IIF(ISNULL($1), 0, $1)"},
	{Names: "NullToEmpty", Arguments: 1, Text: "IIF(ISNULL($1), '', $1)"},
	{Names: "IF IFF", Arguments: 3, Text: "IIF($1, $2, $3)"},
	{Names: "SUBSTRING", Arguments: 2, Text: "SUBSTR($1, $2)"},
	{Names: "SUBSTRING MID", Arguments: 3, Text: "SUBSTR($1, $2, $3)"},
	{Names: "LEFT", Arguments: 2, Text: "SUBSTR($1, 1, $2)"},
	{Names: "REPLACE SUBSTITUTE Change", Arguments: 3, Text: "REPLACESTR(1, $1, $2, $3)"},
	{Names: "LEN CHAR_LENGTH CHARACTER_LENGTH", Arguments: 1, Text: "LENGTH($1)"},
	{Names: "UCASE UpCase", Arguments: 1, Text: "UPPER($1)"},
	{Names: "LCASE DownCase", Arguments: 1, Text: "LOWER($1)"},
	{Names: "PROPER", Arguments: 1, Text: "INITCAP($1)"},
	{Names: "TRIM", Arguments: 1, Text: "LTRIM(RTRIM($1))"},
	// DataStage's functions remove tabs too.
	{Names: "TrimLeadingTrailing", Arguments: 1, Text: "LTRIM(RTRIM($1, " + spaceAndTab + "), " + spaceAndTab + ")"},
	{Names: "TrimF", Arguments: 1, Text: "LTRIM($1, " + spaceAndTab + ")"},
	{Names: "TrimB", Arguments: 1, Text: "RTRIM($1, " + spaceAndTab + ")"},
	{Names: "TO_NUMBER", Arguments: 1, Text: "TO_DECIMAL($1)"},
	{Names: "ISNUMERIC", Arguments: 1, Text: "IS_NUMBER($1)"},
	{Names: "CEILING", Arguments: 1, Text: "CEIL($1)"},
	{Names: "POW Pwr", Arguments: 2, Text: "POWER($1, $2)"},
	{Names: "NOW GETDATE", Arguments: 0, Text: "SYSDATE"},
	{Names: "TODAY", Arguments: 0, Text: "TRUNC(SYSDATE)"},
	{Names: "YEAR YearFromDate", Arguments: 1, Text: "GET_DATE_PART($1, 'YYYY')"},
	{Names: "MONTH MonthFromDate", Arguments: 1, Text: "GET_DATE_PART($1, 'MM')"},
	{Names: "DAY MonthDayFromDate", Arguments: 1, Text: "GET_DATE_PART($1, 'DD')"},
	{Names: "AVERAGE", Arguments: 1, Text: "AVG($1)"},
}
