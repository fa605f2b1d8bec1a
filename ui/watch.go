package ui

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/ui/diagram"
	"mapwright/ui/workspace"
)

// diskWatch follows the open mapping's file.
type diskWatch struct {
	banner *fyne.Container
	last   workspace.Snapshot
	// reported is the state of the file that the user already knows about.
	reported diskState
	// busy is set during a check, so that checks do not pile up on a slow network drive.
	busy bool
}

type diskState struct {
	digest    workspace.Digest
	readError string
}

func (w *diskWatch) reset() {
	w.reported = diskState{}
	setBanner(w.banner, nil)
}

// checkDisk looks in the background whether another program has changed the file.
func (d *designer) checkDisk() {
	e := d.editor
	if e == nil || e.Path() == "" || d.watch.busy {
		return
	}
	last, stored := d.watch.last, e.Stored()
	if last.Path != e.Path() {
		last = workspace.Snapshot{Path: e.Path()}
	}
	d.watch.busy = true
	d.scheduler.NewTask().Start(func(context.Context) func() {
		now := last.Again()
		return func() {
			if d.editor != e {
				return
			}
			d.watch.busy, d.watch.last = false, now
			// Ignore the result if the mapping was saved meanwhile, or if a dialog is asking about it.
			if e.Path() == now.Path && e.Stored() == stored && d.window.Canvas().Overlays().Top() == nil {
				d.handleFileState(now)
			}
		}
	})
}

func (d *designer) handleFileState(now workspace.Snapshot) {
	e, name, state := d.editor, strconv.Quote(d.documentName()), diskState{digest: now.Digest}
	if now.Err != nil {
		state.readError = now.Err.Error()
	}
	keep := answer{"Keep Mine", func() {
		setBanner(d.watch.banner, nil)
		e.MarkUnsaved()
	}}
	saveAs := answer{"Save As…", d.commands.saveAs.run}
	tell := func(title, text string, answers ...answer) {
		d.watch.reported = state
		setBanner(d.watch.banner, newBanner(theme.ColorNameWarning, title, shortParagraph(text), answers...))
	}
	switch {
	case now.Err == nil && now.Digest == e.Stored():
		d.watch.reset()
	case state == d.watch.reported:
	case errors.Is(now.Err, fs.ErrNotExist):
		tell(name+" has been deleted or moved", "The mapping is still open here. Save writes the file again.",
			answer{"Save", d.commands.save.run}, keep, saveAs)
	case now.Err != nil:
		tell(name+" has changed on disk, and cannot be read", e.Explain(now.Err), keep, saveAs)
	case e.Modified():
		tell(name+" has changed on disk", "You have unsaved changes too. If you reload, Undo restores them.",
			answer{"Reload", func() { d.reload(now) }}, keep, saveAs)
	default:
		d.reload(now)
	}
}

func (d *designer) reload(now workspace.Snapshot) {
	if err := d.editor.Reload(now, diagram.PlaceNewNodes()); err != nil {
		d.showError("The mapping cannot be reloaded", err)
		return
	}
	d.watch.reset()
	d.editor.Say(fmt.Sprintf("Reloaded %q, which had changed on disk. Undo restores the previous version.",
		d.documentName()))
}
