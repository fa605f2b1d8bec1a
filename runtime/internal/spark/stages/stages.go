// Package stages cuts a plan into stages whose partitions can be computed on different machines, and lists the jobs
// that do so. The same plan and inputs always give the same stages, so each machine computes them for itself.
//
// The partitions of a stage are always in order: all the rows of one come before those of the next, as in a local run.
// A node that takes its rows by key and gives them in another order is followed by an exchange that restores it.
//
// It may use engine and all below that. It opens no file.
package stages

import (
	"mapwright/model"
	"mapwright/runtime/internal/plan"
)

// Inputs are what the stages depend on besides the plan.
type Inputs struct {
	Sources map[model.NodeID]Source
	// PartBytes is how many bytes of the sources make one partition.
	PartBytes int64
	// WritesParts marks the targets of which each partition writes a file of its own.
	WritesParts map[model.NodeID]bool
}

// Source is the size of a source's files, and how they are divided.
type Source struct {
	Bytes      int64
	Partitions int
	// NeedsMeasure is set if a text file is cut, so that a job must first count the lines of its parts.
	NeedsMeasure bool
}

// Plan is a plan with its stages and jobs.
type Plan struct {
	*plan.Plan
	Stages    []*Stage
	Exchanges []*Exchange
	// Jobs has each after those that it needs.
	Jobs []*Job
	// InOrder lists the nodes that run in one partition because they need all their rows.
	InOrder []Reason
}

// Reason says why a node needs all its rows in order. The text completes "because ...".
type Reason struct {
	Node *model.Vertex
	Text string
}

// Stage is some nodes that pass their rows on within each partition.
// Its rows come from one of Source, Receiver and Stream, unless it has the whole mapping.
type Stage struct {
	Number int
	Source *model.Vertex
	// Receiver is a node whose inlets get their rows from Inputs.
	Receiver *model.Vertex
	// Stream is an output whose rows come from the only one of Inputs.
	Stream     model.Outlet
	Inputs     []*Exchange
	Partitions int
	Nodes      []*model.Vertex

	measure *Job
	// sources are all those that its rows come from.
	sources map[*model.Vertex]bool
}

// Measure returns the job that measures the parts of the stage's source, or nil.
func (s *Stage) Measure() *Job { return s.measure }

// Route says which partition an exchange sends a row to.
type Route uint8

// The routes. Spark's shuffle carries all but the last two, which go through files.
const (
	// Forward keeps the rows of a partition together. They go to the partition First plus their own number.
	Forward Route = iota
	// Gather sends all to the only partition.
	Gather
	// ByHash sends equal keys to one partition, and gives each row its position.
	ByHash
	// ByRange sends each range of keys to one partition. A sample of the keys decides the ranges.
	ByRange
	// Restore sends each row back to the partition that its position names.
	Restore
	// Broadcast sends all to every partition that needs them.
	Broadcast
	// Result sends all to the machine that started the run.
	Result
)

// IsShuffled reports whether Spark carries the rows.
func (r Route) IsShuffled() bool { return r < Broadcast }

// Exchange takes rows out of a stage. They are those of one inlet of Node, or if that is nil those of Stream.
type Exchange struct {
	Number int
	Route  Route
	// To is nil unless the rows are shuffled.
	From, To *Stage
	Node     *model.Vertex
	Inlet    int
	Stream   model.Outlet
	// First is the number that the first of From's partitions has among those of all the node's inputs.
	First int
	// Send is the job that sends the rows, and Sample the one that samples their keys.
	Send, Sample *Job
}

// Count counts the rows that a node numbers in each partition, so that the next knows where to go on.
type Count struct {
	Node *model.Vertex
	// Rows is set for a sequence. Another node numbers the rows of its inlet.
	Rows []model.Outlet
	Job  *Job
}

// Job computes each partition of a stage, as far as some exchanges, samples and counts need it.
// A stage has several jobs if one of those needs the result of another.
type Job struct {
	Number int
	Stage  *Stage
	// IsMeasure is set if the job only measures the parts of the stage's source.
	IsMeasure bool
	// Nodes are those that it runs whole, in the plan's order.
	Nodes []*model.Vertex
	// Reports marks those of them that no earlier job has run, whose counts and rejects it therefore reports.
	Reports        map[*model.Vertex]bool
	Sends, Samples []*Exchange
	Counts         []*Count
	// Numbered and References are the results of earlier jobs that its nodes need.
	Numbered   []*Count
	References []*Exchange

	level int
}
