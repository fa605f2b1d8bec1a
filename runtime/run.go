package runtime

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/engine"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/value"
)

// RunOptions are the options of [Run].
type RunOptions struct {
	Options
	// Progress, if set, is called after each batch, on the goroutine that called Run.
	Progress func(Progress)
	// ParameterOut, if set, is where to write the variables' last values, as a parameter file.
	ParameterOut string
	// Spare lists targets that must not replace a file. One that would stops the run with an [*ExistsError].
	Spare []model.NodeID
}

// Progress is how far a run has come.
type Progress struct {
	RowsRead, RowsWritten int64
	BytesRead, BytesTotal int64
}

// Run runs a mapping and writes its targets. If it fails or is cancelled, every target is as it was.
//
// The error is a [*CheckError] if the mapping has errors, an [*OptionError] if the options do not fit it,
// and a [*RowError] or [*NodeError] if the data stopped it.
func Run(ctx context.Context, m *model.Mapping, options RunOptions) (*Report, error) {
	redirected, err := job.Redirect(m, options.Options)
	if err != nil {
		return nil, err
	}
	r := &run{parameterOut: options.ParameterOut, spare: options.Spare, onProgress: options.Progress}
	r.scratch.Dir = options.TempDir
	if r.Files, err = job.NewFiles(redirected, options.Options); err != nil {
		return nil, err
	}
	defer r.abort()
	if err := r.prepare(ctx, m); err != nil {
		return nil, err
	}
	if err := r.claim(); err != nil {
		return nil, err
	}
	r.warnOfStandIns(m)
	r.warnOfBypassedWrites(m)
	if err := r.connect(ctx); err != nil {
		return nil, err
	}
	if err := r.execute(ctx); err != nil {
		return nil, err
	}
	return r.publish()
}

// run is the world and the observer of an engine that writes real files.
type run struct {
	*job.Files
	plan    *plan.Plan
	targets []*model.Vertex
	spare   []model.NodeID
	// saved is nil unless the mapping keeps state.
	saved        *job.State
	parameterOut string
	committer    *commit.Committer
	rejects      rejects
	writers      []*countingWriter
	// written has the outputs of the earlier load steps, by the real path at which a source looks for them.
	written map[string]*job.Output
	// stored has, for the sources of this load step, where the bytes of their files are.
	stored  map[*model.Vertex][]string
	scratch connect.Scratch
	stores  []*store
	report  Report
	// warningsLock guards the report's warnings, which a source adds to from a goroutine of its own.
	warningsLock sync.Mutex

	onProgress func(Progress)
	progress   Progress
	bytesRead  atomic.Int64
}

// prepare settles the plan and takes the journal. Recovery may replace files, so none is read before that.
func (r *run) prepare(ctx context.Context, written *model.Mapping) (err error) {
	r.plan = plan.NewPlan(model.Resolve(r.Mapping), r.Parameters)
	if err := r.RefuseEscapes(r.plan); err != nil {
		return err
	}
	var outside *model.Vertex
	if r.plan.KeepsState() {
		outside = r.SettleTrial(r.plan, written)
		// The journal is beside the state, so that no two runs hand out the same numbers.
		path := r.StatePath()
		if r.committer, err = commit.Begin(ctx, filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".journal"), r.Claims, r.judge(ctx)); err != nil {
			return err
		}
		if r.plan, r.saved, err = r.Resume(r.plan); err != nil {
			return err
		}
	}
	if r.targets, r.report.Warnings, err = r.plan.Vet(); err != nil {
		return err
	}
	if outside != nil {
		r.warn(outside.Node, "it writes outside %s, so this run is no trial: it uses and advances the state in %s",
			r.Options.OutDir, r.StatePath())
	}
	r.report.Warnings = append(r.report.Warnings, r.IgnoredLines...)
	if missing := slices.IndexFunc(r.Parameters, func(c *value.Column) bool { return c.IsNull(0) }); missing >= 0 {
		return job.NoValue(r.Mapping.Parameters[missing])
	}
	if err := r.findDatabases(); err != nil || r.committer != nil {
		return err
	}
	home, err := r.folderOf(r.targets[0])
	if err != nil {
		return plan.Blame(r.targets[0].Node, err)
	}
	r.committer, err = commit.Begin(ctx, filepath.Join(home, "."+r.Stem()+".journal"), r.Claims, r.judge(ctx))
	return err
}

// folderOf returns the folder that a target writes in. For a server's table it is that of the rejects file.
func (r *run) folderOf(target *model.Vertex) (string, error) {
	if target.Database() == nil {
		path, _, err := r.Destination(target, "")
		return filepath.Dir(path), err
	}
	at, err := r.LocateDatabase(target)
	if at.Path() == "" {
		return r.OutDir(), err
	}
	return filepath.Dir(at.Path()), err
}

// appends reports whether a target adds to what earlier runs wrote.
func (r *run) appends(target *model.Vertex) bool {
	d := target.Database()
	return (d == nil || d.Write == model.WriteInsert) && r.plan.Graph.KeepsEarlierRows(target)
}

// claim finds the sources' files, and reserves those that the run writes besides its targets.
func (r *run) claim() (err error) {
	carried := r.plan.Carried()
	for _, v := range r.plan.Graph.Vertices {
		if source, ok := v.Settings.(*model.Source); !ok || !v.Runs || job.ReadsSamples(source, false) {
			continue
		}
		if v.Database() == nil && r.EarlierWriters(r.plan, v) != nil {
			r.ProtectFromData(v)
			continue // Its load step finds its files.
		}
		r.Locate(v, carried[v], job.AnyPath)
		if err := r.Sources[v].Err; err != nil {
			return plan.Blame(v.Node, err)
		}
	}
	if err := r.claimDatabases(); err != nil {
		return err
	}
	r.progress.BytesTotal = job.TotalBytes(r.Files.Read)
	r.rejects.committer, r.rejects.readers = r.committer, r.sourceReaders
	r.rejects.keep = slices.ContainsFunc(r.targets, r.appends)
	r.rejects.path, err = r.ClaimRejects()
	if err == nil && r.saved != nil {
		err = r.Claims.Claim(r.StatePath(), "the state file")
	}
	if err == nil && r.parameterOut != "" {
		err = r.Claims.Claim(r.parameterOut, "the variables' last values")
	}
	return err
}

func (r *run) execute(ctx context.Context) error {
	env := r.plan.Env
	env.Context, env.Storage, env.Budget = ctx, r, job.NewBudget(ctx, r.Options)
	defer env.Budget.Close()
	e := engine.NewRunEngine(r.plan, r)
	e.Loader = r
	taken, err := r.findTakenKeys()
	if err != nil {
		return err
	}
	if err := e.Run(); err != nil {
		return err
	}
	if err := cmp.Or(e.CheckRejectLimits(), r.checkTakenKeys(taken)); err != nil {
		return err
	}
	r.report.Spilled = env.Budget.Spilled()
	for _, s := range e.Stations {
		if e.ByVertex[s.Vertex] == s {
			r.report.Nodes = append(r.report.Nodes, NodeReport{s.Name, s.Kind().Name, *s.Counts})
		}
	}
	return nil
}
