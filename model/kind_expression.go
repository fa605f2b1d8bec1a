package model

import (
	"github.com/dustin/go-humanize/english"

	"mapwright/model/syntax"
)

// ExpressionKind declares [Expression].
var ExpressionKind = &Kind{
	Name: "expression", Title: "Expression", Prefix: "EXP", Color: 0x326fcb, Category: CategoryColumns,
	OtherNames: []string{"Modify", "Column Generator", "Copy", "Formula"},
	Summary:    "Computes new columns for each row. Variables remember the previous row.",
	Stream:     AddsColumns, Dialect: syntax.Informatica,
	Ports: PortRules{
		{Through, []Field{FieldDefault}},
		{Input, []Field{FieldDefault}},
		{Variable, []Field{FieldExpr, FieldInitial}},
		{Output, []Field{FieldExpr, FieldDefault}},
	},
	codec: codecFor[Expression](), newSettings: func() Settings { return &Expression{} },
}

// Expression computes new columns. For each row it evaluates the inputs, then the variables from top to bottom, and
// then the outputs.
type Expression struct{}

// Kind implements [Settings].
func (*Expression) Kind() *Kind { return ExpressionKind }

func (*Expression) clone() Settings { return &Expression{} }

func (*Expression) declare(o *Outline) { o.declarePorts(Section{}, portScope{expr: seesVariables}) }

func (*Expression) summarize(v *Vertex) Summary {
	s := Summary{Brief: "only passes ports on", Details: v.assignments(v.Ports)}
	if names := namesWhere(v.Ports, isComputedOutput); names != nil {
		s.Brief = "computes " + listNames(names)
	} else if s.Details != nil {
		s.Brief = "computes " + english.Plural(len(s.Details), "variable", "variables")
	}
	return s
}
