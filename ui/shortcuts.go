package ui

import (
	"math"
	goruntime "runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

const onMac = goruntime.GOOS == "darwin"

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func shifted(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// redoShortcuts returns the platform's usual one first.
func redoShortcuts() (usual, other fyne.Shortcut) {
	if onMac {
		return shifted(fyne.KeyZ), &fyne.ShortcutRedo{}
	}
	return &fyne.ShortcutRedo{}, shifted(fyne.KeyZ)
}

// keysOf writes a shortcut as the platform names its keys. It returns "" for none.
func keysOf(shortcut fyne.Shortcut) string {
	keys, ok := shortcut.(fyne.KeyboardShortcut)
	if !ok {
		return ""
	}
	var names []string
	for _, modifier := range []struct {
		bit  fyne.KeyModifier
		name string
	}{{fyne.KeyModifierControl, "Ctrl"}, {fyne.KeyModifierSuper, "Cmd"}, {fyne.KeyModifierAlt, "Alt"}, {fyne.KeyModifierShift, "Shift"}} {
		if keys.Mod()&modifier.bit != 0 {
			names = append(names, modifier.name)
		}
	}
	return strings.Join(append(names, string(keys.Key())), "+")
}

// legible returns a menu that Fyne is to draw, with its shortcuts readable on a real screen.
func legible(menu *fyne.Menu) *fyne.Menu {
	if _, onScreen := fyne.CurrentApp().Driver().(desktop.Driver); onScreen {
		spellShortcuts(menu)
	}
	return menu
}

// unspelled is a shortcut that Fyne matches but does not draw.
type unspelled struct{ fyne.Shortcut }

// spellShortcuts moves a menu's shortcuts into its labels, padded to end in line.
// Fyne would draw them at a fifth of the text's opacity, which no theme can make readable.
func spellShortcuts(menu *fyne.Menu) {
	const gap, hairSpace = 28, "\u200a"
	width := func(text string) float32 { return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width }
	var widest float32
	for _, item := range menu.Items {
		widest = max(widest, width(item.Label+keysOf(item.Shortcut))+gap)
	}
	for i, item := range menu.Items {
		if item.ChildMenu != nil {
			spellShortcuts(item.ChildMenu)
		}
		if keys := keysOf(item.Shortcut); keys != "" && !item.IsSeparator {
			spelled := *item
			spaces := math.Round(float64((widest - width(item.Label+keys)) / (width(strings.Repeat(hairSpace, 100)) / 100)))
			spelled.Label, spelled.Shortcut = item.Label+strings.Repeat(hairSpace, int(spaces))+keys, unspelled{item.Shortcut}
			menu.Items[i] = &spelled
		}
	}
}
