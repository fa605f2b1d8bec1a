package workspace

import (
	"crypto/sha256"
	"path/filepath"
	"slices"

	"mapwright/model"
	"mapwright/model/workflow"
	"mapwright/runtime"
	engine "mapwright/runtime/workflow"
)

// Workflow is for an open workflow what a [Workspace] is for a mapping. It belongs to the window's goroutine.
type Workflow struct {
	// OnChange is called after the workflow, its path or its local settings have changed.
	OnChange func()
	OnNotice func(Notice)
	Emptiable

	history *model.History[workflow.Workflow]
	// file has the path, the folder and the version on disk, but no document.
	file    Draft
	unsaved bool
	local   Local
}

// OpenWorkflow starts work on the draft of a workflow, after an edit that is no undo step.
func OpenWorkflow(draft Draft, isUnsaved bool, prepare workflow.Edit) (*Workflow, error) {
	first, err := edited(draft.Workflow, prepare)
	draft.Workflow = nil
	return &Workflow{
		OnChange: func() {}, OnNotice: func(Notice) {}, history: model.NewHistory(first), file: draft,
		unsaved: isUnsaved,
	}, err
}

// edited copies twice, so that equal workflows also agree in which of their empty lists are nil.
func edited(w *workflow.Workflow, edit workflow.Edit) (*workflow.Workflow, error) {
	changed, err := w.With(edit)
	if err != nil {
		return nil, err
	}
	return changed.With()
}

// Current returns the present state, which never changes and so may be handed to other goroutines.
func (w *Workflow) Current() *workflow.Workflow { return w.history.Current() }

// Draft returns the present state with its file.
func (w *Workflow) Draft() Draft {
	draft := w.file
	draft.Workflow = w.Current()
	return draft
}

// Options tell the runtime where the workflow is, and what stands in for its databases and the clock.
func (w *Workflow) Options() runtime.Options {
	return runtime.Options{Path: w.file.Path, Dir: w.file.Dir, Tables: w.local.Tables, Clock: w.local.Clock}
}

// Local returns the settings that previews and runs use.
func (w *Workflow) Local() Local { return w.local }

// SetLocal changes them.
func (w *Workflow) SetLocal(local Local) {
	w.local = local
	w.OnChange()
}

// Apply makes an edit as one undo step, or tells the user why not.
func (w *Workflow) Apply(edit workflow.Edit) bool {
	err := w.Amend(&model.Gesture{}, edit)
	if err != nil {
		w.Refuse(err)
	}
	return err == nil
}

// Amend makes an edit that replaces the gesture's previous one, so that the gesture is one undo step.
func (w *Workflow) Amend(gesture *model.Gesture, edit workflow.Edit) error {
	before := w.Current()
	err := w.history.Advance(gesture, func(now *workflow.Workflow) (*workflow.Workflow, error) {
		return edited(now, edit)
	})
	if w.Current() != before {
		w.OnChange()
		w.tellOfChangedLinks(before)
	}
	return err
}

// tellOfChangedLinks says that disabling or enabling a task has rewritten a condition, which the canvas does not show.
func (w *Workflow) tellOfChangedLinks(before *workflow.Workflow) {
	wasDisabled := map[workflow.TaskID]bool{}
	for _, task := range before.AllTasks() {
		wasDisabled[task.ID] = task.Disabled
	}
	for _, task := range w.Current().AllTasks() {
		if was, existed := wasDisabled[task.ID]; !existed || was == task.Disabled {
			continue
		}
		old, _ := before.Find(task.ID)
		condition := workflow.IfSucceeded.Condition(task.Task)
		if slices.ContainsFunc(task.Graph.Links, func(link workflow.Link) bool {
			return link.Condition == condition && !slices.Contains(old.Graph.Links, link)
		}) {
			w.Say("So that the tasks after it still run, its links on success now test " + condition + ".")
		}
	}
}

// Say shows a short message in the status bar.
func (w *Workflow) Say(text string) { w.OnNotice(Notice{Text: text}) }

// Refuse tells the user why something was not done.
func (w *Workflow) Refuse(err error) { w.OnNotice(Notice{w.Explain(err), true}) }

// Explain words an error for the window.
func (w *Workflow) Explain(err error) string { return Explain(err, w.file.Dir) }

// Shorten names the files in a text from the workflow's folder.
func (w *Workflow) Shorten(text string) string { return relativePaths(text, w.file.Dir) }

// CanUndo reports whether there is a step to undo.
func (w *Workflow) CanUndo() bool { return w.history.CanUndo() }

// CanRedo reports whether there is a step to redo.
func (w *Workflow) CanRedo() bool { return w.history.CanRedo() }

// Undo takes back the last step.
func (w *Workflow) Undo() {
	w.history.Undo()
	w.OnChange()
}

// Redo makes the last undone step again.
func (w *Workflow) Redo() {
	w.history.Redo()
	w.OnChange()
}

// Modified reports whether there is work that closing would lose.
func (w *Workflow) Modified() bool { return w.unsaved || w.history.Modified() }

// MarkUnsaved makes the workflow count as modified until it is saved or reloaded.
func (w *Workflow) MarkUnsaved() {
	w.unsaved = true
	w.OnChange()
}

// Save writes the workflow to an absolute path, which becomes its file. The file is either old or wholly new.
func (w *Workflow) Save(path string) error {
	adopt := func(changed *workflow.Workflow) error {
		if name := filepath.Base(path); changed.Name == Untitled && w.file.Path == "" && workflow.IsFile(name) {
			changed.Name = name[:len(name)-len(workflow.Extension)]
		}
		return workflow.Relocate(w.file.Dir, filepath.Dir(path))(changed)
	}
	var data []byte
	err := w.history.Store(func(state *workflow.Workflow) (*workflow.Workflow, error) { return edited(state, adopt) },
		func(state *workflow.Workflow) (err error) {
			if data, err = workflow.Encode(state); err == nil && w.file.Path != "" {
				err = engine.CarryState(w.file.Path, path)
			}
			if err != nil {
				return err
			}
			return runtime.WriteFile(path, data)
		})
	if err == nil {
		w.file, w.unsaved = Draft{Path: path, Dir: filepath.Dir(path), Base: sha256.Sum256(data)}, false
		w.OnChange()
	}
	return err
}

// Reload loads the file's workflow as one undo step, after which nothing is unsaved.
func (w *Workflow) Reload(s Snapshot, prepare workflow.Edit) error {
	if s.Err != nil {
		return s.Err
	}
	err := w.history.Advance(&model.Gesture{}, func(*workflow.Workflow) (*workflow.Workflow, error) {
		return edited(s.Workflow, prepare)
	})
	if err != nil {
		return err
	}
	w.history.MarkSaved()
	w.file.Base, w.unsaved = s.Digest, false
	w.OnChange()
	return nil
}
