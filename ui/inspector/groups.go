package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

func routerEditor() editor { return editor{pages: []page{{"Groups", routerPage}}} }

func unionEditor() editor { return editor{pages: []page{{"Groups", unionPage}}} }

func routerPage(p *nodePanel, f *nodeForm) {
	routes := func(n *model.Node) *[]model.Route { return &settings[*model.Router](n).Groups }
	p.groupList(f, func(f *nodeForm, index int) *form.Field {
		route := func(n *model.Node) *model.Route { return &(*routes(n))[index] }
		buttons := itemButtons(f, "Move the group up", "Remove the group", routes, index)
		name := f.Identifier(groupStyle(index, buttons), func(n *model.Node) *string { return &route(n).Name })
		style := formulaStyle("Condition", "For example: AMOUNT > 100", groupSection(index).At(model.FieldCondition))
		condition := addFormula(f, style, func(n *model.Node) *string { return &route(n).Condition })
		name.OnSubmitted = func(string) { condition.Begin(p.window.Canvas()) }
		condition.OnEnter = func() { p.OnOutput(name.Text) }
		f.Add(widget.NewSeparator())
		return name
	})
	portsHint(f)
}

func unionPage(p *nodePanel, f *nodeForm) {
	groups := func(n *model.Node) *[]model.Group { return &settings[*model.Union](n).Groups }
	p.groupList(f, func(f *nodeForm, index int) *form.Field {
		return f.Identifier(groupStyle(index, itemButtons(f, "Move the group up", "Remove the group", groups, index)),
			func(n *model.Node) *string { return &(*groups(n))[index].Name })
	})
	f.Hint("Each group takes one stream. Rows leave in the order of the groups. " +
		"Drop a node on the union's header to fill the next free group. " +
		"Ports are matched by name. If the names differ, link the pins one by one.")
}

// groupList adds the fields of each group, and a button for another. Fields returns the one for the group's name.
func (p *nodePanel) groupList(f *nodeForm, fields func(f *nodeForm, index int) *form.Field) {
	var last *form.Field
	f.Each(func(n *model.Node) int { return len(n.GroupNames()) }, func(f *nodeForm, index int) {
		last = fields(f, index)
	})
	f.Problems(model.At(model.FieldGroups))
	addButton(f, "Group", func() {
		if f.Change((*model.Node).AddGroup) {
			p.reveal(groupSection(len(p.current().GroupNames()) - 1).At(model.FieldName))
			last.Begin(p.window.Canvas())
		}
	})
}

func groupSection(index int) model.Section { return model.Section{Kind: model.Groups, Output: index} }

func groupStyle(index int, buttons fyne.CanvasObject) form.Style {
	return form.Style{Label: "Group name", Beside: buttons, Place: groupSection(index).At(model.FieldName)}
}
