// Package look is the designer's appearance: its theme, and the icon and colour of each kind of node.
// It uses only the model and the assets.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Theme returns a compact theme with a light and a dark variant.
func Theme() fyne.Theme { return compactTheme{theme.DefaultTheme()} }

// Fixed returns the theme in one variant, whatever the system prefers.
func Fixed(variant fyne.ThemeVariant) fyne.Theme { return fixedTheme{Theme(), variant} }

type fixedTheme struct {
	fyne.Theme
	variant fyne.ThemeVariant
}

func (t fixedTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return t.Theme.Color(name, t.variant)
}

// compactTheme leaves fonts, icons and whatever its tables lack to the theme that it embeds.
type compactTheme struct{ fyne.Theme }

func (t compactTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	pair, ok := colors[name]
	switch {
	case !ok:
		return t.Theme.Color(name, variant)
	case variant == theme.VariantLight:
		return pair.light
	default:
		return pair.dark
	}
}

func (t compactTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:           13,
	theme.SizeNameCaptionText:    11,
	theme.SizeNameSubHeadingText: 15,
	theme.SizeNameHeadingText:    20,
	theme.SizeNameInlineIcon:     16,
	theme.SizeNamePadding:        3,
	theme.SizeNameInnerPadding:   5,
	theme.SizeNameLineSpacing:    3,
	theme.SizeNameScrollBar:      10,
	theme.SizeNameScrollBarSmall: 4,
	theme.SizeNameInputRadius:    3,
	theme.SizeNameButtonRadius:   4,
	theme.SizeNameDialogRadius:   6,
	// Blurring the window behind a dialog costs two thirds of the frame rate without a GPU.
	theme.SizeNameModalBlurRadius: 0,
}

// Every colour of text has a contrast of at least 4.5 with every surface.
var colors = map[fyne.ThemeColorName]struct{ light, dark color.NRGBA }{
	theme.ColorNameBackground:        {rgb(0xf7f8fa), rgb(0x1c1f24)},
	theme.ColorNameHeaderBackground:  {rgb(0xeceff3), rgb(0x262a31)},
	theme.ColorNameInputBackground:   {rgb(0xffffff), rgb(0x15171b)},
	theme.ColorNameMenuBackground:    {rgb(0xffffff), rgb(0x282c34)},
	theme.ColorNameOverlayBackground: {rgb(0xfbfcfd), rgb(0x24282f)},
	theme.ColorNameButton:            {rgb(0xe6e9ee), rgb(0x30353e)},
	theme.ColorNameDisabledButton:    {rgb(0xeff1f4), rgb(0x24282f)},

	theme.ColorNameForeground:  {rgb(0x1d232b), rgb(0xe4e7ec)},
	theme.ColorNamePlaceHolder: {rgb(0x5d6775), rgb(0x9ba4b2)},
	theme.ColorNameDisabled:    {rgb(0x606975), rgb(0x979fab)},
	theme.ColorNamePrimary:     {rgb(0x1f62c4), rgb(0x6aa7f8)},
	theme.ColorNameHyperlink:   {rgb(0x1f62c4), rgb(0x7db4fb)},
	theme.ColorNameSuccess:     {rgb(0x17753f), rgb(0x56c288)},
	theme.ColorNameWarning:     {rgb(0x965a00), rgb(0xeab04a)},
	theme.ColorNameError:       {rgb(0xc4232b), rgb(0xff7b76)},

	theme.ColorNameForegroundOnPrimary: {rgb(0xffffff), rgb(0x0f1319)},
	theme.ColorNameForegroundOnSuccess: {rgb(0xffffff), rgb(0x0f1319)},
	theme.ColorNameForegroundOnWarning: {rgb(0xffffff), rgb(0x0f1319)},
	theme.ColorNameForegroundOnError:   {rgb(0xffffff), rgb(0x0f1319)},

	theme.ColorNameInputBorder: {rgb(0xa9b2bf), rgb(0x565e6c)},
	theme.ColorNameSeparator:   {rgb(0xd9dde4), rgb(0x363b45)},

	theme.ColorNameHover:               {rgba(0x1d232b, 0x12), rgba(0xffffff, 0x14)},
	theme.ColorNamePressed:             {rgba(0x1d232b, 0x26), rgba(0xffffff, 0x2c)},
	theme.ColorNameFocus:               {rgba(0x1f62c4, 0x38), rgba(0x6aa7f8, 0x48)},
	theme.ColorNameSelection:           {rgba(0x1f62c4, 0x34), rgba(0x6aa7f8, 0x44)},
	theme.ColorNameScrollBar:           {rgba(0x1d232b, 0x70), rgba(0xffffff, 0x68)},
	theme.ColorNameScrollBarBackground: {rgba(0x1d232b, 0x10), rgba(0xffffff, 0x10)},
	theme.ColorNameShadow:              {rgba(0x101620, 0x40), rgba(0x000000, 0x78)},
}

func rgb(hex uint32) color.NRGBA { return rgba(hex, 0xff) }

func rgba(hex uint32, alpha uint8) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: alpha}
}
