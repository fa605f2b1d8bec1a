package engine

import (
	"mapwright/model"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// Observer watches an engine, always from the goroutine that drives it.
type Observer interface {
	Emitted(s *Station, output int, batch *value.Batch)
	// Failed decides what a row error means. An error from it halts the station.
	Failed(s *Station, failure *transform.RowError) error
	// Halted is told why a station stopped. The other stations go on if it returns nil.
	Halted(s *Station, err error) error
}

// Engine pushes batches from the sources through the stations, depth first.
// One goroutine drives it, so that all that happens does so in the same order on any number of cores.
//
// Nothing ever blocks. A batch that a station is not ready for waits in a queue that can spill,
// so a stream may split and meet again at any size.
type Engine struct {
	*plan.Plan
	observer Observer
	Loader   Loader
	Stations []*Station
	ByVertex map[*model.Vertex]*Station
	// numberers has a station for each stream that a sequence numbers.
	numberers map[numbering]*Station
}

func NewEngine(p *plan.Plan, watcher Observer) *Engine {
	return &Engine{
		Plan: p, observer: watcher, Loader: noLoader{},
		ByVertex: map[*model.Vertex]*Station{}, numberers: map[numbering]*Station{},
	}
}

// NewRunEngine returns an engine for the nodes that reach a target, which computes only what those need.
func NewRunEngine(p *plan.Plan, watcher Observer) *Engine {
	p.SettleDemand(false)
	e := NewEngine(p, watcher)
	for _, v := range p.Graph.Order {
		if v.Runs {
			e.Add(v)
		}
	}
	return e
}

// Add gives a node its station. All that it depends on must have theirs. A sequence gets its own as it is linked from.
func (e *Engine) Add(v *model.Vertex) {
	if v.StreamRule() == model.Supplies {
		return
	}
	var feeds [][]feed
	for _, inlet := range v.Inlets {
		feeds = append(feeds, e.feedsOf(v, inlet))
	}
	s := e.newStation(e.Steps[v], feeds, &Counts{})
	s.held = v.Kind().Stream == model.Ends
	for _, callee := range v.Calls {
		s.callees = append(s.callees, e.ByVertex[callee])
		e.ByVertex[callee].dependants = append(e.ByVertex[callee].dependants, s)
	}
	e.ByVertex[v] = s
}

func (e *Engine) feedsOf(reader *model.Vertex, inlet model.Inlet) []feed {
	var feeds, rows []feed
	for _, outlet := range inlet.Upstream {
		if outlet.Vertex.StreamRule() != model.Supplies {
			rows = append(rows, feed{e.ByVertex[outlet.Vertex], outlet.Output})
		}
	}
	for _, outlet := range inlet.Upstream {
		from := e.ByVertex[outlet.Vertex]
		if outlet.Vertex.StreamRule() == model.Supplies {
			from = e.numberer(numbering{outlet.Vertex, inlet.Stream, reader.Runs}, rows)
		}
		feeds = append(feeds, feed{from, outlet.Output})
	}
	return feeds
}

func (e *Engine) Run() error {
	defer func() {
		for _, s := range e.Stations {
			if s.crew != nil {
				s.crew.dismiss()
			}
		}
	}()
	return transform.CatchPanic(func() error {
		for _, s := range e.Stations {
			if s.held {
				continue
			}
			if err := s.attempt(s.build); err != nil {
				return err
			}
		}
		for _, step := range e.loadSteps() {
			if err := e.runStep(step); err != nil {
				return err
			}
		}
		return e.Env.Budget.Err()
	})
}

// AddReplay gives a node a station that only repeats what the node emitted before, by an operator that reads no values. One that adds columns keeps step with the start of
// its stream, which must have been added, since the stream's batches may be cut differently this time.
func (e *Engine) AddReplay(v *model.Vertex, operator transform.Operator, partial bool) {
	var feeds [][]feed
	if v.StreamRule() == model.AddsColumns {
		feeds = [][]feed{{{e.ByVertex[v.Stream.Vertex], v.Stream.Output}}}
	}
	s := e.newStation(e.Steps[v], feeds, &Counts{})
	s.crew = &crew{step: s.Step, operator: operator, idle: []*worker{{operator: operator}}}
	s.Partial, e.ByVertex[v] = partial, s
}
