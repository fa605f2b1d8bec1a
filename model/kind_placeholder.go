package model

import (
	"cmp"
	"slices"

	"mapwright/model/syntax"
)

// PlaceholderKind declares [Placeholder].
var PlaceholderKind = &Kind{
	Name: "placeholder", Title: "Placeholder", Prefix: "TODO", Color: 0x727272,
	Summary: "Stands for an imported transformation that Mapwright cannot run. Rebuild its work from other nodes, " +
		"and then delete it.",
	Stream: ChangesRows, Dialect: syntax.Informatica,
	Ports: PortRules{{Role: Through}, {Role: Input}, {Role: Output}},
	codec: codecFor[Placeholder](), newSettings: func() Settings { return &Placeholder{} },
}

// Placeholder stands for an imported transformation that cannot be run. It keeps the ports, links and settings.
type Placeholder struct {
	// Original says what it was, such as "Stored Procedure".
	Original string `json:"original,omitzero"`
	// Passive says that it does not change which rows there are, so its outputs may meet its inputs again.
	Passive bool `json:"passive,omitzero"`
	// Standalone says that it does its work even if it reaches no target.
	Standalone bool `json:"standalone,omitzero"`
	// Settings are the settings that it had.
	Settings []Attribute `json:"settings,omitempty"`
}

// Attribute is a setting of another product.
type Attribute struct {
	// Name is the setting's name in that product.
	Name string `json:"name"`
	// Value is the setting's value.
	Value string `json:"value"`
}

// Kind implements [Settings].
func (*Placeholder) Kind() *Kind { return PlaceholderKind }

func (p *Placeholder) clone() Settings {
	c := *p
	c.Settings = slices.Clone(p.Settings)
	return &c
}

func (p *Placeholder) streamRule() StreamRule {
	if p.Passive {
		return AddsColumns
	}
	return ChangesRows
}

func (p *Placeholder) declare(o *Outline) {
	o.fail(Place{}, "it stands for %s, which Mapwright cannot run: rebuild its work from other nodes, and delete it",
		cmp.Or(p.Original, "an imported transformation"))
	o.declarePorts(Section{}, portScope{})
	if !slices.ContainsFunc(o.Pins, func(pin Pin) bool { return pin.In }) {
		o.Inputs = nil
	}
}

func (p *Placeholder) runsAlone() bool { return p.Standalone }

func (p *Placeholder) summarize(*Vertex) Summary {
	return brief("cannot run: it stands for %s", cmp.Or(p.Original, "an imported transformation"))
}
