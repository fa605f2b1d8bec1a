package transform

import (
	"slices"

	"mapwright/runtime/internal/rowstore"
	"mapwright/runtime/internal/value"
)

// presorter holds a reference's rows until they can be indexed in sorted order.
type presorter struct {
	by           value.Key
	shape        value.Shape
	rows         *rowstore.Sorter
	key, payload []byte
}

// newPresorter sorts by the conditions' ports, and then by the others that a run uses,
// which are all that PowerCenter caches.
// Those that only a preview shows come last, so they cannot change what a run gets.
func newPresorter(s *Step, shape value.Shape, conditions []int, ignoreCase bool) *presorter {
	pins := slices.Clone(conditions)
	for _, demand := range []Demand{Needed, Shown} {
		for pin := range s.Pins {
			if s.Pins[pin].Input == sideInput && s.Demand[pin] == demand && !slices.Contains(conditions, pin) {
				pins = append(pins, pin)
			}
		}
	}
	p := &presorter{shape: shape, rows: rowstore.NewSorter(s.env.Budget)}
	for _, pin := range pins {
		if s.Pins[pin].In {
			p.by = append(p.by, value.KeyPart{Column: pin, As: s.Pins[pin].Type.Base, IgnoreCase: ignoreCase})
		}
	}
	return p
}

func (p *presorter) add(columns []*value.Column, row int, hidden value.Hidden) {
	p.key, p.payload = p.by.Append(p.key[:0], columns, row), p.shape.AppendRow(p.payload[:0], columns, row, hidden)
	p.rows.Add(p.key, p.payload)
}

// drain hands on the rows in order.
func (p *presorter) drain(add func(columns []*value.Column, row int, hidden value.Hidden)) {
	columns := p.shape.NewColumns(1)
	for _, record := range p.rows.Sorted() {
		recycleRow(columns)
		hidden, _ := p.shape.ReadRow(record, columns, 0)
		add(columns, 0, hidden)
	}
}
