package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/ui/datapane"
	"mapwright/ui/debugger"
	"mapwright/ui/diagram"
	"mapwright/ui/inspector"
	"mapwright/ui/workspace"
)

// editor is the window's content while a mapping is open. It joins the panels to each other.
type editor struct {
	*workspace.Workspace
	scheduler *workspace.Scheduler
	window    fyne.Window
	content   fyne.CanvasObject
	diagram   *diagram.Diagram
	inspector *inspector.Inspector
	preview   *datapane.Pane
	debugger  *debugger.Panel
	// side has the inspector, and the debugger that takes its place.
	side   *fyne.Container
	status *statusBar
	tests  *savedTests
	// splits are the dividers whose places are remembered, by name.
	splits map[string]*container.Split
}

func newEditor(w *workspace.Workspace, scheduler *workspace.Scheduler, window fyne.Window) *editor {
	e := &editor{Workspace: w, scheduler: scheduler, window: window}
	e.diagram = diagram.New(w, scheduler, window, e)
	e.inspector, e.preview = inspector.New(w, scheduler, window), datapane.New(w, scheduler)
	e.status = newStatusBar(e.preview.ListProblems)
	w.OnNotice = e.status.showMessage
	e.inspector.OnPort, e.inspector.OnOutput, e.inspector.OnProblem = e.followPort, e.preview.ShowOutput, e.showProblem
	e.inspector.PositionBefore, e.inspector.OnAdded = e.diagram.SpotBefore, e.diagram.Reveal
	e.inspector.OnSplit = e.diagram.SplitTarget
	e.inspector.Result, e.inspector.OnAllowQuery = e.preview.Summarize, e.preview.AllowQuery
	e.preview.OnProblem = e.showProblem
	e.preview.OnResult = func() {
		e.status.count(e.AllProblems())
		e.inspector.SyncResults()
		e.diagram.Redraw()
	}
	e.wireDebugger()
	e.tests = newSavedTests(e)

	left := container.NewVSplit(e.diagram.Content, e.preview.Container)
	left.Offset = 0.62
	e.side = container.NewPadded(e.inspector.Container, e.debugger.Container)
	both := container.NewHSplit(e.diagram.WithDock(left), e.side)
	both.Offset = 0.68
	e.splits = map[string]*container.Split{"preview": left, "inspector": both}
	palette := container.NewBorder(nil, nil, nil, widget.NewSeparator(), e.diagram.Palette)
	// Fyne can miss that a child has grown if a later child changes too. The status bar grows for a run, so it is last.
	work := container.NewBorder(nil, nil, palette, nil, both)
	e.content = container.NewStack(container.NewBorder(nil, e.status.Container, nil, nil, work),
		e.inspector.Layer.Container, e.diagram.DragLayer)
	return e
}

// sync updates every panel after a change of the mapping.
func (e *editor) sync() {
	e.status.showMessage(workspace.Notice{})
	e.status.count(e.AllProblems())
	e.diagram.Sync()
	e.preview.Sync()
	e.inspector.Sync()
	e.tests.sync()
}

// showProblem goes to the setting that has the problem. A problem without a node is about a parameter.
func (e *editor) showProblem(problem model.Problem) {
	if problem.Node == (model.NodeID{}) {
		e.debugger.Close()
		e.diagram.SelectNothing()
		e.inspector.ShowParameters()
		return
	}
	e.diagram.SelectPlace(problem.Node, problem.Place)
	e.inspector.Visit(problem)
}

func (e *editor) showNode(id model.NodeID) {
	e.inspector.Inspect(id)
	e.preview.Select(id)
}

func (e *editor) followPort(port model.PortID) {
	e.preview.Reveal(port)
	e.diagram.FollowPort(port)
}

// NodeSelected implements [diagram.Host], as the methods below do.
func (e *editor) NodeSelected(id model.NodeID) {
	e.showNode(id)
	e.debugger.NodeSelected(id)
}

func (e *editor) Result(id model.NodeID) *runtime.NodePreview { return e.preview.Result(id) }

func (e *editor) ChosenOutput() string              { return e.preview.ChosenOutput() }
func (e *editor) ShowSettings()                     { e.debugger.Close() }
func (e *editor) ShowOutput(name string)            { e.preview.ShowOutput(name) }
func (e *editor) RevealSetting(place model.Place)   { e.inspector.Reveal(place) }
func (e *editor) EditSetting(problem model.Problem) { e.inspector.Visit(problem) }
