package catalog

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/expr/informatica"
	"mapwright/runtime/internal/transform"
)

// InferTypes is a [model.Edit] that brings each port with AutoType into line with its link or its expression.
// A port whose type cannot be told, as while its formula is half typed, keeps the one that it has.
func InferTypes(m *model.Mapping) error {
	// The graph is private, so its pins serve as the scratch space that later nodes and formulas read.
	for _, v := range model.Resolve(m).Order {
		inferInputs(v)
		inferArguments(v)
		inferComputed(v, m)
		inferPivotColumns(v, m)
		for _, pin := range v.Pins {
			if port := v.Port(pin.Port); hasPortType(pin) && pin.Type != port.Type {
				if err := model.SetType(v.ID, pin.Port, pin.Type)(m); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// hasPortType is false for the numbers that a normalizer generates.
func hasPortType(pin model.Pin) bool { return pin.In || pin.Part == 0 }

func inferInputs(v *model.Vertex) {
	types := map[model.PortID]model.Type{}
	for index, feed := range v.Feeds {
		id := v.Pins[index].Port
		if port := v.Port(id); feed.Vertex == nil || !port.AutoType || port.Role == model.FileName {
			continue
		}
		arriving := feed.Type().WithoutLength()
		if earlier, several := types[id]; several {
			arriving = commonType(earlier, arriving)
		}
		types[id] = arriving
	}
	for index, pin := range v.Pins {
		if inferred, ok := types[pin.Port]; ok && hasPortType(pin) {
			v.Pins[index].Type = inferred
		}
	}
}

// inferArguments types the inputs of a called lookup, which have no links, by the reference ports that they are
// compared with.
func inferArguments(v *model.Vertex) {
	lookup, ok := v.Settings.(*model.Lookup)
	if !ok || !v.IsCalled() {
		return
	}
	typed := map[int]bool{}
	for _, condition := range lookup.On {
		reference, hasReference := v.InputPin(condition.Reference)
		input, hasInput := v.InputPin(condition.Input)
		if !hasReference || !hasInput || v.Feeds[input].Vertex != nil || !v.Port(v.Pins[input].Port).AutoType {
			continue
		}
		compared := v.Pins[reference].Type.WithoutLength()
		if typed[input] {
			compared = commonType(v.Pins[input].Type, compared)
		}
		v.Pins[input].Type, typed[input] = compared, true
	}
}

// inferPivotColumns gives a pivot's columns the type that an aggregator's output with the same function would get.
func inferPivotColumns(v *model.Vertex, m *model.Mapping) {
	pivot, ok := v.Settings.(*model.Pivot)
	if !ok || pivot.Formula(v.Outline) == nil {
		return
	}
	base, sound := expr.Infer(pivot.Formula(v.Outline), expr.Scope{Language: informatica.Language, Mapping: m})
	for index, pin := range v.Pins {
		if sound && !pin.In && v.Port(pin.Port).AutoType {
			v.Pins[index].Type = model.Type{Base: base}
		}
	}
}

// commonType returns a type that holds the values of both.
func commonType(a, b model.Type) model.Type {
	if a == b {
		return a
	}
	if base, ok := model.CommonBase(a.Base, b.Base); ok {
		return model.Type{Base: base}
	}
	return model.Type{}
}

// inferComputed types a node's variables and outputs. Those that stay unknown keep their types,
// and the others are computed again from that.
func inferComputed(v *model.Vertex, m *model.Mapping) {
	var open []int
	for index, pin := range v.Pins {
		if !pin.In && v.Port(pin.Port).AutoType &&
			slices.ContainsFunc(v.Formulas, func(f *model.Formula) bool { return givesValue(f, pin.Port) }) {
			open = append(open, index)
		}
	}
	scope := expr.Scope{Language: transform.LanguageOf(v.Language()), Mapping: m}
	for before := 0; len(open) != before; {
		before = len(open)
		settleTypes(v, open, scope)
		open = slices.DeleteFunc(open, func(index int) bool {
			pin := &v.Pins[index]
			unknown := pin.Type.Base == model.Null
			if unknown {
				pin.Type = v.Port(pin.Port).Type
			}
			return unknown
		})
	}
}

// settleTypes starts the open pins at "unknown" and goes round until none changes,
// since a variable may read itself or one below it.
func settleTypes(v *model.Vertex, open []int, scope expr.Scope) {
	for _, index := range open {
		v.Pins[index].Type = model.Type{Base: model.Null}
	}
	// Types only widen, so they settle long before this.
	for round, changed := 0, true; changed && round < len(open)+len(model.PortBases()); round++ {
		changed = false
		for _, index := range open {
			pin := &v.Pins[index]
			inferred := typeOfFormulas(v, pin.Port, scope)
			pin.Type, changed = inferred, changed || inferred != pin.Type
		}
	}
}

func givesValue(f *model.Formula, port model.PortID) bool {
	return f.Place == port.At(model.FieldExpr) || f.Place == port.At(model.FieldInitial)
}

// typeOfFormulas returns the type that holds both a port's first value and those that it computes.
func typeOfFormulas(v *model.Vertex, port model.PortID, scope expr.Scope) model.Type {
	found := model.Type{Base: model.Null}
	for _, formula := range v.Formulas {
		if !givesValue(formula, port) {
			continue
		}
		base, sound := expr.Infer(formula, scope)
		switch next := (model.Type{Base: base}); {
		case base == model.Null && !sound:
			return next
		case found.Base == model.Null:
			found = next
		case next.Base != model.Null:
			found = commonType(found, next)
		}
	}
	return found
}
