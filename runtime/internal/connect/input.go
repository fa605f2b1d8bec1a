package connect

import (
	"os"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// input is a file that is being read.
type input struct {
	file   model.File
	fields []Field
	handle *os.File
	// index is the file's among those of the run.
	index int32
	// mayLackHeader lets an inspection decide that the first row is data.
	mayLackHeader bool
	warnings      []Warning
	// BytesRead and SkippedRows say how far the reading has come. Other goroutines may read them.
	done, skipped atomic.Int64
}

// origin returns the place of the row that starts on a line, or is that record of the file.
func (in *input) origin(line int64) value.Origin { return value.Origin{Line: line, File: in.index} }

// footerOf returns the number of lines or rows to pass over at the end of a file.
func footerOf(file model.File) int {
	if file.Footer == nil {
		return 0
	}
	return *file.Footer
}
