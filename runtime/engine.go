package runtime

import (
	"cmp"
	"math"
	"slices"

	"mapwright/model"
	"mapwright/runtime/transform"
	"mapwright/runtime/value"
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
	stations []*station
	byVertex map[*model.Vertex]*station
	// numberers has a station for each stream that a sequence numbers.
	numberers map[numbering]*station
}

func newEngine(p *plan, watcher observer) *engine {
	return &engine{plan: p, observer: watcher, byVertex: map[*model.Vertex]*station{}, numberers: map[numbering]*station{}}
}

// running returns an engine for the nodes that reach a target, which computes only what those need.
func (p *plan) running(watcher observer) *engine {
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
			if err := s.attempt(s.build); err != nil {
				return err
			}
		}
		for _, source := range e.sources() {
			if err := source.advance(); err != nil {
				return err
			}
		}
		return e.env.Budget.Err()
	})
}

// sources puts the sources in their targets' load order, and within that so that as little as possible has to wait:
// a master or a reference before the rows that need it.
func (e *engine) sources() []*station {
	var sources []*station
	seen := map[*station]bool{}
	var visit func(s *station)
	visit = func(s *station) {
		if seen[s] {
			return
		}
		seen[s] = true
		for _, before := range s.dependencies() {
			visit(before)
		}
		if len(s.inlets) == 0 {
			sources = append(sources, s)
		}
	}
	for _, s := range slices.SortedStableFunc(slices.Values(e.stations), func(a, b *station) int { return cmp.Compare(a.loadOrder(), b.loadOrder()) }) {
		if len(s.dependants) == 0 {
			visit(s)
		}
	}
	return sources
}

// loadOrder puts last what is no target, so that a node which is only previewed changes no order.
func (s *station) loadOrder() int {
	if target, ok := s.Settings.(*model.Target); ok {
		return target.LoadOrder
	}
	return math.MaxInt
}
