package canvas

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sceneOf has a box for each letter of names, and a wire for each pair of letters.
func sceneOf(names string, wires ...string) Scene {
	var scene Scene
	for _, name := range names {
		scene.Boxes = append(scene.Boxes, Box{ID: BoxID(name)})
	}
	for _, wire := range wires {
		scene.Wires = append(scene.Wires, Wire{From: Pin{BoxID(wire[:1]), Whole}, To: Pin{BoxID(wire[1:]), Whole}})
	}
	return scene
}

func randomBox(random *rand.Rand, i int) Box {
	return Box{
		ID:    BoxID(fmt.Sprint(i)),
		Title: strings.Repeat("W", random.IntN(25)),
		Rows:  make([]Row, random.IntN(12)),
	}
}

func requireNoOverlap(t *testing.T, boxes []Box) {
	t.Helper()
	var places []rect
	for _, box := range boxes {
		place := rectAt(box.At, BoxSize(box))
		for _, other := range places {
			require.False(t, place.overlaps(other), "%v and %v", place, other)
		}
		places = append(places, place)
	}
}

func TestArrangePutsAChainInOneLine(t *testing.T) {
	useApp(t)
	const step = minBoxWidth + columnGap
	assert.Equal(t, map[BoxID]fyne.Position{"a": {}, "b": {X: step}, "c": {X: 2 * step}},
		Arrange(sceneOf("cab", "ab", "bc")))
	assert.Empty(t, Arrange(Scene{}))
}

func TestArrangeUncrossesWires(t *testing.T) {
	useApp(t)
	at := Arrange(sceneOf("abcxyz", "az", "by", "cx"))
	assert.Equal(t, []float32{at["a"].Y, at["b"].Y, at["c"].Y}, []float32{at["z"].Y, at["y"].Y, at["x"].Y})
}

func TestArrangeCentresAFanAndKeepsASideBranchClose(t *testing.T) {
	useApp(t)
	at := Arrange(sceneOf("axy", "ax", "ay"))
	assert.Equal(t, (at["x"].Y+at["y"].Y)/2, at["a"].Y)

	at = Arrange(sceneOf("abcdr", "ab", "bc", "cd", "rd"))
	assert.Equal(t, at["c"].X, at["r"].X)
}

func TestArrangeToleratesCyclesAndStrayWires(t *testing.T) {
	useApp(t)
	at := Arrange(sceneOf("abc", "ab", "bc", "ca", "bb", "a?"))
	assert.IsIncreasing(t, []float32{at["a"].X, at["b"].X, at["c"].X})
}

func TestArrangeRandomScenes(t *testing.T) {
	useApp(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var scene Scene
		count, acyclic := 1+random.IntN(20), round%2 == 0
		for i := range count {
			scene.Boxes = append(scene.Boxes, randomBox(random, i))
		}
		for range random.IntN(3 * count) {
			if from, to := random.IntN(count), random.IntN(count); from < to || !acyclic {
				scene.Wires = append(scene.Wires,
					Wire{From: Pin{Box: scene.Boxes[from].ID}, To: Pin{Box: scene.Boxes[to].ID}})
			}
		}
		random.Shuffle(count, func(i, j int) { scene.Boxes[i], scene.Boxes[j] = scene.Boxes[j], scene.Boxes[i] })

		at := Arrange(scene)
		require.Len(t, at, count)
		require.Equal(t, at, Arrange(scene))
		for i, box := range scene.Boxes {
			scene.Boxes[i].At = at[box.ID]
		}
		requireNoOverlap(t, scene.Boxes)
		for _, wire := range scene.Wires {
			if acyclic {
				require.Less(t, at[wire.From.Box].X, at[wire.To.Box].X)
			}
		}
	}
}

func TestFreeSpotIsTheNearest(t *testing.T) {
	r := newHarness(t, sceneOf("a"))
	box := Box{ID: "new"}
	assert.Equal(t, nowhere, r.FreeSpot(nowhere, box))
	assert.Equal(t, fyne.NewPos(maxBoxWidth+wireRoom, 5), r.FreeSpot(fyne.NewPos(230, 5), box))
	assert.Equal(t, fyne.NewPos(5, BoxSize(box).Height+growthRoom), r.FreeSpot(fyne.NewPos(5, 10), box))
	assert.Equal(t, fyne.NewPos(5, 10), r.FreeSpot(fyne.NewPos(5, 10), Box{ID: "a"}), "a box is not in its own way")
}

func TestFreeSpotIsOffAWideNote(t *testing.T) {
	note, box := Note{ID: "note", Text: "Read me", Width: 600}, Box{ID: "new"}
	at := newHarness(t, Scene{Notes: []Note{note}}).FreeSpot(fyne.NewPos(400, 0), box)
	assert.False(t, rectAt(at, BoxSize(box)).overlaps(rectAt(note.At, NoteSize(note))), at)
}

func TestFreeSpotsNeverOverlap(t *testing.T) {
	r := newHarness(t, Scene{})
	random := rand.New(rand.NewPCG(3, 4))
	var placed []Box
	for i := range 59 {
		box := randomBox(random, i)
		box.At = r.FreeSpot(fyne.NewPos(random.Float32()*400, random.Float32()*400), box)
		placed = append(placed, box)
		r.SetScene(Scene{Boxes: placed})
	}
	requireNoOverlap(t, placed)
}

func TestArrangePutsANoteAtTheFirstBoxAndOverNone(t *testing.T) {
	useApp(t)
	rows := []Row{{Label: "A", In: true, Out: true}}
	scene := Scene{Boxes: []Box{{ID: "first", Rows: rows}}, Notes: []Note{{ID: "note", Text: "Read me", Width: 600}}}
	for _, id := range []BoxID{"a", "b", "c", "d", "e"} {
		scene.Boxes = append(scene.Boxes, Box{ID: id, Rows: rows})
		scene.Wires = append(scene.Wires, Wire{From: Pin{"first", 0}, To: Pin{id, 0}})
	}
	at := Arrange(scene)
	note := rectAt(at["note"], NoteSize(scene.Notes[0]))
	assert.Equal(t, at["first"].Y-laneGap, note.bottom)
	for _, box := range scene.Boxes {
		assert.False(t, note.overlaps(rectAt(at[box.ID], BoxSize(box))), box.ID)
	}
}
