package transform

import (
	"slices"

	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// checkpoint is the state before a row, and what the row was told about the one after it.
type checkpoint struct {
	rowAt
	counters
	lengths []int
	answers []groupEndAnswer
	// entryID is the row's in the trace log.
	entryID value.Serial
}

type groupEndAnswer struct {
	pin  int
	ends bool
}

// advance processes the row that was waiting to see this one.
//
// A row that fails leaves no trace: variables, saved records and outputs go back to a checkpoint.
// If it was to close a group, the row before it does so instead.
func (t *stage) advance(next rowAt, out Output) error {
	waiting := t.next
	t.next = next
	if waiting.batch == nil {
		return nil
	}
	failed, err := t.try(waiting, out)
	if err != nil {
		return err
	}
	if failed == nil {
		return t.emitFinished(out)
	}
	failed.Preceding = t.written()
	if err := out.Fail(failed); err != nil {
		return err
	}
	t.current = t.lastGood.rowAt
	hasChanged := func(a groupEndAnswer) bool { return t.compareNext(a.pin) != a.ends }
	if t.current.batch == nil || !slices.ContainsFunc(t.lastGood.answers, hasChanged) {
		return nil
	}
	return t.redoLastGood(out)
}

// redoLastGood takes back the last good row and does it again, now that another row follows it.
//
// That fails too if the fault is in the group's result, such as an average of nothing. The group then has
// no result, and the row keeps what it wrote. Saved records cannot be given up so, and stop the run.
func (t *stage) redoLastGood(out Output) error {
	written, after, first := t.lastGoodRows(), t.counters, t.lastGood.entryID
	defer func() {
		for _, rows := range written {
			rows.Clear()
		}
	}()
	t.restore(&t.lastGood)
	t.rotate(t.frame.Columns, t.older, t.frame.Previous)
	failed, err := t.try(t.current, out)
	switch {
	case failed == nil:
		t.step.TraceLog.redo(first)
		return err
	case failed.Aborts():
		return out.Fail(failed)
	case t.fetches:
		failed.Err = abort("%w; the next row failed too, so their group cannot be closed", failed.Err)
		return out.Fail(failed)
	}
	t.step.TraceLog.redo(t.attempt.entryID)
	t.closeGroup()
	t.counters = after
	t.queued, t.fetched = t.stored, t.stored
	for i, rows := range written {
		copyRows(t.rows[i], rows, 0)
	}
	return nil
}

// lastGoodRows copies what the last good row wrote to each output.
func (t *stage) lastGoodRows() []*rowstore.Store {
	copies := make([]*rowstore.Store, len(t.rows))
	for i, rows := range t.rows {
		copies[i] = rowstore.NewStore(t.step.env.Budget, t.outputShape(i))
		copyRows(copies[i], rows, t.lastGood.lengths[i])
	}
	return copies
}

func copyRows(to, from *rowstore.Store, first int) {
	for number := first; number < from.Len(); number++ {
		to.AppendRow(from.At(number))
	}
}

// closeGroup evaluates only the variables for the current row, so that totals start again.
// One that fails keeps its value.
func (t *stage) closeGroup() {
	for i, variable := range t.variables {
		if t.assign(t.variables[i:i+1]) != nil {
			t.frame.Columns[variable.pin].Copy(0, t.frame.Previous[variable.pin], 0)
		}
	}
	t.rotate(t.older, t.frame.Columns, t.frame.Previous)
	t.lastGood.rowAt = rowAt{}
}

// try processes a row. If the row fails, all is as it was before.
func (t *stage) try(at rowAt, out Output) (*RowError, error) {
	t.current = at
	t.attempt = checkpoint{at, t.counters, t.attempt.lengths[:0], t.attempt.answers[:0], 0}
	for _, rows := range t.rows {
		t.attempt.lengths = append(t.attempt.lengths, rows.Len())
	}
	t.iteration, t.uncounted = 0, true
	t.load(at.batch.Columns, at.row, at.batch.Hidden[at.row])
	t.traceStep()
	failed, err := t.process(out)
	if failed != nil || err != nil {
		t.restore(&t.attempt)
		return failed, err
	}
	t.count()
	t.rotate(t.older, t.frame.Columns, t.frame.Previous)
	t.attempt, t.lastGood = t.lastGood, t.attempt
	t.saved.Release(t.lastGood.queued)
	return nil, nil
}

// rotate moves the variables' values into the middle, from one side and out to the other, whose columns are reused.
func (t *stage) rotate(out, in, middle []*value.Column) {
	for _, variable := range t.variables {
		pin := variable.pin
		out[pin], middle[pin], in[pin] = middle[pin], in[pin], out[pin]
	}
}

func (t *stage) restore(to *checkpoint) {
	t.counters = to.counters
	if t.fetches {
		t.saved.Truncate(t.stored)
	}
	for i, rows := range t.rows {
		rows.Truncate(to.lengths[i])
	}
}
