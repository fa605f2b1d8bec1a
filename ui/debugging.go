package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/runtime/preview"
	"mapwright/ui/debugger"
	"mapwright/ui/form"
)

func debuggingCommands() []editorCommand {
	withRows := func(run func(*debugger.Panel)) func(*editor) {
		return func(e *editor) {
			cursor, ok := e.preview.Cursor()
			if !ok {
				e.Say("Select a node that has rows first.")
				return
			}
			e.preview.MoveTo(cursor.Row)
			run(e.debugger)
		}
	}
	return []editorCommand{
		{menu: "Mapping", label: "Explain This Cell", shortcut: shifted(fyne.KeyE), run: withRows((*debugger.Panel).Explain)},
		{menu: "Mapping", label: "Follow This Row", shortcut: shifted(fyne.KeyF), run: withRows((*debugger.Panel).Follow)},
		{menu: "Mapping", label: "Step Forward", shortcut: control(fyne.KeyRightBracket), run: withRows(func(p *debugger.Panel) { p.Step(1) })},
		{menu: "Mapping", label: "Step Back", shortcut: control(fyne.KeyLeftBracket), run: withRows(func(p *debugger.Panel) { p.Step(-1) })},
	}
}

// wireDebugger lets the debugger take the inspector's place while it is open.
func (e *editor) wireDebugger() {
	d := debugger.New(e.preview, e.scheduler, e.inspector.Layer)
	e.debugger, e.preview.OnEscape = d, d.Close
	d.OnToggle = func() {
		// A field that is hidden must not go on taking keys.
		if focused, ok := e.window.Canvas().Focused().(fyne.CanvasObject); ok && !e.preview.Holds(focused) {
			e.window.Canvas().Focus(e.graph)
		}
		form.SetVisible(e.inspector.Container, !d.Visible())
		e.side.Refresh()
	}
	d.OnPath = e.relight
	d.OnNode = func(id model.NodeID) {
		if id != e.selected && e.Mapping().Node(id) != nil {
			e.graph.Select(canvas.Selection{Boxes: []canvas.BoxID{boxID(id)}})
			e.graph.Reveal(boxID(id))
			e.turnTo(id)
			e.relight()
		}
	}
	d.OnEdit = func(node *model.Node, place model.Place) {
		d.Close()
		// The rows of a paused preview may be of a node that has changed since.
		if e.Mapping().Node(node.ID) == node {
			e.showProblem(model.Problem{Node: node.ID, Place: place})
		}
	}
}

// relight picks out the path of the row that is being followed, or else the lineage of the selected ports.
func (e *editor) relight() {
	if path := e.debugger.Path(); path != nil {
		e.graph.SetSpotlight(e.spotlightOn(path))
	} else {
		e.graph.SetSpotlight(e.lineageOf(e.graph.Selection()))
	}
}

// spotlightOn goes by the nodes' ids, since the path may be of an earlier state of the mapping.
func (e *editor) spotlightOn(path *preview.Path) canvas.Spotlight {
	light := canvas.Spotlight{Boxes: map[canvas.BoxID]canvas.Caption{}, Wires: map[[2]canvas.Pin]bool{}}
	exits := map[canvas.BoxID][]preview.Exit{}
	for _, stop := range path.Stops {
		text, lost := debugger.Outcome(path, stop)
		caption := canvas.Caption{Text: text}
		if lost {
			caption.Level = canvas.Warning
		}
		light.Boxes[boxID(stop.Vertex.ID)], exits[boxID(stop.Vertex.ID)] = caption, stop.Exits
	}
	for _, stop := range path.Stops {
		for _, partner := range stop.Partners {
			if box := boxID(partner.Node().ID); exits[box] == nil {
				light.Boxes[box] = canvas.Caption{Text: "With row " + partner.Label()}
				exits[box] = []preview.Exit{{Outlet: model.Outlet{Output: partner.OutputIndex()}}}
			} else if strings.HasPrefix(light.Boxes[box].Text, "With") {
				light.Boxes[box] = canvas.Caption{Text: "With several rows"}
			}
		}
	}
	for _, wire := range e.drawing.scene.Wires {
		from := e.drawing.boxes[wire.From.Box]
		output := from.OutputOf(from.rows[wire.From.Row].pins[0])
		_, reached := light.Boxes[wire.To.Box]
		if reached && slices.ContainsFunc(exits[wire.From.Box], func(exit preview.Exit) bool { return exit.Outlet.Output == output }) {
			light.Wires[[2]canvas.Pin{wire.From, wire.To}] = true
		}
	}
	return light
}
