package connect

import (
	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// Warning is something that a reader skipped, or accepted although it looks wrong.
type Warning struct {
	// Origin has the file, and if the warning is about some rows, the line of the first.
	Origin value.Origin
	Err    error
}

// warner is a [Reader] that may have warnings.
type warner interface {
	// Warnings returns those of the rows read so far.
	Warnings() []Warning
}

// WarningsOf returns a reader's warnings, if it is a [warner].
func WarningsOf(reader Reader) []Warning {
	if w, ok := reader.(warner); ok {
		return w.Warnings()
	}
	return nil
}

// Warn notes something about the open file, for a run's report and a preview. It is for the goroutine that reads.
func (in *Input) Warn(format string, args ...any) {
	in.Warnings = append(in.Warnings, Warning{Origin: in.Origin(0), Err: model.Errorf(format, args...)})
}
