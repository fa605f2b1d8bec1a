package expr

import "mapwright/model"

// Accepts reports whether a value of a base suits the parameter as it is.
func (p Param) Accepts(base model.Base) bool {
	if p.accepts == asCondition {
		return base.IsNumber()
	}
	return p.accepts == anything || p.base == base || p.base.IsWhole() && base.IsWhole()
}

// Takes reports whether a call may have that many arguments.
func (s Signature) Takes(count int) bool { return s.takes(count) }

// Param returns the parameter that takes the argument at a position.
func (s Signature) Param(position int) Param { return s.param(position) }

// Base returns the type of the expression's value.
func (p *Program) Base() model.Base { return p.root.Base }
