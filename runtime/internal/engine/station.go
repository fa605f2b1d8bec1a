package engine

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Counts are what became of the rows at one node. Read is the sum of Passed, Filtered and Rejected.
type Counts struct {
	// Read is the rows that reached the node, or that a source found.
	Read int64 `json:"read"`
	// Passed is those that something came of, be it a part of a group or several rows.
	Passed int64 `json:"passed"`
	// Filtered is those dropped on purpose: by a condition, a join, a rollback, as duplicates, or into an output with no link.
	Filtered int64 `json:"filtered"`
	Rejected int64 `json:"rejected"`
	// Written is the rows passed on, over all the node's linked outputs, or written to a target's files.
	Written int64 `json:"written"`
	// Skipped is the blank lines in a source's files.
	Skipped int64 `json:"skipped"`
	// Cut is the strings that were shortened to fit a port.
	Cut int64 `json:"cut"`
}

// Station is a node's place in the engine. It is the [transform.Output] of the node's operator.
type Station struct {
	*transform.Step
	engine  *Engine
	inlets  []inlet
	outlets []outlet
	// callees are the lookups that it calls, and dependants the stations that it feeds or that call it.
	callees, dependants []*Station
	crew                *crew
	OnReceive           func(inlet int, batch *value.Batch)
	// turn is the inlet whose rows it is taking.
	turn int

	Counts *Counts
	// Warnings are what a source met in its files.
	Warnings []string
	// accidents is about the node's own rows, and referenceAccidents about those of a lookup's reference.
	accidents, referenceAccidents accidents
	referenceRows                 int64
	// held is set on a target until its load step lets it write.
	held bool
	// Partial is set on a source that was not read to its end.
	Partial           bool
	Stopped, finished bool
}

// stream sizes and numbers the batches of one stream.
type stream struct {
	transform.BatchSplitter
	numbered int
}

type outlet struct {
	stream  *stream
	readers []reader
	// serial is that of the last row to leave, in a preview.
	serial value.Serial
}

func (e *Engine) newStation(step *transform.Step, feeds [][]feed, counts *Counts) *Station {
	s := &Station{engine: e, Step: step, Counts: counts, outlets: make([]outlet, max(len(step.Outputs), 1))}
	for _, each := range feeds {
		s.addInlet(each)
	}
	// Rows need not wait for a union's first groups if those have no links.
	for s.turn < len(feeds)-1 && len(feeds[s.turn]) == 0 {
		s.turn++
	}
	for i := range s.outlets {
		s.outlets[i].stream = &stream{}
	}
	if main := len(feeds) - 1; s.keepsStream() && len(feeds[main]) > 0 {
		s.outlets[0].stream = feeds[main][0].outlet().stream
	}
	e.Stations = append(e.Stations, s)
	return s
}

func (s *Station) keepsStream() bool {
	return s.StreamRule() == model.AddsColumns || s.StreamRule() == model.Supplies
}

// attempt does some of the station's work, unless it has stopped.
func (s *Station) attempt(work func() error) error {
	if s.Stopped {
		return nil
	}
	err := work()
	if err == nil {
		return nil
	}
	// A cancellation or a full disk is the cause of whatever else has gone wrong, and ends everything.
	if cause := s.engine.Env.Budget.Err(); cause != nil {
		return cause
	}
	s.Stopped = true
	return s.engine.observer.Halted(s, plan.Blame(s.Node, err))
}

func (s *Station) build() (err error) {
	if s.crew == nil {
		s.crew, err = newCrew(s.Step)
	}
	return err
}

// InletInHand returns the inlet whose rows it is taking, or at the end the main one.
func (s *Station) InletInHand() int { return max(min(s.turn, len(s.inlets)-1), 0) }

// Receive implements [transform.Output].
func (s *Station) Receive(inlet int, batch *value.Batch) {
	if s.OnReceive != nil {
		s.OnReceive(inlet, batch)
	}
}

// Emit implements [transform.Output].
func (s *Station) Emit(output int, batch *value.Batch) error {
	if err := s.engine.Env.Budget.Err(); err != nil {
		return err
	}
	if s.IsOutputUsed(output) {
		s.Counts.Written += int64(len(batch.Selection))
	}
	if !s.CountsPassed() {
		s.Counts.Passed += int64(len(batch.Selection))
	}
	if s.Kind().Stream == model.Originates {
		s.Counts.Read = s.Counts.Written + s.Counts.Rejected
	}
	s.engine.observer.Emitted(s, output, batch)
	out := &s.outlets[output]
	switch {
	case len(out.readers) == 0:
		return nil
	case s.keepsStream():
		out.stream.Observe(s.Step, batch)
		return out.send(batch)
	case s.engine.Env.IsPreview:
		batch = out.number(batch)
	}
	for part := range out.stream.Split(batch) {
		part.Number = out.stream.numbered
		out.stream.numbered++
		if err := out.send(part); err != nil {
			return err
		}
	}
	return nil
}

// number returns the batch with its rows numbered as those of a new stream.
func (o *outlet) number(batch *value.Batch) *value.Batch {
	numbered := *batch
	numbered.Hidden = slices.Clone(batch.Hidden)
	for row := range numbered.Hidden {
		numbered.Hidden[row].Serial = 0
	}
	for _, row := range batch.Selection {
		o.serial++
		numbered.Hidden[row].Serial = o.serial
	}
	return &numbered
}

func (o *outlet) send(batch *value.Batch) error {
	for _, r := range o.readers {
		if err := r.receive(batch); err != nil {
			return err
		}
	}
	return nil
}

// Fail implements [transform.Output].
func (s *Station) Fail(failure *transform.RowError) error {
	if !failure.Harmless {
		s.Counts.Rejected++
		if s.takesReference() {
			s.Counts.Read++
			s.referenceAccidents.add(failure)
		} else {
			s.accidents.add(failure)
		}
	}
	return s.engine.observer.Failed(s, failure)
}

// Count implements [transform.Output].
func (s *Station) Count(tally transform.RowCounts) {
	s.Counts.Read += tally.Copies
	s.Counts.Passed += tally.Passed
	s.Counts.Filtered += tally.Filtered
	s.Counts.Rejected += tally.Rejected
	s.accidents.addRestOfGroups(tally.Rejected)
	s.Counts.Skipped += tally.Skipped
	s.Counts.Cut += tally.Truncated
	s.Warnings = append(s.Warnings, tally.Warnings...)
	s.Partial = s.Partial || tally.Partial
}

// Lineage returns the station and all that it depends on, directly or not.
func (s *Station) Lineage() []*Station { return s.lineageThrough(func(*Station) bool { return true }) }

// lineageThrough is the part of the lineage that can be reached through stations that match.
func (s *Station) lineageThrough(match func(*Station) bool) []*Station {
	found := []*Station{s}
	for i := 0; i < len(found); i++ {
		for _, feeder := range found[i].dependencies() {
			if match(feeder) && !slices.Contains(found, feeder) {
				found = append(found, feeder)
			}
		}
	}
	return found
}
