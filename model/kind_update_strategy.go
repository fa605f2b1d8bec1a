package model

import "mapwright/model/syntax"

// UpdateStrategyKind declares [UpdateStrategy].
var UpdateStrategyKind = &Kind{
	Name: "update_strategy", Title: "Update strategy", Prefix: "UPD", Color: 0x906558, Category: CategoryLoad,
	Summary: "Marks each row to be inserted, updated or deleted, or rejects it.",
	Stream:  AddsColumns, Dialect: syntax.Informatica, Ports: passThroughPorts,
	codec: codecFor[UpdateStrategy](), newSettings: func() Settings { return &UpdateStrategy{} },
}

// UpdateStrategy marks each row with the operation that a database target performs, or rejects it.
type UpdateStrategy struct {
	// Condition is an expression that gives DD_INSERT, DD_UPDATE, DD_DELETE or DD_REJECT.
	Condition string `json:"condition,omitzero"`
	// DropRejected filters out the rows marked DD_REJECT, instead of listing them in the rejects file.
	DropRejected bool `json:"drop_rejected,omitzero"`
}

// Kind implements [Settings].
func (*UpdateStrategy) Kind() *Kind { return UpdateStrategyKind }

func (u *UpdateStrategy) clone() Settings { return new(*u) }

func (u *UpdateStrategy) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	if o.formula(At(FieldCondition), &u.Condition, seesInputs) == nil {
		o.warn(At(FieldCondition), "the condition is empty, so every row is an insert")
	}
}

func (u *UpdateStrategy) summarize(v *Vertex) Summary {
	return v.summarizeCondition("marks rows as", u.Condition, "has no condition yet")
}
