package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// problemRow shows a problem, with a button that goes to it and one that fixes it.
type problemRow struct {
	*fyne.Container
	parent  *fyne.Container
	note    *form.Note
	button  *widget.Button
	fix     *form.FixButton
	problem model.Problem
}

func newProblemRow(i *Inspector) *problemRow {
	r := &problemRow{note: form.NewNote(), fix: form.NewFixButton(i.workspace)}
	r.button = widget.NewButton("Show", func() { i.OnProblem(r.problem) })
	r.Container = container.NewBorder(widget.NewSeparator(), r.fix.Container, nil, container.NewCenter(r.button),
		r.note)
	return r
}

// display shows the first of the problems, and takes no room if there are none.
func (r *problemRow) display(problems []model.Problem) {
	form.SetVisible(r.Container, len(problems) > 0)
	defer r.parent.Layout.Layout(r.parent.Objects, r.parent.Size())
	if len(problems) == 0 {
		return
	}
	r.problem = problems[0]
	r.note.Tell(r.problem.Error(), form.ImportanceOf(r.problem))
	r.fix.Offer(r.problem)
	form.SetVisible(r.button, r.problem.Place != model.Place{})
	r.Refresh()
}
