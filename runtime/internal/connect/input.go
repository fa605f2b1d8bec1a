package connect

import (
	"os"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Input is a file that is being read.
type Input struct {
	File   model.File
	Fields []Field
	Handle *os.File
	// FileIndex is the file's among those of the run.
	FileIndex int32
	// MayLackHeader lets an inspection decide that the first row is data.
	MayLackHeader bool
	Warnings      []Warning
	// BytesRead and SkippedRows say how far the reading has come. Other goroutines may read them.
	BytesRead, SkippedRows atomic.Int64
}

// Origin returns the place of the row that starts on a line, or is that record of the file.
func (in *Input) Origin(line int64) value.Origin { return value.Origin{Line: line, File: in.FileIndex} }

// FooterLines returns the number of lines or rows to pass over at the end of a file.
func FooterLines(file model.File) int {
	if file.Footer == nil {
		return 0
	}
	return *file.Footer
}
