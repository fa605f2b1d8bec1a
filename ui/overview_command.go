package ui

import (
	"fyne.io/fyne/v2"

	"mapwright/ui/look"
	"mapwright/ui/shortcut"
)

// overviewCommands has the switch between the nodes' boxes and their icons.
func overviewCommands() []editorCommand {
	return []editorCommand{{
		menu: "View", label: "Overview", shortcut: shortcut.Control(fyne.Key9), icon: look.OverviewIcon(),
		enabled: func(e *editor) bool { return len(e.Mapping().Nodes) > 0 },
		checked: func(e *editor) bool { return e.diagram.Canvas.InOverview() },
		run:     func(e *editor) { e.diagram.Canvas.ToggleOverview() },
	}}
}
