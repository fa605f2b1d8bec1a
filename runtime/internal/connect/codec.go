package connect

import (
	"context"

	"mapwright/model"
)

// Codec is the code that reads and writes one file format. [model.Format] describes the format's settings.
type Codec struct {
	// Open starts to read one file. For a file with nothing in it, it may return [io.EOF] or an [emptyFile].
	Open func(in *Input, rows *Builder) (Rows, error)
	// Inspect finds a file's columns, and their types from all of its rows. The input has no fields.
	Inspect func(ctx context.Context, in *Input) (Sketch, error)
	// Create starts to write one file. It is nil if the format is read-only.
	Create func(out Output) (Writer, error)

	// The other fields are optional.

	// Check lists what is wrong with the settings that only this format has.
	Check func(file model.File, forTarget bool) []SettingError
	// CheckFields lists what is wrong with the ports' settings.
	CheckFields func(fields []Field, forTarget bool) []FieldError
	// NeverEmpty says why a file of no bytes is not a valid file with no rows, as in "a workbook has a sheet".
	NeverEmpty string
	// Sheets is set if a file has several named tables.
	Sheets *SheetAccess
}

// SheetAccess is the part of a codec that only formats with sheets have.
type SheetAccess struct {
	// Default is the sheet that a target writes if it names none.
	Default string
	// Names lists a file's sheets in order.
	Names func(path string) ([]string, error)
	// FirstRows returns up to count rows from the top of a sheet, as text. An empty name means the first sheet.
	FirstRows func(path, sheet string, count int) ([][]string, error)
}

// Rows is one open file.
type Rows interface {
	// Read returns the next rows, up to about a batch's bytes, or else a chunk with no batch.
	// An error, such as [io.EOF] after the last row, may come with rows.
	Read(maxRows int) (Chunk, error)
	// Close frees what the source holds besides its input.
	Close() error
}

// Sketch is the source that a file suggests.
type Sketch struct {
	// Ports has one for each column. A column that has no name is COLUMN1, COLUMN2 and so on, by its place.
	Ports []model.Port
	// File is the settings that were given, with any that the file needs besides: its numbers' separators,
	// or a delimiter or skip where a source would not find the same header by itself.
	File model.File
	// Notes tell the user what was passed over or left open.
	Notes []string
}
