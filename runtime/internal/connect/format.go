package connect

import (
	"context"

	"mapwright/model"
)

// format is what one layout of file can do. Each is declared in a file of its own.
type format struct {
	// open starts on one file. For a file with nothing in it, it may return [io.EOF].
	open func(in *input, rows *builder) (rowSource, error)
	// inspect finds a file's columns, and their types from all of its rows. The input has no fields.
	inspect func(ctx context.Context, in *input) (Sketch, error)
	create  func(out Output) (Writer, error)
	// check, if set, lists what is wrong with the settings that only this format reads.
	check func(file model.File, forTarget bool) []SettingError
	// isText is set for a format that is a stream of characters, and so has an encoding and may be gzipped.
	isText bool
}

func formatOf(file model.File) format {
	switch file.EffectiveFormat() {
	case model.Fixed:
		return fixedFormat()
	case model.Workbook:
		return workbookFormat()
	case model.JSON:
		return jsonFormat()
	case model.JSONLines:
		return jsonLinesFormat()
	case model.Parquet:
		return parquetFormat()
	case model.ByExtension, model.Delimited:
	}
	return delimitedFormat()
}

// rowSource is one open file.
type rowSource interface {
	// read returns the next rows, up to about a batch's bytes, or else a chunk with no batch.
	// An error, such as [io.EOF] after the last row, may come with rows.
	read(maxRows int) (Chunk, error)
	// Close frees what the source holds besides its input.
	Close() error
}
