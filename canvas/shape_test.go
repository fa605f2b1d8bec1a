package canvas

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

func TestBoxIsFittedToItsText(t *testing.T) {
	useApp(t)
	width := func(label string) float32 { return BoxSize(Box{Rows: []Row{{Label: label, Detail: "string"}}}).Width }
	assert.Equal(t, float32(minBoxWidth), width("ID"))
	assert.Equal(t, float32(maxBoxWidth), width(strings.Repeat("W", 100_000)))

	for n := 1; n < 40; n++ {
		row := Row{Label: strings.Repeat("N", n), Detail: "decimal(10,2)", Mark: "fx"}
		size := BoxSize(Box{Rows: []Row{row}})
		s := newRowShape(row, size.Width)
		assert.LessOrEqual(t, s.labelRight+detailRoom(s.detail.text), size.Width-padding+0.1, "label of %d", n)
		if s.label.cut || s.detail.cut {
			assert.Equal(t, float32(maxBoxWidth), size.Width, "text is cut only in the widest box")
		}
	}
}

func TestMessageAddsAtMostThreeLines(t *testing.T) {
	useApp(t)
	grown := func(message string) float32 { return BoxSize(Box{Message: message}).Height - BoxSize(Box{}).Height }
	assert.Equal(t, float32(lineHeight+2*paragraphPadding), grown("Short."))
	assert.Equal(t, float32(3*lineHeight+2*paragraphPadding), grown(strings.Repeat("very long ", 500)))
}

func TestFitText(t *testing.T) {
	useApp(t)
	assert.Equal(t, fitted{text: "two lines"}, textFont.fit("two\n\tlines", 100))
	assert.Equal(t, fitted{"Größ…", true}, textFont.fit("Größenordnung", textFont.estimate("Größ…")))
	assert.Equal(t, fitted{"…", true}, textFont.fit("anything", 0))
}

func TestZoomedTextIsNoWiderThanItsPlace(t *testing.T) {
	useApp(t)
	const text = "ROUTE_BY_REGION_AND_COUNTRY"
	for _, f := range []font{titleFont, textFont, headingFont} {
		for _, zoom := range zoomSteps {
			assert.LessOrEqual(t, f.times(zoom).width(text), f.width(text)*zoom+1, "%v at %v", f, zoom)
		}
	}
}

func TestWrapText(t *testing.T) {
	useApp(t)
	room := textFont.width("0000 0000") + 1
	for text, want := range map[string]paragraph{
		"":                            {},
		"000 000 000":                 {lines: []string{"000 000", "000"}},
		"0000 0000 0":                 {lines: []string{"0000 0000", "0"}},
		"000000000000":                {lines: []string{"00000000", "0000"}},
		"000000 000000 00000 0000000": {lines: []string{"000000", "000000", "00000 0…"}, cut: true},
	} {
		assert.Equal(t, want, textFont.wrap(text, room, 3), text)
	}
}

func TestNewSceneMeasuresOnlyWhatChanged(t *testing.T) {
	r := newHarness(t, sampleScene())
	before, next := r.layout, sampleScene()
	next.Boxes[0].At.X += 10
	next.Boxes[1].Rows[0].Label = "RENAMED"
	r.SetScene(next)
	assert.Same(t, before.boxes[0].shape, r.layout.boxes[0].shape)
	assert.Contains(t, r.texts(), "RENAMED")
}

func TestCurvesJoinTheirEndsHeadingRight(t *testing.T) {
	from := fyne.NewPos(100, 100)
	for _, to := range []fyne.Position{{X: 400, Y: 300}, {X: 100, Y: 400}, {X: -300, Y: 100}, {X: -50, Y: -400}} {
		var points []fyne.Position
		last := from
		for a, b := range newCurve(from, to).segments(transform{step: actualSize}, maxSegments) {
			assert.Equal(t, last, a)
			points, last = append(points, b), b
		}
		assertNear(t, to, last)
		assert.Greater(t, points[0].X, from.X)
		assert.Less(t, points[len(points)-2].X, to.X)
	}
}

func TestLevelBackwardWireSags(t *testing.T) {
	assert.Greater(t, newCurve(fyne.NewPos(400, 0), fyne.NewPos(0, 0)).at(0.5).Y, float32(2*rowHeight))
}
