package canvas

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// randomFlow has long chains, branches, and wires that skip many boxes.
func randomFlow(random *rand.Rand, count int) (scene Scene) {
	words := []string{"exp", "CUSTOMER", "lkp", "Pay", "PERIOD", "Counters"}
	for i := range count {
		name := fmt.Sprint("N", i)
		for range random.IntN(4) {
			name += "_" + words[random.IntN(len(words))]
		}
		box := Box{
			ID: BoxID(name), Title: name, At: fyne.NewPos(float32(i)*300, 0),
			Rows:    []Row{{Label: "A", In: true, Out: true}},
			Summary: Summary{Brief: strings.Repeat("some words ", random.IntN(8))},
		}
		for range min(i, random.IntN(3)) {
			from := scene.Boxes[max(0, i-1-random.IntN(1+random.IntN(8)))]
			scene.Wires = append(scene.Wires, Wire{From: Pin{from.ID, 0}, To: Pin{box.ID, 0}})
		}
		scene.Boxes = append(scene.Boxes, box)
	}
	return scene
}

func overviewHarness(t *testing.T, scene Scene) *harness {
	r := newHarness(t, scene)
	r.ToggleOverview()
	require.True(t, r.InOverview())
	return r
}

func TestTheOverviewShowsWholeNamesAndRoutesWiresAroundIcons(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := overviewHarness(t, randomFlow(random, 2+random.IntN(28)))
		shown := strings.Join(r.texts(), "")
		for i, box := range r.layout.boxes {
			assert.True(t, inView(r.Graph, box.bounds()), "seed %d", seed)
			assert.Contains(t, shown, box.Title, "seed %d", seed)
			for _, other := range r.layout.boxes[:i] {
				assert.False(t, box.bounds().overlaps(other.bounds()), "seed %d", seed)
			}
		}
		for _, wire := range r.layout.bundles() {
			at := wire.from.point(Whole, SideOut)
			for piece := range wire.curves {
				assertNear(t, at, piece[0])
				at = piece[3]
				for _, box := range r.layout.boxes {
					isOwn := box == wire.from || box == wire.to
					assert.False(t, !isOwn && piece.hull().grow(-0.5, 1).overlaps(box.bounds()), "seed %d", seed)
				}
			}
			assertNear(t, wire.to.point(Whole, SideIn), at)
		}
	}
}

func TestNoTextIsUnderTenPixels(t *testing.T) {
	scene := largeScene()
	scene.Boxes[0].Badge, scene.Boxes[0].Message, scene.Boxes[0].Level = "7 rows", "Wrong", LevelError
	scene.Boxes[0].Summary, scene.Notes = Summary{Brief: "works"}, []Note{{ID: "note", Text: "A remark"}}
	r := newHarness(t, scene)
	r.zoomTo(2)
	for range len(zoomSteps) + 1 {
		require.NotEmpty(t, r.texts())
		for _, text := range drawn[*draw.Text](r) {
			assert.GreaterOrEqual(t, text.TextSize, float32(10), text.Text)
		}
		r.zoomAbout(fyne.Position{}, -1)
		r.Refresh()
	}
	assert.True(t, r.InOverview())
}

func TestTheOverviewSaysMoreWhereThereIsRoom(t *testing.T) {
	scene := sampleScene()
	scene.Wires = append(scene.Wires, Wire{From: Pin{"middle", 0}, To: Pin{"target", Whole}})
	scene.Boxes[1].Badge = "7 rows"
	scene.Boxes[1].Summary = Summary{Brief: "computes 4", Details: []string{"A = 1", "B = 2", "C = 3", "D = 4"}}
	r := overviewHarness(t, scene)
	assert.Subset(t, r.texts(), []string{"MIDDLE", "A = 1", "D = 4", "7 rows"})
	r.Resize(fyne.NewSize(1000, 90))
	assert.Subset(t, r.texts(), []string{"MIDDLE", "computes 4", "7 rows"})
	r.pointAt(r.header("middle"))
	r.wait(tipDelay)
	assert.Subset(t, r.texts(), []string{"MIDDLE · 7 rows", "A = 1"})
}

func TestTheOverviewKeepsItsStyleWhileTheUserTypes(t *testing.T) {
	scene := sampleScene()
	r := overviewHarness(t, scene)
	style := r.overview.style
	scene.Boxes = slices.Clone(scene.Boxes)
	scene.Boxes[1].Title = "MIDDLE_OF_IT_ALL"
	r.SetScene(scene)
	assert.Equal(t, style, r.overview.style)
	r.SetScene(Scene{})
	assert.False(t, r.InOverview())
}

func TestIconsAreSelectedLinkedAndOpened(t *testing.T) {
	r := overviewHarness(t, sampleScene())
	r.click(r.header("middle"))
	assert.Equal(t, boxes("middle"), r.Selection())
	r.key(fyne.KeyRight)
	r.drag(r.header("middle"), r.header("target"))
	assert.Equal(t, []ends{{Pin{"middle", Whole}, Pin{"target", Whole}}}, r.links)
	assert.Empty(t, r.moves, "the icons' places are not those of the scene")

	r.click(r.view.toScreen(r.layout.bundles()[0].path[0].at(0.7)))
	assert.Equal(t, Selection{Wires: []Wire{firstWire}}, r.Selection())
	at, _ := r.WorldAt(r.header("target").Add(inset))
	assertNear(t, fyne.NewPos(660, 60), at)

	target := r.header("target")
	r.click(target)
	r.click(target)
	assert.False(t, r.InOverview())
	assert.Equal(t, float32(1), r.Zoom())
	assert.True(t, inView(r.Graph, r.layout.byID["target"].bounds()))
}

func TestTheOverviewNamesTheRowsOfALineage(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[1].Summary = Summary{Brief: "computes something"}
	r := overviewHarness(t, scene)
	r.SetHighlight(Highlight{
		Boxes: map[BoxID]Caption{"middle": {}}, Rows: map[Pin]bool{{"middle", 0}: true, {"middle", 2}: true},
	})
	assert.Contains(t, r.texts(), "A, COUNT")
}

func TestTheOverviewIsExportedWhileItIsShown(t *testing.T) {
	picture := string(overviewHarness(t, sampleScene()).SVG())
	assert.Contains(t, picture, ">MIDDLE<")
	assert.NotContains(t, picture, ">PHONE<")
}

func BenchmarkChoosingTheOverview(b *testing.B) {
	for _, count := range []int{60, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := newHarness(b, randomFlow(rand.New(rand.NewPCG(1, 1)), count))
			for b.Loop() {
				r.ToggleOverview()
				r.ToggleOverview()
			}
		})
	}
}
