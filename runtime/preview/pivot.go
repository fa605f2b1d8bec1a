package preview

// NewValues lists the values that a pivot met and has no column for, in their natural order. Nil stands for NULL.
// More is set if there were too many to list.
func (n *Node) NewValues() (values []*string, more bool) {
	if len(n.Outputs) == 0 {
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
