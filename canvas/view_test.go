package canvas

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

func TestCtrlWheelZoomsAboutThePointer(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.held = fyne.KeyModifierControl
	pin := r.at("middle", 1, SideIn)
	r.wheel(pin, 0, wheelNotch)
	assert.Equal(t, float32(1.25), r.Zoom())
	assertNear(t, pin, r.at("middle", 1, SideIn))

	for range 4 {
		r.wheel(pin, 0, -wheelNotch/5)
	}
	assert.Equal(t, float32(1.25), r.Zoom(), "a touchpad's small steps add up")
	r.wheel(pin, 0, -wheelNotch/5)
	assert.Equal(t, float32(1), r.Zoom())
}

func TestZoomKeepsTheMiddleAndStopsAtItsLimits(t *testing.T) {
	r := newHarness(t, sampleScene())
	center := r.Center()
	for range len(zoomSteps) {
		r.ZoomIn()
	}
	assert.Equal(t, float32(2), r.Zoom())
	assertNear(t, center, r.Center())
	for range 2 * len(zoomSteps) {
		r.ZoomOut()
	}
	assert.True(t, r.InOverview())
	r.ZoomIn()
	assert.Equal(t, zoomSteps[0], r.Zoom())
}

func inView(g *Graph, world rect) bool {
	return g.view.rectToScreen(world).pushInto(g.view.frame()).IsZero()
}

func TestFit(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.ZoomIn()
	r.Fit()
	assert.Equal(t, float32(1), r.Zoom(), "a small scene is not magnified")
	assertNear(t, r.layout.extent().center(), r.Center())

	r.SetScene(largeScene())
	assert.False(t, inView(r.Graph, r.layout.extent()))
	r.Fit()
	assert.True(t, inView(r.Graph, r.layout.extent()))
}

func TestFitFollowsResizesUntilTheViewMoves(t *testing.T) {
	useApp(t)
	g := NewGraph()
	g.Fit()
	g.SetScene(sampleScene())
	g.Resize(g.MinSize())
	g.Resize(fyne.NewSize(600, 400))
	assert.True(t, g.InOverview())
	g.Resize(fyne.NewSize(720, 400))
	assert.Equal(t, zoomSteps[0], g.Zoom())
	assert.True(t, inView(g, g.layout.extent()))

	g.ZoomOut()
	g.Resize(fyne.NewSize(1200, 800))
	assert.True(t, g.InOverview())
}

func TestRevealPansOnlyIfNeeded(t *testing.T) {
	r := newHarness(t, largeScene())
	center := r.Center()
	r.Reveal("missing")
	assert.Equal(t, center, r.Center())
	r.Reveal("box58")
	assert.True(t, inView(r.Graph, r.layout.byID["box58"].header()), "a tall box shows its top")

	r = newHarness(t, sampleScene())
	r.Reveal("target")
	assert.Equal(t, center, r.Center())
	r.wheel(nowhere, 200, 0)
	r.Reveal("target")
	assert.Equal(t, r.Size().Width-viewMargin-maxBoxWidth, r.at("target", Whole, SideIn).X)
	assert.Equal(t, center.Y, r.Center().Y)
}

func TestWorldAt(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.ZoomOut()
	world, inside := r.WorldAt(r.header("middle").Add(inset))
	assert.True(t, inside)
	assertNear(t, r.layout.byID["middle"].header().center(), world)
	_, inside = r.WorldAt(inset.AddXY(-1, 50))
	assert.False(t, inside)
}

func TestLocateAgreesWithHitTesting(t *testing.T) {
	r := newHarness(t, sampleScene())
	for _, zoom := range []float32{0.85, 1, 1.5} {
		r.zoomTo(zoom)
		parts := map[Side]part{SideIn: onInPin, SideOut: onOutPin, SideHeader: onHeader, SideBody: onBody}
		for side, want := range parts {
			assert.Equal(t, want, r.hits().at(r.at("middle", 1, side)).part)
		}
	}
	for _, pin := range []Pin{{"missing", 0}, {"middle", 4}, {"middle", -2}} {
		_, ok := r.Locate(pin, SideIn)
		assert.False(t, ok, pin)
	}
}
