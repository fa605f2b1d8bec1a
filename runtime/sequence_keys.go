package runtime

import (
	"fmt"

	"mapwright/model"
	"mapwright/runtime/transform"
)

// checkSequenceKeys refuses an upsert that found a sequence's new numbers in its table, and so overwrote unrelated rows.
// That happens when the state file is lost, or when the table was filled without it.
func (r *run) checkSequenceKeys() error {
	for _, s := range r.stores {
		for _, table := range s.tables {
			if table.Updated == 0 || table.Write != model.WriteUpsert || transform.GetsMarks(table.target) {
				continue
			}
			for _, pin := range table.target.Uses {
				if sequence := r.plan.sequenceBehind(model.End{Vertex: table.target, Pin: pin}); sequence != nil {
					return &NodeError{sequence.Node, fmt.Errorf(
						"table %q already has %d of the keys that it gave, so %s would overwrite other rows: "+
							"set start to a number after the largest %q in that table",
						table.Table, table.Updated, table.target.Name, table.target.Ports[pin].ColumnName())}
				}
			}
		}
	}
	return nil
}

// sequenceBehind returns the sequence that gives a pin a new number for each row, or nil.
func (p *plan) sequenceBehind(pin model.End) *model.Vertex {
	for pin = pin.Vertex.Feeds[pin.Pin]; pin.Vertex != nil; pin = pin.Vertex.Feeds[pin.Pin] {
		v := pin.Vertex
		if sequence, ok := v.Settings.(*model.Sequence); ok && !sequence.Cycle && p.graph.Persists(v) {
			return v
		}
		// Other kinds may repeat a row, and its number with it.
		if v.StreamRule() != model.AddsColumns && v.Kind() != model.FilterKind && v.Kind() != model.SorterKind ||
			v.Port(v.Pins[pin.Pin].Port).Group != model.MainGroup {
			return nil
		}
	}
	return nil
}
