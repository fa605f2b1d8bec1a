package runtime

import (
	"slices"

	"mapwright/model"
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

// station is a node's place in the engine. It is the [transform.Output] of the node's operator.
type station struct {
	*transform.Step
	engine  *engine
	inlets  []inlet
	outlets []outlet
	// callees are the lookups that it calls, and dependants the stations that it feeds or that call it.
	callees, dependants []*station
	crew                *crew
	onReceive           func(inlet int, batch *value.Batch)
	// turn is the inlet whose rows it is taking.
	turn int

	counts *Counts
	// warnings are what a source met in its files.
	warnings []string
	// accidents is about the node's own rows, and referenceAccidents about those of a lookup's reference.
	accidents, referenceAccidents accidents
	referenceRows                 int64
	// held is set on a target until its load step lets it write.
	held bool
	// partial is set on a source that was not read to its end.
	partial           bool
	stopped, finished bool
}

// stream sizes and numbers the batches of one stream.
type stream struct {
	transform.Pace
	numbered int
}

type outlet struct {
	stream  *stream
	readers []reader
	// serial is that of the last row to leave, in a preview.
	serial value.Serial
}

func (e *engine) newStation(step *transform.Step, feeds [][]feed, counts *Counts) *station {
	s := &station{engine: e, Step: step, counts: counts, outlets: make([]outlet, max(len(step.Outputs), 1))}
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
	e.stations = append(e.stations, s)
	return s
}

func (s *station) keepsStream() bool {
	return s.StreamRule() == model.AddsColumns || s.StreamRule() == model.Supplies
}

// attempt does some of the station's work, unless it has stopped.
func (s *station) attempt(work func() error) error {
	if s.stopped {
		return nil
	}
	err := work()
	if err == nil {
		return nil
	}
	// A cancellation or a full disk is the cause of whatever else has gone wrong, and ends everything.
	if cause := s.engine.env.Budget.Err(); cause != nil {
		return cause
	}
	s.stopped = true
	return s.engine.observer.halted(s, blame(s.Node, err))
}

func (s *station) build() (err error) {
	if s.crew == nil {
		s.crew, err = newCrew(s.Step)
	}
	return err
}

// inletInHand returns the inlet whose rows it is taking, or at the end the main one.
func (s *station) inletInHand() int { return max(min(s.turn, len(s.inlets)-1), 0) }

// Receive implements [transform.Output].
func (s *station) Receive(inlet int, batch *value.Batch) {
	if s.onReceive != nil {
		s.onReceive(inlet, batch)
	}
}

// Emit implements [transform.Output].
func (s *station) Emit(output int, batch *value.Batch) error {
	if err := s.engine.env.Budget.Err(); err != nil {
		return err
	}
	if s.LeadsOn(output) {
		s.counts.Written += int64(len(batch.Selection))
	}
	if !s.CountsPassed() {
		s.counts.Passed += int64(len(batch.Selection))
	}
	if s.Kind().Stream == model.Originates {
		s.counts.Read = s.counts.Written + s.counts.Rejected
	}
	s.engine.observer.emitted(s, output, batch)
	out := &s.outlets[output]
	switch {
	case len(out.readers) == 0:
		return nil
	case s.keepsStream():
		out.stream.Weigh(s.Step, batch)
		return out.send(batch)
	case s.engine.env.Watched:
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
func (s *station) Fail(failure *transform.RowError) error {
	if !failure.Harmless {
		s.counts.Rejected++
		if s.takesReference() {
			s.counts.Read++
			s.referenceAccidents.add(failure)
		} else {
			s.accidents.add(failure)
		}
	}
	return s.engine.observer.failed(s, failure)
}

// Count implements [transform.Output].
func (s *station) Count(tally transform.Tally) {
	s.counts.Read += tally.Copies
	s.counts.Passed += tally.Passed
	s.counts.Filtered += tally.Filtered
	s.counts.Rejected += tally.Rejected
	s.accidents.addRestOfGroups(tally.Rejected)
	s.counts.Skipped += tally.Skipped
	s.counts.Cut += tally.Cut
	s.warnings = append(s.warnings, tally.Warnings...)
	s.partial = s.partial || tally.Partial
}

// lineage returns the station and all that it depends on, directly or not.
func (s *station) lineage() []*station { return s.lineageThrough(func(*station) bool { return true }) }

// lineageThrough is the part of the lineage that can be reached through stations that match.
func (s *station) lineageThrough(match func(*station) bool) []*station {
	found := []*station{s}
	for i := 0; i < len(found); i++ {
		for _, feeder := range found[i].dependencies() {
			if match(feeder) && !slices.Contains(found, feeder) {
				found = append(found, feeder)
			}
		}
	}
	return found
}
