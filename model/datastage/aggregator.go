package datastage

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"mapwright/model"
	"mapwright/model/datastage/dsx"
	"mapwright/model/lazyregexp"
)

// calculation is one of those that an Aggregator makes of a column.
type calculation struct {
	// marker is the function in an output's derivation. In formula, X stands for the column.
	marker, formula string
	// isCount is set if the result is never NULL, and keepsType if it may have the type of the column.
	isCount, keepsType bool
}

var calculations = map[string]calculation{
	"sum":     {marker: "Sum", formula: "SUM(X)", keepsType: true},
	"min":     {marker: "Min", formula: "MIN(X)", keepsType: true},
	"max":     {marker: "Max", formula: "MAX(X)", keepsType: true},
	"mean":    {marker: "Mean", formula: "AVG(X)"},
	"range":   {marker: "Range", formula: "MAX(X) - MIN(X)"},
	"count":   {marker: "Count", formula: "COUNT(X)", isCount: true},
	"sumw":    {marker: "SumWeights", formula: "COUNT(X)", isCount: true},
	"missing": {marker: "MissingValCount", formula: "COUNT(*) - COUNT(X)", isCount: true},
	"var":     {marker: "Variance", formula: "VARIANCE(X)"},
	"std":     {marker: "StandardDeviation", formula: "STDDEV(X)"},
	"ste":     {marker: "StandardError", formula: "STDDEV(X) / SQRT(GREATEST(COUNT(X), 1))"},
	"uss":     {marker: "UncorrectedSumSquares", formula: "SUM(X * X)"},
	"css":     {marker: "CorrectedSumSquares", formula: "VARIANCE(X) * (COUNT(X) - 1)"},
}

var columnInFormula = lazyregexp.New(`\bX\b`)

// aggregation is an aggregator that is being made.
type aggregation struct {
	*stage
	input []column
	ports []model.Port
	// feeds has the column for each of the ports that is an input, and offers what the stage gives.
	feeds  map[string]column
	offers []column
	taken  nameSet
}

func (c *converter) aggregator(s *stage) error {
	a := &aggregation{stage: s, input: s.inputs[0].offered(), feeds: map[string]column{}, taken: nameSet{}}
	settings := &model.Aggregator{}
	for _, key := range s.All("key") {
		each, ok := findColumn(a.input, strings.TrimSpace(key.Value))
		if !ok || isCaseless(key) && each.Base == model.String {
			return fmt.Errorf("its key %q is not in its input, or ignores letter case", key.Value)
		}
		name := a.addInput(each, each.name, model.Through)
		each.from = model.PinName{Node: s.name, Port: name}
		settings.GroupBy, a.offers = append(settings.GroupBy, name), append(a.offers, each)
	}
	if err := a.addResults(); err != nil {
		return err
	}
	node := c.add(s.name, settings)
	node.Ports = a.ports
	for _, port := range node.Ports {
		c.link(a.feeds[port.Name], node, "", port.Name)
	}
	if s.Properties.Get("method") != "sort" {
		c.note(s.name, "in DataStage its groups leave in any order. Here they leave in the order of the key")
	}
	c.deliverAll(s.outputs, a.offers)
	return nil
}

func (a *aggregation) addResults() error {
	switch a.Properties.Get("selection") {
	case "count":
		if a.Below("countField").Has("weightField") {
			return errors.New("it counts with weights, which has no equivalent here")
		}
		a.addOutput(a.Properties.Get("countField"), model.Type{Base: model.Bigint}, "COUNT(*)", "RecCount()")
	case "reduce", "":
		for _, reduced := range a.All("reduce") {
			if err := a.reduce(reduced); err != nil {
				return err
			}
		}
	default:
		return errors.New("it recalculates summaries, which has no equivalent here")
	}
	return nil
}

func (a *aggregation) addInput(each column, name string, role model.Role) string {
	port := model.Port{Name: a.taken.claim(name), Type: each.Type, Role: role}
	a.ports, a.feeds[port.Name] = append(a.ports, port), each
	return port.Name
}

func (a *aggregation) addOutput(title string, t model.Type, formula, marker string) {
	port := model.Port{Name: a.taken.claim(title), Type: t, Role: model.Output, Expr: formula}
	offer := made(title, t, model.PinName{Node: a.name, Port: port.Name}, marker)
	offer.isNullable = a.Has("nul_res")
	a.ports, a.offers = append(a.ports, port), append(a.offers, offer)
}

// reduce adds the calculations of one column. They are doubles, unless the stage asks for another type.
func (a *aggregation) reduce(reduced *dsx.Property) error {
	each, ok := findColumn(a.input, strings.TrimSpace(reduced.Value))
	if !ok {
		return fmt.Errorf("its input has no column %q", reduced.Value)
	}
	inputs := map[model.Type]string{}
	for _, wanted := range reduced.Properties {
		how, isKnown := calculations[wanted.Name]
		if strings.TrimSpace(wanted.Value) == "" || wanted.Name == "decimal" || wanted.Name == "preserveType" {
			continue
		}
		if !isKnown || wanted.Has("weightField") {
			return fmt.Errorf("its calculation %q has no equivalent here", wanted.Name)
		}
		from, result := each, model.Type{Base: model.Double}
		decimal := cmp.Or(wanted.Get("decimal"), reduced.Get("decimal"), a.Properties.Get("defaultToDecimal"))
		switch preserves := wanted.Has("preserveType") || reduced.Has("preserveType"); {
		case how.isCount:
		case how.keepsType && (preserves || each.Base.IsTemporal()):
			result = each.Type
		case decimal != "":
			var err error
			if result, err = model.ParseType("decimal(" + decimal + ")"); err != nil {
				return fmt.Errorf("%q is not the precision and the scale of a decimal", decimal)
			}
			from.Type = model.Type{Base: model.Decimal}
		default:
			from.Type = result
		}
		if inputs[from.Type] == "" {
			inputs[from.Type] = a.addInput(from, "in_"+each.name, model.Input)
		}
		formula := columnInFormula().ReplaceAllLiteralString(how.formula, inputs[from.Type])
		if each.isNullable && !how.isCount && !a.Has("nul_res") && result.Base.IsNumber() {
			formula = fmt.Sprintf("IIF(COUNT(%s) = 0, 0, %s)", inputs[from.Type], formula)
		}
		a.addOutput(strings.TrimSpace(wanted.Value), result, formula, how.marker+"("+each.title+")")
	}
	return nil
}
