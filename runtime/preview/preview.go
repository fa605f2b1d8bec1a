package preview

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
)

const (
	// DefaultSample is the number of rows that a preview reads from each source unless told otherwise.
	DefaultSample = 1000
	// AllRows is the sample size that reads every source to its end.
	AllRows = -1
)

// Options are the options of [Preview].
type Options struct {
	job.Options
	// Sample is the most rows to read from each source that feeds no master or reference.
	// Zero means [DefaultSample].
	Sample int
	// AllowNetwork lets sources have network paths. Merely opening one can send the user's credentials to its host.
	AllowNetwork bool
	// AllowDatabases lets sources open their databases, read-only, and run their queries. A target's is never opened.
	AllowDatabases bool
	// Cache, if set, saves computing again the nodes that are as they were in the last preview that had it.
	// Their results are then the very same values.
	Cache *Cache
}

// rowLimit returns the most rows to read from a source, or 0 for all.
func (o Options) rowLimit(readWhole bool) int {
	if readWhole {
		return 0
	}
	return max(cmp.Or(o.Sample, DefaultSample), 0)
}

// Node is the rows at one node.
type Node struct {
	// Outputs has a table for each of the node's outputs. A target's has all the rows that it would write.
	// It is empty if no rows could reach the node.
	Outputs []*Table
	// Files has a table for each file that a target would write, named by its path.
	Files []*Table
	engine.Counts
	// Partial is set when a source before the node has more rows than were read.
	Partial bool
	// StandIn says, of a source that has a query, that other rows were read and its SQL was not applied.
	StandIn string
	// Warnings are what a source met in its files, and a run would report too.
	Warnings []string
	// MissingRows says that a source, here or before, lacks the rows that an earlier load step of a run writes for it.
	MissingRows string
	// OverRejectLimit is why a run would stop for the number of rows that failed here, or nil.
	OverRejectLimit *plan.NodeError
	// Broken is set when the node has an error. Its tables then have only the columns that do not depend on it.
	Broken bool
	// Err is what stopped the node part of the way through.
	Err error
	// Fatal is the first row to fail here that would stop a run, or nil.
	Fatal *plan.RowError
	// HeldUpBy is the node before this one that is broken or stopped, or nil.
	HeldUpBy *model.Node
}

// failed reports whether an error, here or before, may have kept rows from the node's tables.
func (n *Node) failed() bool { return n.Broken || n.Err != nil || n.HeldUpBy != nil }

// Trace runs a mapping on the first rows of its sources, and keeps the rows at every node. It writes nothing.
// The clock stands still, and random values are the same each time.
func Trace(ctx context.Context, m *model.Mapping, options Options) (*Tracing, error) {
	p, err := planPreview(m, options.Options)
	if err != nil {
		return nil, err
	}
	p.prepare(ctx, options)
	defer p.plan.Env.Budget.Close()
	p.survey(m, options)
	t := &Tracing{Nodes: p.nodes, first: p, options: options, kept: &cacheState{}, counters: map[*model.Vertex]transform.Counter{}}
	for v, step := range p.plan.Steps {
		if step.Counter != nil {
			t.counters[v] = *step.Counter
		}
	}
	if options.Cache == nil || p.plan.IsShared() {
		_, err = p.compute(nil)
	} else if t.kept, err = p.compute(cmp.Or(options.Cache.latest.Load(), t.kept)); err == nil {
		options.Cache.latest.Store(t.kept)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// preview is the world and the observer of an engine that only shows rows.
type preview struct {
	*job.Files
	plan  *plan.Plan
	nodes map[model.NodeID]*Node
	// previewed has the nodes that rows can reach, in order.
	previewed []*model.Vertex
	// recorders has one for each node that is computed, rather than taken from the cache.
	recorders map[*model.Vertex]*recorder
	// inputs describes each node's links and files as they were before any was read, and setting all else that they depend on.
	inputs    map[*model.Vertex]string
	setting   string
	onEmitted func()
}

func newPreview(f *job.Files) *preview {
	return &preview{
		Files: f, nodes: map[model.NodeID]*Node{}, recorders: map[*model.Vertex]*recorder{},
		inputs: map[*model.Vertex]string{}, onEmitted: func() {},
	}
}

// planPreview returns a preview that starts from the saved state, as the next run would.
func planPreview(m *model.Mapping, options job.Options) (*preview, error) {
	redirected, err := job.Redirect(m, options)
	if err != nil {
		return nil, err
	}
	f, err := job.NewFiles(redirected, options)
	if err != nil {
		return nil, err
	}
	p := newPreview(f)
	p.plan = plan.NewPlan(model.Resolve(redirected), f.Parameters)
	if p.plan.KeepsState() {
		f.SettleTrial(p.plan, m)
		p.plan, _, err = f.Resume(p.plan)
	}
	return p, err
}

// prepare gives the plan its world, whose budget the caller must close.
func (p *preview) prepare(ctx context.Context, options Options) {
	env := p.plan.Env
	env.Context, env.Storage, env.Budget = ctx, p, job.NewBudget(ctx, options.Options)
	env.IsPreview, env.Repeatable = true, true
	p.plan.SettleDemand(true)
	p.setting = p.settingOf(options)
}

// compute fills in every node. Given what a cache has, it computes only the others, and returns what the cache is to have next.
func (p *preview) compute(cached *cacheState) (*cacheState, error) {
	next, hits := &cacheState{p.setting, map[model.NodeID]*cacheEntry{}}, map[*model.Vertex]*cacheEntry{}
	if cached != nil && cached.setting == p.setting {
		hits = p.reusable(cached, p.previewed)
	}
	e := p.assemble(p.previewed, hits, cached != nil)
	// A clash here is with a source, which the targets that meet one will report better.
	_, _ = p.ClaimRejects()
	if err := e.Run(); err != nil {
		return nil, err
	}
	for _, s := range e.Stations {
		if hits[s.Vertex] == nil {
			p.conclude(s)
			next.entries[s.ID] = p.remember(s)
		}
	}
	for v, entry := range hits {
		p.nodes[v.ID], next.entries[v.ID], p.plan.Steps[v].Started = entry.result, entry, entry.started
	}
	p.recorders = nil
	return next, nil
}

// survey finds the nodes that rows can reach, and their files.
func (p *preview) survey(written *model.Mapping, options Options) {
	whole, carried := p.plan.ReadWhole(), p.plan.Carried()
	for _, v := range p.plan.Graph.Vertices {
		p.nodes[v.ID] = &Node{Broken: p.plan.Steps[v].HasError, StandIn: job.StandIn(written.Node(v.ID), v.Node, true)}
	}
	for _, v := range p.plan.Graph.Order {
		node, step := p.nodes[v.ID], p.plan.Steps[v]
		for _, dependency := range slices.Backward(v.Dependencies()) {
			before := p.nodes[dependency.ID]
			node.MissingRows = cmp.Or(before.MissingRows, node.MissingRows)
			if before.HeldUpBy != nil {
				node.HeldUpBy = before.HeldUpBy
			} else if before.Broken {
				node.HeldUpBy = dependency.Node
			}
		}
		if node.HeldUpBy != nil || node.Broken && !v.ReadsOneStream() {
			continue
		}
		if v.Kind().Stream == model.Originates {
			step.RowLimit = options.rowLimit(whole[v])
			p.locateSource(v, carried[v] && p.EarlierWriters(p.plan, v) == nil, options, step.RowLimit)
			node.MissingRows = p.missingRows(v)
		}
		p.previewed = append(p.previewed, v)
	}
	p.keepSamples(options.Cache)
	for _, v := range p.previewed {
		p.inputs[v] = p.inputsOf(v)
	}
}

// assemble gives a station to each node that must be computed, and to those from the cache that feed one.
func (p *preview) assemble(previewed []*model.Vertex, hits map[*model.Vertex]*cacheEntry, record bool) *engine.Engine {
	e, replayed := engine.NewEngine(p.plan, p), map[*model.Vertex]bool{}
	for _, v := range previewed {
		for _, needed := range replayedFor(v) {
			replayed[needed] = replayed[needed] || hits[v] == nil
		}
	}
	for _, v := range previewed {
		if entry := hits[v]; entry == nil {
			r := newRecorder(p.plan.Steps[v])
			p.recorders[v], p.nodes[v.ID].Outputs = r, r.tables()
			if record {
				r.recording = &recording{}
			}
			e.Add(v)
			if r.step.MayDrop() {
				e.ByVertex[v].OnReceive = r.arrivals.add
			}
		} else if replayed[v] {
			e.AddReplay(v, &replayer{left: entry.recording.emissions}, entry.result.Partial)
		}
	}
	return e
}

func (p *preview) conclude(s *engine.Station) {
	node := p.nodes[s.ID]
	node.Counts, node.Warnings = *s.Counts, s.Warnings
	for _, upstream := range s.Lineage() {
		node.Partial = node.Partial || upstream.Partial
		if upstream != s && upstream.Stopped {
			// Whatever went wrong here may be only for want of the missing rows.
			node.HeldUpBy, node.Err = upstream.Node, nil
		}
	}
	// A share of a sample says little about the whole.
	if s.Runs && p.Mapping.OnError == model.RejectOnError && (!node.Partial || !p.Mapping.RejectLimit.IsShare()) {
		node.OverRejectLimit, _ = errors.AsType[*plan.NodeError](engine.CheckRejectLimit(s))
	}
	p.recorders[s.Vertex].finish(s.Stopped)
}
