package inspector

import (
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
)

func normalizerEditor() editor { return editor{laterPages: []page{{"Keys", normalizerPage}}} }

func normalizerPage(p *nodePanel, f *nodeForm) {
	optionalNumber(f, form.Style{Label: "First key", Placeholder: "1"}, func(n *model.Node) **int64 {
		return &settings[*model.Normalizer](n).FirstKey
	})
	f.Hint("The GK_ ports number the input rows.")
	p.persistField(f)
}

func (p *nodePanel) gatherButton(f *nodeForm, id model.PortID) {
	following := func() []model.PortID { return p.workspace.Graph().Vertex(p.id).Gatherable(id) }
	f.When(func(*model.Node) bool { return following() != nil }, func(f *nodeForm) {
		button := widget.NewButton("", func() { p.workspace.Apply(model.Gather(p.id, id)) })
		f.Follow(func(*model.Node) { button.SetText("Take in the next " + form.Plural(len(following()), "port")) })
		f.Row("", button)
	})
}
