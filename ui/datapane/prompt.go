package datapane

import (
	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model/columnedit"
	"mapwright/ui/form"
)

const promptWidth = 320

// prompt asks for the one text that an action needs.
type prompt struct {
	label, button, text string
	action              func(text string) columnedit.Action
}

// show opens the prompt at a position in the window. It stays open while the action refuses the text.
func (q prompt) show(canvas fyne.Canvas, at fyne.Position, p *Pane) {
	entry, refusal := form.NewEntry(q.label, ""), form.NewNote()
	button := &widget.Button{Text: q.button, Importance: widget.HighImportance}
	content := container.NewVBox(widget.NewLabel(q.label), container.NewBorder(nil, nil, nil, button, entry), refusal)
	edge := &fynecanvas.Rectangle{StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1}
	popUp := widget.NewPopUp(container.NewStack(edge, container.NewPadded(content)), canvas)
	fit := func() { popUp.Resize(fyne.NewSize(promptWidth, popUp.MinSize().Height)) }
	entry.OnEscape = func() {
		canvas.Unfocus() // A hidden cursor would go on blinking.
		popUp.Hide()
	}
	button.OnTapped = func() {
		if err := p.Act(q.action(entry.Text)); err != nil {
			refusal.Resize(fyne.NewSize(content.Size().Width, 0))
			refusal.Tell(form.Sentence(p.workspace.Explain(err))+".", widget.DangerImportance)
			fit()
			return
		}
		entry.OnEscape()
	}
	entry.OnSubmitted = func(string) { button.OnTapped() }
	entry.SetText(q.text)
	fit()
	popUp.ShowAtPosition(at)
	entry.Begin(canvas)
}
