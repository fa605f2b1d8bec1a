package picker

import (
	"os"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// place is a folder that is always one click away.
type place struct {
	name, path string
	icon       fyne.ThemeIconName
}

// places names each folder once, and leaves out those that do not exist.
// Drives are not probed, since one that is disconnected can take seconds to answer.
func places(start string) []place {
	home, _ := os.UserHomeDir()
	working, _ := os.Getwd()
	var found []place
	for _, candidate := range []place{
		{"Home", home, theme.IconNameHome},
		{"Start folder", start, theme.IconNameFolderOpen},
		{"Working folder", working, theme.IconNameFolder},
	} {
		if isFolder(candidate.path) &&
			!slices.ContainsFunc(found, func(p place) bool { return p.path == candidate.path }) {
			found = append(found, candidate)
		}
	}
	return append(found, drives()...)
}
