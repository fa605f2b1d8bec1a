package model

import "mapwright/model/syntax"

// FilterKind declares [Filter].
var FilterKind = &Kind{
	Name: "filter", Title: "Filter", Prefix: "FIL", Color: 0x0f7d8a,
	OtherNames: []string{"Where"},
	Summary:    "Keeps the rows for which a condition is true.",
	Stream:     ChangesRows, Dialect: syntax.Informatica, Ports: passThroughPorts,
	codec: codecFor[Filter](), newSettings: func() Settings { return &Filter{} },
}

// Filter keeps the rows for which a condition is true.
type Filter struct {
	// Condition is an expression. 0 and NULL drop the row. With no condition, every row passes.
	Condition string `json:"condition,omitzero"`
}

// Kind implements [Settings].
func (*Filter) Kind() *Kind { return FilterKind }

func (f *Filter) clone() Settings { return new(*f) }

func (f *Filter) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	if o.formula(At(FieldCondition), &f.Condition, seesInputs) == nil {
		o.warn(At(FieldCondition), "the condition is empty, so every row passes")
	}
}

func (f *Filter) summarize(v *Vertex) Summary {
	return v.summarizeCondition("keeps", f.Condition, "has no condition yet")
}
