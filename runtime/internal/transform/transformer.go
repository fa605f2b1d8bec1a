package transform

import (
	"cmp"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

func transformerKind() kind {
	return kind{
		dropsRows: true, countsPassed: true,
		partition: partitionTransformer,
		loops:     hasLoop,
		demand: func(s *Step) {
			if s.HasTrait(expr.Stateful | expr.ReadsRowNumber) {
				for _, key := range s.InputOrder() {
					s.Want(key.Pin, Needed)
				}
			}
		},
		build: func(s *Step) (operator Operator, err error) {
			switch {
			case loopsOverBatches(s):
				operator, err = newBatchLoop(s)
			case goesRowByRow(s):
				operator, err = newStage(s)
			default:
				operator, err = newTransformer(s)
			}
			if len(s.Keys) > 0 {
				operator = &presorted{sorter: newSorter(s, s.shape(isInput), false), then: operator}
			}
			return operator, err
		},
	}
}

func hasLoop(s *Step) bool { return settingsOf[*model.Transformer](s).Loop != nil }

func goesRowByRow(s *Step) bool {
	return hasLoop(s) || s.HasTrait(expr.Stateful|expr.ReadsRowNumber|expr.ReadsIteration)
}

func partitionTransformer(s *Step) Partition {
	switch {
	case len(s.Keys) > 0:
		return inOrderBecause("it sorts its input")
	case loopsOverBatches(s):
		return Partition{Mode: Stateless}
	case !goesRowByRow(s):
		return byRow(s)
	case s.HasTrait(expr.Stateful):
		return inOrderBecause("it reads the next row, saves records or counts its output's rows")
	case s.HasTrait(expr.Running) || carriesBetweenRows(s):
		return inOrderBecause(cmp.Or(s.whyReadsEarlierRows(), "it keeps a value from the row before"))
	}
	return Partition{Mode: Numbered}
}

// presorted sorts a transformer's input link.
type presorted struct {
	*sorter
	then Operator
}

func (p *presorted) Flush(out Output) error {
	if err := p.drain(func(batch *value.Batch) error { return p.then.Push(batch, out) }); err != nil {
		return err
	}
	return p.then.Flush(out)
}

// links computes a transformer's outputs in a frame.
type links struct {
	step    *Step
	outputs []outputLink
	// current is the output that is being computed.
	current int
}

type outputLink struct {
	constraint *expr.Program
	otherwise  bool
	columns    []assignment
	// takes tells, for each row of the frame, whether it goes to this output.
	takes   []bool
	scratch value.Selection
}

func newLinks(s *Step) links {
	l := links{step: s}
	for i, output := range settingsOf[*model.Transformer](s).Outputs {
		section := model.Section{Kind: model.OutputPorts, Output: i}
		l.outputs = append(l.outputs, outputLink{
			constraint: s.program(section.At(model.FieldConstraint)), otherwise: output.Otherwise,
			columns: s.assignments(section, false), takes: make([]bool, 1),
		})
	}
	return l
}

// derive tests each output's constraint and computes its columns. A row that fails goes to none.
func (l *links) derive(frame *expr.Frame, rows value.Selection) []failure {
	var failures []failure
	for l.current = range l.outputs {
		output := &l.outputs[l.current]
		taken, found := l.choose(output, frame, rows)
		for _, row := range rows {
			output.takes[row] = false
		}
		for _, row := range taken {
			output.takes[row] = true
		}
		_, inColumns := l.step.assignAll(output.columns, frame, taken)
		found = append(found, inColumns...)
		if found != nil {
			failures = append(failures, found...)
			rows = rows.Without(l.step.lostRows(found))
		}
	}
	l.current = 0
	return failures
}

func (l *links) choose(output *outputLink, frame *expr.Frame, rows value.Selection) (value.Selection, []failure) {
	var faults []expr.Fault
	switch {
	case output.constraint != nil:
		output.scratch, faults = output.constraint.Select(output.scratch[:0], frame, rows)
	case output.otherwise:
		output.scratch = output.scratch[:0]
		for _, row := range rows {
			if !l.taken(row, l.current) {
				output.scratch = append(output.scratch, row)
			}
		}
	default:
		return rows, nil
	}
	return output.scratch, failuresOf(faults, output.constraint, noPin)
}

// taken reports whether a row goes to any of the first few outputs.
func (l *links) taken(row, outputs int) bool {
	for i := range outputs {
		if l.outputs[i].takes[row] {
			return true
		}
	}
	return false
}

// reachesUsedOutput reports whether a row goes to an output that leads anywhere.
func (l *links) reachesUsedOutput(row int) bool {
	for i := range l.outputs {
		if l.outputs[i].takes[row] && l.step.IsOutputUsed(i) {
			return true
		}
	}
	return false
}

// transformer runs a transformer that has no loop and no stateful function, a batch at a time.
type transformer struct {
	*calculator
	links links
}

func newTransformer(s *Step) (Operator, error) {
	variables, err := newCalculator(s, s.assignments(model.Section{Kind: model.StageVariables}, true))
	return &transformer{calculator: variables, links: newLinks(s)}, err
}

func (t *transformer) Push(batch *value.Batch, out Output) error { return inParts(batch, out, t.push) }

func (t *transformer) push(p *part, out Output) error {
	for i := range t.links.outputs {
		t.links.outputs[i].takes = make([]bool, p.Rows())
	}
	done, stop := t.run(p, func(rows value.Selection) []failure { return t.links.derive(&t.frame, rows) }, out)
	var passed int64
	for _, row := range done.Selection {
		if t.links.reachesUsedOutput(row) {
			passed++
		}
	}
	out.Count(RowCounts{Passed: passed, Filtered: int64(len(done.Selection)) - passed})
	for i, output := range t.links.outputs {
		taken := &value.Batch{Columns: done.Columns, Hidden: done.Hidden}
		taken.Selection = takenRows(done.Selection, output.takes)
		if err := out.Emit(i, p.cut(taken)); err != nil {
			return err
		}
	}
	return stop
}
