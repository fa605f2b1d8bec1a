package canvas

import (
	"errors"
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (r *harness) pixel(at fyne.Position) color.Color {
	at = at.Add(inset)
	return color.NRGBAModel.Convert(r.window.Canvas().Capture().At(int(at.X), int(at.Y)))
}

func TestPlaceholderShowsOnlyInAnEmptyScene(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.Placeholder = "Nothing yet.\nDrop a file."
	r.Refresh()
	assert.NotContains(t, r.texts(), "Nothing yet.")
	r.SetScene(Scene{})
	assert.Equal(t, []string{"Nothing yet.", "Drop a file."}, r.texts())
}

func TestPinsAreFilledOnlyWhenLinked(t *testing.T) {
	scene, accent := sampleScene(), color.NRGBA{G: 0x80, A: 0xff}
	scene.Boxes[1].Accent = accent
	r := newHarness(t, scene)
	assert.Equal(t, accent, r.pixel(r.at("middle", 0, SideIn)))
	assert.Equal(t, r.pixel(r.body("middle")), r.pixel(r.at("middle", 1, SideIn)))
}

func TestWiresShowSelectionHoverAndLevel(t *testing.T) {
	r := newHarness(t, sampleScene())
	wire := func() draw.Line { return *drawn[*draw.Line](r)[0] }
	resting := wire()
	r.Select(boxes("target"))
	assert.Equal(t, resting, wire())
	r.Select(boxes("middle"))
	assert.Equal(t, theme.Color(theme.ColorNamePrimary), wire().StrokeColor)
	r.pointAt(r.at("source", 0, SideOut))
	assert.Greater(t, wire().StrokeWidth, resting.StrokeWidth)

	scene := sampleScene()
	scene.Wires[0].Level = LevelWarning
	r.SetScene(scene)
	assert.Equal(t, theme.Color(theme.ColorNameWarning), wire().StrokeColor)
}

func TestWiresWithAMissingEndAreLeftOut(t *testing.T) {
	scene := sampleScene()
	scene.Wires = []Wire{{From: Pin{"gone", 0}, To: Pin{"middle", 0}}, {From: Pin{"source", 0}, To: Pin{"middle", 9}}}
	withStrays := drawn[*draw.Line](newHarness(t, scene))
	scene.Wires = nil
	assert.Len(t, withStrays, len(drawn[*draw.Line](newHarness(t, scene))))
}

type oneVariant struct {
	fyne.Theme
	variant fyne.ThemeVariant
}

func (o oneVariant) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return o.Theme.Color(name, o.variant)
}

func TestColoursFollowTheTheme(t *testing.T) {
	r := newHarness(t, sampleScene())
	grounds := map[fyne.ThemeVariant]uint32{}
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		test.ApplyTheme(t, oneVariant{theme.DefaultTheme(), variant})
		r.Refresh()
		grounds[variant] = brightness(r.pixel(nowhere.AddXY(5, 5)))
		assert.Greater(t, brightness(r.pixel(r.body("middle"))), grounds[variant])
	}
	assert.Greater(t, grounds[theme.VariantLight], 4*grounds[theme.VariantDark])
}

func TestNothingIsPaintedOutsideTheWidget(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[0].At, scene.Boxes[2].At = fyne.NewPos(-60, 60), fyne.NewPos(920, 560)
	r := newHarness(t, scene)
	outside := r.pixel(fyne.NewPos(-10, -10))
	assert.Equal(t, outside, r.pixel(fyne.NewPos(-10, 70)))
	assert.Equal(t, outside, r.pixel(fyne.NewPos(1010, 570)))
	assert.NotEqual(t, outside, r.pixel(fyne.NewPos(990, 565)))
}

func TestTooltipStaysInsideTheWidget(t *testing.T) {
	r := newHarness(t, Scene{})
	r.Resize(fyne.NewSize(300, 200))
	for _, corner := range []fyne.Position{{}, {X: 299}, {Y: 199}, {X: 299, Y: 199}} {
		r.pointer = corner
		r.hover.showRefusal(errors.New(strings.Repeat("a long reason ", 100)))
		r.Refresh()
		rects := drawn[*draw.Rectangle](r)
		bubble := rects[len(rects)-1]
		require.NotEmpty(t, r.texts())
		assert.Zero(t, rectAt(bubble.Position(), bubble.Size()).pushInto(r.view.frame()))
		assert.Less(t, bubble.Size().Height, r.Size().Height)
	}
}

func TestLargeSceneIsCulledAndPooled(t *testing.T) {
	scene := largeScene()
	scene.Boxes[58].RowsShown = 883
	r := newHarness(t, scene)
	r.Reveal("box58")
	r.wheel(nowhere, 0, -4000)
	assert.Contains(t, r.texts(), "COLUMN_410")
	assert.Less(t, len(drawn[fyne.CanvasObject](r)), 250)

	r.Fit()
	before := drawn[*draw.Line](r)
	assert.LessOrEqual(t, len(before), lineBudget)
	r.SetScene(largeScene())
	assert.Same(t, before[0], drawn[*draw.Line](r)[0])
}

func BenchmarkRefresh(b *testing.B) {
	for name, zoom := range map[string]float32{"actual size": 1, "smallest": zoomSteps[0], "overview": 0} {
		b.Run(name, func(b *testing.B) {
			r := newHarness(b, largeScene())
			if zoom == 0 {
				r.ToggleOverview()
			} else {
				r.zoomTo(zoom)
			}
			for b.Loop() {
				r.Refresh()
			}
		})
	}
}

func BenchmarkSetSceneAfterAKeystroke(b *testing.B) {
	scenes := [2]Scene{largeScene(), largeScene()}
	scenes[1].Boxes[58].Rows[0].Label = "RENAMED"
	r := newHarness(b, scenes[0])
	for i := 1; b.Loop(); i++ {
		r.SetScene(scenes[i%2])
	}
}
