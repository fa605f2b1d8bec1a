package ui

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"mapwright/canvas"
	"mapwright/model"
)

// The preferences of the canvas. Both are on at first.
const (
	minimapPreference  = "canvas.minimap"
	snappingPreference = "canvas.snapping"
)

func canvasCommands() []editorCommand {
	hasBoxes := func(e *editor) bool { return len(e.drawing.scene.Boxes) > 0 }
	return []editorCommand{
		{menu: "File", label: "Export Diagram as SVG…", enabled: hasBoxes, run: (*editor).exportSVG},
		{menu: "File", label: "Export Diagram as PNG…", enabled: hasBoxes, run: (*editor).exportPNG},
		{menu: "Edit", label: "Add Note", run: func(e *editor) { e.addNote(e.graph.FreeSpot(e.graph.Center(), canvas.Box{})) }},
		{menu: "View", label: "Collapse or Expand Selection", shortcut: shifted(fyne.KeyM), enabled: hasBoxes, run: (*editor).toggleCollapsed},
		{menu: "View", label: "Collapse All", enabled: hasBoxes, run: func(e *editor) { e.collapse(true, e.everyBox()...) }},
		{menu: "View", label: "Expand All", enabled: hasBoxes, run: func(e *editor) { e.collapse(false, e.everyBox()...) }},
		{menu: "View", label: "Minimap On or Off", shortcut: control(fyne.KeyI), run: func(e *editor) {
			e.switchOver(&e.graph.Minimap, minimapPreference, "The minimap is on. It shows while part of a large mapping is out of view.", "The minimap is off.")
		}},
		{menu: "View", label: "Snapping On or Off", shortcut: control(fyne.KeyG), run: func(e *editor) {
			e.switchOver(&e.graph.Snapping, snappingPreference, "Snapping is on. Hold Ctrl during a drag to move freely.", "Snapping is off.")
		}},
	}
}

func (e *editor) switchOver(setting *bool, preference, whenOn, whenOff string) {
	*setting = !*setting
	fyne.CurrentApp().Preferences().SetBool(preference, *setting)
	e.graph.Refresh()
	if *setting {
		e.Say(whenOn)
	} else {
		e.Say(whenOff)
	}
}

func (e *editor) wireGraph() {
	g := e.graph
	g.Placeholder = "Drag a Source here from the palette on the left.\nThen add the nodes that its rows should pass, and a Target."
	g.OnSelect, g.OnDelete, g.OnMenu, g.OnRefuse = e.follow, e.remove, e.menuFor, e.Refuse
	preferences := fyne.CurrentApp().Preferences()
	g.Minimap, g.Snapping = preferences.BoolWithFallback(minimapPreference, true), preferences.BoolWithFallback(snappingPreference, true)
	g.OnMove = func(moved map[canvas.BoxID]fyne.Position) {
		positions := map[model.NodeID]model.Position{}
		for box, at := range moved {
			positions[nodeID(box)] = position(at)
		}
		e.Apply(model.InTurn(e.drawing.fixNotes(), model.MoveNodes(positions)))
	}
	g.OnCollapse = func(box canvas.BoxID, collapsed bool) { e.collapse(collapsed, box) }
	g.OnResizeBox = func(box canvas.BoxID, rows int) {
		e.Apply(model.Show(func(at *model.Position) { at.Rows = rows }, nodeID(box)))
	}
	g.OnOpenNote, g.OnResizeNote = e.editNote, e.resizeNote
	g.CanInsert, g.OnInsert = e.canInsert, e.insertBox
	g.OnRow = e.showRow
	e.wireLinking()
}

func (e *editor) everyBox() []canvas.BoxID {
	return slices.Collect(maps.Keys(e.drawing.boxes))
}

func (e *editor) collapse(collapsed bool, boxes ...canvas.BoxID) {
	e.Apply(model.Show(func(at *model.Position) { at.Collapsed = collapsed }, idsOfBoxes(boxes)...))
}

// toggleCollapsed collapses the selected nodes, or all if none is, and expands them if they all are collapsed.
func (e *editor) toggleCollapsed() {
	boxes := e.graph.Selection().Boxes
	if len(boxes) == 0 {
		boxes = e.everyBox()
	}
	e.collapse(slices.ContainsFunc(boxes, func(box canvas.BoxID) bool { return !e.Mapping().Layout[nodeID(box)].Collapsed }), boxes...)
}

func idsOfBoxes(boxes []canvas.BoxID) []model.NodeID {
	ids := make([]model.NodeID, len(boxes))
	for i, box := range boxes {
		ids[i] = nodeID(box)
	}
	return ids
}
