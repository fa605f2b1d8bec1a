package transform

import (
	"errors"
	"iter"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// Trial evaluates an expression that is no part of a node, on rows that the node has been through already.
type Trial struct {
	*expr.Program
	Probe *expr.Probe

	step      *Step
	row       TrialRow
	result    *value.Column
	groupings groupings
}

// TrialRow is a row with what a transformer would know about it.
type TrialRow struct {
	Batch *value.Batch
	Row   int
	// Pass, InputRow and OutputRow are the system variables.
	Pass, InputRow, OutputRow int64
	// Following returns the next input row, or a nil batch.
	Following func() (*value.Batch, int)
}

// TrialSerial is what the probe of a trial knows the latest row by.
const TrialSerial = 1

// NewTrial compiles an expression for the step's rows. It may run only if none of the problems is an error.
// The lookups that it calls must have been built and given their references.
func NewTrial(s *Step, formula *model.Formula) (*Trial, []model.Problem) {
	t := &Trial{Probe: expr.NewProbe(TrialSerial), step: s, groupings: groupings{}}
	scope := s.scope()
	scope.Probe, scope.Variables = t.Probe, nil
	base, _ := expr.Infer(formula, scope)
	if base == model.Null {
		base = model.String
	}
	t.result = value.NewColumn(base, 1)
	var problems []model.Problem
	t.Program, problems = expr.Compile(formula, scope, model.Type{Base: base})
	return t, problems
}

// IsTrue evaluates the expression for a row that has all that it reads, and reports whether it is true.
// The probe sees it only if asked to.
func (t *Trial) IsTrue(row TrialRow, probed bool) bool {
	t.row = row
	frame := &expr.Frame{
		Rows:    1,
		Columns: make([]*value.Column, len(t.step.Pins)),
		Hidden:  []value.Hidden{row.Batch.Hidden[row.Row]},
		Stage:   t,
	}
	frame.Hidden[0].Serial = 0
	if probed {
		frame.Hidden[0].Serial = TrialSerial
	}
	for _, pin := range t.Reads {
		frame.Columns[pin] = row.Batch.Columns[pin].Slice(row.Row, row.Row+1)
	}
	t.result.Recycle(1)
	if faults := t.Assign(t.result, frame, value.All(1)); faults != nil {
		t.ConfirmThrough(-1)
		return false
	}
	t.ConfirmThrough(0)
	return expr.IsTrueIn(t.Formula.Outline().Language(), t.result, 0)
}

var errSavedRecords = errors.New("saved records cannot be used here")

// Iteration implements [expr.Stage].
func (t *Trial) Iteration() int64 { return t.row.Pass }

// InputRowNumber implements [expr.Stage].
func (t *Trial) InputRowNumber() int64 { return t.row.InputRow }

// OutputRowNumber implements [expr.Stage].
func (t *Trial) OutputRowNumber() int64 { return t.row.OutputRow }

// SaveRecord implements [expr.Stage].
func (*Trial) SaveRecord() (int64, error) { return 0, errSavedRecords }

// FetchRecord implements [expr.Stage].
func (*Trial) FetchRecord() (int64, error) { return 0, errSavedRecords }

// EndsGroup implements [expr.Stage].
func (t *Trial) EndsGroup(pin int) bool {
	var next rowAt
	next.batch, next.row = t.row.Following()
	return t.groupings.ends(t.step, pin, rowAt{batch: t.row.Batch, row: t.row.Row}, next)
}

// FillLookup builds a called lookup from the rows that it was seen to hold.
func FillLookup(s *Step, rows iter.Seq2[*value.Batch, int]) {
	l := newLookup(s)
	for batch, row := range rows {
		l.gather(&value.Batch{Columns: batch.Columns, Hidden: batch.Hidden, Selection: value.Selection{row}})
	}
	l.buildIndex()
}
