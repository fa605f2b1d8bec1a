// Package transform holds what each kind of node does to rows, one kind a file.
// The runtime wires the operators together; none of them knows its neighbours.
//
// It may use model, value, expr and its dialects, connect, rowstore, rangeindex, ahead and prefetch.
package transform

import (
	"fmt"
	"runtime/debug"

	"mapwright/runtime/internal/value"
)

// Operator is a node at work. Its batches have a column for each of the node's pins.
type Operator interface {
	// Push takes the next batch of input. A node that adds columns emits the same rows, whole or in parts.
	Push(batch *value.Batch, out Output) error
	// Flush follows the last batch. A source, which has no input, does all its work here.
	Flush(out Output) error
}

// InputSwitcher is an operator that must be told when the batches that follow belong to its next input.
type InputSwitcher interface{ NextInput() }

// Preparer is an operator that can do part of its work on a batch before it has finished with the earlier ones.
type Preparer interface {
	// Prepare may run on any goroutine, but not during a turn or a flush. The rest that it returns stands for Push.
	// It may never be called, so Prepare must change nothing.
	Prepare(batch *value.Batch) (rest func(Output) error)
}

// Forker is a [Preparer] with two inputs, whose second input can be divided among copies of it.
type Forker interface {
	// Fork returns a copy that is never flushed. Any goroutine may call it.
	Fork() Operator
}

// Sizer is an operator whose memory depends on the size of its batches.
type Sizer interface {
	// Capacity goes by the batch that it last took.
	Capacity() Capacity
}

// Capacity is how much work an operator should be given at once.
type Capacity struct {
	// Rows is the most that a batch should have.
	Rows int
	// Alone says that single rows have needed so much memory that no other batch should be worked on meanwhile.
	Alone bool
}

// Output is where an operator sends what it makes. An error from it must end the operator's work,
// but the rows before a failure may still be emitted, so that a preview shows what led up to it.
type Output interface {
	// Receive is shown each batch of one of the node's inputs, before the operator is.
	Receive(inlet int, batch *value.Batch)
	// Emit passes a batch to one of the node's outputs. A target emits the rows that it wrote.
	Emit(output int, batch *value.Batch) error
	// Fail reports a row that the operator leaves out, before the batch that it is missing from.
	Fail(failure *RowError) error
	Count(counts RowCounts)
}

// Starter is an [Output] that can have some of a flush done on other cores.
type Starter interface {
	// Start runs work, which must not depend on the work before it. What it tells its output takes effect in the order
	// of the calls. The operator must emit nothing by itself afterwards.
	Start(work func(Output) error) error
}

// StartOn is [Starter.Start] for any output.
func StartOn(out Output, work func(Output) error) error {
	if starter, ok := out.(Starter); ok {
		return starter.Start(work)
	}
	return work(out)
}

// CatchPanic calls work, and turns a panic into an error. A fault in the engine must not take the designer,
// and its unsaved work, with it.
func CatchPanic(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v\n%s", fault, debug.Stack())
		}
	}()
	return work()
}

// emitFrom passes on a builder's rows, if it has any.
func emitFrom(builder *value.Builder, out Output) error {
	if builder.Len() == 0 {
		return nil
	}
	return out.Emit(0, builder.Take())
}

// emitIfFull passes on a builder's rows to the node's only output, if they make a batch.
func emitIfFull(builder *value.Builder, out Output) error {
	if !builder.Full() {
		return nil
	}
	return emitFrom(builder, out)
}
