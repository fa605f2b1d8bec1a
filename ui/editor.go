package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/datapane"
	"mapwright/ui/debugger"
	"mapwright/ui/inspector"
	"mapwright/ui/workspace"
)

// editor is the window's content while a mapping is open. It joins the panels to each other.
type editor struct {
	*workspace.Workspace
	scheduler *workspace.Scheduler
	window    fyne.Window
	content   fyne.CanvasObject
	graph     *canvas.Graph
	drawing   drawing
	inspector *inspector.Inspector
	preview   *datapane.Pane
	debugger  *debugger.Panel
	// side has the inspector, and the debugger that takes its place.
	side     *fyne.Container
	status   *statusBar
	quickAdd *quickAdd
	dock     *dock
	tests    *savedTests
	// finder is nil until it is first asked for.
	finder *finder
	// splits are the dividers whose places are remembered, by name.
	splits map[string]*container.Split
	// selected is the node that the inspector and the preview show, or zero.
	selected model.NodeID
}

func newEditor(w *workspace.Workspace, scheduler *workspace.Scheduler, window fyne.Window) *editor {
	e := &editor{Workspace: w, scheduler: scheduler, window: window, graph: canvas.NewGraph()}
	e.inspector, e.preview = inspector.New(w, scheduler, window), datapane.New(w, scheduler)
	e.status = newStatusBar(e.preview.ListProblems)
	w.OnNotice = e.status.tell
	e.inspector.OnPort, e.inspector.OnOutput, e.inspector.OnProblem = e.followPort, e.preview.ShowOutput, e.showProblem
	e.inspector.SpotBefore, e.inspector.OnAdded = e.spotBefore, func(id model.NodeID) { e.graph.Reveal(boxID(id)) }
	e.inspector.OnSplit = e.splitTarget
	e.inspector.Result, e.inspector.OnAllowQuery, e.preview.OnProblem = e.preview.Sum, e.preview.AllowQuery, e.showProblem
	e.preview.OnResult = func() {
		e.status.count(e.AllProblems())
		e.inspector.SyncResults()
		e.redraw()
	}
	e.wireGraph()
	e.wireDebugger()
	e.tests = newSavedTests(e)
	e.quickAdd = newQuickAdd(e)

	ghosts := container.NewWithoutLayout()
	left := container.NewVSplit(container.NewStack(e.graph, e.quickAdd.layer), e.preview.Container)
	left.Offset = 0.62
	e.dock = newDock(e, left)
	e.side = container.NewPadded(e.inspector.Container, e.debugger.Container)
	both := container.NewHSplit(e.dock.Container, e.side)
	both.Offset = 0.68
	e.splits = map[string]*container.Split{"preview": left, "inspector": both}
	palette := container.NewBorder(nil, nil, nil, widget.NewSeparator(), newPalette(e, ghosts))
	// Fyne can miss that a child has grown if a later one changes too, so the status bar, which grows for a run, is the last.
	work := container.NewBorder(nil, nil, palette, nil, both)
	e.content = container.NewStack(container.NewBorder(nil, e.status.Container, nil, nil, work), e.inspector.Layer.Container, ghosts)
	return e
}

// sync brings every panel into line with the mapping.
func (e *editor) sync() {
	e.status.tell(workspace.Notice{})
	e.status.count(e.AllProblems())
	e.redraw()
	e.follow(e.graph.Selection())
	e.preview.Sync()
	e.inspector.Sync()
	e.dock.sync()
	e.tests.sync()
}

func (e *editor) redraw() {
	e.drawing = drawGraph(e.Graph(), e.problemsOnCanvas, e.preview.Result)
	e.graph.SetScene(e.drawing.scene)
}

// problemsOnCanvas puts first what the data is found to do, unless the node has an error of its own.
func (e *editor) problemsOnCanvas(node model.NodeID) []model.Problem {
	problems := e.ProblemsOf(node)
	if len(problems) > 0 && problems[0].Severity != model.Warning {
		return problems
	}
	return append(slices.DeleteFunc(slices.Clone(e.Findings), func(p model.Problem) bool { return p.Node != node }), problems...)
}

// follow shows the selected node, or the mapping itself unless exactly one is.
func (e *editor) follow(selection canvas.Selection) {
	var id model.NodeID
	if len(selection.Boxes) == 1 {
		id = nodeID(selection.Boxes[0])
	}
	if id != e.selected {
		e.turnTo(id)
		e.debugger.NodeSelected(id)
	}
	e.relight()
}

func (e *editor) turnTo(id model.NodeID) {
	e.quickAdd.noteDeselected(e.selected)
	e.selected = id
	e.inspector.Inspect(id)
	e.preview.Select(id)
}

// showFirstView selects the last node that a run needs, or else the last of all, and brings the mapping into view.
func (e *editor) showFirstView() {
	order := e.Graph().Order
	if len(order) == 0 {
		return
	}
	last := order[len(order)-1].ID
	for _, v := range order {
		if v.Runs {
			last = v.ID
		}
	}
	e.selectNode(last)
	// A newly imported mapping starts at the note that says what it needs. A few nodes can be read when seen whole.
	const fewNodes = 6
	switch notes := e.Mapping().NoteIDs(); {
	case e.CameWithoutLayout && len(notes) > 0:
		e.graph.ReadFrom(boxID(notes[0]))
	case e.CameWithoutLayout && len(order) > fewNodes:
		e.graph.ReadFrom(boxID(order[0].ID))
	default:
		e.graph.FitAround(boxID(last))
	}
}

// selectNode turns to a node's settings.
func (e *editor) selectNode(id model.NodeID) {
	e.debugger.Close()
	e.graph.Select(canvas.Selection{Boxes: []canvas.BoxID{boxID(id)}})
	e.follow(e.graph.Selection())
}

func (e *editor) selectAll() {
	var all canvas.Selection
	for _, box := range e.drawing.scene.Boxes {
		all.Boxes = append(all.Boxes, box.ID)
	}
	for _, note := range e.drawing.scene.Notes {
		all.Notes = append(all.Notes, note.ID)
	}
	e.graph.Select(all)
	e.follow(all)
}

// showProblem takes one that is of no node to be of a parameter.
func (e *editor) showProblem(problem model.Problem) {
	if problem.Node == (model.NodeID{}) {
		e.debugger.Close()
		e.graph.Select(canvas.Selection{})
		e.follow(canvas.Selection{})
		e.inspector.ShowParameters()
		return
	}
	e.selectPlace(problem.Node, problem.Place)
	e.inspector.Visit(problem)
}
