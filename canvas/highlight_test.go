package canvas

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func onFirstWire() Highlight {
	return Highlight{
		Boxes: map[BoxID]Caption{"source": {}, "middle": {Text: "1 row becomes 3"}},
		Rows:  map[Pin]bool{firstWire.From: true, firstWire.To: true},
		Wires: map[[2]Pin]bool{{firstWire.From, firstWire.To}: true},
	}
}

// litWidth is that of the widest line in the spotlight's colour, or 0.
func (r *harness) litWidth() (width float32) {
	for _, line := range drawn[*draw.Line](r) {
		if line.StrokeColor == theme.Color(theme.ColorNameSuccess) {
			width = max(width, line.StrokeWidth)
		}
	}
	return width
}

func (r *harness) textPlace(text string) rect {
	r.tb.Helper()
	index := slices.Index(r.texts(), text)
	require.GreaterOrEqual(r.tb, index, 0, "%q is not among %q", text, r.texts())
	found := drawn[*draw.Text](r)[index]
	return rectAt(found.Position(), found.Size()).grow(0, -found.TextSize)
}

func TestHighlightTintsItsRowsAndDimsOtherBoxes(t *testing.T) {
	r := newHarness(t, sampleScene())
	card, picture := r.pixel(r.body("middle")), r.SVG()
	r.SetHighlight(onFirstWire())
	assert.Equal(t, card, r.pixel(r.body("middle")))
	assert.NotEqual(t, card, r.pixel(r.body("target")))
	assert.NotEqual(t, card, r.pixel(r.at("middle", 0, SideIn).AddXY(80, 0)))
	assert.Equal(t, card, r.pixel(r.at("middle", 1, SideIn).AddXY(80, 0)))
	assert.Equal(t, picture, r.SVG())

	r.click(r.header("target"))
	assert.Equal(t, boxes("target"), r.Selection())
	r.SetHighlight(Highlight{})
	assert.Equal(t, card, r.pixel(r.body("target")))
}

func TestHighlightMarksWiresBundlesAndDependencies(t *testing.T) {
	scene := sampleScene()
	scene.Wires = []Wire{{From: Pin{"source", 1}, To: Pin{"middle", 1}}, firstWire}
	scene.Dependencies = []Dependency{{"source", "target"}}
	r := newHarness(t, scene)
	assert.Zero(t, r.litWidth())
	r.SetHighlight(onFirstWire())
	assert.Equal(t, float32(litWireWidth), r.litWidth())
	r.ToggleOverview()
	assert.Positive(t, r.litWidth(), "in the overview both wires are one")

	r.SetHighlight(Highlight{Boxes: map[BoxID]Caption{"source": {}, "middle": {}}})
	assert.Zero(t, r.litWidth())
	r.SetHighlight(Highlight{Boxes: map[BoxID]Caption{"source": {}, "target": {}}})
	assert.Positive(t, r.litWidth())
}

func TestCaptionsAreCutAndKeptApartInBothViews(t *testing.T) {
	r := newHarness(t, sampleScene())
	long := Caption{Text: strings.Repeat("Dropped for a reason. ", 9), Level: LevelWarning}
	r.SetHighlight(Highlight{Boxes: map[BoxID]Caption{"source": {Text: "1 row becomes 3"}, "middle": long}})
	r.pointAt(r.header("middle"))
	assert.Equal(t, long.Text, r.hover.tooltip.text)
	for range 2 {
		r.ToggleOverview()
		r.wheel(nowhere, 0, 40)
		one, other := r.textPlace("1 row becomes 3"), r.textPlace(long.fitted().text)
		assert.False(t, one.overlaps(other))
		assert.LessOrEqual(t, other.width(), float32(captionWidth))
		assert.Less(t, one.bottom, r.header("source").Y)
	}
}

func TestALabelLeadsToHiddenHighlightedRows(t *testing.T) {
	tall := largeScene().Boxes[58]
	tall.At, tall.Collapsed = fyne.NewPos(60, 60), true
	r := newHarness(t, Scene{Boxes: []Box{tall}})
	r.OnCollapse = func(_ BoxID, collapsed bool) {
		tall.Collapsed = collapsed
		r.SetScene(Scene{Boxes: []Box{tall}})
	}
	r.SetHighlight(Highlight{Rows: map[Pin]bool{{tall.ID, 100}: true, {tall.ID, 700}: true, {tall.ID, 9999}: true}})
	r.click(r.view.toScreen(r.layout.boxes[0].bounds().topLeft().AddXY(20, headerHeight+12)))
	assert.Contains(t, r.texts(), "COLUMN_100")
	r.click(r.textPlace("Show COLUMN_700").center())
	assert.Subset(t, r.texts(), []string{"COLUMN_700", "Show COLUMN_100"})
	assert.Empty(t, r.selections)
}

func TestAnEmptyHighlightOverAnotherDrawsNothing(t *testing.T) {
	r := newHarness(t, largeScene())
	assert.Zero(t, testing.AllocsPerRun(5, func() { r.SetHighlight(Highlight{}) }))
}
