package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/look"
)

// menuGroup is the items between two separators. A nil one stands for a command that does not apply.
type menuGroup []*fyne.MenuItem

// contextMenu offers what applies to the selection, at a position in the window.
func (e *editor) contextMenu(selection canvas.Selection, at fyne.Position) {
	widget.ShowPopUpMenuAtPosition(legible(e.menuOf(selection, at)), e.window.Canvas(), at)
}

func (e *editor) menuOf(selection canvas.Selection, at fyne.Position) *fyne.Menu {
	world, _ := e.graph.WorldAt(at)
	var groups []menuGroup
	switch {
	case selection.Empty():
		groups = e.backgroundMenu(world)
	case len(e.selectedPins(selection)) > 0:
		groups = e.portMenu(selection)
	case len(selection.Boxes) > 0:
		groups = e.nodeMenu(selection)
	default:
		groups = e.linkMenu(selection, world)
	}
	menu := &fyne.Menu{}
	for _, group := range groups {
		if group = slices.DeleteFunc(group, func(item *fyne.MenuItem) bool { return item == nil }); len(group) > 0 {
			menu.Items = slices.Concat(menu.Items, []*fyne.MenuItem{fyne.NewMenuItemSeparator()}, group)
		}
	}
	menu.Items = menu.Items[1:]
	return menu
}

func (e *editor) backgroundMenu(at fyne.Position) []menuGroup {
	paste, hasNodes := e.itemFor(pasteCommand), len(e.Mapping().Nodes) > 0
	paste.Action = func() { e.paste(&at) }
	var view menuGroup
	for _, command := range canvasCommands() {
		if command.menu != "Edit" {
			view = append(view, e.itemFor(command))
		}
	}
	return []menuGroup{
		{
			e.kindMenu("Add", &at, func(*model.Kind) bool { return true }),
			fyne.NewMenuItem(addNodeCommand.label, func() { e.quickAdd.open(&at) }),
			fyne.NewMenuItem("Add Note", func() { e.addNote(at) }),
		},
		{paste, itemIf(hasNodes, fyne.NewMenuItem("Select All", e.selectAll)), itemIf(hasNodes, e.itemFor(findCommand))},
		{
			itemIf(hasNodes, &fyne.MenuItem{Label: "Arrange", Shortcut: control(fyne.KeyL), Action: e.arrangeAll}),
			itemIf(hasNodes, &fyne.MenuItem{Label: "Fit to Window", Shortcut: control(fyne.Key0), Action: e.graph.Fit}),
			submenu("Diagram", slices.DeleteFunc(view, func(item *fyne.MenuItem) bool { return item == nil })),
		},
	}
}

func (e *editor) nodeMenu(selection canvas.Selection) []menuGroup {
	fold := fyne.NewMenuItem("Expand", e.toggleCollapsed)
	if slices.ContainsFunc(idsOfBoxes(selection.Boxes), func(id model.NodeID) bool { return !e.Mapping().Layout[id].Collapsed }) {
		fold.Label = "Collapse"
	}
	touching := e.linksWhere(func(w canvas.Wire) bool {
		return slices.Contains(selection.Boxes, w.From.Box) || slices.Contains(selection.Boxes, w.To.Box)
	})
	node := e.selectedNode(selection)
	return []menuGroup{
		append(e.onwardItems(selection), itemIf(len(selection.Boxes) == 2, e.itemFor(autolinkCommand))),
		e.clipboardItems(),
		{itemIf(node != nil, e.renameItem(model.At(model.FieldName))), fold},
		{e.unlinkItem(touching), itemIf(node != nil && e.canBypass(node.ID), e.itemFor(bypassCommand)), fyne.NewMenuItem("Delete", func() { e.remove(selection) })},
	}
}

func (e *editor) portMenu(selection canvas.Selection) []menuGroup {
	node, ports := e.selectedNode(selection), e.selectedPorts(selection)
	var one menuGroup
	if port := ports[0]; len(ports) == 1 {
		count := e.Graph().CountCarried(node.ID, port)
		one = menuGroup{
			itemIf(port.Section.Kind != model.GeneratedPorts, e.renameItem(port.At(model.FieldName))),
			itemIf(count > 0, fyne.NewMenuItem("Carry Name and Type to "+form.Plural(count, "Port"), func() {
				e.Apply(model.CarryDownstream(node.ID, port))
			})),
			fyne.NewMenuItem("Find This Name", func() {
				e.showFinder()
				e.finder.entry.SetText(node.Port(port).Name)
			}),
		}
	}
	touching := e.linksWhere(func(w canvas.Wire) bool {
		return slices.Contains(selection.Pins, w.From) || slices.Contains(selection.Pins, w.To)
	})
	return []menuGroup{
		e.onwardItems(selection), e.clipboardItems(), one,
		{e.unlinkItem(touching), fyne.NewMenuItem("Delete "+form.Plural(len(ports), "Port"), func() { e.remove(selection) })},
	}
}

func (e *editor) linkMenu(selection canvas.Selection, at fyne.Position) []menuGroup {
	remove := fyne.NewMenuItem("Delete", func() { e.remove(selection) })
	if len(selection.Wires) == 0 {
		return []menuGroup{{remove}}
	}
	wire := selection.Wires[0]
	from, to := e.drawing.boxes[wire.From.Box], e.drawing.boxes[wire.To.Box]
	between := e.linksWhere(func(w canvas.Wire) bool { return w.From.Box == wire.From.Box && w.To.Box == wire.To.Box })
	goTo := func(node *drawnNode, pin canvas.Pin) *fyne.MenuItem {
		return fyne.NewMenuItem("Go to "+node.PinName(node.rows[pin.Row].pins[0]).String(), func() {
			e.selectNode(node.ID)
			e.graph.RevealRow(pin)
			e.inspector.Reveal(node.rows[pin.Row].place)
		})
	}
	passesRows := func(kind *model.Kind) bool {
		return kind.Stream == model.AddsColumns || kind.Stream == model.ChangesRows
	}
	return []menuGroup{
		{e.kindMenu("Insert", &at, passesRows)},
		{goTo(from, wire.From), goTo(to, wire.To)},
		{itemIf(len(between) > len(selection.Wires), fyne.NewMenuItem("Delete All "+form.Plural(len(between), "Link")+" Between These Nodes", func() {
			e.Apply(model.Remove(nil, between))
		})), remove},
	}
}

// onwardItems add nodes that read the selected one.
func (e *editor) onwardItems(selection canvas.Selection) menuGroup {
	targets := len(e.targetColumns(selection))
	if targets == 0 {
		return nil
	}
	target := e.itemFor(targetCommand)
	if targets > 1 {
		target.Label = "Make " + form.Plural(targets, "Target")
	}
	return menuGroup{e.kindMenu("Add After", nil, takesRows), target}
}

func (e *editor) clipboardItems() menuGroup {
	return menuGroup{e.itemFor(cutCommand), e.itemFor(copyCommand), e.itemFor(pasteCommand), e.itemFor(duplicateCommand)}
}

// renameItem puts the keyboard in one of the selected node's names.
func (e *editor) renameItem(name model.Place) *fyne.MenuItem {
	return fyne.NewMenuItem("Rename", func() { e.inspector.Visit(model.Problem{Node: e.selected, Place: name}) })
}

func (e *editor) unlinkItem(links []model.Link) *fyne.MenuItem {
	return itemIf(len(links) > 0, fyne.NewMenuItem("Delete "+form.Plural(len(links), "Link"), func() { e.Apply(model.Remove(nil, links)) }))
}

func (e *editor) linksWhere(wanted func(canvas.Wire) bool) []model.Link {
	var links []model.Link
	for _, wire := range e.drawing.scene.Wires {
		if wanted(wire) {
			links = append(links, e.drawing.links[wire])
		}
	}
	return links
}

// kindMenu offers to add a node of some kinds, at a point that may be nil.
func (e *editor) kindMenu(label string, at *fyne.Position, offered func(*model.Kind) bool) *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, kind := range model.Kinds() {
		if offered(kind) {
			items = append(items, &fyne.MenuItem{Label: kind.Title, Icon: look.KindIcon(kind), Action: func() { e.addLinked(kind, "", at) }})
		}
	}
	return submenu(label, items)
}

// itemFor returns nil for a command that is disabled.
func (e *editor) itemFor(command editorCommand) *fyne.MenuItem {
	return itemIf(command.enabled == nil || command.enabled(e),
		&fyne.MenuItem{Label: command.label, Shortcut: command.shortcut, Action: func() { command.run(e) }})
}

func itemIf(applies bool, item *fyne.MenuItem) *fyne.MenuItem {
	if applies {
		return item
	}
	return nil
}
