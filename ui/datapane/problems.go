package datapane

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/workspace"
)

// problemList lists every error, and then every warning. Only the rows in view have widgets.
type problemList struct {
	widget.BaseWidget
	workspace *workspace.Workspace
	all       []model.Problem
	list      *widget.List
	blank     *widget.Label
}

func newProblemList(w *workspace.Workspace, visit func(model.Problem)) *problemList {
	l := &problemList{workspace: w}
	l.blank = &widget.Label{
		Text: "No problems. Errors and warnings are listed here as you edit.", Importance: widget.LowImportance,
	}
	l.list = widget.NewList(func() int { return len(l.all) }, newProblemRow, l.updateRow)
	l.list.OnSelected = func(index widget.ListItemID) {
		// A row that stayed selected would not answer a second click.
		l.list.UnselectAll()
		problem := l.all[index]
		visit(problem)
		w.Say(problem.Error())
	}
	l.ExtendBaseWidget(l)
	return l
}

func (l *problemList) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(l.list, container.NewCenter(l.blank)))
}

func (l *problemList) display(problems []model.Problem) {
	slices.SortStableFunc(problems, func(a, b model.Problem) int { return cmp.Compare(b.Severity, a.Severity) })
	l.all = problems
	form.SetVisible(l.blank, len(problems) == 0)
	if l.Visible() {
		l.list.Refresh()
	}
}

func newProblemRow() fyne.CanvasObject {
	remove := &widget.Button{Text: "Remove link"}
	return container.NewBorder(nil, nil, container.NewPadded(widget.NewIcon(nil)), remove,
		&widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

// updateRow gives a button to a broken link, since the canvas cannot draw it.
func (l *problemList) updateRow(index widget.ListItemID, row fyne.CanvasObject) {
	problem, parts := l.all[index], row.(*fyne.Container).Objects
	text := parts[0].(*widget.Label)
	icon := parts[1].(*fyne.Container).Objects[0].(*widget.Icon)
	remove := parts[2].(*widget.Button)
	text.Text = form.Shorten(strings.Join(strings.Fields(problem.Error()), " "), 300)
	icon.Resource = theme.NewWarningThemedResource(theme.WarningIcon())
	if problem.Severity == model.Error {
		icon.Resource = theme.NewErrorThemedResource(theme.ErrorIcon())
	}
	remove.Hidden = problem.Link == nil
	remove.OnTapped = func() { l.workspace.Apply(model.Remove(nil, []model.Link{*problem.Link})) }
	row.Refresh()
}
