package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

var loopSection = model.Section{Kind: model.LoopVariables}

func transformerEditor() editor {
	return editor{section: transformerSection, buttons: func(p *portsPage) []fyne.CanvasObject {
		return []fyne.CanvasObject{widget.NewButtonWithIcon("Output link", theme.ContentAddIcon(), func() {
			if p.head.Change(func(n *model.Node) { transformerOf(n).AddOutput() }) {
				added := p.items[len(p.items)-1]
				p.choose(added)
				p.Visit(model.Problem{Node: p.id, Place: added.Section.At(model.FieldName)})
			}
		})}
	}}
}

func transformerOf(n *model.Node) *model.Transformer { return settings[*model.Transformer](n) }

// sectionsOf lists the sections that can be edited. A transformer's loop is among them even before it has one.
func sectionsOf(n *model.Node) []model.Section {
	var sections []model.Section
	for _, list := range n.Lists() {
		if list.Section.Kind != model.GeneratedPorts {
			sections = append(sections, list.Section)
		}
		if list.Section.Kind == model.StageVariables && transformerOf(n).Loop == nil {
			sections = append(sections, loopSection)
		}
	}
	return sections
}

// describeSection returns a heading, a summary of its settings, and the name of its button.
func describeSection(n *model.Node, section model.Section) (title, summary, add string) {
	t := transformerOf(n)
	switch section.Kind {
	case model.MainPorts:
		var keys []string
		for _, key := range t.Sort {
			keys = append(keys, key.Port)
		}
		return "Input: " + t.InputName(), withPrefix("sorted by ", strings.Join(keys, ", ")), "Add an input column"
	case model.StageVariables:
		return "Stage variables", "", "Add a stage variable"
	case model.LoopVariables:
		summary = "none"
		if t.Loop != nil {
			summary = withPrefix("while ", t.Loop.While)
		}
		return "Loop", summary, "Add a loop variable"
	case model.OutputPorts:
	}
	if section.Output >= len(t.Outputs) {
		return "", "", ""
	}
	output := t.Outputs[section.Output]
	summary = withPrefix("if ", output.Constraint)
	if summary == "" && output.Otherwise {
		summary = "otherwise"
	}
	return "Output: " + output.Name, summary, "Add a column to " + output.Name
}

func withPrefix(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func addToSection(p *portsPage, section model.Section) {
	p.addBy(func(n *model.Node) model.PortID {
		if section == loopSection {
			loopOf(n)
		}
		return n.AddPort(section, n.List(section).Rules[0].Role)
	})
}

// loopOf returns the loop of a transformer that is being changed, and adds one if it has none.
func loopOf(n *model.Node) *model.Loop {
	t := transformerOf(n)
	if t.Loop == nil {
		t.Loop = &model.Loop{}
	}
	return t.Loop
}

func transformerSection(f *nodeForm, section model.Section) {
	switch section.Kind {
	case model.MainPorts:
		style := form.Style{Label: "Link name", Placeholder: model.DefaultInputName, Place: model.At(model.FieldInput)}
		f.Identifier(style, func(n *model.Node) *string { return &transformerOf(n).Input })
		sortKeys(f, func(n *model.Node) *[]model.SortKey { return &transformerOf(n).Sort })
	case model.StageVariables:
		f.Hint("Stage variables are computed from top to bottom for each row, before the loop and the outputs. " +
			"A variable that reads itself, or a variable below it, gets the value from the previous row. " +
			"Press + to add one.")
	case model.LoopVariables:
		loopSettings(f)
	case model.OutputPorts:
		outputSettings(f, section)
	}
}

func loopSettings(f *nodeForm) {
	hasLoop := func(n *model.Node) bool { return transformerOf(n).Loop != nil }
	while := func(n *model.Node) string { return transformerOf(n).While() }
	style := formulaStyle("Loop while", "For example: @ITERATION <= 3", loopSection.At(model.FieldWhile))
	form.AddFormula(f, style, while, func(n *model.Node, text string) { transformerOf(n).SetWhile(text) })
	f.Hint("The outputs are written once for each pass, rather than once for each row.")
	f.When(hasLoop, func(f *nodeForm) {
		limit := form.Style{
			Label: setting.Label(model.FieldLimit), Placeholder: "1000000", Place: loopSection.At(model.FieldLimit),
		}
		f.Count(limit, func(n *model.Node) *int { return &transformerOf(n).Loop.Limit })
		f.Add(container.NewHBox(widget.NewButton("Remove the loop", func() {
			f.Change(func(n *model.Node) { transformerOf(n).Loop = nil })
		})))
	})
}

func outputSettings(f *nodeForm, section model.Section) {
	output := func(n *model.Node) *model.TransformerOutput { return &transformerOf(n).Outputs[section.Output] }
	f.Identifier(form.Style{Label: "Link name", Place: section.At(model.FieldName)}, func(n *model.Node) *string {
		return &output(n).Name
	})
	style := formulaStyle("Constraint", "every row, or with Otherwise the rest", section.At(model.FieldConstraint))
	addFormula(f, style, func(n *model.Node) *string { return &output(n).Constraint })
	f.CheckAt("Otherwise: rows not yet taken", func(n *model.Node) *bool { return &output(n).Otherwise })
	columnAdder(f, section.Output)
	copyInputs := widget.NewButton("Copy the input's columns", func() {
		f.Change(func(n *model.Node) { transformerOf(n).CopyInputs(section.Output, n.Ports) })
	})
	up := form.NewIconButton("Test this output sooner", theme.MoveUpIcon(), func() {
		f.Change(func(n *model.Node) { slices.Reverse(transformerOf(n).Outputs[section.Output-1 : section.Output+1]) })
	})
	form.SetEnabled(up, section.Output > 0)
	remove := form.NewIconButton("Remove the output", theme.DeleteIcon(), func() {
		f.Change(func(n *model.Node) {
			t := transformerOf(n)
			t.Outputs = slices.Delete(t.Outputs, section.Output, section.Output+1)
		})
	})
	f.Add(container.NewBorder(nil, nil, copyInputs, container.NewHBox(up, remove)))
}

// columnAdder does what dragging a column onto an output link does in DataStage.
func columnAdder(f *nodeForm, output int) {
	readable := func(n *model.Node) []model.Pin {
		return slices.DeleteFunc(model.OutlineOf(n).Pins, func(pin model.Pin) bool {
			return !pin.In && !pin.IsVariable()
		})
	}
	list := form.NewSelect("Add a column", nil, func(index int) {
		f.Change(func(n *model.Node) {
			pin := readable(n)[index]
			transformerOf(n).AddColumn(output, *n.Port(pin.Port), pin.In)
		})
	})
	list.PlaceHolder = "from an input or a variable"
	f.Follow(func(n *model.Node) {
		list.Options = nil
		for _, pin := range readable(n) {
			if pin.In {
				pin.Name = transformerOf(n).InputName() + "." + pin.Name
			}
			list.Options = append(list.Options, pin.Name)
		}
		list.Display(-1)
	})
	f.Row("Add a column", list)
}
