package transform

import (
	"cmp"
	"fmt"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

func aggregatorKind() kind {
	return kind{
		groupsRows: true, dropsTransactions: true, countsPassed: true,
		partition: partitionAggregator,
		check:     checkAggregates,
		demand:    demandOfAggregator,
		build:     newAggregator,
	}
}

func partitionAggregator(s *Step) Partition {
	switch settings := settingsOf[*model.Aggregator](s); {
	case settings.Sorted:
		return inOrderBecause("it has sorted input, and checks that no group appears twice")
	case s.isIncremental():
		return inOrderBecause("it goes on from the groups of the last run")
	case s.nestsAggregates():
		return inOrderBecause("a nested aggregate needs all its groups")
	case s.whyReadsEarlierRows() != "":
		return byRow(s)
	default:
		return s.byGroup(settings.GroupBy)
	}
}

// perGroup marks the variables that hold an aggregate or read one that does. They are computed
// once for each group, like outputs. The others are computed for each row.
func (s *Step) perGroup() []bool {
	marked := make([]bool, len(s.Pins))
	for changed := true; changed; {
		changed = false
		for index, pin := range s.Pins {
			if !pin.IsVariable() || marked[index] {
				continue
			}
			marked[index] = slices.ContainsFunc(s.checked, func(p *expr.Program) bool {
				return p.Formula.Place == pin.Port.At(model.FieldExpr) &&
					(len(p.Aggregates) > 0 || slices.ContainsFunc(p.Reads, func(read int) bool { return marked[read] }))
			})
			changed = changed || marked[index]
		}
	}
	return marked
}

// nestsAggregates reports whether the node gives one row for all its groups, whichever of its outputs are linked.
func (s *Step) nestsAggregates() bool {
	return slices.ContainsFunc(s.checked, func(p *expr.Program) bool {
		return slices.ContainsFunc(p.Aggregates, func(a *expr.Aggregate) bool { return a.Outer })
	})
}

func checkAggregates(s *Step) []model.Problem {
	var problems []model.Problem
	perGroup, nested := s.perGroup(), s.nestsAggregates()
	for _, program := range s.checked {
		for _, a := range program.Aggregates {
			if read := slices.IndexFunc(a.Reads, func(pin int) bool { return perGroup[pin] }); read >= 0 {
				problems = append(problems, program.Formula.ProblemAt(a.Span,
					fmt.Sprintf("the variable %q is already an aggregate: to nest two aggregates, "+
						"write both in one expression", s.Pins[a.Reads[read]].Name)))
			} else if nested && !a.Inner && !a.Outer {
				problems = append(problems, program.Formula.ProblemAt(a.Span,
					"this gives a value for each group, but a nested aggregate in the same node gives one value for "+
						"all groups: use two aggregators"))
			}
		}
	}
	return append(problems, checkIncremental(s)...)
}

// aggregator has three parts: variables for each row, the folding of rows into groups, and outputs for each group.
// With nested aggregates the groups are folded once more, into a single row.
type aggregator struct {
	// forNested has no variables, and evaluates the arguments of the outer aggregates.
	forRows, forGroups, forNested *calculator
	outputs                       []assignment
	groups                        *grouper
	// overall is nil without nested aggregates.
	overall *grouper
}

func newAggregator(s *Step) (Operator, error) {
	perGroup, settings := s.perGroup(), settingsOf[*model.Aggregator](s)
	var rowVariables, groupVariables []assignment
	for _, variable := range s.assignments(model.Section{}, true) {
		if perGroup[variable.pin] {
			groupVariables = append(groupVariables, variable)
		} else {
			rowVariables = append(rowVariables, variable)
		}
	}
	a := &aggregator{outputs: s.assignments(model.Section{}, false)}
	var rowErr, groupErr, nestedErr error
	a.forRows, rowErr = newCalculator(s, rowVariables)
	a.forGroups, groupErr = newCalculator(s, groupVariables)
	a.forNested, nestedErr = newCalculator(s, nil)

	kept := s.shape(anyPin)
	computed := slices.Concat(groupVariables, a.outputs)
	for index, pin := range s.Pins {
		if perGroup[index] || !pin.In && pin.Out || !s.isIncremental() && s.isOnlyFolded(index, computed) {
			kept[index] = model.Null
		}
	}
	then := a.finish
	if s.nestsAggregates() {
		a.overall, then = newGrouper(newFolder(s, kept, foldsOf(computed, true), a.finish), nil, false), a.foldAgain
	}
	a.groups = newGrouper(newFolder(s, kept, foldsOf(computed, false), then), s.keyOf(s.PinsNamed(settings.GroupBy...)),
		settings.Sorted)
	if s.isIncremental() {
		a.groups.keepBetweenRuns()
	}
	return a, cmp.Or(rowErr, groupErr, nestedErr)
}

// isOnlyFolded reports whether nothing wants the value that a pin has in a group's last row.
func (s *Step) isOnlyFolded(pin int, computed []assignment) bool {
	reads := func(a assignment) bool { return a.program != nil && a.program.ReadsOfGroup(pin) }
	return !s.isUsedDownstream(pin) && !slices.Contains(s.Uses, pin) && !slices.ContainsFunc(computed, reads)
}

// hasNoValueForGroup reports whether a pin is an input that a node which groups its rows only folds, or leaves out.
// Beside a group's total, its value in the last row would mislead.
func (s *Step) hasNoValueForGroup(pin int) bool {
	reads := func(program *expr.Program) bool { return program.ReadsOfGroup(pin) }
	return s.kind.groupsRows && s.Pins[pin].In && !slices.Contains(s.Uses, pin) &&
		!slices.ContainsFunc(s.checked, reads)
}

func (a *aggregator) Push(batch *value.Batch, out Output) error { return a.Prepare(batch)(out) }

// Capacity implements [Sizer].
func (a *aggregator) Capacity() Capacity { return Capacity{Rows: a.forRows.maxRows} }

// Prepare works out the rows' keys.
func (a *aggregator) Prepare(batch *value.Batch) func(Output) error {
	keysOfAll := a.groups.keysOf(batch)
	return func(out Output) error {
		return inParts(batch, out, func(p *part, out Output) error {
			done, stop := a.forRows.run(p, a.groups.collector(&a.forRows.frame, batch.Rows()), out)
			keys := keysOfAll
			if p.start > 0 || len(done.Selection) < len(batch.Selection) {
				keys = a.groups.keysOf(done)
			}
			return cmp.Or(stop, a.groups.add(done, keys, out))
		})
	}
}

func (a *aggregator) foldAgain(groups *value.Batch, sizes []int64, out Output) error {
	return inParts(groups, out, func(p *part, out Output) error {
		done, stop := a.forNested.run(p, a.overall.collector(&a.forNested.frame, groups.Rows()), out)
		out.Count(RowCounts{Rejected: rowsIn(done.Failed, sizes) - int64(len(done.Failed))})
		a.overall.weights = sizes
		return cmp.Or(stop, a.overall.add(done, a.overall.keysOf(done), out))
	})
}

func (a *aggregator) finish(groups *value.Batch, sizes []int64, out Output) error {
	return inParts(groups, out, func(p *part, out Output) error {
		done, stop := a.forGroups.run(p, func(rows value.Selection) []failure {
			_, failures := a.forGroups.step.assignAll(a.outputs, &a.forGroups.frame, rows)
			return failures
		}, out)
		// A group that fails is reported as one row.
		rejected := rowsIn(done.Failed, sizes) - int64(len(done.Failed))
		out.Count(RowCounts{Passed: rowsIn(done.Selection, sizes), Rejected: rejected})
		done.Failed = nil
		return cmp.Or(out.Emit(0, p.cut(done)), stop)
	})
}

func (a *aggregator) Flush(out Output) error {
	if err := a.groups.flush(out); err != nil || a.overall == nil {
		return err
	}
	return a.overall.flush(out)
}

func rowsIn(groups value.Selection, sizes []int64) (rows int64) {
	for _, group := range groups {
		rows += sizes[group]
	}
	return rows
}
