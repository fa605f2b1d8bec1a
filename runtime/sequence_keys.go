package runtime

import (
	"cmp"
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/plan"
)

// takenKey is the first key in a table that a persistent sequence will come to. There is one only if the state file
// was lost, or if something else has filled the table.
type takenKey struct {
	sequence *model.Vertex
	table    *loadedTable
	key      int64
}

// findTakenKeys must look at the tables before the run writes them.
func (r *run) findTakenKeys() (taken []takenKey, err error) {
	for _, s := range r.stores {
		for _, table := range s.tables {
			target := table.target
			if r.saved == nil || len(target.Uses) != 1 || table.Write == model.WriteUpdate || !r.plan.Graph.KeepsEarlierRows(target) {
				continue
			}
			for _, v := range r.plan.Graph.Lineage().CopiedFrom(model.End{Vertex: target, Pin: target.Uses[0]}) {
				if sequence, ok := v.Settings.(*model.Sequence); !ok || sequence.Cycle || !r.plan.Graph.Persists(v) {
					continue
				}
				counter := r.plan.Steps[v].Counter
				key, found, err := table.FirstKeyFrom(counter.Next, counter.Step > 0)
				if err != nil {
					return nil, plan.Blame(target.Node, err)
				}
				if found {
					taken = append(taken, takenKey{v, table, key})
				}
			}
		}
	}
	return taken, nil
}

// checkTakenKeys refuses a run whose sequence has reached one, since its new rows would overwrite or repeat old ones.
func (r *run) checkTakenKeys(taken []takenKey) error {
	for _, t := range taken {
		if counter := r.plan.Steps[t.sequence].Counter; cmp.Compare(counter.Next, t.key) == cmp.Compare(counter.Step, 0) {
			return &NodeError{Node: t.sequence.Node, Err: fmt.Errorf(
				"it has reached %d, which table %q already has as a key: set start to a number past that table's keys",
				t.key, t.table.Table)}
		}
	}
	return nil
}
