package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mapwright/ui/look"
	"mapwright/ui/shortcut"
)

func panelCommands() []editorCommand {
	return []editorCommand{
		panelSwitch(palettePanel, "Show the Palette", fyne.Key1, look.LeftPanelIcon()),
		panelSwitch(previewPanel, "Show the Preview", fyne.Key2, look.BottomPanelIcon()),
		panelSwitch(inspectorPanel, "Show the Inspector", fyne.Key3, look.RightPanelIcon()),
		{
			menu: "View", label: "Canvas Only", shortcut: shortcut.Control(fyne.Key4), icon: theme.ViewFullScreenIcon(),
			checked: func(e *editor) bool { return e.panels.canvasOnly() },
			run:     func(e *editor) { e.togglePanels(e.panels.toggleCanvasOnly) },
		},
		{menu: "View", label: "Problems or Rows", shortcut: shortcut.Control(fyne.KeyJ), run: func(e *editor) {
			e.preview.ToggleProblems()
		}},
		{
			menu: "Mapping", label: "Act on This Cell or Column…", shortcut: shortcut.ControlShift(fyne.KeyA),
			run: func(e *editor) { e.preview.OpenMenu() },
		},
		{menu: "Mapping", label: "Make Up Missing Sample Rows", run: func(e *editor) { e.preview.FillSamples() }},
		{menu: "Mapping", label: "Connections…", run: func(e *editor) {
			e.inspector.OnConnections("", func(string) { e.preview.Reload() })
		}},
		{menu: "Mapping", label: "Pause or Resume the Preview", run: func(e *editor) { e.preview.TogglePause() }},
	}
}

func panelSwitch(which panel, label string, key fyne.KeyName, icon fyne.Resource) editorCommand {
	return editorCommand{
		menu: "View", label: label, shortcut: shortcut.Control(key), icon: icon,
		checked: func(e *editor) bool { return e.panels.shown(which) },
		run:     func(e *editor) { e.togglePanels(func() { e.panels.toggle(which) }) },
	}
}
