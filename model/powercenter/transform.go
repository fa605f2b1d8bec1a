package powercenter

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

func (i *instance) updateStrategy() {
	ports := i.plainPorts()
	strategy := &model.UpdateStrategy{
		Condition: i.expression(i.settings.text("Update Strategy Expression")), DropRejected: i.settings.no("Forward Rejected Rows"),
	}
	if i.treatRowsAs == dataDriven {
		i.node(strategy, ports)
		return
	}
	describe(i.node(&model.Expression{}, ports), "An update strategy that the session ignores: "+strategy.Condition)
	i.report(Ready, i.name, "it marks no rows, as the session treats them all as %s", i.treatRowsAs)
}

func (i *instance) sorter() {
	ports := i.plainPorts()
	sorter := &model.Sorter{Distinct: i.settings.yes("Distinct")}
	ignoreCase, nullsLow := i.settings.no("Case Sensitive"), i.settings.yes("Null Treated Low")
	var others []model.SortKey
	for index, field := range i.fields() {
		key := model.SortKey{
			Port: ports[index].Name, Descending: field.yes("ISSORTKEY") && field.get("SORTDIRECTION") == "DESCENDING",
			IgnoreCase: ignoreCase && ports[index].Type.Base == model.String,
		}
		switch {
		case nullsLow && key.Descending:
			key.Nulls = model.NullsLast
		case nullsLow:
			key.Nulls = model.NullsFirst
		}
		if field.yes("ISSORTKEY") {
			sorter.Keys = append(sorter.Keys, key)
		} else if sorter.Distinct {
			others = append(others, key)
		}
	}
	sorter.Keys = append(sorter.Keys, others...)
	i.checkScope()
	i.node(sorter, ports)
}

// checkScope reports a node that starts again with each transaction, where there are any.
func (i *instance) checkScope() {
	if scope := i.settings.get("Transformation Scope"); scope != "" && !strings.EqualFold(scope, "All Input") &&
		slices.ContainsFunc(i.members, func(other *instance) bool { return other.kind == "Transaction Control" }) {
		i.report(NeedsWork, i.name, "its scope was %s, and here it works on all its input", scope)
	}
}

func (i *instance) aggregator() {
	ports := i.plainPorts()
	aggregator := &model.Aggregator{Sorted: i.settings.yes("Sorted Input"), GroupBy: i.portsMarked("GROUPBY")}
	i.checkScope()
	i.node(aggregator, i.computeAhead(ports, func(port model.Port) bool { return slices.Contains(aggregator.GroupBy, port.Name) }))
}

func (i *instance) portsMarked(mark string) []string {
	var names []string
	for _, field := range i.fields() {
		if strings.Contains(field.get("EXPRESSIONTYPE"), mark) {
			names = append(names, i.portName(field.name()))
		}
	}
	return names
}

func (i *instance) rank() {
	const index = "RANKINDEX"
	var fields []*element
	for _, field := range i.fields() {
		if field.get("EXPRESSIONTYPE") == index {
			i.gives(field.name(), model.PinName{Node: i.name, Port: index})
		} else {
			fields = append(fields, field)
		}
	}
	ports := i.portsOf(fields, index)
	rank := &model.Rank{
		By: cmp.Or(i.portsMarked("RANKPORT")...), GroupBy: i.portsMarked("GROUPBY"),
		Bottom: i.settings.has("Top/Bottom", "bottom"), Count: int(i.integer("Number of Ranks", 1)),
	}
	isRankedText := func(port model.Port) bool { return port.Name == rank.By && port.Type.Base == model.String }
	if i.settings.no(caseSetting) && slices.ContainsFunc(ports, isRankedText) {
		// Lower case is the order of a sorter that ignores case.
		folded := model.Port{Name: namesTakenBy(ports).claim(rank.By + "_LOWER"), Role: model.Output, Expr: "LOWER(" + rank.By + ")"}
		ports, rank.By = append(ports, folded), folded.Name
	}
	i.checkScope()
	i.node(rank, i.computeAhead(ports, func(model.Port) bool { return true }))
}

// computeAhead moves some of a node's expressions into a node in front of it, and returns the ports that it then has.
func (i *instance) computeAhead(ports []model.Port, chosen func(model.Port) bool) []model.Port {
	moves := func(port model.Port) bool {
		return chosen(port) && (port.Role == model.Output || port.Role == model.Variable)
	}
	if !slices.ContainsFunc(ports, moves) {
		return ports
	}
	needed := portsRead(ports, moves)
	ahead := i.add(i.nodeNames.claim("EXP_"+i.name), &model.Expression{}, nil)
	ahead.Description = "Computes ports of " + i.name + "."
	linked := false
	for _, field := range i.fields() {
		name := i.portName(field.name())
		isInput := i.inputs[syntax.Fold(field.name())] != nil
		// A constant reads no port, and must still be given rows.
		if isInput && (needed[name] || !linked && i.feeds[syntax.Fold(field.name())].instance != nil) {
			needed[name], linked = true, linked || i.feeds[syntax.Fold(field.name())].instance != nil
			i.takes(field.name(), pin(ahead, name))
		}
	}
	var kept []model.Port
	for _, port := range ports {
		if copied := port; needed[port.Name] {
			if copied.Role == model.Through {
				copied.Role = model.Input
			}
			ahead.Ports = append(ahead.Ports, copied)
		}
		switch {
		case !moves(port):
			kept = append(kept, port)
		case port.Role == model.Output:
			kept = append(kept, model.Port{Name: port.Name, Type: port.Type})
			i.link(pin(ahead, port.Name), model.PinName{Node: i.name, Port: port.Name})
		}
	}
	return kept
}

// portsRead returns the names of the chosen ports, and of all that their expressions depend on.
func portsRead(ports []model.Port, chosen func(model.Port) bool) map[string]bool {
	byName := map[string]model.Port{}
	for _, port := range ports {
		byName[syntax.Fold(port.Name)] = port
	}
	read := map[string]bool{}
	var visit func(model.Port)
	visit = func(port model.Port) {
		read[port.Name] = true
		for _, token := range syntax.Scan(port.Expr, syntax.Informatica) {
			if other, ok := byName[syntax.Fold(token.Text)]; ok && !read[other.Name] {
				visit(other)
			}
		}
	}
	for _, port := range ports {
		if chosen(port) {
			visit(port)
		}
	}
	return read
}

// integer returns a setting that is a whole number, or a parameter whose default is one.
func (i *instance) integer(setting string, otherwise int64) int64 {
	text := i.settings.get(setting)
	if p := i.variables[syntax.Fold(text)]; p != nil && p.Default != nil {
		i.report(Ready, i.name, "%s is fixed at the default of %s", setting, text)
		text = *p.Default
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return n
	}
	if text != "" {
		i.report(NeedsWork, i.name, "%s is %.40s, which is not a whole number, so %d stands in for it", setting, text, otherwise)
	}
	return otherwise
}

func (i *instance) sequence() {
	sequence := &model.Sequence{Persist: !i.settings.yes("Reset"), Cycle: i.settings.yes("Cycle")}
	if start := i.integer("Current Value", 1); start != 1 {
		sequence.Start = &start
	}
	if step := i.integer("Increment By", 1); step != 1 {
		sequence.Step = &step
	}
	if end := i.integer("End Value", math.MaxInt64); end != math.MaxInt64 || sequence.Cycle {
		sequence.End = &end
	}
	if restart := i.integer("Start Value", 0); sequence.Cycle {
		sequence.Restart = &restart
	}
	if i.own.yes("REUSABLE") || i.outer != nil {
		i.report(Ready, i.name, "it shared its counter with its other uses, and here it counts alone")
	}
	node := i.node(sequence, nil)
	for _, name := range []string{"NEXTVAL", "CURRVAL"} {
		i.gives(name, pin(node, name))
	}
}
