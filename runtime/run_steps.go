package runtime

import (
	"slices"

	"mapwright/model"
)

// beginStep implements [loader]. The step's sources see files and tables as the earlier steps left them.
func (r *run) beginStep(order int) error {
	r.written, r.stored = map[string]*output{}, map[*model.Vertex][]string{}
	for _, out := range r.outputs {
		r.written[out.usual.path] = out
	}
	for _, v := range r.plan.graph.Vertices {
		source, ok := v.Settings.(*model.Source)
		if !ok || !v.Runs || r.plan.loadOrders[v] != order || source.Database != nil || readsSamples(source, false) {
			continue
		}
		if err := r.findFiles(v); err != nil {
			return blame(v.Node, err)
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
	_, located := r.sources[source]
	if !located {
		if err := r.locateAfterWrites(source); err != nil {
			return err
		}
	}
	r.stored[source], err = r.storedPaths(source)
	if !located {
		r.progress.BytesTotal += totalBytes(r.stored[source])
	}
	return err
}

// waits implements [loader]. A target waits if its file may be one that its step reads, or that another target is writing.
func (r *run) waits(target *model.Vertex) bool {
	if target.Database() != nil {
		return false
	}
	path := r.placeOf(target).path
	for source, stored := range r.stored {
		if !slices.Equal(stored, r.sources[source].paths) && (namesFiles(target) || r.written[path] != nil) {
			return true
		}
	}
	earlier := r.targets[:slices.Index(r.targets, target)]
	return !namesFiles(target) && slices.ContainsFunc(earlier, func(other *model.Vertex) bool {
		return other.LoadOrder() == target.LoadOrder() && r.placeOf(other).path == path && !namesFiles(other)
	})
}

// endStep implements [loader].
func (r *run) endStep(order int) error {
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
	carried, read := r.plan.carried()[source], r.placeOf(source)
	paths, _, err := r.pathsOf(source.Node, anyPath)
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.written[realPath(path)] != nil })
	r.protect(source, paths, carried)
	for _, out := range r.written {
		if !read.includes(out.usual) {
			continue
		}
		paths = append(paths, out.usualPath)
		if carried && read.path != out.usual.path {
			out.matchedBy = source
		}
	}
	if len(paths) == 0 {
		return err
	}
	slices.Sort(paths)
	r.addSource(source, paths, nil)
	return nil
}

// storedPaths returns where the bytes of a source's files are, which is a staging file if an earlier step wrote them.
func (r *run) storedPaths(source *model.Vertex) (stored []string, err error) {
	stored = slices.Clone(r.sources[source].paths)
	for i := 0; i < len(stored) && len(r.written) > 0 && err == nil; i++ {
		if out := r.written[realPath(stored[i])]; out != nil {
			stored[i], err = out.staged.StoredAt()
		}
	}
	return stored, err
}

// warnOfBypassedWrites finds the targets that the options have moved away from a later step's source.
func (r *run) warnOfBypassedWrites(written *model.Mapping) {
	if len(r.options.Targets) == 0 {
		return
	}
	asWritten := &plan{graph: model.Resolve(written)}
	asWritten.loadOrders = asWritten.graph.LoadOrders()
	for _, v := range asWritten.graph.Order {
		if v.Kind() != model.SourceKind {
			continue
		}
		for _, target := range r.earlierWriters(asWritten, v) {
			if !r.mayWrite(r.plan.graph.Vertex(target.ID), r.plan.graph.Vertex(v.ID)) {
				r.warn(v.Node, "it does not see the rows of %s, which was given another file: give both nodes the same one", target.Name)
			}
		}
	}
}
