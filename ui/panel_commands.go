package ui

import (
	"fyne.io/fyne/v2"

	"mapwright/ui/shortcut"
)

func panelCommands() []editorCommand {
	return []editorCommand{
		{menu: "View", label: "Problems or Rows", shortcut: shortcut.Control(fyne.KeyJ), run: func(e *editor) {
			e.preview.ToggleProblems()
		}},
		{menu: "Mapping", label: "Make Up Missing Sample Rows", run: func(e *editor) { e.preview.FillSamples() }},
		{menu: "Mapping", label: "Connections…", run: func(e *editor) {
			e.inspector.OnConnections("", func(string) { e.preview.Reload() })
		}},
		{menu: "Mapping", label: "Pause or Resume the Preview", run: func(e *editor) { e.preview.TogglePause() }},
	}
}
