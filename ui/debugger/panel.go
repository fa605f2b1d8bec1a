// Package debugger is the panel that says why the preview's cell has its value, and what happened to its row.
// It uses the model, the runtime's public packages, the workspace and the parts in ui, and no other panel.
package debugger

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/formula"
	"mapwright/ui/workspace"
)

// Rows is what the debugger needs from the pane that shows the preview's rows.
type Rows interface {
	// Cursor returns the cell that the user is at, if there is one.
	Cursor() (workspace.Cursor, bool)
	// MoveTo puts the cursor on another row.
	MoveTo(row int)
	// Visit puts the cursor on a value, and does not report that move.
	Visit(preview.Spot)
	// WatchCursor sets the function that is called after each other move of the cursor.
	WatchCursor(moved func(workspace.Pick))
}

// Panel follows the preview's cursor while it is open.
type Panel struct {
	*fyne.Container
	// OnToggle is called when the panel opens or closes, and OnPath when [Panel.Path] has changed.
	OnToggle, OnPath func()
	// OnNode must select a node without closing the panel.
	OnNode func(model.NodeID)
	// OnEdit is called with an expression that the user wants to change.
	OnEdit func(*model.Node, model.Place)

	pane Rows
	task *workspace.Task
	// following is set while the row's path is shown rather than the cell's value.
	following bool
	path      *preview.Path
	// answer is what the tree shows beneath the trial. visited is the history for the Back button.
	answer  []*item
	visited []preview.Spot
	tracing *preview.Tracing

	back              *form.IconButton
	valueTab, pathTab *widget.Button
	stepper
	trial *trial
	tree  *Tree
}

// New returns a panel that is closed.
func New(pane Rows, scheduler *workspace.Scheduler, layer *formula.Layer) *Panel {
	p := &Panel{pane: pane, task: scheduler.NewTask()}
	p.tree, p.trial = newTree(p.Close), newTrial(p, scheduler, layer)
	p.back = form.NewIconButton("Back to the last value", theme.NavigateBackIcon(), p.Back)
	p.valueTab, p.pathTab = widget.NewButton("Why this value", p.Explain), widget.NewButton("Follow this row", p.Follow)
	head := container.NewHBox(p.back, p.valueTab, p.pathTab, layout.NewSpacer(),
		form.NewIconButton("Back to the node's settings", theme.CancelIcon(), p.Close))
	top := container.NewVBox(head, p.newStepper(), p.trial.view, widget.NewSeparator())
	p.Container = container.NewBorder(top, nil, nil, nil, p.tree.scroll)
	p.Hide()
	pane.WatchCursor(p.picked)
	return p
}

// picked opens the panel after a click on a cell or a row, and otherwise follows the cursor if the panel is open.
func (p *Panel) picked(how workspace.Pick) {
	if how != workspace.Moved {
		p.visited = nil
		p.open(how == workspace.PickedRow)
	} else if p.Visible() {
		p.update(false)
	}
}

// Explain opens the panel on the cursor's value.
func (p *Panel) Explain() { p.open(false) }

// Follow opens the panel on the path of the cursor's row.
func (p *Panel) Follow() { p.open(true) }

func (p *Panel) open(following bool) {
	p.following = following
	p.valueTab.Importance, p.pathTab.Importance = widget.MediumImportance, widget.LowImportance
	if following {
		p.valueTab.Importance, p.pathTab.Importance = widget.LowImportance, widget.MediumImportance
	}
	p.valueTab.Refresh()
	p.pathTab.Refresh()
	if !p.Visible() {
		p.tree.show(nil, true)
		p.Show()
		p.OnToggle()
	}
	p.update(true)
}

// Close gives the room back to the inspector.
func (p *Panel) Close() {
	if p.Visible() {
		p.Stop()
		p.visited, p.answer, p.tracing = nil, nil, nil
		p.setPath(nil)
		p.Hide()
		p.OnToggle()
	}
}

// Stop cancels the work that is in progress.
func (p *Panel) Stop() {
	p.task.Cancel()
	p.trial.stop()
}

// Path returns the path that is being followed, or nil.
func (p *Panel) Path() *preview.Path { return p.path }

func (p *Panel) setPath(path *preview.Path) {
	if p.path != path {
		p.path = path
		p.OnPath()
	}
}

// NodeSelected shows the followed row at a node on its path. For any other node the panel closes.
func (p *Panel) NodeSelected(id model.NodeID) {
	if p.path != nil {
		for _, stop := range p.path.Stops {
			if row := rowAt(stop); stop.Vertex.ID == id && row.Exists() {
				p.show(row.Whole())
				return
			}
		}
	}
	p.Close()
}

// update computes the answer for the cursor in the background.
// The last answer stays until then, so that stepping does not flicker.
func (p *Panel) update(fromTop bool) {
	cursor, ok := p.pane.Cursor()
	if cursor.Tracing != p.tracing {
		p.tracing, p.visited = cursor.Tracing, nil
	}
	p.syncControls(cursor, ok)
	if !p.following || !ok {
		p.setPath(nil)
	}
	if !ok {
		p.task.Cancel()
		p.showAnswer([]*item{{text: "No rows get here.", colour: theme.ColorNamePlaceHolder}}, true)
		return
	}
	following, w := p.following, itemBuilder{cursor.Tracing, p}
	p.task.Start(func(ctx context.Context) func() {
		items, path, err := w.answer(ctx, cursor.Spot(), following)
		if err != nil {
			items = []*item{{text: form.Sentence(err.Error()), colour: theme.ColorNameError}}
		}
		if cursor.Stale {
			items = slices.Insert(items, 0, &item{
				text:   "The preview is paused, so this is from before your latest edits.",
				colour: theme.ColorNameWarning,
			})
		}
		return func() {
			p.setPath(path)
			p.showAnswer(items, fromTop)
		}
	})
}

func (p *Panel) showAnswer(answer []*item, fromTop bool) {
	p.answer = answer
	p.tree.show(append(p.trial.items(), answer...), fromTop)
}

func (p *Panel) syncControls(cursor workspace.Cursor, ok bool) {
	form.SetEnabled(p.back, len(p.visited) > 0)
	p.syncStepper(cursor, ok)
	p.trial.follow(cursor, ok)
}

// show moves the cursor, and leaves the answer as it is.
func (p *Panel) show(spot preview.Spot) {
	p.OnNode(spot.Node().ID)
	p.pane.Visit(spot)
	p.syncControls(p.pane.Cursor())
}

// visit follows a link to a value.
func (p *Panel) visit(spot preview.Spot) {
	if cursor, ok := p.pane.Cursor(); ok {
		p.visited = append(p.visited, cursor.Spot())
	}
	p.show(spot)
	p.open(false)
}

// Back returns to where the last link was followed from.
func (p *Panel) Back() {
	if last := len(p.visited) - 1; last >= 0 {
		spot := p.visited[last]
		p.visited = p.visited[:last]
		p.show(spot)
		p.open(false)
	}
}
