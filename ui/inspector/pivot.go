package inspector

import (
	"slices"

	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func pivotEditor() editor {
	return editor{pages: []page{{"Pivot", pivotPage}, {"Columns", pivotColumnsPage}}}
}

func pivotOf(n *model.Node) *model.Pivot { return settings[*model.Pivot](n) }

var periodOptions = []setting.Option[model.Period]{
	{Value: model.ByMonth, Label: "Each month"},
	{Value: model.ByQuarter, Label: "Each quarter"},
	{Value: model.ByYear, Label: "Each year"},
	{Value: model.ByDay, Label: "Each day"},
	{Value: model.EachValue, Label: "Each exact value"},
}

var functionLabels = map[model.AggregateFunction]string{
	model.FunctionSum: "Sum", model.FunctionCount: "Count", model.FunctionMin: "Minimum",
	model.FunctionMax: "Maximum", model.FunctionAverage: "Average", model.FunctionFirst: "First",
	model.FunctionLast: "Last",
}

func pivotPage(p *nodePanel, f *nodeForm) {
	p.pivotColumnsFrom(f)
	p.newPivotValues(f)
	f.Add(widget.NewSeparator())
	p.pivotValue(f)
	f.Add(widget.NewSeparator())
	p.pivotGroups(f)
}

// inputType is the zero type if the node has no such input.
func inputType(n *model.Node, name string) model.Type {
	if i := indexOfName(portNames(n), name); i >= 0 {
		return n.Ports[i].Type
	}
	return model.Type{}
}

func (p *nodePanel) pivotColumnsFrom(f *nodeForm) {
	from := func(n *model.Node) string { return pivotOf(n).ColumnsFrom }
	f.Row("Columns from", editingPortSelect(f, "Columns from", "", 0, from, func(name string) {
		if n := p.current(); !syntax.SameName(name, from(n)) {
			p.workspace.Apply(model.SetPivotColumnsFrom(p.id, name, model.UsualPeriod(inputType(n, name))))
		}
	}))
	f.Problems(model.At(model.FieldColumnsFrom))
	f.When(func(n *model.Node) bool {
		return inputType(n, from(n)).Base.HasDay() || pivotOf(n).Period != model.EachValue
	}, func(f *nodeForm) {
		var labels []string
		for _, option := range periodOptions {
			labels = append(labels, option.Label)
		}
		list := form.NewSelect("A column for", labels, func(index int) {
			p.workspace.Apply(model.SetPivotColumnsFrom(p.id, from(p.current()), periodOptions[index].Value))
		})
		f.Row("A column for", list)
		f.Follow(func(n *model.Node) {
			list.Display(slices.IndexFunc(periodOptions, func(option setting.Option[model.Period]) bool {
				return option.Value == pivotOf(n).Period
			}))
		})
		f.Problems(model.At(model.FieldPeriod))
	})
}

func (p *nodePanel) pivotValue(f *nodeForm) {
	f.Row("Values from", editingPortSelect(f, "Values from", "No port: count the rows", 0,
		func(n *model.Node) string { return pivotOf(n).Value },
		func(name string) { p.workspace.Apply(model.SetPivotValue(p.id, name)) }))
	var functions []setting.Option[model.AggregateFunction]
	for _, function := range model.AggregateFunctions() {
		functions = append(functions,
			setting.Option[model.AggregateFunction]{Value: function, Label: functionLabels[function]})
	}
	f.When(func(n *model.Node) bool { return pivotOf(n).Value != "" }, func(f *nodeForm) {
		function := func(n *model.Node) *model.AggregateFunction { return &pivotOf(n).Function }
		form.ChoiceAt(f, "Function", function, functions)
	})
	f.Problems(model.At(model.FieldValue))
	f.When(func(n *model.Node) bool {
		return pivotOf(n).Function != model.FunctionCount && inputType(n, pivotOf(n).Value).Base.IsNumber()
	}, func(f *nodeForm) {
		f.CheckAt("Empty cells are 0", func(n *model.Node) *bool { return &pivotOf(n).EmptyAsZero })
	})
}

// pivotGroups has a checkbox for each port that neither names nor fills the columns, and says which are left out.
func (p *nodePanel) pivotGroups(f *nodeForm) {
	var ports []string
	isGrouped := func(n *model.Node, port string) bool { return indexOfName(pivotOf(n).GroupBy, port) >= 0 }
	leftOut := form.NewNote()
	f.Follow(func(n *model.Node) {
		ports = slices.DeleteFunc(inputNames(n, 0), func(port string) bool {
			return indexOfName([]string{pivotOf(n).ColumnsFrom, pivotOf(n).Value}, port) >= 0 && !isGrouped(n, port)
		})
		text := ""
		if rest := slices.DeleteFunc(slices.Clone(ports), func(port string) bool {
			return isGrouped(n, port)
		}); len(rest) > 0 {
			text = "Left out of the result: " + form.QuotedList(rest, "and") + "."
		}
		leftOut.Tell(text, widget.WarningImportance)
	})
	longList(f, func(*model.Node) int { return len(ports) }, func(f *nodeForm, index int) {
		check := form.NewCheck("", func(on bool) { p.workspace.Apply(model.SetPivotGroup(p.id, ports[index], on)) })
		label := ""
		if index == 0 {
			label = "A row for each"
		}
		f.Row(label, check)
		f.Follow(func(n *model.Node) {
			if text := form.Shorten(ports[index], longestCheckLabel); check.Text != text {
				check.SetText(text)
			}
			check.Display(isGrouped(n, ports[index]))
		})
	})
	f.Add(leftOut)
	f.Problems(model.At(model.FieldGroupBy))
	missingGroups(f, func(n *model.Node) *[]string { return &pivotOf(n).GroupBy })
	f.When(func(n *model.Node) bool { return len(pivotOf(n).GroupBy) == 0 }, func(f *nodeForm) {
		f.Hint("With no port to group by, the result is one row.")
	})
}

// longestCheckLabel keeps a long name from widening the inspector, since a checkbox does not truncate its text.
const longestCheckLabel = 24
