package ui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/assets"
	"mapwright/ui/diagram"
	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// showMenu rebuilds the window's menus, as Fyne does for any change to one.
func (d *designer) showMenu() {
	menus := d.menus()
	if !shortcut.OnMac {
		for _, menu := range menus {
			shortcut.Readable(menu)
		}
	}
	d.window.SetMainMenu(fyne.NewMainMenu(menus...))
	d.app.claimMenuBar()
}

// The menu of a document's own commands is named for its kind.
const mappingMenu, workflowMenu = "Mapping", "Workflow"

func (d *designer) menus() []*fyne.Menu {
	c, own, gap := &d.commands, d.documentCommands(), fyne.NewMenuItemSeparator()
	type items = []*fyne.MenuItem
	menu := func(label string, before items, after ...*fyne.MenuItem) *fyne.Menu {
		more := own.items(label)
		if more != nil {
			before = append(before, gap)
		}
		return fyne.NewMenu(label, slices.Concat(before, more, after)...)
	}
	kind := mappingMenu
	if d.front != nil {
		kind = kindOf(d.front.Draft())
	}
	// Delete and Select All have their usual place, between the clipboard's commands and Find.
	edits := own.items("Edit")
	find := slices.IndexFunc(edits, func(item *fyne.MenuItem) bool { return item.Label == diagram.FindLabel })
	if find < 0 {
		find = len(edits)
	}
	_, otherRedo := redoShortcuts()
	menus := []*fyne.Menu{
		menu("File", items{
			c.create.item, c.createWorkflow.item, c.createMapplet.item, submenu("New from Example", d.exampleItems()),
			c.open.item, c.project.open.item, submenu("Open Recent", d.recentItems()), c.recover.item,
			gap, c.save.item, c.saveAs.item, c.saveAll.item,
			gap, c.importExport.item, c.importReport.item, submenu("Compare With", c.compare),
			c.exportXML.item, c.export.item, gap, c.mailServer.item,
		}, gap, c.close.item, c.quit.item),
		fyne.NewMenu("Edit", slices.Concat(
			items{c.undo.item, c.redo.item, c.redo.gapWith(otherRedo)}, edits[:find],
			items{c.remove.item, c.selectAll.item, gap}, edits[find:])...),
		menu("View", items{c.zoomIn.item, c.zoomOut.item, c.fit.item, gap, c.arrange.item},
			gap, submenu("Theme", d.themeItems())),
		menu(kind, items{c.run.item, c.spark.item, c.stop.item}, append(items{gap}, c.local.items()...)...),
	}
	if d.hasProject() {
		menus = append(menus, c.project.menu())
	}
	return append(menus, fyne.NewMenu("Window", d.windowItems()...), fyne.NewMenu("Help", c.keys.item, c.about.item))
}

// gapWith returns a separator that carries a second shortcut of a command.
// An item has only one, and only the menu's shortcuts get past a text field.
func (c *command) gapWith(keys fyne.Shortcut) *fyne.MenuItem {
	return &fyne.MenuItem{IsSeparator: true, Label: c.item.Label, Shortcut: keys, Action: c.run}
}

func (d *designer) exampleItems() (items []*fyne.MenuItem) {
	for _, example := range d.app.examples() {
		items = append(items, fyne.NewMenuItem(example.Title, d.unlessDialogOpen(func() { d.start(example.Mapping) })))
	}
	return items
}

// examples are decoded once: a mapping never changes, so all windows can share them.
func (a *application) examples() []assets.Example {
	if a.decodedExamples == nil {
		a.decodedExamples = assets.Examples()
	}
	return a.decodedExamples
}

func (d *designer) recentItems() (items []*fyne.MenuItem) {
	for _, path := range d.app.preferences.recent() {
		label := form.Shorten(filepath.Base(path), 50) + "  (" + shortFolder(path) + ")"
		items = append(items, fyne.NewMenuItem(label, d.unlessDialogOpen(func() { d.openOrFocus(path) })))
	}
	if items == nil {
		return []*fyne.MenuItem{{Label: "No Recent Files", Disabled: true}}
	}
	clearList := fyne.NewMenuItem("Clear the List", func() { d.app.setRecent(nil) })
	return append(items, fyne.NewMenuItemSeparator(), clearList)
}

// shortFolder keeps the end of a file's folder, which is what tells it from others.
func shortFolder(path string) string {
	const room = 44
	folder := []rune(filepath.Dir(path))
	if len(folder) > room {
		return "…" + string(folder[len(folder)-room:])
	}
	return string(folder)
}

func (d *designer) themeItems() (items []*fyne.MenuItem) {
	for _, choice := range []themeChoice{systemTheme, lightTheme, darkTheme} {
		items = append(items, &fyne.MenuItem{
			Label: string(choice), Checked: choice == d.app.preferences.theme(),
			Action: func() { d.app.chooseTheme(choice) },
		})
	}
	return items
}

// windowItems lists the tabs of all windows.
func (d *designer) windowItems() []*fyne.MenuItem {
	c := &d.commands
	items := []*fyne.MenuItem{
		c.nextTab.item, c.previousTab.item, c.nextTab.gapWith(tabKey(fyne.KeyPageDown, 0)),
		c.newWindow.item, c.previousTab.gapWith(tabKey(fyne.KeyPageUp, 0)),
	}
	for _, other := range d.app.designers {
		if label := "Start Screen"; len(other.tabs) == 0 {
			if other.hasProject() {
				label = form.Shorten(filepath.Base(other.project.Dir), 50)
			}
			items = append(items, &fyne.MenuItem{Label: label, Checked: other == d, Action: other.window.RequestFocus})
		}
		for _, t := range other.tabs {
			label := form.Shorten(t.title(), 50)
			if path := t.path(); path != "" {
				label += "  (" + shortFolder(path) + ")"
			}
			items = append(items,
				&fyne.MenuItem{Label: label, Checked: t == d.front, Action: d.unlessDialogOpen(t.raise)})
		}
	}
	return items
}

func submenu(label string, items []*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}
