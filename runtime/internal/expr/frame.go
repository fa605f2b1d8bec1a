package expr

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// Frame is the data that a node's expressions read, indexed by the node's pins.
type Frame struct {
	// Rows is the length of the columns.
	Rows    int
	Columns []*value.Column
	// Previous holds, for a variable that is read before it is computed, its value in the row before.
	Previous []*value.Column
	// Hidden is for a probe, and for the functions that set variables, which depend on each row's operation.
	Hidden []value.Hidden
	// Stage is set while a transformer goes row by row.
	Stage Stage

	// probe is that of the program being evaluated, and nil without a probe.
	probe  *probeBinding
	faults []Fault
	failed []bool
	// cancelled is that of the program too, and nil if nothing can cancel it.
	cancelled *atomic.Bool
	limit     int
	usage     Usage
	// spare has the buffers for text that nodes have released, and spareBytes their size.
	spare      [][]byte
	spareBytes int
}

// Stage is what a transformer knows about its current row besides the row's columns.
type Stage interface {
	// Iteration is the loop's pass, from 1.
	Iteration() int64
	InputRowNumber() int64
	OutputRowNumber() int64
	// SaveRecord queues the current row and returns the length of the queue.
	SaveRecord() (int64, error)
	// FetchRecord makes the oldest queued row the current one and returns its number.
	FetchRecord() (int64, error)
	// EndsGroup reports whether the next row differs in the pin or in a sort key above it.
	// With [EveryPin] it reports whether there is no next row.
	EndsGroup(pin int) bool
}

// EveryPin asks [Stage.EndsGroup] about the input as a whole.
const EveryPin = -1

// Fault is an error in one row.
type Fault struct {
	Row int
	// Span is the part of the expression that failed.
	Span syntax.Span
	Err  error
}

// Rejection is the error of a row that the mapping refuses on purpose, whatever its error policy.
type Rejection struct{ Reason string }

func (r *Rejection) Error() string { return r.Reason }

// Abort is an error that stops the run, whatever its error policy and whatever default a port has.
type Abort struct {
	Reason string
	// Cause is the error that Reason comes from, or nil.
	Cause error
}

func (a *Abort) Unwrap() error { return a.Cause }

func (a *Abort) Error() string { return a.Reason }

// attach readies the frame for a program. Its probe sees what is evaluated next,
// unless the frame has no rows to tell apart.
func (f *Frame) attach(p *Program) {
	f.cancelled = p.cancelled
	if f.Hidden != nil {
		f.probe = p.probe
	}
}

func (f *Frame) hasFailed(row int) bool { return len(f.faults) > 0 && f.failed[row] }

func (f *Frame) fail(row int, span syntax.Span, err error) {
	if len(f.failed) < f.Rows {
		f.failed = make([]bool, f.Rows)
	}
	f.failed[row] = true
	f.faults = append(f.faults, Fault{row, span, err})
	if _, aborts := errors.AsType[*Abort](err); aborts && f.limit > 0 {
		f.stop(row)
	}
}

// takeFaults returns the faults since the last call, in row order, and forgets them.
func (f *Frame) takeFaults() []Fault {
	faults := f.faults
	if faults == nil {
		return nil
	}
	for _, fault := range faults {
		f.failed[fault.Row] = false
	}
	f.faults = nil
	slices.SortFunc(faults, func(a, b Fault) int { return cmp.Compare(a.Row, b.Row) })
	return faults
}
