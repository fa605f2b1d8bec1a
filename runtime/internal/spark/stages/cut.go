package stages

import (
	"fmt"
	"maps"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
)

// MaxPartitions bounds those of a source and of a shuffle, since each has a buffer in every task that sends to them.
const MaxPartitions = 4000

// cutter gives each node a stage.
type cutter struct {
	*Plan
	inputs Inputs
	// stageOf has the stage of each stream that a running node reads.
	stageOf map[model.Outlet]*Stage
	// readers has the nodes that read each stream by their main inlet. It has no nodes for a stream that only another
	// inlet reads.
	readers map[model.Outlet][]*model.Vertex
}

// New cuts a plan whose nodes can all run on other machines.
func New(p *plan.Plan, inputs Inputs) *Plan {
	p.ComputeDemand(false)
	c := &cutter{
		Plan: &Plan{Plan: p}, inputs: inputs,
		stageOf: map[model.Outlet]*Stage{}, readers: map[model.Outlet][]*model.Vertex{},
	}
	nodes := slices.DeleteFunc(slices.Clone(p.Graph.Order), func(v *model.Vertex) bool {
		return !v.Runs || v.StreamRule() == model.Supplies
	})
	if reason, isWhole := c.whyWhole(); isWhole {
		c.InOrder = []Reason{reason}
		c.placeWhole(nodes)
	} else {
		c.findReaders(nodes)
		for _, v := range nodes {
			c.place(v)
		}
	}
	schedule(c.Plan, inputs)
	return c.Plan
}

// whyWhole says why the result depends on the turns that nodes take, which only one engine can repeat.
func (c *cutter) whyWhole() (reason Reason, isWhole bool) {
	if sequence := c.SharedSequence(); sequence != nil {
		return Reason{sequence, "it numbers several streams, which take its numbers in turn"}, true
	}
	if setter, variable := c.SharedVariable(); setter != nil {
		return Reason{setter, fmt.Sprintf("it sets $$%s, and so does another node", variable.Name)}, true
	}
	return Reason{}, false
}

func (c *cutter) placeWhole(nodes []*model.Vertex) {
	whole := c.addStage(&Stage{Partitions: 1})
	for _, v := range nodes {
		if v.Kind().Stream == model.Ends {
			c.placeTarget(v, whole)
		} else {
			whole.Nodes = append(whole.Nodes, v)
		}
	}
}

func (c *cutter) findReaders(nodes []*model.Vertex) {
	for _, v := range nodes {
		for i, inlet := range v.Inlets {
			readers := c.readers[inlet.Stream]
			if i == mainInlet(v) {
				readers = append(readers, v)
			}
			c.readers[inlet.Stream] = readers
		}
	}
}

func mainInlet(v *model.Vertex) int { return len(v.Inlets) - 1 }

func (c *cutter) place(v *model.Vertex) {
	if v.Kind().Stream == model.Originates {
		source := c.addStage(&Stage{
			Source: v, Partitions: c.inputs.Sources[v.ID].Partitions, sources: map[*model.Vertex]bool{v: true},
		})
		c.placeIn(v, source)
		return
	}
	partition := c.partitionOf(v)
	if partition.Broadcast {
		c.addExchange(&Exchange{Route: Broadcast, From: c.stageOf[v.Inlets[0].Stream], Node: v})
	}
	switch {
	case v.IsCalled():
		return
	case v.Kind().Stream == model.Ends:
		c.placeTarget(v, c.stageOf[v.Stream])
		return
	case partition.Mode == transform.InOrder:
		c.InOrder = append(c.InOrder, Reason{v, partition.Reason})
	}
	if c.staysWithItsRows(v, partition) {
		c.placeIn(v, c.stageOf[v.Stream])
	} else {
		c.placeIn(v, c.addReceiver(v, partition))
	}
}

func (c *cutter) partitionOf(v *model.Vertex) transform.Partition {
	partition := c.Steps[v].Partition()
	if partition.Mode != transform.ByKey {
		return partition
	}
	for before := range plan.Reachable([]*model.Vertex{v}, feedersOf) {
		if c.Steps[before].MakesTransactions() {
			return transform.Partition{Reason: "its rows are in the transactions of " + before.Name}
		}
	}
	return partition
}

func feedersOf(v *model.Vertex) (feeders []*model.Vertex) {
	for _, outlet := range v.Upstream {
		feeders = append(feeders, outlet.Vertex)
	}
	return feeders
}

func (c *cutter) staysWithItsRows(v *model.Vertex, partition transform.Partition) bool {
	if len(v.Inlets) > 1 && !partition.Broadcast {
		return false
	}
	from := c.stageOf[v.Stream]
	switch partition.Mode {
	case transform.Stateless, transform.Numbered, transform.InTurn:
		return true
	case transform.InOrder:
		return from.Partitions == 1
	default:
		return from.Partitions == 1 && c.widthOf(from.sources) == 1
	}
}

// needsWholeStream reports whether a node's rows must be gathered where their stream starts, and not at the node.
// Its columns may meet those of another branch of the stream, or its reject link needs the rows that fail at its inlet.
func (c *cutter) needsWholeStream(v *model.Vertex) bool {
	partition := c.Steps[v].Partition()
	return partition.Mode == transform.InOrder && v.Kind().Stream != model.Ends &&
		(v.StreamRule() == model.AddsColumns || v.HasRejectLink() || partition.Broadcast)
}

// widthOf returns the number of partitions for a shuffle of the rows of some sources.
func (c *cutter) widthOf(sources map[*model.Vertex]bool) int {
	var bytes int64
	for v := range sources {
		bytes += c.inputs.Sources[v.ID].Bytes
	}
	return int(min(max((bytes+c.inputs.PartBytes-1)/c.inputs.PartBytes, 1), MaxPartitions))
}

func (c *cutter) addReceiver(v *model.Vertex, partition transform.Partition) *Stage {
	to := c.addStage(&Stage{Receiver: v, sources: map[*model.Vertex]bool{}})
	for i, inlet := range v.Inlets {
		if from := c.stageOf[inlet.Stream]; from != nil {
			to.Inputs = append(to.Inputs, c.addExchange(&Exchange{From: from, To: to, Node: v, Inlet: i}))
			maps.Copy(to.sources, from.sources)
		}
	}
	route, inTurn := Gather, slices.Clone(to.Inputs)
	to.Partitions = c.widthOf(to.sources)
	switch {
	case partition.Mode == transform.InOrder || to.Partitions == 1:
		to.Partitions = 1
	case partition.Mode == transform.ByRange:
		route = ByRange
	case partition.Mode == transform.ByKey:
		route = ByHash
		slices.Reverse(inTurn) // The results of the main input come first.
	default:
		route = Forward
	}
	first := 0
	for _, input := range inTurn {
		input.Route, input.First, first = route, first, first+input.From.Partitions
	}
	if route == Forward {
		to.Partitions = first
	}
	return to
}

// placeIn also finds a stage for each stream that the node starts.
func (c *cutter) placeIn(v *model.Vertex, stage *Stage) {
	stage.Nodes = append(stage.Nodes, v)
	for output := range max(len(v.Outputs), 1) {
		stream := model.Outlet{Vertex: v, Output: output}
		readers, isRead := c.readers[stream]
		isWhole := slices.ContainsFunc(readers, c.needsWholeStream)
		switch {
		case !isRead:
		case stage.Receiver == v && stage.Inputs[0].Route == ByHash:
			c.addStream(stream, stage, Restore, c.restoredPartitions(stage, isWhole))
		case isWhole && stage.Partitions > 1:
			c.addStream(stream, stage, Gather, 1)
		default:
			c.stageOf[stream] = stage
		}
	}
}

func (c *cutter) restoredPartitions(hashed *Stage, isWhole bool) int {
	last := hashed.Inputs[len(hashed.Inputs)-1]
	switch {
	case isWhole:
		return 1
	case c.Steps[hashed.Receiver].Partition().PassesSide:
		last = hashed.Inputs[0]
	}
	return last.First + last.From.Partitions
}

func (c *cutter) addStream(stream model.Outlet, from *Stage, route Route, partitions int) {
	to := c.addStage(&Stage{Stream: stream, Partitions: partitions, sources: from.sources})
	to.Inputs = []*Exchange{c.addExchange(&Exchange{Route: route, From: from, To: to, Stream: stream})}
	c.stageOf[stream] = to
}

func (c *cutter) placeTarget(v *model.Vertex, stage *Stage) {
	if c.inputs.WritesParts[v.ID] {
		stage.Nodes = append(stage.Nodes, v)
	} else {
		c.addExchange(&Exchange{Route: Result, From: stage, Node: v})
	}
}

func (c *cutter) addStage(s *Stage) *Stage {
	s.Number, c.Stages = len(c.Stages)+1, append(c.Stages, s)
	return s
}

func (c *cutter) addExchange(e *Exchange) *Exchange {
	e.Number, c.Exchanges = len(c.Exchanges), append(c.Exchanges, e)
	return e
}
