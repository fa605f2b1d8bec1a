package model

import "mapwright/model/syntax"

// UpdateStrategyKind declares [UpdateStrategy].
var UpdateStrategyKind = &Kind{
	Name: "update_strategy", Title: "Update strategy", Prefix: "UPD", Color: 0x906558,
	Summary: "Marks each row to be inserted, updated or deleted, or rejects it.",
	Stream:  AddsColumns, Dialect: syntax.Informatica, Ports: passingPorts,
	codec: codecFor[UpdateStrategy](), blank: func() Settings { return &UpdateStrategy{} },
}

// UpdateStrategy sets the operation that each row carries to its target.
type UpdateStrategy struct {
	// Condition gives one of the four DD_ constants for each row.
	Condition string `json:"condition,omitzero"`
	// DropRejected has the rows marked DD_REJECT filtered out, rather than listed among the rejects.
	DropRejected bool `json:"drop_rejected,omitzero"`
}

// Kind implements [Settings].
func (*UpdateStrategy) Kind() *Kind { return UpdateStrategyKind }

func (u *UpdateStrategy) clone() Settings { return new(*u) }

func (u *UpdateStrategy) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	if o.formula(At(FieldCondition), &u.Condition, reachInputs) == nil {
		o.warn(At(FieldCondition), "the condition is empty, so every row is an insert")
	}
}
