package inspector

import (
	"fmt"

	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/setting"
)

func sequenceEditor() editor { return editor{pages: []page{{"Numbers", sequencePage}}} }

func sequencePage(p *nodePanel, f *nodeForm) {
	sequence := settings[*model.Sequence]
	optionalNumber(f, form.Style{Label: setting.Label(model.FieldStart), Placeholder: "1"},
		func(n *model.Node) **int64 { return &sequence(n).Start })
	optionalNumber(f, form.Style{Label: "Step", Placeholder: "1", Place: model.At(model.FieldStep)},
		func(n *model.Node) **int64 { return &sequence(n).Step })
	end := form.Style{Label: setting.Label(model.FieldEnd), Placeholder: "none", Place: model.At(model.FieldEnd)}
	optionalNumber(f, end, func(n *model.Node) **int64 { return &sequence(n).End })
	cycles := func(n *model.Node) bool { return sequence(n).Cycle }
	f.When(func(n *model.Node) bool { return sequence(n).End != nil || cycles(n) }, func(f *nodeForm) {
		f.Check("Start again after the end", cycles, func(n *model.Node, on bool) {
			sequence(n).Cycle = on
			if !on {
				sequence(n).Restart = nil
			}
		})
	})
	f.When(func(n *model.Node) bool { return cycles(n) || sequence(n).Restart != nil }, func(f *nodeForm) {
		restart := form.Style{Label: "Start again at", Placeholder: "the start", Place: model.At(model.FieldRestart)}
		optionalNumber(f, restart, func(n *model.Node) **int64 { return &sequence(n).Restart })
	})
	p.persistField(f)
	f.Hint("Drag NEXTVAL onto a node that rows pass through. CURRVAL is NEXTVAL plus the step.")
}

// persistField shows what a run would do, which follows the node's targets until the user chooses.
func (p *nodePanel) persistField(f *nodeForm) {
	stated := func(n *model.Node) **bool { return n.Settings.(model.Numberer).PersistSetting() }
	persists := func(*model.Node) bool { return p.workspace.Graph().Persists(p.workspace.Graph().Vertex(p.id)) }
	f.Check(setting.Label(model.FieldPersist), persists, func(n *model.Node, on bool) { *stated(n) = &on })
	note := form.NewNote()
	f.Add(note)
	f.Follow(func(n *model.Node) {
		const saved = "A run that succeeds saves the next number in a file beside the mapping. " +
			"The preview does not change that number."
		keeper := p.workspace.Graph().TargetThatKeepsNumbers(p.workspace.Graph().Vertex(p.id))
		switch on := persists(n); {
		case on && *stated(n) == nil:
			note.Tell(fmt.Sprintf("This is on because %q keeps the rows of earlier runs. %s", keeper.Name, saved),
				widget.LowImportance)
		case on:
			note.Tell(saved, widget.LowImportance)
		case keeper != nil:
			note.Tell(fmt.Sprintf("Every run gives the same numbers, although %q keeps the rows of earlier runs.",
				keeper.Name), widget.WarningImportance)
		default:
			note.Tell("Every run gives the same numbers.", widget.LowImportance)
		}
	})
}
