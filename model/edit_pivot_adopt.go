package model

import "slices"

// adoptPorts proposes settings for ports that were just linked in. The pivot's form shows what became of each.
func (p *Pivot) adoptPorts(id NodeID, adoption portAdoption) Edit {
	return changePivot(id, func(_ *Node, p *Pivot) {
		free := candidates(slices.Clone(adoption.ports))
		needsGroup := len(p.GroupBy) == 0 && !adoption.feedsOthers
		// One text by itself more likely names the rows than the columns.
		if p.ColumnsFrom == "" && (!needsGroup || free.count(isLabel) > 1 || free.count(isDate) > 0) {
			port := free.takeLast(isDate, isText, isLabel)
			p.ColumnsFrom, p.Period = port.Name, UsualPeriod(port.Type)
		}
		if p.Value == "" && len(p.Columns) == 0 {
			p.Value, p.Function = free.takeLast(isFraction, isQuantity).Name, FunctionSum
			if p.Value == "" {
				p.Function = FunctionCount
			}
		}
		switch {
		case adoption.inserted: // The next node reads these ports.
			p.GroupBy = append(p.GroupBy, namesWhere(free, func(Port) bool { return true })...)
		case needsGroup && free.count(isLabel) > 0:
			slices.Reverse(free)
			p.GroupBy = []string{free.takeLast(isText, isLabel).Name}
		}
	})
}

func isLabel(port Port) bool    { return !isQuantity(port) }
func isDate(port Port) bool     { return port.Type.Base.HasDay() }
func isText(port Port) bool     { return port.Type.Base == String && !isIdentifier(port) }
func isFraction(port Port) bool { return isQuantity(port) && !port.Type.Base.IsWhole() }

// candidates are the ports that have no purpose yet.
type candidates []Port

func (c *candidates) count(match func(Port) bool) int { return len(namesWhere(*c, match)) }

// takeLast removes the last port that meets the first test that any meets. It returns the zero port if there is none.
// A table usually has its keys first and its amounts last.
func (c *candidates) takeLast(tests ...func(Port) bool) Port {
	for _, test := range tests {
		for i, port := range slices.Backward(*c) {
			if test(port) {
				*c = slices.Delete(*c, i, i+1)
				return port
			}
		}
	}
	return Port{}
}
