package runtime

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
)

// BeginStep implements [engine.Loader]. The step's sources see files and tables as the earlier steps left them.
func (r *run) BeginStep(order int) error {
	r.written, r.stored = map[string]*job.Output{}, map[*model.Vertex][]string{}
	for _, out := range r.Outputs {
		r.written[out.Usual.Path] = out
	}
	for _, v := range r.plan.Graph.Vertices {
		source, ok := v.Settings.(*model.Source)
		if !ok || !v.Runs || r.plan.LoadOrders[v] != order || source.Database != nil || job.ReadsSamples(source, false) {
			continue
		}
		if err := r.findFiles(v); err != nil {
			return plan.Blame(v.Node, err)
		}
	}
	for _, s := range r.stores {
		if err := r.beginStepIn(s, order); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) findFiles(source *model.Vertex) (err error) {
	_, located := r.Sources[source]
	if !located {
		if err := r.locateAfterWrites(source); err != nil {
			return err
		}
	}
	r.stored[source], err = r.storedPaths(source)
	if !located {
		r.progress.BytesTotal += job.TotalBytes(r.stored[source])
	}
	return err
}

// Waits implements [engine.Loader]. A target waits if its file may be one that its step reads, or that another target is writing.
func (r *run) Waits(target *model.Vertex) bool {
	if target.Database() != nil {
		return false
	}
	path := r.PlaceOf(target).Path
	for source, stored := range r.stored {
		if !slices.Equal(stored, r.Sources[source].Paths) && (job.NamesFiles(target) || r.written[path] != nil) {
			return true
		}
	}
	earlier := r.targets[:slices.Index(r.targets, target)]
	return !job.NamesFiles(target) && slices.ContainsFunc(earlier, func(other *model.Vertex) bool {
		return other.LoadOrder() == target.LoadOrder() && r.PlaceOf(other).Path == path && !job.NamesFiles(other)
	})
}

// EndStep implements [engine.Loader].
func (r *run) EndStep(order int) error {
	for _, s := range r.stores {
		if err := r.endStepIn(s, order); err != nil {
			return err
		}
	}
	return nil
}

// locateAfterWrites is [files.locate] at the start of a source's load step. It also finds the files that earlier steps
// have written, which are not in place yet.
func (r *run) locateAfterWrites(source *model.Vertex) error {
	carried, read := r.plan.Carried()[source], r.PlaceOf(source)
	paths, _, err := r.PathsOf(source.Node, job.AnyPath)
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.written[job.RealPath(path)] != nil })
	r.Protect(source, paths, carried)
	for _, out := range r.written {
		if !read.Includes(out.Usual) {
			continue
		}
		paths = append(paths, out.UsualPath)
		if carried && read.Path != out.Usual.Path {
			out.MatchedBy = source
		}
	}
	if len(paths) == 0 {
		return err
	}
	slices.Sort(paths)
	r.AddSource(source, paths, nil)
	return nil
}

// storedPaths returns where the bytes of a source's files are, which is a staging file if an earlier step wrote them.
func (r *run) storedPaths(source *model.Vertex) (stored []string, err error) {
	stored = slices.Clone(r.Sources[source].Paths)
	for i := 0; i < len(stored) && len(r.written) > 0 && err == nil; i++ {
		if out := r.written[job.RealPath(stored[i])]; out != nil {
			stored[i], err = out.Staged.StoredAt()
		}
	}
	return stored, err
}

// warnOfBypassedWrites finds the targets that the options have moved away from a later step's source.
func (r *run) warnOfBypassedWrites(written *model.Mapping) {
	if len(r.Options.Targets) == 0 {
		return
	}
	asWritten := &plan.Plan{Graph: model.Resolve(written)}
	asWritten.LoadOrders = asWritten.Graph.LoadOrders()
	for _, v := range asWritten.Graph.Order {
		if v.Kind() != model.SourceKind {
			continue
		}
		for _, target := range r.EarlierWriters(asWritten, v) {
			if !r.MayWrite(r.plan.Graph.Vertex(target.ID), r.plan.Graph.Vertex(v.ID)) {
				r.warn(v.Node, "it does not see the rows of %s, which was given another file: give both nodes the same one", target.Name)
			}
		}
	}
}
