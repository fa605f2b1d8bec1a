package ui

func (d *designer) hasWorkAtStake() bool {
	return d.running != nil || d.editor != nil && d.editor.Modified()
}

// leave goes on once the open mapping may be dropped.
func (d *designer) leave(then func()) {
	overlays := d.window.Canvas().Overlays()
	switch {
	case d.leaving != nil && d.leaving == overlays.Top():
	case d.running != nil:
		d.ask("Stop the run?", paragraph("If it has not finished by then, it writes nothing."), cancel, answer{stopAndClose, func() {
			if d.running == nil {
				d.leave(then)
				return
			}
			d.running.afterwards = func() { d.leave(then) }
			d.running.stop()
		}})
		d.leaving = overlays.Top()
	case d.hasWorkAtStake():
		d.ask("Save the changes to "+d.documentName()+"?", paragraph("They will be lost if you do not."),
			cancel, answer{"Don't Save", then}, answer{"Save", func() { d.save(then) }})
		d.leaving = overlays.Top()
	default:
		then()
	}
}

// close closes the window, except that the last one goes from its mapping to the start screen.
func (d *designer) close() {
	d.leave(func() {
		if d.editor != nil && len(d.app.designers) == 1 {
			d.showStart()
		} else {
			d.closeWindow()
		}
	})
}

func (d *designer) closeWindow() {
	d.rememberSizes()
	d.dropEditor()
	d.importTask.Cancel()
	d.closing = true
	d.app.forget(d)
	d.window.Close()
}
