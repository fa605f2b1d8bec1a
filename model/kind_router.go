package model

import (
	"cmp"
	"slices"

	"mapwright/model/syntax"
)

// DefaultGroup is the router's output for the rows that no group takes.
const DefaultGroup = "DEFAULT"

// RouterKind declares [Router].
var RouterKind = &Kind{
	Name: "router", Title: "Router", Prefix: "RTR", Color: 0x127e6f,
	OtherNames: []string{"Switch"},
	Summary:    "Sends each row to every group whose condition is true, or else to DEFAULT.",
	Stream:     ChangesRows, Dialect: syntax.Informatica,
	Ports:       PortRules{{Input, []Field{FieldDefault}}},
	codec:       codecFor[Router](),
	newSettings: func() Settings { return &Router{Groups: []Route{{Group: Group{Name: "GROUP1"}}}} },
}

// Router sends each row to every group whose condition is true, or else to the group DEFAULT.
type Router struct {
	// Groups are the outputs before DEFAULT. Their pins are NODE.GROUP.PORT.
	Groups []Route `json:"groups,omitempty"`
}

// Route is an output group of a router.
type Route struct {
	Group
	// Condition is an expression. With none, the group takes every row.
	Condition string `json:"condition,omitzero"`
}

// Kind implements [Settings].
func (*Router) Kind() *Kind { return RouterKind }

func (r *Router) clone() Settings { return &Router{slices.Clone(r.Groups)} }

func (r *Router) groups() []*Group {
	groups := make([]*Group, len(r.Groups))
	for i := range groups {
		groups[i] = &r.Groups[i].Group
	}
	return groups
}

func (r *Router) addGroup(group Group) { r.Groups = append(r.Groups, Route{Group: group}) }

func (r *Router) isDefaultOutput(output int) bool { return output == len(r.Groups) }

func (r *Router) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{})
	o.Outputs = o.declareGroups(append(r.groups(), &Group{DefaultGroup, -1}), func(pin *Pin, group int) {
		pin.Out, pin.Output = true, group
	})
	for i := range r.Groups {
		place := Section{Groups, i}.At(FieldCondition)
		if o.formula(place, &r.Groups[i].Condition, seesInputs) == nil {
			o.warn(place, "the condition is empty, so this group takes every row")
		}
	}
}

func (r *Router) summarize(v *Vertex) Summary {
	s := brief("sends rows to %s", listNames(v.Outputs))
	for _, route := range r.Groups[:min(len(r.Groups), maxDetails)] {
		s.Details = append(s.Details, route.Name+": "+cmp.Or(v.oneLine(route.Condition), "no condition yet"))
	}
	return s
}
