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
	list      *form.WrappingList
	blank     *widget.Label
}

func newProblemList(w *workspace.Workspace, visit func(model.Problem)) *problemList {
	l := &problemList{workspace: w}
	l.blank = &widget.Label{Importance: widget.LowImportance}
	l.list = form.NewWrappingList(func() int { return len(l.all) }, l.newRow, l.updateRow, l.wording)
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
	blank := "No problems. Errors and warnings are listed here as you edit."
	if reason := l.workspace.Unchecked; reason != "" {
		blank = "The rows are not checked, because " + reason + "."
	}
	if blank != l.blank.Text {
		l.blank.SetText(blank)
	}
	form.SetVisible(l.blank, len(problems) == 0)
	if l.Visible() {
		l.list.Fit()
	}
}

func (l *problemList) Show() {
	l.BaseWidget.Show()
	l.list.Fit()
}

// wording is all that decides the height of a row.
func (l *problemList) wording(index widget.ListItemID) string {
	texts := []string{l.all[index].Error()}
	for _, cure := range l.all[index].Cures {
		texts = append(texts, cure.Label)
	}
	return strings.Join(texts, "\n")
}

// problemRow is a line of the list.
type problemRow struct {
	widget.BaseWidget
	icon *widget.Icon
	text *widget.Label
	fix  *form.FixButton
}

func (l *problemList) newRow() fyne.CanvasObject {
	r := &problemRow{
		icon: widget.NewIcon(nil), text: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		fix: form.NewFixButton(l.workspace),
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *problemRow) CreateRenderer() fyne.WidgetRenderer {
	icon, fix := container.NewCenter(container.NewPadded(r.icon)), container.NewCenter(r.fix.Container)
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, icon, fix, r.text))
}

func (l *problemList) updateRow(index widget.ListItemID, object fyne.CanvasObject) {
	problem, row := l.all[index], object.(*problemRow)
	row.text.Text = form.Sentence(form.Shorten(strings.Join(strings.Fields(problem.Error()), " "), 1200))
	row.text.Wrapping, row.text.Truncation = fyne.TextWrapWord, fyne.TextTruncateOff
	if index >= form.MostWrapped {
		row.text.Wrapping, row.text.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
	}
	row.icon.Resource = theme.NewErrorThemedResource(theme.ErrorIcon())
	if form.ShowsAsWarning(problem) {
		row.icon.Resource = theme.NewWarningThemedResource(theme.WarningIcon())
	}
	row.fix.Offer(problem)
	row.Refresh()
}
