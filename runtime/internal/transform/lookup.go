package transform

import (
	"cmp"
	"fmt"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/rangeindex"
	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

func lookupKind() kind {
	return kind{
		readsReference:  true,
		partition:       partitionLookup,
		dependsOnDemand: func(s *Step) bool { return settingsOf[*model.Lookup](s).Order == model.SortedOrder },
		build:           buildLookup,
	}
}

func buildLookup(s *Step) (Operator, error) {
	if settingsOf[*model.Lookup](s).Dynamic != nil {
		return newDynamicLookup(s), nil
	}
	l := newLookup(s)
	if s.TraceLog == nil && !s.IsCalled() && l.policy != model.AllMatches {
		return parallelLookup{l}, nil
	}
	return l, nil
}

// partitionLookup divides only the main input. A lookup that is called has none, and its callers share one index.
func partitionLookup(s *Step) Partition {
	switch {
	case s.IsCalled():
		return Partition{Mode: InOrder, Broadcast: true, Reason: "it has only a reference"}
	case settingsOf[*model.Lookup](s).Dynamic != nil:
		return Partition{Mode: InOrder, Broadcast: true, Reason: "it is dynamic, so a row can find an earlier one"}
	}
	return Partition{Mode: Stateless, Broadcast: true}
}

func newLookup(s *Step) *lookup {
	if s.env.references == nil {
		s.env.references = map[*model.Vertex]*reference{}
	}
	r := newReference(s)
	s.env.references[s.Vertex] = r
	return newLookupIn(r)
}

func newLookupIn(r *reference) *lookup {
	s := r.step
	l := &lookup{
		finder: finder{reference: r},
		own:    s.sideShapes()[mainInput],
		rows:   value.NewBuilder(s.shape(isInput)),
	}
	for pin, base := range l.shape {
		if program := s.program(s.Pins[pin].Port.At(model.FieldDefault)); base != model.Null && program != nil {
			l.defaults = append(l.defaults, assignment{pin: pin, program: program})
			l.defaultBytes += program.ConstantBytes()
		}
	}
	return l
}

type lookup struct {
	finder
	own value.Shape
	// defaults give the reference's ports their values in a row without a match.
	defaults []assignment
	// defaultBytes is the text that they add to it.
	defaultBytes int
	// rows and unmatched collect the output of a lookup that gives all its matches.
	rows      *value.Builder
	unmatched value.Selection
}

// parallelLookup is a lookup that holds no rows between batches, so that copies of it can share its reference.
type parallelLookup struct{ *lookup }

func (l parallelLookup) Prepare(batch *value.Batch) func(Output) error { return l.prepareGather(batch) }

func (l parallelLookup) Fork() Operator { return newLookupIn(l.reference) }

func (l *lookup) NextInput() { l.buildIndex() }

func (l *lookup) Push(batch *value.Batch, out Output) error {
	switch {
	case l.index != nil && l.policy == model.AllMatches:
		return l.multiply(batch, out)
	case l.index != nil:
		return inParts(batch, out, l.extend)
	}
	l.gather(batch)
	if l.step.IsCalled() {
		return out.Emit(0, batch) // Nothing can be linked from it, but a preview shows what it holds.
	}
	return nil
}

// extend leaves the rows where they are, and adds the columns of each one's match.
// The part ends early if those are long.
func (l *lookup) extend(p *part, out Output) error {
	columns := slices.Clone(p.Columns)
	for pin, column := range l.shape.NewColumns(p.Rows()) {
		columns[pin] = cmp.Or(column, columns[pin])
	}
	var failures []failure
	l.unmatched = l.unmatched[:0]
	addedBytes := 0
	for i, row := range p.Selection {
		if addedBytes >= partBytes {
			p.endBefore(row)
			break
		}
		if i%rowstore.PrefetchedKeys == 0 {
			l.expect(p.Columns, p.Selection[i:min(i+rowstore.PrefetchedKeys, len(p.Selection))])
		}
		switch match, found, err := l.choose(p.Columns, row); {
		case err != nil:
			failures = append(failures, failure{row: row, pin: noPin, err: err})
		case found:
			hidden, _ := l.shape.ReadRow(match, columns, row)
			l.step.TraceLog.match(p.Hidden[row].Serial, hidden.Serial)
			addedBytes += len(match)
		default:
			l.unmatched = append(l.unmatched, row)
			addedBytes += l.defaultBytes
		}
	}
	result := *p.Batch
	result.Columns = columns
	done, err := l.complete(&result, failures, out)
	return cmp.Or(out.Emit(0, p.cut(done)), err)
}

func (l *lookup) multiply(batch *value.Batch, out Output) error {
	out.Count(RowCounts{Passed: int64(len(batch.Selection))})
	for _, row := range batch.Selection {
		l.seek(batch.Columns, row, rangeindex.Every)
		match, found := l.first()
		for first := true; found || first; first = false {
			added := addPart(l.rows, l.own, batch, row)
			if found {
				hidden, _ := l.shape.ReadRow(match, l.rows.Columns(), added)
				l.step.TraceLog.pair(l.rows, added, batch.Hidden[row].Serial, hidden.Serial)
				match, found = l.matches.Next()
			} else {
				l.unmatched = append(l.unmatched, added)
			}
			if !l.rows.Full() && len(l.unmatched)*l.defaultBytes < value.BatchBytes {
				continue
			}
			if err := l.emitRows(out); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lookup) emitRows(out Output) error {
	done, err := l.complete(l.rows.Take(), nil, out)
	return cmp.Or(out.Emit(0, done), err)
}

// complete deals with the rows without a match, and returns the batch without those that fail or are dropped.
func (l *lookup) complete(batch *value.Batch, failures []failure, out Output) (*value.Batch, error) {
	frame := &expr.Frame{Rows: batch.Rows(), Columns: batch.Columns, Hidden: batch.Hidden}
	l.step.TraceLog.countUnmatched(len(l.unmatched))
	var dropped value.Selection
	switch settingsOf[*model.Lookup](l.step).NoMatch {
	case model.KeepUnmatched:
		_, inDefaults := l.step.assignAll(l.defaults, frame, l.unmatched)
		failures = append(failures, inDefaults...)
	case model.DropUnmatched:
		dropped = l.unmatched
		out.Count(RowCounts{Filtered: int64(len(dropped))})
	case model.FailUnmatched:
		for _, row := range l.unmatched {
			err := fmt.Errorf("no reference row matches %s", l.describeSought(batch.Columns, row))
			failures = append(failures, failure{row: row, pin: noPin, err: err})
		}
	}
	lost, err := l.step.report(failures, batch, frame, out)
	if l.policy == model.AllMatches {
		out.Count(RowCounts{Passed: -int64(len(lost) + len(dropped))})
	}
	done := without(batch, lost)
	if len(dropped) > 0 {
		done.Selection = done.Selection.Without(dropped) // The batch is this node's own.
	}
	l.unmatched = l.unmatched[:0]
	return done, err
}

func (l *lookup) Flush(out Output) error {
	if l.step.IsCalled() {
		return nil // Its callers are only now about to start.
	}
	l.index.Close()
	if l.rows.Len() == 0 {
		return nil
	}
	return l.emitRows(out)
}
