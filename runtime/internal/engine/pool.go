package engine

import (
	"math"
	"slices"

	"mapwright/runtime/internal/ahead"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// workerPool does a node's work. A stateless node gets several workers, each on a goroutine of its own, whose results
// are passed on in order. So does a [transform.Preparer], but its workers share it, and only prepare.
// Any other has one worker, on the engine's goroutine.
type workerPool struct {
	step       *transform.Step
	concurrent bool
	idle       []*worker
	busy       ahead.Queue[*task]
	// operator is the first worker's.
	operator transform.Operator
	prepares bool
	// capacity is that of the worker that finished last. A replay starts with none.
	capacity transform.Capacity
}

type worker struct {
	// intakes has one for each inlet. A replay, which reads no values, has none.
	intakes  []*transform.InputMerger
	operator transform.Operator
}

func newWorker(step *transform.Step, operator transform.Operator) *worker {
	w := &worker{operator: operator}
	for inlet := range max(len(step.Inlets), 1) {
		w.intakes = append(w.intakes, transform.NewInputMerger(step, inlet))
	}
	return w
}

// receive returns the batch for the operator.
func (w *worker) receive(inlet int, arrived []*value.Batch, out transform.Output) (*value.Batch, error) {
	if w.intakes == nil {
		return arrived[0], nil
	}
	batch, err := w.intakes[inlet].Merge(arrived, out)
	if err == nil {
		out.Receive(inlet, batch)
	}
	return batch, err
}

func newWorkerPool(step *transform.Step) (*workerPool, error) {
	operator, err := step.Build()
	if err != nil {
		return nil, err
	}
	c := &workerPool{step: step, operator: operator}
	c.release(newWorker(step, operator))
	_, c.prepares = operator.(transform.Preparer)
	// Copies of an operator cannot share its side input, so a node that needs a broadcast gets only one.
	partition := step.Partition()
	allowsCopies := partition.Mode == transform.Stateless && !partition.Broadcast
	c.concurrent = (c.prepares || allowsCopies) && !step.NeedsRepeatableRandom()
	return c, nil
}

// release makes a worker idle, and learns from it how much to give the next.
func (c *workerPool) release(w *worker) {
	c.idle = append(c.idle, w)
	c.capacity = transform.Capacity{Rows: math.MaxInt}
	if sizer, ok := w.operator.(transform.Sizer); ok {
		c.capacity = sizer.Capacity()
	}
	for _, intake := range w.intakes {
		c.capacity.Rows = min(c.capacity.Rows, intake.MaxRows())
	}
}

// push takes the same rows from each feed of an inlet, in parts if they are too many for a worker.
func (c *workerPool) push(inlet int, arrived []*value.Batch, out transform.Output) error {
	rows := arrived[0].Rows()
	if c.capacity.Rows == 0 || rows <= c.capacity.Rows {
		return c.pushPart(inlet, arrived, out)
	}
	for start := 0; start < rows; {
		end := start + min(c.capacity.Rows, rows-start)
		parts := make([]*value.Batch, len(arrived))
		for i, batch := range arrived {
			parts[i] = batch.Slice(start, end)
		}
		if err := c.pushPart(inlet, parts, out); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (c *workerPool) pushPart(inlet int, arrived []*value.Batch, out transform.Output) error {
	alone := !c.concurrent || c.capacity.Alone || slices.ContainsFunc(arrived, isHuge)
	if alone || c.busy.Len() == 0 && !isWorthATask(arrived[0]) {
		if err := c.collectAll(out); err != nil {
			return err
		}
		w, _ := c.acquire() // With no tasks in progress there is an idle one.
		defer c.release(w)
		batch, err := w.receive(inlet, arrived, out)
		if err != nil {
			return err
		}
		return w.operator.Push(batch, out)
	}
	if c.busy.Len() == transform.MaxBatchesInFlight {
		if err := c.collect(out); err != nil {
			return err
		}
	}
	w, err := c.acquire()
	if err == nil {
		c.busy.Start(func() *task { return newTask(w, inlet, arrived) })
	}
	return err
}

// isWorthATask is false for a stream's first batches, since what they come to decides the size of the next, and for
// light ones.
func isWorthATask(batch *value.Batch) bool {
	const firstBatches, lightBytes = 4, 32 << 10
	return batch.Number >= firstBatches && (batch.Rows() >= value.BatchRows/2 || batch.SelectedBytes() > lightBytes)
}

// isHuge reports whether a batch has rows so long that several such batches should not be in progress at once.
func isHuge(batch *value.Batch) bool {
	const hugeBytes = 3 * value.BatchBytes
	return batch.Bytes() > hugeBytes && batch.SelectedBytes() > hugeBytes
}

func (c *workerPool) acquire() (w *worker, err error) {
	if last := len(c.idle) - 1; last >= 0 {
		w, c.idle = c.idle[last], c.idle[:last]
		return w, nil
	}
	operator := c.operator
	if !c.prepares {
		operator, err = c.step.Build()
	}
	return newWorker(c.step, operator), err
}

// turn moves on to the next inlet.
func (c *workerPool) turn() {
	if turner, ok := c.operator.(transform.InputSwitcher); ok {
		turner.NextInput()
	}
}

// collect waits for the oldest task, and passes on what it made.
func (c *workerPool) collect(out transform.Output) error {
	t := c.busy.Next()
	if t.err != nil {
		return t.err
	}
	defer c.release(t.worker)
	for _, event := range t.events {
		if err := event(out); err != nil {
			return err
		}
	}
	return nil
}

// collectAll collects all the tasks.
func (c *workerPool) collectAll(out transform.Output) (err error) {
	for c.busy.Len() > 0 && err == nil {
		err = c.collect(out)
	}
	return err
}

// close waits for the tasks that a failure left in progress, since they may be reading a lookup's temporary file.
func (c *workerPool) close() { c.busy.Abandon() }

// task is one batch that a worker has done. It is a [transform.Output] that records what it is told.
type task struct {
	worker *worker
	events []func(transform.Output) error
	err    error
}

func newTask(w *worker, inlet int, arrived []*value.Batch) *task {
	t := &task{worker: w}
	t.err = transform.CatchPanic(func() error {
		batch, err := w.receive(inlet, arrived, t)
		if err != nil {
			return err
		}
		if preparer, ok := w.operator.(transform.Preparer); ok {
			t.events = append(t.events, preparer.Prepare(batch))
			return nil
		}
		return w.operator.Push(batch, t)
	})
	return t
}

func (t *task) Postpone(rest func(transform.Output) error) { t.events = append(t.events, rest) }

func (t *task) Receive(inlet int, batch *value.Batch) {
	t.events = append(t.events, func(out transform.Output) error {
		out.Receive(inlet, batch)
		return nil
	})
}

func (t *task) Emit(output int, batch *value.Batch) error {
	t.events = append(t.events, func(out transform.Output) error { return out.Emit(output, batch) })
	return nil
}

func (t *task) Fail(failure *transform.RowError) error {
	t.events = append(t.events, func(out transform.Output) error { return out.Fail(failure) })
	return nil
}

func (t *task) Count(tally transform.RowCounts) {
	t.events = append(t.events, func(out transform.Output) error {
		out.Count(tally)
		return nil
	})
}
