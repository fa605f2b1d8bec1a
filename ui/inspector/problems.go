package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

// problemRow shows a problem, with a button that goes to it. A broken link is not drawn on
// the canvas, so for that problem the button removes the link.
type problemRow struct {
	*fyne.Container
	parent  *fyne.Container
	note    *form.Note
	button  *widget.Button
	problem model.Problem
}

func newProblemRow(i *Inspector) *problemRow {
	r := &problemRow{note: form.NewNote()}
	r.button = widget.NewButton("", func() {
		if link := r.problem.Link; link != nil {
			i.workspace.Apply(model.Remove(nil, []model.Link{*link}))
		} else {
			i.OnProblem(r.problem)
		}
	})
	r.Container = container.NewBorder(widget.NewSeparator(), nil, nil, container.NewCenter(r.button), r.note)
	return r
}

// display shows the first of the problems, and takes no room if there are none.
func (r *problemRow) display(problems []model.Problem) {
	form.SetVisible(r.Container, len(problems) > 0)
	defer r.parent.Layout.Layout(r.parent.Objects, r.parent.Size())
	if len(problems) == 0 {
		return
	}
	problem := problems[0]
	r.problem = problem
	r.note.Tell(problem.Error(), form.ImportanceOf(problem))
	action := "Show"
	if problem.Link != nil {
		action = "Remove link"
	}
	if r.button.Text != action {
		r.button.SetText(action)
	}
	hasPlace := problem.Place != model.Place{}
	form.SetVisible(r.button, problem.Link != nil || hasPlace)
	r.Refresh()
}
