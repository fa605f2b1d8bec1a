package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model/syntax"
)

// AggregatorKind declares [Aggregator].
var AggregatorKind = &Kind{
	Name: "aggregator", Title: "Aggregator", Prefix: "AGG", Color: 0x457d24, Category: CategoryReshape,
	OtherNames: []string{"Aggregate", "Group By", "Sum"},
	Summary:    "Makes one row of each group, with the sum, count or another function of each column.",
	Stream:     ChangesRows, Dialect: syntax.Informatica, Ports: ExpressionKind.Ports,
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

func (*Aggregator) groupsRows() {}

// resultNouns name the results of the usual aggregate functions, in the singular and the plural.
var resultNouns = map[string][2]string{
	"SUM": {"sum", "sums"}, "COUNT": {"count", "counts"}, "AVG": {"average", "averages"},
	"MIN": {"minimum", "minimums"}, "MAX": {"maximum", "maximums"},
	"FIRST": {"first value", "first values"}, "LAST": {"last value", "last values"},
}

func (a *Aggregator) summarize(v *Vertex) Summary {
	var nouns [][2]string
	for _, f := range v.Formulas {
		if f.Place.Field != FieldExpr || !isComputedOutput(*v.Port(f.Place.PortID)) {
			continue
		}
		noun := [2]string{"formula", "formulas"}
		if call, ok := f.Tree.(*syntax.Call); ok {
			noun = cmp.Or(resultNouns[strings.ToUpper(call.Function.Text)], noun)
		}
		nouns = append(nouns, noun)
	}
	groups := "all rows"
	if len(a.GroupBy) > 0 {
		groups = "by " + listNames(a.GroupBy)
	}
	s := Summary{Details: append([]string{groups + ":"}, v.assignments(v.Ports)...)}
	fromLastRow := namesWhere(v.Ports, func(port Port) bool {
		isKey := func(key string) bool { return syntax.SameName(key, port.Name) }
		return port.Role == Through && !slices.ContainsFunc(a.GroupBy, isKey)
	})
	results := countEach(nouns)
	if fromLastRow != nil {
		last := "the last row's " + listNames(fromLastRow)
		results, s.Details = append(results, last), append(s.Details, last)
	}
	if results == nil {
		return brief("one row%s", forEachGroup(a.GroupBy))
	}
	s.Brief = groups + ": " + strings.Join(results, ", ")
	if len(a.GroupBy) == 0 {
		s.Brief = "computes " + strings.Join(results, ", ") + " over all rows"
	}
	return s
}

// countEach counts equal nouns, as in "2 sums", in the order in which they first appear.
func countEach(nouns [][2]string) (phrases []string) {
	counts := map[[2]string]int{}
	for _, noun := range nouns {
		counts[noun]++
	}
	for _, noun := range nouns {
		if counts[noun] > 0 {
			phrases = append(phrases, english.Plural(counts[noun], noun[0], noun[1]))
			delete(counts, noun)
		}
	}
	return phrases
}
