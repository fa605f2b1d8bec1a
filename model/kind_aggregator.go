package model

import (
	"slices"

	"mapwright/model/syntax"
)

// AggregatorKind declares [Aggregator].
var AggregatorKind = &Kind{
	Name: "aggregator", Title: "Aggregator", Prefix: "AGG", Color: 0x457d24, Category: CategoryReshape,
	OtherNames: []string{"Aggregate", "Group By", "Sum", "Remove Duplicates by Key"},
	Summary: "Makes one row of each group, with functions such as SUM and COUNT. " +
		"Other ports have the group's last row.",
	Stream: ChangesRows, Dialect: syntax.Informatica, Ports: ExpressionKind.Ports,
	codec: codecFor[Aggregator](), newSettings: func() Settings { return &Aggregator{} },
}

// FieldGroupBy is a setting of an aggregator, and of a rank.
const FieldGroupBy Field = "group_by"

// Aggregator makes one row of each group. A port outside an aggregate function has the value of the group's last row.
type Aggregator struct {
	// GroupBy names the ports whose values define a group. With none, all rows are one group.
	GroupBy []string `json:"group_by,omitempty"`
	// Sorted says that each group's rows arrive together, and keeps the groups in that order. A key that appears again
	// later stops the run.
	Sorted bool `json:"sorted,omitzero"`
}

// Kind implements [Settings].
func (*Aggregator) Kind() *Kind { return AggregatorKind }

func (a *Aggregator) clone() Settings { return &Aggregator{slices.Clone(a.GroupBy), a.Sorted} }

func (*Aggregator) sampleCaveat() string { return "these totals are only those of the sample" }

func (a *Aggregator) declare(o *Outline) {
	o.declarePorts(Section{}, portScope{expr: seesVariables})
	o.declareGroupBy(a.GroupBy)
}

func (o *Outline) declareGroupBy(names []string) {
	for i := range names {
		o.usePort(At(FieldGroupBy), &names[i])
	}
}
