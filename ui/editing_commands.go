package ui

import (
	"fyne.io/fyne/v2"
)

// These commands are never disabled: the menu does not follow the selection, and a refusal can say what to select.
var (
	cutCommand       = clipboardCommand("Cut", fyne.KeyX, (*editor).cut)
	copyCommand      = clipboardCommand("Copy", fyne.KeyC, func(e *editor) { e.copy() })
	pasteCommand     = clipboardCommand("Paste", fyne.KeyV, func(e *editor) { e.paste(e.pointer()) })
	duplicateCommand = editorCommand{menu: "Edit", label: "Duplicate", shortcut: control(fyne.KeyD), run: (*editor).duplicate}
	bypassCommand    = editorCommand{menu: "Edit", label: bypassLabel, run: (*editor).bypass}
	findCommand      = editorCommand{menu: "Edit", label: "Find…", shortcut: control(fyne.KeyF), run: (*editor).showFinder}
	addNodeCommand   = editorCommand{menu: "Mapping", label: "Add Node by Name…", run: func(e *editor) { e.quickAdd.open(nil) }}
	targetCommand    = editorCommand{menu: "Mapping", label: "Make Target", shortcut: control(fyne.KeyT), run: (*editor).makeTargets}
	autolinkCommand  = editorCommand{menu: "Mapping", label: "Autolink…", shortcut: control(fyne.KeyK), run: (*editor).showAutolinker}
)

func editingCommands() []editorCommand {
	return []editorCommand{cutCommand, copyCommand, pasteCommand, duplicateCommand, bypassCommand, findCommand, addNodeCommand, targetCommand, autolinkCommand}
}

// clipboardCommand shows its keys in the menu, but leaves them to [designer.acceptTransfers]. Fyne reports them as
// standard shortcuts, which this custom one does not match, so text fields keep them, in dialogs too.
// The native menu of macOS would match them, and so gets none.
func clipboardCommand(label string, key fyne.KeyName, run func(*editor)) editorCommand {
	command := editorCommand{menu: "Edit", label: label, run: run}
	if !onMac {
		command.shortcut = control(key)
	}
	return command
}

// acceptTransfers has the window take dropped files and the clipboard's keys.
func (d *designer) acceptTransfers() {
	d.window.SetOnDropped(d.dropped)
	for _, shortcut := range []fyne.Shortcut{&fyne.ShortcutCut{}, &fyne.ShortcutCopy{}, &fyne.ShortcutPaste{}} {
		d.window.Canvas().AddShortcut(shortcut, d.typedClipboardKey)
	}
}

// typedClipboardKey works on the canvas, unless a dialog is open or some control has the focus.
func (d *designer) typedClipboardKey(shortcut fyne.Shortcut) {
	e, focused := d.editor, d.window.Canvas().Focused()
	if e == nil || d.window.Canvas().Overlays().Top() != nil || focused != nil && focused != e.graph {
		return
	}
	switch shortcut.(type) {
	case *fyne.ShortcutCut:
		cutCommand.run(e)
	case *fyne.ShortcutCopy:
		copyCommand.run(e)
	case *fyne.ShortcutPaste:
		pasteCommand.run(e)
	}
}
