package expr

import (
	"slices"
	"sync"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// Probe notes the value of every part of a node's expressions, for a few rows, as the evaluator works them out.
// All the node's workers share it. A row that is evaluated twice keeps only the second result.
type Probe struct {
	serials []value.Serial

	lock     sync.Mutex
	seen     map[observationKey]Observation
	branches map[part]bool
}

// part is a stretch of one of a node's expressions.
type part struct {
	place model.Place
	span  syntax.Span
}

type observationKey struct {
	part
	serial value.Serial
}

// Observation is what a part of an expression gave for a row.
type Observation struct {
	// Value has it in row 0, unless the part or one within it failed with Err.
	Value *value.Column
	Err   error
}

// NewProbe returns a probe of the rows with those serials.
func NewProbe(serials ...value.Serial) *Probe {
	return &Probe{
		serials:  slices.Sorted(slices.Values(serials)),
		seen:     map[observationKey]Observation{},
		branches: map[part]bool{},
	}
}

// Observed returns what a part gave for a row, and whether it was evaluated at all.
func (p *Probe) Observed(place model.Place, e syntax.Expr, serial value.Serial) (Observation, bool) {
	observation, ok := p.seen[observationKey{part{place, e.Extent()}, serial}]
	return observation, ok
}

// IsBranch reports whether a part is one of the results that a function such as IIF chooses from.
func (p *Probe) IsBranch(place model.Place, e syntax.Expr) bool {
	return p.branches[part{place, e.Extent()}]
}

// probeBinding ties the nodes of one program to a probe.
type probeBinding struct {
	*Probe
	place model.Place
	// written has the text that each node stands for. Conversions have none, and a call that changes nothing shares
	// its argument's node.
	written map[*Node][]syntax.Expr
}

func (w *probeBinding) markBranches(results []*Node) {
	w.lock.Lock()
	defer w.lock.Unlock()
	for _, n := range results {
		for w.written[n] == nil && len(n.operands) == 1 {
			n = n.operands[0]
		}
		if written := w.written[n]; written != nil {
			w.branches[part{w.place, written[len(written)-1].Extent()}] = true
		}
	}
}

// eval also runs a node that was folded into a constant, so that its operands are seen.
func (w *probeBinding) eval(n *Node, frame *Frame, rows value.Selection) *value.Column {
	var probed []int
	if written := w.written[n]; written != nil {
		for _, row := range rows {
			if _, ok := slices.BinarySearch(w.serials, frame.Hidden[row].Serial); ok && !frame.hasFailed(row) {
				probed = append(probed, row)
				w.forget(written[len(written)-1], frame.Hidden[row].Serial)
			}
		}
	}
	result := n.Constant
	if n.compute != nil {
		result = n.compute(frame, rows)
	}
	for _, row := range probed {
		w.note(n, frame, result, row)
	}
	return result
}

func (w *probeBinding) forget(e syntax.Expr, serial value.Serial) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if _, again := w.Observed(w.place, e, serial); again {
		syntax.Walk(e, func(within syntax.Expr) {
			delete(w.seen, observationKey{part{w.place, within.Extent()}, serial})
		})
	}
}

func (w *probeBinding) note(n *Node, frame *Frame, result *value.Column, row int) {
	observation := Observation{Value: value.NewConstant(result.Base())}
	if frame.hasFailed(row) {
		observation.Err = frame.faults[slices.IndexFunc(frame.faults, func(f Fault) bool { return f.Row == row })].Err
	} else {
		observation.Value.Copy(0, result, row)
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	for _, e := range w.written[n] {
		w.seen[observationKey{part{w.place, e.Extent()}, frame.Hidden[row].Serial}] = observation
	}
}
