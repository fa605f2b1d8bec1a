package transform

import (
	"fmt"
	"slices"
	"sync"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func joinerKind() kind {
	return kind{
		dropsRows: true, countsPassed: true,
		partition: partitionJoiner,
		build: func(s *Step) (Operator, error) {
			if len(s.Keys) > 0 {
				return &sortedJoiner{joiner: newJoiner(s), details: newSorter(s, s.sideShapes()[mainInput], false)}, nil
			}
			j := newJoiner(s)
			j.mayHoldDetails = s.env.NodesAreIndependent && j.traceLog == nil
			if j.isParallel() {
				return parallelJoiner{j}, nil
			}
			return j, nil
		},
	}
}

// sortedJoiner sorts the detail before it joins it.
type sortedJoiner struct {
	joiner  *joiner
	details *sorter
}

func (j *sortedJoiner) NextInput() { j.joiner.NextInput() }

func (j *sortedJoiner) Push(batch *value.Batch, out Output) error { return j.Prepare(batch)(out) }

func (j *sortedJoiner) Prepare(batch *value.Batch) func(Output) error {
	if j.joiner.gathering != nil {
		return j.joiner.Prepare(batch)
	}
	return j.details.Prepare(batch)
}

func (j *sortedJoiner) Flush(out Output) error { return (&presorted{j.details, j.joiner}).Flush(out) }

// parallelJoiner is a joiner whose rows need no more work in turn, so a batch goes on from the core that joined it.
type parallelJoiner struct{ *joiner }

func (j parallelJoiner) Fork() Operator { return j }

func (j parallelJoiner) Push(batch *value.Batch, out Output) error {
	if j.index == nil {
		return inTurn(out, j.Prepare(batch))
	}
	p := j.startProbe(batch)
	return j.passAhead(p, out, j.finishProbe(p))
}

func (j *joiner) isParallel() bool { return j.traceLog == nil && len(j.defaults) == 0 }

// passAhead emits a probe's first rows at once if it may. It leaves the rest until their turn, since a detail may have
// any number of masters.
func (j *joiner) passAhead(p *probe, out Output, rest func(Output) error) error {
	if j.isParallel() {
		if err := j.emit(p.rows, out); err != nil {
			return err
		}
	}
	return inTurn(out, rest)
}

func partitionJoiner(s *Step) Partition {
	if len(s.Keys) > 0 {
		return inOrderBecause("it sorts its detail before it joins")
	}
	keys := joinKeys(s)
	return Partition{Mode: ByKey, Keys: keys[:], PassesSide: keepsMasters(s)}
}

func keepsMasters(s *Step) bool {
	join := settingsOf[*model.Joiner](s).Join
	return join == model.DetailOuterJoin || join == model.FullOuterJoin
}

// joinKeys returns the key of each input.
func joinKeys(s *Step) (keys [2]value.Key) {
	settings := settingsOf[*model.Joiner](s)
	for _, pair := range settings.On {
		for input, part := range s.pairedKey(pair.Master, pair.Detail, settings.IgnoreCase) {
			keys[input] = append(keys[input], part...)
		}
	}
	return keys
}

// joiner indexes the master, and then passes the detail by it.
type joiner struct {
	keys   [2]value.Key
	shapes [2]value.Shape
	// gathering takes the master's rows, and is nil after the last. They are then in index, which the probes read.
	gathering *rowstore.Sorter
	index     *rowstore.Index
	// partitions takes them instead once they are too many for memory, if mayHoldDetails is set.
	partitions     *rowstore.Partitions
	mayHoldDetails bool
	probes         sync.Pool
	// masters is nil unless those without a match are kept. Matched has a bit for each of the gathered.
	masters      *rowstore.Store
	matched      []uint64
	gathered     int
	keepsDetails bool
	traceLog     *TraceLog
	// defaults are those to give to the rows that have no match.
	defaults []assignment
	shape    value.Shape
	payload  []byte
}

func newJoiner(s *Step) *joiner {
	settings := settingsOf[*model.Joiner](s)
	j := &joiner{
		keys: joinKeys(s), shapes: s.sideShapes(), gathering: rowstore.NewSorter(s.env.Budget), shape: s.shape(isInput),
		keepsDetails: settings.Join == model.MasterOuterJoin || settings.Join == model.FullOuterJoin,
		traceLog:     s.TraceLog,
	}
	for pin := range s.Pins {
		if !s.isUsedDownstream(pin) {
			j.shape[pin], j.shapes[sideInput][pin], j.shapes[mainInput][pin] = model.Null, model.Null, model.Null
		}
	}
	for pin := range j.shape.Present() {
		if program := s.program(s.Pins[pin].Port.At(model.FieldDefault)); program != nil && settings.FillUnmatched {
			j.defaults = append(j.defaults, assignment{pin: pin, program: program})
		}
	}
	if keepsMasters(s) {
		j.masters = rowstore.NewStore(s.env.Budget, j.shapes[sideInput])
	}
	return j
}

func (j *joiner) NextInput() {
	if j.partitions == nil {
		j.index = j.gathering.Index()
	}
	j.gathering = nil
	j.probes.New = func() any {
		return &probe{joiner: j, batchRows: j.shape.BatchRows(), rows: value.NewBuilder(j.shape)}
	}
	j.matched = make([]uint64, j.gathered/64+1)
}

func (j *joiner) Push(batch *value.Batch, out Output) error { return j.Prepare(batch)(out) }

// Prepare makes the first batch that some details give, which is most often all.
func (j *joiner) Prepare(batch *value.Batch) func(Output) error {
	switch {
	case j.gathering != nil:
		return j.prepareGather(batch)
	case j.partitions != nil:
		return j.prepareHold(batch)
	}
	return j.finishProbe(j.startProbe(batch))
}

func (j *joiner) startProbe(batch *value.Batch) *probe {
	p := j.probes.Get().(*probe)
	p.inIndex.start(j.index, j.keys[mainInput], batch)
	p.start(j.carriedPart(batch), &p.inIndex)
	return p
}

// carriedPart returns some details with only the columns that the join passes on.
func (j *joiner) carriedPart(batch *value.Batch) *value.Batch {
	part := *batch
	part.Columns, part.Failed = make([]*value.Column, len(batch.Columns)), nil
	for pin := range j.shapes[mainInput].Present() {
		part.Columns[pin] = batch.Columns[pin]
	}
	return &part
}

func (j *joiner) finishProbe(p *probe) func(Output) error {
	return func(out Output) error {
		defer j.probes.Put(p)
		for {
			if err := j.pass(p, out); err != nil {
				return err
			}
			if p.isDone() {
				out.Count(RowCounts{Passed: int64(len(p.batch.Selection)) - p.dropped, Filtered: p.dropped})
				return nil
			}
			p.advance()
		}
	}
}

// pass emits the rows that a probe has in hand.
func (j *joiner) pass(p *probe, out Output) error {
	for _, number := range p.numbers {
		j.matched[number/64] |= 1 << (number % 64)
	}
	if j.traceLog != nil {
		for row, master := range p.serials {
			j.traceLog.pair(p.rows, row, p.rows.Hidden(row).Serial, master)
		}
	}
	return j.emit(p.rows, out)
}

// emit passes on some rows, with the defaults in place of their NULLs. Those that arrived as NULL have them already.
func (j *joiner) emit(rows *value.Builder, out Output) error {
	for _, fallback := range j.defaults {
		column := rows.Columns()[fallback.pin]
		missing := slices.DeleteFunc(slices.Clone(value.All(rows.Len())), func(row int) bool {
			return !column.IsNull(row)
		})
		if faults := fallback.program.Assign(column, &expr.Frame{Rows: rows.Len()}, missing); faults != nil {
			return fmt.Errorf("the default of a row without a match cannot be computed: %w", faults[0].Err)
		}
	}
	return emitFrom(rows, out)
}

func (j *joiner) Flush(out Output) error {
	if j.partitions != nil {
		return j.joinHeld(out)
	}
	j.index.Close()
	return j.finishMasters(out)
}
