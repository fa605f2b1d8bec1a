package formats

import (
	"cmp"

	"mapwright/model"
)

// KeepsOtherContent reports whether a target replaces only a part of its file, such as one sheet of a workbook.
// Its writer then gets the old file as [connect.Output.Existing], and writes a whole new file to an empty
// [connect.Output.To].
func KeepsOtherContent(file model.File) bool { return codecOf(file).Sheets != nil }

// TargetSheet returns the name of the sheet that a target writes. The file's format must have sheets.
func TargetSheet(file model.File) string { return cmp.Or(file.Sheet, codecOf(file).Sheets.Default) }

// Sheets lists the sheets of the file at path, in order. It returns none if the format has no sheets.
func Sheets(path string, file model.File) ([]string, error) {
	file.Path = path
	if sheets := codecOf(file).Sheets; sheets != nil {
		return sheets.Names(path)
	}
	return nil, nil
}

// FirstRows returns up to count rows from the top of the file's sheet, as string ports would read them.
// It returns none if the format has no sheets.
func FirstRows(path string, file model.File, count int) ([][]string, error) {
	file.Path = path
	if sheets := codecOf(file).Sheets; sheets != nil {
		return sheets.FirstRows(path, file.Sheet, count)
	}
	return nil, nil
}
