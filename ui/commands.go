package ui

import (
	goruntime "runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// command is an action that the menu, a shortcut and the toolbar share.
type command struct {
	item *fyne.MenuItem
	// menu is set for a document's command.
	menu           string
	button         *widget.Button
	optionalButton fyne.CanvasObject
	enabled        func() bool
	// checked is nil unless the command is a switch. Its icon, if it has one, puts it in the toolbar.
	checked func() bool
	icon    fyne.Resource
	hasText bool
	run     func()
}

// commandList is some commands, in the order of their menus.
type commandList []*command

// commands are those of the window itself.
type commands struct {
	create, createWorkflow, open, close, quit       *command
	save, saveAs, saveAll, export                   *command
	undo, redo, remove, selectAll                   *command
	zoomIn, zoomOut, fit, arrange, run, spark, stop *command
	nextTab, previousTab                            *command
	mailServer                                      *command
	recover, newWindow, keys, about                 *command
	importExport, importReport                      *command
	createMapplet, exportXML                        *command
	compare                                         []*fyne.MenuItem
	local                                           localCommands
	project                                         projectCommands
	all                                             commandList
	// disabled stands for a document's commands while there is no tab.
	disabled commandList
}

// commandAdder declares a command. Keys may be nil.
type commandAdder func(label string, keys fyne.Shortcut, enabled func() bool, action func()) *command

func (d *designer) newCommand(label string, keys fyne.Shortcut, enabled func() bool, action func()) *command {
	c := &command{enabled: enabled, run: d.unlessDialogOpen(func() {
		// Fyne fires the shortcut of a disabled item too.
		if enabled() {
			action()
		}
	})}
	c.item = &fyne.MenuItem{Label: label, Shortcut: keys, Action: c.run}
	return c
}

// bind makes commands of those that a document declares.
func (d *designer) bind(declared []documentCommand) (list commandList) {
	for _, each := range declared {
		c := d.newCommand(each.label, each.shortcut, func() bool { return each.enabled == nil || each.enabled() },
			each.run)
		c.menu, c.icon, c.checked, c.hasText = each.menu, each.icon, each.checked, each.hasText
		list = append(list, c)
	}
	return list
}

func always() bool { return true }

func (d *designer) hasTab() bool { return d.front != nil }

func (d *designer) newCommands() (c commands) {
	add := func(label string, keys fyne.Shortcut, enabled func() bool, action func()) *command {
		c.all = append(c.all, d.newCommand(label, keys, enabled, action))
		return c.all[len(c.all)-1]
	}
	c.addForFiles(d, add)
	c.addForDocument(d, add)
	hasTabs := func() bool { return len(d.tabs) > 1 }
	c.nextTab = add("Next Tab", tabKey(fyne.KeyTab, 0), hasTabs, func() { d.stepTab(1) })
	c.previousTab = add("Previous Tab", tabKey(fyne.KeyTab, fyne.KeyModifierShift), hasTabs, func() { d.stepTab(-1) })
	c.newWindow = add("New Window", shortcut.ControlShift(fyne.KeyN), always, d.openStartWindow)
	c.keys = add("Keys and Gestures", shortcut.Control(fyne.KeySlash), always, d.showKeys)
	// Under this very label, macOS moves it to the application's menu.
	c.about = add("About", nil, always, d.showAbout)
	c.project = d.newProjectCommands(add)
	c.local, c.disabled = d.newLocalCommands(add), d.bind(disabledCommands())
	return c
}

func (c *commands) addForFiles(d *designer, add commandAdder) {
	c.create = add("New", shortcut.Control(fyne.KeyN), always, d.create)
	c.createWorkflow = add("New Workflow", nil, always, d.createWorkflow)
	c.createMapplet = add("New Mapplet", nil, always, d.createMapplet)
	c.open = add("Open…", shortcut.Control(fyne.KeyO), always, d.chooseAndOpen)
	c.save = add("Save", shortcut.Control(fyne.KeyS), d.hasTab, func() { d.save(d.front, func() {}) })
	c.saveAs = add("Save As…", shortcut.ControlShift(fyne.KeyS), d.hasTab, func() {
		d.saveAs(d.front, "Save the "+d.front.noun(), func() {})
	})
	c.saveAll = add("Save All", saveAllKeys(), func() bool { return len(modified(d.tabs)) > 0 }, d.saveAll)
	c.export = add("Export Mapping JSON…", shortcut.Control(fyne.KeyE), func() bool { return d.editor != nil },
		d.export)
	c.importExport = add("Import PowerCenter or DataStage Export…", shortcut.ControlShift(fyne.KeyO), always,
		d.chooseAndImport)
	c.importReport = add("Import Report", shortcut.ControlShift(fyne.KeyI), func() bool { return d.imported != nil },
		d.showImportReport)
	c.exportXML, c.compare = add("Export to PowerCenter…", nil, d.hasTab, d.exportToPowerCenter), d.compareCommands(add)
	c.mailServer = add("Mail Server…", nil, always, d.showMailServer)
	c.recover = add("Recover Unsaved Work", nil, func() bool { return d.app.copies != nil }, d.recoverUnsavedWork)
	c.close = add("Close", shortcut.Control(fyne.KeyW), always, d.close)
	c.quit = add("Quit", shortcut.Control(fyne.KeyQ), always, d.app.quit)
	c.quit.item.IsQuit = true
}

// saveAllKeys is nil on Windows, which reports AltGr as Ctrl+Alt: some keyboards type a letter with AltGr+S.
func saveAllKeys() fyne.Shortcut {
	if goruntime.GOOS == "windows" {
		return nil
	}
	return &desktop.CustomShortcut{KeyName: fyne.KeyS, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierAlt}
}

// addForDocument adds the commands that every kind of document has.
func (c *commands) addForDocument(d *designer, add commandAdder) {
	redo, _ := redoShortcuts()
	c.undo = add("Undo", &fyne.ShortcutUndo{}, d.canUndo, d.undo)
	c.redo = add("Redo", redo, d.canRedo, d.redo)
	c.remove = add("Delete Selection", nil, d.hasTab, func() { d.front.deleteSelection() })
	c.selectAll = add("Select All", nil, d.hasTab, func() { d.front.selectAll() })
	c.zoomIn = add("Zoom In", shortcut.Control(fyne.KeyEqual), d.hasTab, func() { d.front.graph().ZoomIn() })
	c.zoomOut = add("Zoom Out", shortcut.Control(fyne.KeyMinus), d.hasTab, func() { d.front.graph().ZoomOut() })
	c.fit = add("Fit to Window", shortcut.Control(fyne.Key0), d.hasTab, func() { d.front.graph().Fit() })
	c.arrange = add("Arrange", shortcut.Control(fyne.KeyL), d.hasTab, func() { d.front.arrange() })
	running := func() bool { return d.hasTab() && d.front.isRunning() }
	c.run = add("Run", shortcut.Control(fyne.KeyR), func() bool { return d.hasTab() && !running() },
		func() { d.front.run() })
	c.spark = add(runOnSpark+"…", nil, func() bool { return d.hasTab() && !running() }, d.showSpark)
	c.stop = add("Cancel the Run", shortcut.Control(fyne.KeyPeriod), running, func() { d.front.stopRun(func() {}) })
}

// unlessDialogOpen ignores an action while a dialog is open. Fyne fires a menu's shortcuts even then.
func (d *designer) unlessDialogOpen(action func()) func() {
	return func() {
		if !d.hasDialog() {
			action()
		}
	}
}

// items lists the commands of one menu.
func (l commandList) items(menu string) (items []*fyne.MenuItem) {
	for _, each := range l {
		if each.menu == menu {
			items = append(items, each.item)
		}
	}
	return items
}

// sync enables what can be done now, and reports whether the menus must be shown again.
func (l commandList) sync() (changed bool) {
	for _, each := range l {
		enabled := each.enabled()
		changed, each.item.Disabled = changed || each.item.Disabled == enabled, !enabled
		if each.button != nil {
			form.SetEnabled(each.button, enabled)
		}
		if each.checked != nil {
			changed = each.showChecked() || changed
		}
		if each.optionalButton != nil {
			form.SetVisible(each.optionalButton, enabled)
		}
	}
	return changed
}

// showChecked marks a switch that is on, and reports whether its menu item has changed.
func (c *command) showChecked() bool {
	was := c.item.Checked
	c.item.Checked = c.checked()
	importance := widget.LowImportance
	if c.item.Checked {
		importance = widget.MediumImportance
	}
	if c.button != nil && c.button.Importance != importance {
		c.button.Importance = importance
		c.button.Refresh()
	}
	return was != c.item.Checked
}
