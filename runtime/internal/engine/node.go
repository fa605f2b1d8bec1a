package engine

import (
	"mapwright/model"
	"mapwright/runtime/internal/plan"
)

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

// IsSender reports whether it is only one inlet of its node, from [Engine.AddSender].
func (n Node) IsSender() bool { return n.runner.isSender }

// IsRejected reports whether a run puts a failed row in its rejects file. If not, it returns any error that stops it.
func (n Node) IsRejected(failure *plan.RowError) (bool, error) {
	switch {
	case failure.IsSent:
		return false, nil
	case plan.StopsRun(n.runner.engine.Graph.Mapping, failure):
		return false, failure
	}
	err := checkRejectCount(n.runner)
	return err == nil, err
}
