package engine

import (
	"mapwright/model"
	"mapwright/runtime/internal/transform"
)

// These let several engines each run a part of one plan. A sink is an operator that takes batches and emits none.
// A supplier is one that emits, when it is flushed, the batches that another engine's sink has taken.

// AddSender gives a sink the rows of one of a node's inlets, as the node's operator would get them.
// The node that it returns counts them, and reports those that fail on the way.
func (e *Engine) AddSender(v *model.Vertex, inlet int, sink transform.Operator) Node {
	feeds := make([][]feed, len(v.Inlets))
	feeds[inlet] = e.feedsOf(v, v.Inlets[inlet])
	s := e.newRunner(e.Steps[v], feeds, &Counts{})
	s.pool, s.rejected, s.isSender = newSharingPool(s, sink), nil, true
	s.awaitCallees()
	return Node{s}
}

// AddReceiver is [Engine.Add] for a node of which some inlets have suppliers, in place of their links.
// Those repeat what the sink of a sender took.
func (e *Engine) AddReceiver(v *model.Vertex, suppliers []transform.Operator) {
	feeds := make([][]feed, len(v.Inlets))
	for i, inlet := range v.Inlets {
		if suppliers[i] == nil {
			feeds[i] = e.feedsOf(v, inlet)
		} else {
			feeds[i] = []feed{{runner: e.addExchange(nil, suppliers[i])}}
		}
	}
	s := e.addFed(v, feeds)
	for i := range s.inlets {
		s.inlets[i].isMerged = suppliers[i] != nil
	}
}

// AddTap gives a sink the batches of an output as they are.
func (e *Engine) AddTap(from model.Outlet, sink transform.Operator) {
	e.addExchange([][]feed{{e.feedFrom(from)}}, sink)
}

// AddStream has a supplier stand for an output that starts a stream. It repeats what the sink of a tap took.
func (e *Engine) AddStream(from model.Outlet, supplier transform.Operator) {
	e.supplied[from] = feed{runner: e.addExchange(nil, supplier)}
}

// AddCounter gives a sink the rows that some outputs of one stream all have, without their columns.
func (e *Engine) AddCounter(from []model.Outlet, sink transform.Operator) {
	s := e.newRunner(transform.NewExchangeStep(e.Env), [][]feed{e.feedsFrom(from)}, &Counts{})
	s.pool, s.isExchange = newSharingPool(s, sink), true
}

func (e *Engine) addExchange(feeds [][]feed, operator transform.Operator) *nodeRunner {
	s := e.newRunner(transform.NewExchangeStep(e.Env), feeds, &Counts{})
	for i := range s.inlets {
		s.inlets[i].isMerged = true
	}
	s.pool, s.isExchange = newSharingPool(s, operator), true
	return s
}

func (e *Engine) feedsFrom(outlets []model.Outlet) (feeds []feed) {
	for _, outlet := range outlets {
		feeds = append(feeds, e.feedFrom(outlet))
	}
	return feeds
}
