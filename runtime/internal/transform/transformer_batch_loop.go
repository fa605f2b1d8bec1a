package transform

import (
	"cmp"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// loopsOverBatches reports whether a transformer has a loop in which no row depends on another.
// A preview goes row by row all the same, since it shows each pass.
func loopsOverBatches(s *Step) bool {
	return hasLoop(s) && !s.env.IsPreview && s.env.Coverage == nil && !carriesBetweenRows(s) &&
		!s.HasTrait(expr.Stateful|expr.ReadsRowNumber|expr.Running|expr.Volatile)
}

// carriesBetweenRows reports whether a transformer reads a value that a variable had for an earlier row.
func carriesBetweenRows(s *Step) bool {
	return slices.ContainsFunc(s.checked, func(p *expr.Program) bool {
		isInLoop := p.Formula.Place.Section.Kind != model.StageVariables
		return slices.ContainsFunc(p.Reads, func(pin int) bool {
			isOfLoop := s.Pins[pin].Port.Section.Kind == model.LoopVariables
			return isOfLoop && !isInLoop || !isOfLoop && s.carriesValue(pin)
		})
	})
}

const (
	// usualPasses is how many passes all the rows of one batch should come to, and mostPasses how many they may.
	usualPasses, mostPasses = 4 * value.BatchRows, 16 * value.BatchRows
	// mostPassBytes bounds the text that they build.
	mostPassBytes = 2 * windowBytes
)

// batchLoop runs each pass of a loop for all the rows of a batch that get that far, and then puts the results in the
// order of the rows. If a row fails, or the results are too large, a [stage] does the batch instead.
type batchLoop struct {
	// Stage is nil, since the expressions ask only for the iteration.
	expr.Stage
	iteration int64

	step      *Step
	frame     expr.Frame
	variables []assignment
	loop      *loop
	links     links
	results   []passResults
	counts    RowCounts
	// wrote tells whether each row has reached an output that is used.
	wrote    []bool
	rowByRow Operator
	capacity Capacity
}

// passResults is what one output has taken, pass after pass.
type passResults struct {
	columns []*value.Column
	// origins has the input row of each.
	origins []int
	rows    *value.Builder
	// starts, order and sorted are scratch space.
	starts, order, sorted []int
}

func newBatchLoop(s *Step) (Operator, error) {
	computed := s.shape(func(pin model.Pin) bool { return !pin.In && !isRejected(pin) })
	b := &batchLoop{step: s, loop: newLoop(s), links: newLinks(s), capacity: Capacity{Rows: s.rowsForScratch()}}
	b.frame = expr.Frame{Columns: computed.NewColumns(0), Previous: computed.NewColumns(0), Stage: b}
	for _, variable := range s.assignments(model.Section{Kind: model.StageVariables}, true) {
		first, err := s.firstValue(variable)
		switch {
		case err != nil:
			return nil, err
		case variable.program == nil:
			b.frame.Columns[variable.pin], b.frame.Previous[variable.pin] = first, first
		default:
			b.variables = append(b.variables, variable)
		}
	}
	for output := range b.links.outputs {
		shape := s.shape(func(pin model.Pin) bool { return pin.Out && pin.Output == output })
		b.results = append(b.results, passResults{columns: shape.NewColumns(0), rows: value.NewBuilder(shape)})
	}
	return b, nil
}

// Iteration implements [expr.Stage].
func (b *batchLoop) Iteration() int64 { return b.iteration }

// Capacity implements [Sizer].
func (b *batchLoop) Capacity() Capacity { return b.capacity }

func (*batchLoop) Flush(Output) error { return nil }

func (b *batchLoop) Push(batch *value.Batch, out Output) error {
	passes, ok := b.run(batch)
	load := max(passes*windowBytes/usualPasses, b.frame.Usage().Built, 1)
	b.capacity.Rows = min(b.step.rowsForScratch(), max(1, batch.Rows()*windowBytes/load))
	if b.frame.Usage().Stopped {
		b.capacity.Rows = max(1, batch.Rows()/4)
	}
	if !ok {
		return inTurn(out, func(out Output) error { return b.pushRowByRow(batch, out) })
	}
	out.Count(b.counts)
	for output := range b.results {
		if err := b.results[output].emit(batch, output, out); err != nil {
			return err
		}
	}
	return nil
}

func (b *batchLoop) pushRowByRow(batch *value.Batch, out Output) (err error) {
	if b.rowByRow == nil {
		if b.rowByRow, err = newStage(b.step); err != nil {
			return err
		}
	}
	if err := b.rowByRow.Push(batch, out); err != nil {
		return err
	}
	return b.rowByRow.Flush(out)
}

// run reports whether it has got all the results, and counts the passes of all rows.
func (b *batchLoop) run(batch *value.Batch) (passes int, ok bool) {
	b.begin(batch)
	rows := batch.Selection
	if !b.assign(b.variables, rows) {
		return 0, false
	}
	if b.iteration = 1; b.loop.start(&b.frame, rows) != nil {
		return 0, false
	}
	for ; ; b.iteration++ {
		var faults []expr.Fault
		// From the second pass on, rows is the scratch itself, which is safe to narrow in place.
		b.loop.scratch, faults = b.loop.while.Select(b.loop.scratch[:0], &b.frame, rows)
		rows, passes = b.loop.scratch, passes+len(b.loop.scratch)
		if faults != nil || b.frame.Usage().Stopped {
			return passes, false
		}
		if len(rows) == 0 {
			break
		}
		if b.iteration > b.loop.limit || passes > mostPasses || !b.pass(rows) {
			return passes, false
		}
	}
	for _, row := range batch.Selection {
		if b.wrote[row] {
			b.counts.Passed++
		}
	}
	b.counts.Filtered = int64(len(batch.Selection)) - b.counts.Passed
	return passes, true
}

func (b *batchLoop) begin(batch *value.Batch) {
	b.frame.Rows, b.frame.Hidden, b.iteration, b.counts = batch.Rows(), batch.Hidden, 0, RowCounts{}
	b.frame.ResetUsage(mostPassBytes)
	for pin, column := range batch.Columns {
		b.frame.Columns[pin] = cmp.Or(column, b.frame.Columns[pin])
	}
	b.wrote = make([]bool, batch.Rows())
	for i := range b.results {
		b.links.outputs[i].takes, b.results[i].origins = make([]bool, batch.Rows()), b.results[i].origins[:0]
		recycleRow(b.results[i].columns)
	}
}

func (b *batchLoop) assign(variables []assignment, rows value.Selection) (ok bool) {
	for i, variable := range variables {
		b.frame.Columns[variable.pin].Recycle(b.frame.Rows)
		if variables[i].run(&b.frame, rows) != nil {
			return false
		}
		b.counts.Truncated += b.step.truncatedIn(variable.pin, b.frame.Columns[variable.pin], rows)
	}
	return true
}

func (b *batchLoop) pass(rows value.Selection) (ok bool) {
	b.loop.swap(&b.frame)
	for _, output := range b.links.outputs {
		for _, column := range output.columns {
			b.frame.Columns[column.pin].Recycle(b.frame.Rows)
		}
	}
	if !b.assign(b.loop.computed, rows) || b.links.derive(&b.frame, rows) != nil {
		return false
	}
	for i, output := range b.links.outputs {
		r := &b.results[i]
		first := len(r.origins)
		if output.constraint == nil && !output.otherwise {
			r.origins = append(r.origins, rows...)
		} else {
			r.origins = append(r.origins, output.scratch...)
		}
		taken := r.origins[first:]
		for _, column := range output.columns {
			r.columns[column.pin].Resize(len(r.origins))
			r.columns[column.pin].CopyRows(first, b.frame.Columns[column.pin], taken)
			b.counts.Truncated += b.step.truncatedIn(column.pin, b.frame.Columns[column.pin], taken)
		}
		if b.step.IsOutputUsed(i) {
			for _, row := range taken {
				b.wrote[row] = true
			}
		}
	}
	return true
}

// emit passes on the results in the order of their rows, and those of one row in the order of their passes.
func (r *passResults) emit(batch *value.Batch, output int, out Output) error {
	r.starts = append(r.starts[:0], make([]int, batch.Rows()+1)...)
	r.order = slices.Grow(r.order[:0], len(r.origins))[:len(r.origins)]
	r.sorted = slices.Grow(r.sorted[:0], len(r.origins))[:len(r.origins)]
	starts, order, sorted := r.starts, r.order, r.sorted
	for _, row := range r.origins {
		starts[row+1]++
	}
	for row := range batch.Rows() {
		starts[row+1] += starts[row]
	}
	for place, row := range r.origins {
		order[starts[row]], sorted[starts[row]] = place, row
		starts[row]++
	}
	for len(order) > 0 {
		count := min(len(order), r.rows.Room(0))
		r.rows.AddFrom(batch, sorted[:count])
		for pin, column := range r.rows.Columns() {
			if column != nil {
				column.CopyRows(0, r.columns[pin], order[:count])
			}
		}
		if err := out.Emit(output, r.rows.Take()); err != nil {
			return err
		}
		order, sorted = order[count:], sorted[count:]
	}
	return nil
}
