package transform

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// Partition says how a node's input rows may be divided among several operators without changing its results.
type Partition struct {
	Mode Mode
	// Keys has a key for each input, in the mode ByKey. The columns of a key are pins.
	// Rows belong together if their keys have the same bytes, also when they come from different inputs.
	Keys []value.Key
	// Broadcast says that only the main input may be divided. Every operator needs all the rows of the side input.
	Broadcast bool
}

// Mode is how much the result for one row depends on other rows.
type Mode uint8

// The modes. The zero value is the one that is always safe.
const (
	// InOrder means that one operator needs all the rows, in their order.
	InOrder Mode = iota
	// ByKey means that one operator needs all the rows with the same key, in their order.
	// Together the operators give the same rows as a single one, but perhaps in another order.
	ByKey
	// Stateless means that each row is independent. The rows may be cut anywhere, and the results joined in order.
	Stateless
)

// Partition returns how the node's rows may be divided. It needs only a checked step, and no operator.
// After [Step.Propagate] it may allow more, since it then ignores the outputs that nothing uses.
func (s *Step) Partition() Partition {
	if s.InputsOnly {
		return Partition{Mode: Stateless}
	}
	return s.kind.partition(s)
}

// inOrder is the partition of a kind that always needs all its rows.
func inOrder(*Step) Partition { return Partition{Mode: InOrder} }

// byRow is the partition of a kind whose rows are independent, unless its expressions read earlier rows.
func byRow(s *Step) Partition {
	if s.readsEarlierRows() {
		return Partition{Mode: InOrder}
	}
	return Partition{Mode: Stateless}
}

// byGroup is the partition of a node that groups by some ports. Without any, all its rows are one group.
func (s *Step) byGroup(ports []string) Partition {
	if len(ports) == 0 {
		return Partition{Mode: InOrder}
	}
	return Partition{Mode: ByKey, Keys: []value.Key{s.keyOf(s.PinsNamed(ports...))}}
}

// readsEarlierRows reports whether the node reads a variable's previous value, or calls a function such as CUME.
func (s *Step) readsEarlierRows() bool {
	for pin := range s.Pins {
		if s.carriesValue(pin) {
			return true
		}
	}
	return slices.ContainsFunc(s.checked, func(program *expr.Program) bool {
		return program.Traits.Has(expr.Running) && s.evaluates(program.Formula.Place)
	})
}

// evaluates reports whether the node may evaluate the expression at a place.
func (s *Step) evaluates(place model.Place) bool {
	for index, pin := range s.Pins {
		if place.OnPort && pin.Port == place.PortID {
			return s.evaluatesPin(index)
		}
	}
	return true
}

func (s *Step) evaluatesPin(pin int) bool {
	isDemandKnown := s.usedDownstream != nil
	return !isDemandKnown || s.Demand[pin] != Unused
}
