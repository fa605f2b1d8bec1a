package datastage

import "mapwright/runtime/internal/expr"

var equivalents = []expr.Equivalent{
	{Names: "NVL IFNULL COALESCE", Arguments: 2, Text: "NullToValue($1, $2)"},
	{Names: "LENGTH CHAR_LENGTH", Arguments: 1, Text: "Len($1)"},
	{Names: "UPPER UCASE", Arguments: 1, Text: "UpCase($1)"},
	{Names: "LOWER LCASE", Arguments: 1, Text: "DownCase($1)"},
	// TrimF and TrimB would remove tabs too.
	{Names: "LTRIM", Arguments: 1, Text: `Trim($1, " ", "L")`},
	{Names: "RTRIM", Arguments: 1, Text: `Trim($1, " ", "T")`},
	{Names: "REPLACE SUBSTITUTE", Arguments: 3, Text: "Change($1, $2, $3)"},
	{Names: "INSTR", Arguments: 2, Text: "Index($1, $2, 1)"},
	{Names: "POWER POW", Arguments: 2, Text: "Pwr($1, $2)"},
	{Names: "CEILING", Arguments: 1, Text: "Ceil($1)"},
	{Names: "IS_NUMBER ISNUMERIC", Arguments: 1, Text: "Num($1)"},
	{Names: "NOW GETDATE", Arguments: 0, Text: "CurrentTimestamp()"},
	{Names: "TODAY", Arguments: 0, Text: "CurrentDate()"},
	{Names: "YEAR", Arguments: 1, Text: "YearFromDate($1)"},
	{Names: "MONTH", Arguments: 1, Text: "MonthFromDate($1)"},
	{Names: "DAY", Arguments: 1, Text: "MonthDayFromDate($1)"},
}
