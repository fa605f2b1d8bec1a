package model

import (
	"cmp"
	"slices"
)

// Port is a column that enters, leaves or lives in a node.
type Port struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// AutoType has the designer keep Type in step with the port's expression or link. A run ignores it.
	AutoType bool `json:"auto_type,omitzero"`
	Role     Role `json:"role,omitzero"`
	// Group is the input that the port belongs to, in a node that has two.
	Group PortGroup `json:"group,omitzero"`
	// Occurs is the number of input pins that a normalizer turns into rows.
	Occurs int `json:"occurs,omitzero"`
	// Column is the name in the file, where it differs from the port's.
	Column string `json:"column,omitzero"`
	// Format is how the file writes a date, in Informatica's letters.
	Format string `json:"format,omitzero"`
	// Width is a field's length in a fixed-width file, in characters. Offset, from 0, is where it starts, unless that is
	// just after the field before. ImpliedScale is how many of a number's digits follow a point that is not written.
	Width        int    `json:"width,omitzero"`
	Offset       *int   `json:"offset,omitzero"`
	ImpliedScale int    `json:"implied_scale,omitzero"`
	Expr         string `json:"expr,omitzero"`
	// Initial is the expression that gives a variable its first value.
	Initial string `json:"initial,omitzero"`
	// Default is the expression that replaces NULL on an input, or an error on an output.
	Default     string `json:"default,omitzero"`
	Description string `json:"description,omitzero"`

	// stamp tells, during one edit, which port this was before it. It is 0 otherwise, and on a new port.
	stamp int
}

// ColumnName returns the port's name in its file.
func (p Port) ColumnName() string { return cmp.Or(p.Column, p.Name) }

// optionalFields are the keys that only some kinds and roles give a meaning.
var optionalFields = []Field{FieldOccurs, FieldColumn, FieldFormat, FieldWidth, FieldOffset, FieldImpliedScale, FieldExpr, FieldInitial, FieldDefault}

// Text returns the port's text setting of that name, or nil if there is none.
func (p *Port) Text(field Field) *string {
	switch field {
	case FieldName:
		return &p.Name
	case FieldColumn:
		return &p.Column
	case FieldFormat:
		return &p.Format
	case FieldExpr:
		return &p.Expr
	case FieldInitial:
		return &p.Initial
	case FieldDefault:
		return &p.Default
	case FieldDescription:
		return &p.Description
	}
	return nil
}

func (p *Port) has(field Field) bool {
	switch field {
	case FieldOccurs:
		return p.Occurs != 0
	case FieldWidth:
		return p.Width != 0
	case FieldOffset:
		return p.Offset != nil
	case FieldImpliedScale:
		return p.ImpliedScale != 0
	}
	return *p.Text(field) != ""
}

// Role is what a port does in its node.
type Role uint8

// The roles. In a list that allows no pass-through port, Through stands for the list's usual role.
const (
	Through Role = iota
	Input
	Output
	Variable
	FileName
)

var roleNames = []string{"through", "input", "output", "variable", "filename"}

func (r Role) String() string { return roleNames[r] }

// MarshalText implements [encoding.TextMarshaler].
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Role) UnmarshalText(text []byte) error { return parseEnum(r, roleNames, text) }

// PortGroup tells the ports of a joiner's or a lookup's second input from the others.
type PortGroup uint8

// The groups. MainGroup is a joiner's detail, and a lookup's own rows.
const (
	MainGroup PortGroup = iota
	MasterGroup
	ReferenceGroup
)

var portGroupNames = []string{"", "master", "reference"}

func (g PortGroup) String() string { return portGroupNames[g] }

// MarshalText implements [encoding.TextMarshaler].
func (g PortGroup) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (g *PortGroup) UnmarshalText(text []byte) error { return parseEnum(g, portGroupNames, text) }

// PortRules lists the roles that the ports of one list may have. The first is the usual one.
type PortRules []RoleRule

// RoleRule names the optional settings that have a meaning for one role.
type RoleRule struct {
	Role   Role
	Fields []Field
}

// RoleOf returns the role that port has in a list with these rules.
func (rules PortRules) RoleOf(port Port) Role {
	if port.Role == Through {
		return rules[0].Role
	}
	return port.Role
}

// Fields returns the optional settings that port may have, and whether its role is allowed at all.
func (rules PortRules) Fields(port Port) ([]Field, bool) {
	index := slices.IndexFunc(rules, func(rule RoleRule) bool { return rule.Role == rules.RoleOf(port) })
	if index < 0 {
		return nil, false
	}
	return rules[index].Fields, true
}

// allows reports whether a port may have a role together with an optional setting.
func (rules PortRules) allows(role Role, field Field) bool {
	return slices.ContainsFunc(rules, func(rule RoleRule) bool {
		return rule.Role == role && slices.Contains(rule.Fields, field)
	})
}

// SetRole gives port a role, and clears the expressions and names that mean nothing for it.
func (rules PortRules) SetRole(port *Port, role Role) {
	port.Role = role
	if role == rules[0].Role {
		port.Role = Through
	}
	allowed, _ := rules.Fields(*port)
	for _, field := range optionalFields {
		if text := port.Text(field); text != nil && !slices.Contains(allowed, field) {
			*text = ""
		}
	}
	if !slices.Contains(allowed, FieldWidth) {
		port.Width, port.Offset, port.ImpliedScale = 0, nil, 0
	}
}
