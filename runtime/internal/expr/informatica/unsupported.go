package informatica

import (
	"slices"

	"mapwright/runtime/internal/expr"
)

var unsupportedNames = slices.Concat(notImplemented, sqlNames, dataStageNames)

var notImplemented = []expr.UnsupportedNames{
	expr.Unsupported("COMPRESS DECOMPRESS AES_ENCRYPT AES_DECRYPT AES_GCM_ENCRYPT AES_GCM_DECRYPT",
		"is not supported: it needs a binary type, which Mapwright does not have"),
	expr.Unsupported("BINARY_COMPARE BINARY_CONCAT BINARY_LENGTH BINARY_SECTION",
		"is not supported: there is no binary type, so use the functions for text"),
	expr.Unsupported("EBCDIC_ISO88591", "is not supported: name the file's encoding on its source instead"),
	expr.Unsupported("LOOKUP", "is not supported: use a lookup node"),
	expr.Unsupported("TO_DECIMAL38", "is not needed: TO_DECIMAL holds 38 digits"),
	expr.Unsupported("UUID_STRING", "is not needed: UUID4() returns text"),
	expr.Unsupported("WORKFLOWSTARTTIME", "belongs to workflows: write SESSSTARTTIME"),
	expr.Unsupported("PROC_RESULT SPOUTPUT", "belongs to stored procedures, which are not supported"),
}

func fromSQL(names, equivalent string) expr.UnsupportedNames {
	return expr.Unsupported(names, "is from SQL: write "+equivalent)
}

func fromExcel(names, equivalent string) expr.UnsupportedNames {
	return expr.Unsupported(names, "is from Excel: write "+equivalent)
}

var sqlNames = []expr.UnsupportedNames{
	fromSQL("NVL IFNULL", "IIF(ISNULL(value), otherwise, value)"),
	fromSQL("NVL2", "IIF(ISNULL(value), otherwise, then)"),
	fromSQL("COALESCE", "IIF(ISNULL(a), b, a)"),
	fromSQL("NULLIF", "IIF(a = b, NULL, a)"),
	fromSQL("CASE", "DECODE(TRUE, condition, result, otherwise)"),
	fromSQL("IF IFF", "IIF(condition, then, else)"),
	fromSQL("SUBSTRING MID", "SUBSTR(text, start, length)"),
	fromSQL("REPLACE", "REPLACESTR(1, text, old, new)"),
	fromSQL("TRANSLATE", "REPLACECHR(1, text, characters, new)"),
	fromSQL("CHARINDEX POSITION LOCATE STRPOS", "INSTR(text, search)"),
	fromSQL("CHAR_LENGTH CHARACTER_LENGTH", "LENGTH(text)"),
	fromSQL("UCASE", "UPPER(text)"),
	fromSQL("LCASE", "LOWER(text)"),
	fromSQL("CAST TRY_CAST", "TO_CHAR, TO_DATE, TO_DECIMAL, TO_INTEGER, TO_BIGINT or TO_FLOAT"),
	fromSQL("TO_NUMBER", "TO_DECIMAL(text)"),
	fromSQL("TO_TIMESTAMP", "TO_DATE(text, format)"),
	fromSQL("ISNUMERIC", "IS_NUMBER(text)"),
	fromSQL("ISDATE", "IS_DATE(text, format)"),
	fromSQL("LIKE REGEXP_LIKE", "REG_MATCH(text, pattern)"),
	fromSQL("REGEXP_REPLACE", "REG_REPLACE(text, pattern, new)"),
	fromSQL("REGEXP_SUBSTR REGEXP_EXTRACT", "REG_EXTRACT(text, pattern, group)"),
	fromSQL("NOW GETDATE CURRENT_TIMESTAMP", "SYSDATE"),
	fromSQL("CURRENT_DATE", "TRUNC(SYSDATE)"),
	fromSQL("DATEADD DATE_ADD ADD_MONTHS", "ADD_TO_DATE(date, unit, count)"),
	fromSQL("DATEDIFF MONTHS_BETWEEN", "DATE_DIFF(date, other, unit)"),
	fromSQL("EXTRACT DATEPART DATE_PART", "GET_DATE_PART(date, unit)"),
	fromSQL("YEAR", "GET_DATE_PART(date, 'YYYY')"),
	fromSQL("MONTH", "GET_DATE_PART(date, 'MM')"),
	fromSQL("DAY", "GET_DATE_PART(date, 'DD')"),
	fromSQL("HOUR", "GET_DATE_PART(date, 'HH')"),
	fromSQL("MINUTE", "GET_DATE_PART(date, 'MI')"),
	fromSQL("SECOND", "GET_DATE_PART(date, 'SS')"),
	fromSQL("STR_TO_DATE PARSE_DATE", "TO_DATE(text, format)"),
	fromSQL("DATE_FORMAT FORMAT_DATE", "TO_CHAR(date, format)"),
	fromSQL("SPLIT_PART", "REG_EXTRACT(text, '^(?:[^,]*,){2}([^,]*)') for the third field between commas"),
	fromExcel("TODAY", "TRUNC(SYSDATE)"),
	fromExcel("EOMONTH", "LAST_DAY(date)"),
	fromExcel("PROPER", "INITCAP(text)"),
	fromExcel("SUBSTITUTE", "REPLACESTR(1, text, old, new)"),
	fromExcel("CONCATENATE", "first || second"),
	fromExcel("FIND", "INSTR(text, search)"),
	fromExcel("AVERAGE", "AVG(value)"),
	fromSQL("DATE_TRUNC", "TRUNC(date, unit)"),
	fromSQL("CEILING", "CEIL(number)"),
	fromSQL("POW", "POWER(base, exponent)"),
	expr.Unsupported("TRIM",
		"is from SQL and DataStage: write LTRIM(RTRIM(text)), or REG_REPLACE(LTRIM(RTRIM(text)), ' +', ' ') to "+
			"reduce repeated spaces too"),
}
