package model

import (
	"strings"
)

// fileNameFormula starts each name as the target's own does, so that no value gives a hidden or reserved name, or a stranger's.
func fileNameFormula(file File, key Port) string {
	value := key.Name
	switch key.Type.Base {
	case String:
		value = "REG_REPLACE(" + value + `, '[^\pL\pM\pN -]', '_')`
	case Date:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD')"
	case Time:
		value = "TO_CHAR(" + value + ", 'HH24-MI-SS')"
	case Datetime:
		value = "TO_CHAR(" + value + ", 'YYYY-MM-DD_HH24-MI-SS')"
	}
	stem, extension := file.stemAndExtension()
	start := strings.TrimSuffix(formulaOfPath(stem), "'") + "_'"
	return strings.TrimSuffix(start+" || "+value+" || "+formulaOfPath(extension), " || ''")
}

// formulaOfPath returns an expression for part of a path, which may have parameters. It ends with a literal.
func formulaOfPath(path string) string {
	quoted := "'" + strings.ReplaceAll(path, "'", "' || CHR(39) || '") + "'"
	return strings.TrimPrefix(parameterInPath.ReplaceAllString(quoted, "' || $$$$${1}${2} || '"), "'' || ")
}
