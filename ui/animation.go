//go:build cgo

package ui

import (
	"fyne.io/fyne/v2"

	"mapwright/ui/shortcut"
)

// stopAnimations keeps the cursor of a text field from blinking, since each frame of that repaints the whole window.
// Fyne's own switches are a build tag, which "go install" does not set, and a file that all of a user's Fyne programs
// share. On macOS, Fyne needs its own type of settings when the system's theme changes.
func stopAnimations(app fyne.App) {
	if !shortcut.OnMac {
		fyne.SetCurrentApp(stillApp{app})
	}
}

type stillApp struct{ fyne.App }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }

type stillSettings struct{ fyne.Settings }

func (stillSettings) ShowAnimations() bool { return false }
