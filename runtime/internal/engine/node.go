package engine

import "mapwright/model"

// Node is what an [Observer] may see of a node while it runs. Nothing can be changed through it.
type Node struct{ runner *nodeRunner }

// Vertex returns the node in its graph.
func (n Node) Vertex() *model.Vertex { return n.runner.Vertex }

// Counts returns what has happened to its rows so far.
func (n Node) Counts() Counts { return *n.runner.counts }

// Warnings returns what a source has met in its files.
func (n Node) Warnings() []error { return n.runner.warnings }

// Inlet returns the inlet whose rows it is taking, or at the end the main one.
func (n Node) Inlet() int { return max(min(n.runner.turn, len(n.runner.inlets)-1), 0) }

// IsStopped reports whether an error has stopped it.
func (n Node) IsStopped() bool { return n.runner.stopped }

// IsPartial reports whether a source, this one or one before it, was not read to its end.
func (n Node) IsPartial() bool {
	for _, r := range n.runner.upstream() {
		if r.partial {
			return true
		}
	}
	return false
}

// StoppedUpstream returns the farthest node before it that an error has stopped, or nil.
func (n Node) StoppedUpstream() (stopped *model.Node) {
	for _, r := range n.runner.upstream()[1:] {
		if r.stopped {
			stopped = r.Node
		}
	}
	return stopped
}

// CheckRejectLimit reports whether too many of its rows have failed. It must follow the last row.
func (n Node) CheckRejectLimit() error { return checkRejectLimit(n.runner) }

// CheckRejectCount is the part of that check which can be made at any time: a limit that is a number of rows.
func (n Node) CheckRejectCount() error { return checkRejectCount(n.runner) }
