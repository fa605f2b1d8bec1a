package look_test

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"

	"mapwright/model"
	"mapwright/ui/look"
)

// The least contrasts that WCAG 2 asks for.
const (
	textContrast  = 4.5
	shapeContrast = 3.0
)

var variants = []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark}

func contrast(a, b color.Color) float64 {
	linear := func(channel uint32) float64 {
		share := float64(channel) / 0xffff
		if share <= 0.04045 {
			return share / 12.92
		}
		return math.Pow((share+0.055)/1.055, 2.4)
	}
	luminance := func(c color.Color) float64 {
		r, g, b, _ := c.RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestTextIsReadableOnEverySurface(t *testing.T) {
	inks := []fyne.ThemeColorName{
		theme.ColorNameForeground, theme.ColorNamePlaceHolder, theme.ColorNameDisabled, theme.ColorNamePrimary,
		theme.ColorNameHyperlink, theme.ColorNameSuccess, theme.ColorNameWarning, theme.ColorNameError,
	}
	inksOn := map[fyne.ThemeColorName][]fyne.ThemeColorName{
		theme.ColorNameBackground:        inks,
		theme.ColorNameHeaderBackground:  inks,
		theme.ColorNameInputBackground:   inks,
		theme.ColorNameMenuBackground:    inks,
		theme.ColorNameOverlayBackground: inks,
		theme.ColorNameButton:            inks,
		theme.ColorNameDisabledButton:    inks,
		theme.ColorNamePrimary:           {theme.ColorNameForegroundOnPrimary},
		theme.ColorNameSuccess:           {theme.ColorNameForegroundOnSuccess},
		theme.ColorNameWarning:           {theme.ColorNameForegroundOnWarning},
		theme.ColorNameError:             {theme.ColorNameForegroundOnError},
	}
	for _, variant := range variants {
		for surface, inks := range inksOn {
			for _, ink := range inks {
				got := contrast(look.Theme().Color(ink, variant), look.Theme().Color(surface, variant))
				assert.GreaterOrEqual(t, got, textContrast, "%s on %s, variant %d", ink, surface, variant)
			}
		}
	}
}

func TestThemeLeavesTheRestToFyne(t *testing.T) {
	test.NewTempApp(t)
	ours, stock := look.Theme(), theme.DefaultTheme()
	assert.Equal(t, stock.Size(theme.SizeNameInputBorder), ours.Size(theme.SizeNameInputBorder))
	assert.Equal(t, stock.Color(theme.ColorNameInnerWindowBorder, theme.VariantDark),
		ours.Color(theme.ColorNameInnerWindowBorder, theme.VariantDark))
	assert.Zero(t, ours.Size(theme.SizeNameModalBlurRadius), "a size of 0 is not a missing one")
}

func TestEachKindHasAnAccentOfItsOwn(t *testing.T) {
	var seen []color.Color
	for _, kind := range model.AllKinds() {
		accent := look.KindColor(kind)
		if kind.Color != 0 {
			assert.NotContains(t, seen, accent, kind.Name)
			seen = append(seen, accent)
		}
		assert.GreaterOrEqual(t, contrast(accent, color.White), textContrast, "the title of a %s", kind.Name)
		for _, variant := range variants {
			ground := look.Theme().Color(theme.ColorNameBackground, variant)
			assert.GreaterOrEqual(t, contrast(accent, ground), shapeContrast, "%s, variant %d", kind.Name, variant)
		}
	}
}

func TestAKindWithoutAColourOrAnIconGetsTheDefaults(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme())
	kind := &model.Kind{Name: "new_kind"}
	assert.GreaterOrEqual(t, contrast(look.KindColor(kind), color.White), textContrast)
	assert.Greater(t, pixelsOf(look.KindIcon(kind))[theme.Color(theme.ColorNameForeground)], 200)
}

// pixelsOf draws an icon and counts its pixels by colour.
func pixelsOf(icon fyne.Resource) map[color.Color]int {
	const side = 48
	c := software.NewTransparentCanvas()
	c.SetPadded(false)
	c.SetContent(canvas.NewImageFromResource(icon))
	c.Resize(fyne.NewSquareSize(side))
	picture, counts := c.Capture(), map[color.Color]int{}
	for i := range side * side {
		counts[color.NRGBAModel.Convert(picture.At(i%side, i/side))]++
	}
	return counts
}

func TestEachKindHasAGlyphInTheColourOfText(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme())
	var names []string
	for _, kind := range model.AllKinds() {
		icon := look.KindIcon(kind)
		assert.NotContains(t, names, icon.Name())
		names = append(names, icon.Name())
		assert.Greater(t, pixelsOf(icon)[theme.Color(theme.ColorNameForeground)], 200, kind.Name)
	}
}

func TestAppIconFillsItsSquare(t *testing.T) {
	test.NewTempApp(t)
	assert.Less(t, pixelsOf(look.AppIcon())[color.NRGBA{}], 400)
}
