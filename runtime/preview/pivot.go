package preview

import "mapwright/model"

// NewValues lists the values that a pivot met and has no column for, in their natural order. Nil stands for NULL.
// More is set if there were too many to list. There are none if the preview is of a pivot whose columns came from
// other values than they do now.
func (n *Node) NewValues(now *model.Pivot) (values []*string, more bool) {
	if len(n.Outputs) == 0 {
		return nil, false
	}
	then, isPivot := n.Outputs[0].node.Settings.(*model.Pivot)
	if !isPivot || then.Subject() != now.Subject() {
		return nil, false
	}
	return n.Outputs[0].traceLog.NewValues()
}

// listCellInputs lists the rows of one cell of a pivot, and not all those of its row.
func (q *question) listCellInputs(hop *Hop) {
	for _, serial := range hop.entry().Members {
		cell := hop.table.traceLog.Entry(serial)
		if cell.Column != hop.pin {
			continue
		}
		hop.InputCount = cell.Count
		for _, member := range listed(cell.Members) {
			hop.Inputs = append(hop.Inputs, Input{Row: q.before(q.vertexOf(hop.Row), arrival{0, member})})
		}
	}
}
