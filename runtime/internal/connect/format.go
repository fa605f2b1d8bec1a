package connect

import (
	"mapwright/model"
)

// codecs has an entry for each of [model.FileFormats].
var codecs = map[model.FileFormat]format{
	model.Delimited: delimitedFormat(),
	model.Fixed:     fixedFormat(),
	model.Workbook:  workbookFormat(),
	model.JSON:      jsonFormat(),
	model.JSONLines: jsonLinesFormat(),
	model.Parquet:   parquetFormat(),
}

func formatOf(file model.File) format { return codecs[file.EffectiveFormat()] }
