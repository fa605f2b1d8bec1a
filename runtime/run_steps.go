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
