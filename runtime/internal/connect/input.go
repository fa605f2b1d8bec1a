package connect

import (
	"os"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Input is an open file that a codec reads.
type Input struct {
	// File is the source's settings. Its Path is that of this file.
	File model.File
	// Fields are the columns that the source wants, in the order of its ports. The codec finds each in the file.
	Fields []Field
	// Handle may be a pipe. A text format reads it through textfile.Open, which decompresses it and counts bytes.
	Handle *os.File
	// FileIndex is the index of this file among all the files of the run.
	FileIndex int32
	// Part, if set, is the only part of the file to read. It is from [Codec.Split].
	Part *Part
	// MayLackHeader lets an inspection decide that the first row is data.
	MayLackHeader bool
	// OnlyNames lets an inspection stop once it knows the columns' names. Their types are then not reliable.
	OnlyNames bool
	// EarlierRecords counts, for each level of a nested format, the records in the source's earlier files.
	EarlierRecords map[int]int64
	// Warnings are those that [Input.Warn] has added.
	Warnings []Warning
	// BytesRead is the progress in the file's own bytes, and SkippedRows counts the blank rows that were skipped. The
	// codec adds to both. Other goroutines may read them.
	BytesRead, SkippedRows atomic.Int64
}

// Origin returns the origin of the row that starts on that line. A format without lines gives the row's number.
func (in *Input) Origin(line int64) value.Origin { return value.Origin{Line: line, File: in.FileIndex} }

// FooterLines returns the number of lines or rows to skip at the end of a file.
func FooterLines(file model.File) int {
	if file.Footer == nil {
		return 0
	}
	return *file.Footer
}
