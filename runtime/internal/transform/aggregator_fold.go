package transform

import (
	"slices"
	"sync"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// fold is a call of an aggregate function, with the port that it is for.
type fold struct {
	*expr.Aggregate
	assignment
	// sorted holds the open group's values, for a function that needs them in order.
	sorted *rowstore.Sorter
	failed *foldErrors
}

// foldErrors has the first error from Add for each open group that has had one, which becomes that of its result.
// Several shards may use it at once.
type foldErrors struct {
	isUsed  atomic.Bool
	mutex   sync.Mutex
	byState map[*expr.State]error
}

func (e *foldErrors) of(state *expr.State) error {
	if !e.isUsed.Load() {
		return nil
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.byState[state]
}

func (e *foldErrors) set(state *expr.State, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.byState[state] = err
	e.isUsed.Store(true)
}

// take is for a group that is closed, and so for no shard.
func (e *foldErrors) take(state *expr.State) error {
	err := e.byState[state]
	if err != nil {
		delete(e.byState, state)
	}
	return err
}

func foldsOf(computed []assignment, outer bool) []fold {
	var folds []fold
	for _, a := range computed {
		if a.program == nil {
			continue
		}
		for _, aggregate := range a.program.Aggregates {
			if aggregate.Outer == outer {
				folds = append(folds, fold{
					Aggregate: aggregate, assignment: a, failed: &foldErrors{byState: map[*expr.State]error{}},
				})
			}
		}
	}
	return folds
}

// accumulator refers to one group so far: its last row, and a state for each fold.
type accumulator struct {
	*groupCount
	last   []value.Scalar
	states []expr.State
}

type groupCount struct {
	origin value.Origin
	size   int64
	serial value.Serial
	// textBytes is the memory that is reserved for its strings in a table, or outgrown.
	textBytes int32
}

// folder folds rows into accumulators, and turns finished accumulators into batches of groups.
// The rows that it takes have a column for each of the node's pins, and then one of values for each fold.
type folder struct {
	step  *Step
	folds []fold
	// wide is the shape of those rows, and kept lists the pins that it has.
	wide  value.Shape
	kept  []int
	extra value.TextExtraStore
	// values are the folds' columns for the batch in hand.
	values []*value.Column
	// spareValues were those of earlier batches.
	spareValues [][]*value.Column

	groups *value.Builder
	errors []map[int]error
	// sizes counts the node's input rows in each of the groups.
	// Weights does so for the rows in hand, if those are groups too.
	sizes, weights []int64
	then           groupHandler

	// mark is that of the group that is closed next.
	mark value.Operation

	key, payload []byte
}

type groupHandler func(groups *value.Batch, sizes []int64, out Output) error

func newFolder(s *Step, kept value.Shape, folds []fold, then groupHandler) *folder {
	f := &folder{step: s, folds: folds, wide: slices.Clone(kept), errors: make([]map[int]error, len(folds)), then: then}
	results := slices.Clone(kept)
	for pin, base := range kept {
		if base != model.Null {
			f.kept = append(f.kept, pin)
		}
	}
	for i, each := range folds {
		result := each.Result
		if result == model.Null {
			result = each.Base
		}
		f.wide, results = append(f.wide, each.Base), append(results, result)
		if each.Pick != nil {
			folds[i].sorted = rowstore.NewSorter(s.env.Budget)
		}
	}
	f.groups = value.NewBuilder(results)
	f.replaceValues()
	return f
}

// replaceValues leaves the folds' columns to the batch in hand, and takes others for the next.
func (f *folder) replaceValues() {
	if last := len(f.spareValues) - 1; last >= 0 {
		f.values, f.spareValues = f.spareValues[last], f.spareValues[:last]
	} else {
		f.values = f.wide[len(f.step.Pins):].NewColumns(0)
	}
}

// collector returns the function that evaluates the folds' arguments for rows of a frame.
func (f *folder) collector(frame *expr.Frame, rows int) func(value.Selection) []failure {
	for _, column := range f.values {
		column.Recycle(rows)
	}
	return func(rows value.Selection) []failure {
		var failures []failure
		for i, each := range f.folds {
			failures = append(failures, failuresOf(each.Collect(f.values[i], frame, rows), each.program, each.pin)...)
		}
		return failures
	}
}

func (f *folder) newAccumulator() accumulator {
	return accumulator{&groupCount{}, make([]value.Scalar, len(f.kept)), make([]expr.State, len(f.folds))}
}

// fold adds a row's values to an accumulator.
func (f *folder) fold(acc accumulator, columns []*value.Column, row int, serial value.Serial) {
	if f.weights == nil {
		acc.size++
	} else {
		acc.size += f.weights[row]
	}
	if f.step.TraceLog != nil {
		f.step.TraceLog.addMember(&acc.serial, serial)
	}
	for i, values := range columns[len(f.step.Pins):] {
		if values.IsNull(row) {
			continue
		}
		state, each := &acc.states[i], &f.folds[i]
		state.Count++
		if each.sorted == nil {
			each.add(state, values, row)
			continue
		}
		only := columns[len(f.step.Pins)+i:]
		f.key = value.Key{{As: each.Base}}.Append(f.key[:0], only, row)
		f.payload = value.Shape{each.Base}.AppendRow(f.payload[:0], only, row, value.Hidden{})
		each.sorted.Add(f.key, f.payload)
	}
}

func (f *fold) add(state *expr.State, values *value.Column, row int) {
	if f.failed.isUsed.Load() && f.failed.of(state) != nil {
		return
	}
	if err := f.Add(state, values, row); err != nil {
		f.failed.set(state, err)
	}
}

// close turns an accumulator into a row of the next batch of groups, and leaves it ready for another group.
func (f *folder) close(acc accumulator, out Output) error {
	row := f.groups.Add(value.Hidden{Origin: acc.origin, Serial: acc.serial, Operation: f.mark})
	columns := f.groups.Columns()
	for i, pin := range f.kept {
		acc.last[i].Store(columns[pin], row, &f.extra)
	}
	for i, result := range columns[len(f.step.Pins):] {
		if err := f.folds[i].finish(&acc.states[i], result, row); err != nil {
			result.SetNull(row)
			if f.errors[i] == nil {
				f.errors[i] = map[int]error{}
			}
			f.errors[i][row] = err
		}
		acc.states[i].Count = 0
		acc.states[i].Value.SetNull()
	}
	f.sizes, acc.size, acc.serial = append(f.sizes, acc.size), 0, 0
	if f.groups.Full() {
		return f.pass(out)
	}
	return nil
}

func (f *fold) finish(state *expr.State, result *value.Column, row int) error {
	result.SetNull(row)
	if state.Count == 0 {
		if f.Empty != nil {
			f.Empty(result, row)
		}
		return nil
	}
	if f.sorted != nil {
		// The result has the values' type, so its row can hold each of them on the way.
		skip, only := f.Pick(state.Count), []*value.Column{result}
		for _, payload := range f.sorted.Sorted() {
			skip--
			if skip >= 0 {
				continue
			}
			value.Shape{f.Base}.ReadRow(payload, only, row)
			f.add(state, result, row)
			if skip == -2 { // It needs the picked value and the next.
				break
			}
		}
	}
	if err := f.failed.take(state); err != nil {
		return err
	}
	return f.Finish(state, result, row)
}

// pass hands on the groups that are closed.
func (f *folder) pass(out Output) error {
	if f.groups.Len() == 0 {
		return nil
	}
	batch, pins := f.groups.Take(), len(f.step.Pins)
	for i, each := range f.folds {
		each.Results, each.Errors, f.errors[i] = batch.Columns[pins+i], f.errors[i], nil
	}
	batch.Columns = batch.Columns[:pins]
	defer func() { f.sizes = f.sizes[:0] }()
	return f.then(batch, f.sizes, out)
}
