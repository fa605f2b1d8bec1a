package canvas

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
)

// wideScene links the first, a middle and the last of a hundred rows to a small box.
func wideScene() Scene {
	wide := Box{ID: "wide", Title: "WIDE", At: fyne.NewPos(60, 40)}
	for i := range 100 {
		wide.Rows = append(wide.Rows, Row{Label: fmt.Sprint("P", i), Out: true})
	}
	small := Box{ID: "small", Title: "SMALL", At: fyne.NewPos(500, 60), Rows: []Row{{In: true}, {In: true}, {In: true}}}
	scene := Scene{Boxes: []Box{wide, small}}
	for i, row := range []int{0, 50, 99} {
		scene.Wires = append(scene.Wires, Wire{From: Pin{"wide", row}, To: Pin{"small", i}})
	}
	return scene
}

func (r *harness) inRow(row int) fyne.Position { return r.at("wide", row, SideOut).SubtractXY(60, 0) }

func (r *harness) clickWith(held fyne.KeyModifier, at fyne.Position) {
	r.held = held
	r.click(at)
	r.held = 0
}

func widePins(rows ...int) (pins []Pin) {
	for _, row := range rows {
		pins = append(pins, Pin{"wide", row})
	}
	return pins
}

func TestPortsAreSelectedSinglyAndInRanges(t *testing.T) {
	r := newHarness(t, wideScene())
	r.click(r.inRow(1))
	r.clickWith(fyne.KeyModifierShift, r.inRow(4))
	assert.Equal(t, Selection{Boxes: []BoxID{"wide"}, Pins: widePins(1, 2, 3, 4)}, r.Selection())
	r.clickWith(fyne.KeyModifierControl, r.inRow(2))
	r.clickWith(fyne.KeyModifierControl, r.inRow(7))
	assert.Equal(t, widePins(1, 3, 4, 7), r.Selection().Pins)
	r.click(r.inRow(3))
	assert.Equal(t, widePins(3), r.Selection().Pins)
	r.key(fyne.KeyEscape)
	assert.Equal(t, boxes("wide"), r.Selection())
}

func TestBandInsideABoxSelectsPorts(t *testing.T) {
	r := newHarness(t, wideScene())
	r.held = fyne.KeyModifierShift
	r.drag(r.inRow(5), r.inRow(3).AddXY(600, 0))
	assert.Equal(t, Selection{Boxes: []BoxID{"wide"}, Pins: widePins(3, 4, 5)}, r.Selection())
	assert.Empty(t, r.links)
}

func TestSelectedPortsAreDraggedTogether(t *testing.T) {
	r := newHarness(t, wideScene())
	var got []Pin
	r.OnPorts = func(from []Pin, to Pin) { got = append(append(got, from...), to) }
	r.click(r.inRow(1))
	r.clickWith(fyne.KeyModifierControl, r.inRow(3))
	r.down(r.inRow(3))
	r.dragTo(r.body("small"))
	assert.Contains(t, r.texts(), "Add 2 ports")
	r.up()
	assert.Equal(t, append(widePins(1, 3), Pin{"small", Whole}), got)
}

func TestPortsAreDeselectedWhenRowsShift(t *testing.T) {
	r := newHarness(t, wideScene())
	r.click(r.inRow(1))
	r.SetScene(wideScene())
	assert.Len(t, r.Selection().Pins, 1)
	scene := wideScene()
	scene.Boxes[0].Rows = scene.Boxes[0].Rows[1:]
	r.SetScene(scene)
	assert.Equal(t, boxes("wide"), r.Selection())
}

func TestPullingAWireOffItsInput(t *testing.T) {
	r := newHarness(t, sampleScene())
	var heard []string
	r.OnRelink = func(wire Wire, to Pin) { heard = append(heard, fmt.Sprint(wire.To, "to", to)) }
	r.OnDelete = func(s Selection) { heard = append(heard, fmt.Sprint("deleted", s.Wires[0].To)) }
	r.CheckRelink = func(_ Wire, to Pin) error {
		if to.Row == 3 {
			return errors.New("no")
		}
		return nil
	}
	pin := r.at("middle", 0, SideIn)
	for _, to := range []fyne.Position{
		pin.AddXY(100, 0), r.header("source"), {X: -20}, r.at("middle", 3, SideIn), r.at("middle", 1, SideIn), nowhere,
	} {
		r.drag(pin, to)
	}
	assert.Equal(t, []string{"{middle 0}to{middle 1}", "deleted{middle 0}"}, heard)
	assert.Len(t, r.refusals, 1)
	assert.Empty(t, r.links)
}

func TestDoubleClickAndTyping(t *testing.T) {
	r := newHarness(t, sampleScene())
	var doubled []Selection
	var typed string
	r.OnDoubleClick = func(_ fyne.Position, on Selection) { doubled = append(doubled, on) }
	r.OnRune = func(c rune) { typed += string(c) }
	r.click(r.header("source"))
	assert.Equal(t, boxes("source"), r.Selection(), "the first click does not wait")
	r.wait(time.Second)
	r.click(r.header("source"))
	r.click(nowhere)
	assert.Empty(t, doubled, "too slow, then too far")
	r.click(nowhere)
	r.click(r.header("source"))
	r.click(r.header("source"))
	assert.Equal(t, []Selection{{}, boxes("source")}, doubled)
	r.TypedRune('f')
	assert.Equal(t, "f", typed)
}

func TestADragEndsWhenItsRowsShift(t *testing.T) {
	r := newHarness(t, wideScene())
	r.OnPorts = func(from []Pin, _ Pin) { assert.Fail(t, "rows that now mean others were linked", from) }
	r.click(r.inRow(1))
	r.clickWith(fyne.KeyModifierControl, r.inRow(3))
	r.down(r.inRow(3))
	r.dragTo(r.body("small"))
	scene := wideScene()
	scene.Boxes[0].Rows = scene.Boxes[0].Rows[:3]
	r.SetScene(scene)
	assert.NotContains(t, r.texts(), "Add 2 ports")
	r.up()
}

func TestAPulledWireThatLeavesTheSceneIsCancelled(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.OnRelink = func(wire Wire, _ Pin) { assert.Fail(t, "a wire that is gone was moved", wire) }
	r.down(r.at("middle", 0, SideIn))
	r.dragTo(r.at("middle", 1, SideIn))
	r.SetScene(Scene{Boxes: sampleScene().Boxes})
	r.up()
	assert.Empty(t, r.links)
}
