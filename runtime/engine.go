package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// observer watches an engine, always from the goroutine that drives it.
type observer interface {
	emitted(s *station, output int, batch *value.Batch)
	// failed decides what a row error means. An error from it halts the station.
	failed(s *station, failure *transform.RowError) error
	// halted is told why a station stopped. The other stations go on if it returns nil.
	halted(s *station, err error) error
}

// engine pushes batches from the sources through the stations, depth first.
// One goroutine drives it, so that all that happens does so in the same order on any number of cores.
//
// Nothing ever blocks. A batch that a station is not ready for waits in a queue that can spill,
// so a stream may split and meet again at any size.
type engine struct {
	*plan
	observer observer
	loader   loader
	stations []*station
	byVertex map[*model.Vertex]*station
	// numberers has a station for each stream that a sequence numbers.
	numberers map[numbering]*station
}

func newEngine(p *plan, watcher observer) *engine {
	return &engine{
		plan: p, observer: watcher, loader: noLoader{},
		byVertex: map[*model.Vertex]*station{}, numberers: map[numbering]*station{},
	}
}

// newRunEngine returns an engine for the nodes that reach a target, which computes only what those need.
func newRunEngine(p *plan, watcher observer) *engine {
	p.settleDemand(false)
	e := newEngine(p, watcher)
	for _, v := range p.graph.Order {
		if v.Runs {
			e.add(v)
		}
	}
	return e
}

// add gives a node its station. All that it depends on must have theirs. A sequence gets its own as it is linked from.
func (e *engine) add(v *model.Vertex) {
	if v.StreamRule() == model.Supplies {
		return
	}
	var feeds [][]feed
	for _, inlet := range v.Inlets {
		feeds = append(feeds, e.feedsOf(v, inlet))
	}
	s := e.newStation(e.steps[v], feeds, &Counts{})
	s.held = v.Kind().Stream == model.Ends
	for _, callee := range v.Calls {
		s.callees = append(s.callees, e.byVertex[callee])
		e.byVertex[callee].dependants = append(e.byVertex[callee].dependants, s)
	}
	e.byVertex[v] = s
}

func (e *engine) feedsOf(reader *model.Vertex, inlet model.Inlet) []feed {
	var feeds, rows []feed
	for _, outlet := range inlet.Upstream {
		if outlet.Vertex.StreamRule() != model.Supplies {
			rows = append(rows, feed{e.byVertex[outlet.Vertex], outlet.Output})
		}
	}
	for _, outlet := range inlet.Upstream {
		from := e.byVertex[outlet.Vertex]
		if outlet.Vertex.StreamRule() == model.Supplies {
			from = e.numberer(numbering{outlet.Vertex, inlet.Stream, reader.Runs}, rows)
		}
		feeds = append(feeds, feed{from, outlet.Output})
	}
	return feeds
}

func (e *engine) run() error {
	defer func() {
		for _, s := range e.stations {
			if s.crew != nil {
				s.crew.dismiss()
			}
		}
	}()
	return transform.Safely(func() error {
		for _, s := range e.stations {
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
		return e.env.Budget.Err()
	})
}

// addReplay gives a node a station that only repeats what the node emitted before, by an operator that reads no values. One that adds columns keeps step with the start of
// its stream, which must have been added, since the stream's batches may be cut differently this time.
func (e *engine) addReplay(v *model.Vertex, operator transform.Operator, partial bool) {
	var feeds [][]feed
	if v.StreamRule() == model.AddsColumns {
		feeds = [][]feed{{{e.byVertex[v.Stream.Vertex], v.Stream.Output}}}
	}
	s := e.newStation(e.steps[v], feeds, &Counts{})
	s.crew = &crew{step: s.Step, operator: operator, idle: []*worker{{operator: operator}}}
	s.partial, e.byVertex[v] = partial, s
}
