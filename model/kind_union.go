package model

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"mapwright/model/syntax"
)

// UnionKind declares [Union].
var UnionKind = &Kind{
	Name: "union", Title: "Union", Prefix: "UN", Color: 0x9e5599, Category: CategoryCombine,
	OtherNames: []string{"Funnel"},
	Summary:    "Puts the rows of several streams one after the other, and keeps duplicates.",
	Stream:     ChangesRows, Dialect: syntax.Informatica, mergesInputs: true,
	Ports:       PortRules{{Through, []Field{FieldDefault}}},
	codec:       codecFor[Union](),
	newSettings: func() Settings { return &Union{Groups: []Group{{Name: "GROUP1"}, {Name: "GROUP2"}}} },
}

// FieldGroups is a setting of a union, and of a router.
const FieldGroups Field = "groups"

// Union puts the rows of several streams one after the other. All its groups have the same ports.
type Union struct {
	// Groups are the inputs, in order. Their pins are NODE.GROUP.PORT.
	Groups []Group `json:"groups,omitempty"`
}

// Kind implements [Settings].
func (*Union) Kind() *Kind { return UnionKind }

func (u *Union) clone() Settings { return &Union{slices.Clone(u.Groups)} }

func (u *Union) groups() []*Group {
	groups := make([]*Group, len(u.Groups))
	for i := range groups {
		groups[i] = &u.Groups[i]
	}
	return groups
}

func (u *Union) addGroup(group Group) { u.Groups = append(u.Groups, group) }

func (u *Union) declare(o *Outline) {
	for i, port := range o.Ports {
		o.declareSettings(o.List(Section{}), i, portScope{})
		o.pin(Pin{Name: port.Name, Type: port.Type, Out: true, Port: PortID{Index: i}})
	}
	o.Inputs = o.declareGroups(u.groups(), func(pin *Pin, group int) { pin.In, pin.Input = true, group })
	if len(u.Groups) == 0 {
		o.fail(At(FieldGroups), "it needs a group for each stream")
	}
}

func (u *Union) summarize(*Vertex) Summary {
	return brief("passes on all rows of %s", english.Plural(len(u.Groups), "input", "inputs"))
}
