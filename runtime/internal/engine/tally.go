package engine

import (
	"cmp"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
)

// Tally is all that an engine has counted at a node. The tallies of engines that each took some of its rows add up.
type Tally struct {
	Counts        Counts
	ReferenceRows int64
	// Failed and ReferenceFailed count the rows that failed by accident.
	Failed, ReferenceFailed int64
	// FirstFailure and FirstReferenceFailure are the first of those, or nil.
	FirstFailure, FirstReferenceFailure *plan.RowError
}

// Tally returns what has been counted so far.
func (n Node) Tally() Tally {
	s := n.runner
	return Tally{
		*s.counts, s.referenceRows, s.failures.rows, s.referenceFailures.rows, s.failures.first,
		s.referenceFailures.first,
	}
}

// AddTally counts, for a node that was added, the rows that another engine took after those counted so far.
func (e *Engine) AddTally(v *model.Vertex, t Tally) {
	s := e.byVertex[v]
	c := s.counts
	c.Read, c.Passed, c.Filtered = c.Read+t.Counts.Read, c.Passed+t.Counts.Passed, c.Filtered+t.Counts.Filtered
	c.Rejected, c.Written = c.Rejected+t.Counts.Rejected, c.Written+t.Counts.Written
	c.Skipped, c.Cut = c.Skipped+t.Counts.Skipped, c.Cut+t.Counts.Cut
	s.referenceRows += t.ReferenceRows
	s.failures.rows, s.failures.first = s.failures.rows+t.Failed, cmp.Or(s.failures.first, t.FirstFailure)
	s.referenceFailures.rows += t.ReferenceFailed
	s.referenceFailures.first = cmp.Or(s.referenceFailures.first, t.FirstReferenceFailure)
}
