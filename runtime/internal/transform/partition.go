package transform

import (
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

// Partition says how a node's input rows may be divided among several operators without changing its results.
type Partition struct {
	Mode Mode
	// Keys has a key for each input, in the modes ByKey and ByRange. The columns of a key are pins.
	// Rows belong together if their keys have the same bytes, also when they come from different inputs.
	Keys []value.Key
	// Broadcast says that only the main input may be divided. Every operator needs all the rows of the side input.
	Broadcast bool
	// PassesSide says, in the mode ByKey, that rows of the side input may be among the results by themselves.
	PassesSide bool
	// Reason completes "because ..." in the mode InOrder.
	Reason string
}

// Mode is how much the result for one row depends on other rows.
type Mode uint8

// The modes. The zero value is the one that is always safe.
const (
	// InOrder means that one operator needs all the rows, in their order.
	InOrder Mode = iota
	// ByKey means that one operator needs all the rows with the same key, in their order. The results are in the order
	// of the main input, and then of the side input. Each keeps the [value.Hidden] Position of its row.
	ByKey
	// ByRange is ByKey for results that are in the order of their keys.
	// So operators that each take a range of keys give results that can be joined in order.
	ByRange
	// Stateless means that each row is independent. The rows may be cut anywhere, and the results joined in order.
	Stateless
	// Numbered is Stateless for operators that are told how many rows come before theirs, by [Step.SkipRows].
	Numbered
	// InTurn is Stateless for the rows of all the inputs, one input after the other.
	InTurn
)

// Partition returns how the node's rows may be divided. It needs only a checked step, and no operator.
// After [Step.Propagate] it may allow more, since it then ignores the outputs that nothing uses.
func (s *Step) Partition() Partition {
	if s.InputsOnly {
		return Partition{Mode: Stateless}
	}
	return s.kind.partition(s)
}

// SkipRows has the node number its rows as if it had already taken so many. It must come before the operator is built.
func (s *Step) SkipRows(rows int64) {
	s.skippedRows += rows
	if sequence, ok := s.Settings.(*model.Sequence); ok {
		s.Counter.skipIn(sequence, rows)
	} else if s.Counter != nil {
		s.Counter.skipIn(&model.Sequence{}, rows)
	}
}

func inOrderBecause(reason string) Partition { return Partition{Mode: InOrder, Reason: reason} }

// inOrder returns the partition of a kind that always needs all its rows.
func inOrder(reason string) func(*Step) Partition {
	return func(*Step) Partition { return inOrderBecause(reason) }
}

// inMode returns the partition of a kind that always has one mode.
func inMode(mode Mode) func(*Step) Partition {
	return func(*Step) Partition { return Partition{Mode: mode} }
}

// byRow is the partition of a kind whose rows are independent, unless its expressions read earlier rows.
func byRow(s *Step) Partition {
	if reason := s.whyReadsEarlierRows(); reason != "" {
		return inOrderBecause(reason)
	}
	return Partition{Mode: Stateless}
}

// byGroup is the partition of a node that groups by some ports. Without any, all its rows are one group.
func (s *Step) byGroup(ports []string) Partition {
	if len(ports) == 0 {
		return inOrderBecause("all its rows are one group")
	}
	return Partition{Mode: ByRange, Keys: []value.Key{s.keyOf(s.PinsNamed(ports...))}}
}

// whyReadsEarlierRows is empty unless the node reads a variable's previous value, or calls a function such as CUME.
func (s *Step) whyReadsEarlierRows() string {
	for pin := range s.Pins {
		if s.carriesValue(pin) {
			return fmt.Sprintf("its variable %s keeps a value from the row before", s.Pins[pin].Name)
		}
	}
	for _, program := range s.checked {
		switch place := program.Formula.Place; {
		case !program.Traits.Has(expr.Running) || !s.evaluates(place):
		case program.Traits.Has(expr.Sets):
			return s.Describe(place) + " sets a variable of the mapping"
		default:
			return s.Describe(place) + " calls a function that reads the rows before"
		}
	}
	return ""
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
