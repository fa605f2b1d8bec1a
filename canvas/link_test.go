package canvas

import (
	"errors"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/assert"
)

var errTaken = errors.New("that input already has a link")

func TestWhereADragLinks(t *testing.T) {
	at := newHarness(t, sampleScene())
	phone, inB := at.at("source", 1, SideOut), at.at("middle", 1, SideIn)
	link := func(from BoxID, fromRow int, to BoxID, toRow int) []ends {
		return []ends{{Pin{from, fromRow}, Pin{to, toRow}}}
	}
	toB, toMiddle := link("source", 1, "middle", 1), link("source", 1, "middle", Whole)
	for _, c := range []struct {
		name     string
		from, to fyne.Position
		want     []ends
		cue      string
	}{
		{"pin to pin", phone, inB, toB, ""},
		{"near both pins", phone.AddXY(9, 8), inB.AddXY(-9, -8), toB, ""},
		{"row to label", phone.AddXY(-120, 0), inB.AddXY(40, 0), toB, ""},
		{"to the right of a row", phone, inB.AddXY(130, 0), toMiddle, "Add port"},
		{"to a row without an in pin", phone, at.at("middle", 2, SideIn).AddXY(20, 0), toMiddle, "Add port"},
		{"to the spare room", phone, at.body("middle"), toMiddle, "Add port"},
		{"to a header", phone, at.header("middle"), toMiddle, "Add port"},
		{
			"from a heading", at.at("source", 2, SideOut), at.body("target"), link("source", 2, "target", Whole),
			"Add all ports",
		},
		{"box to box", at.header("source"), inB.AddXY(20, 0), link("source", Whole, "middle", Whole), "Add all ports"},
		{
			"from a row with both pins", inB.AddXY(30, 0), at.body("target"), link("middle", 1, "target", Whole),
			"Add port",
		},
		{"backwards to a pin", inB, phone, toB, ""},
		{
			"backwards row to row", at.at("middle", 3, SideIn).AddXY(90, 0), phone.AddXY(-90, 0),
			link("source", 1, "middle", 3), "",
		},
		{"backwards to a body", inB, at.body("source"), nil, ""},
		{"backwards to a heading", inB, at.at("source", 2, SideOut), nil, ""},
		{"to its own box", at.at("middle", 0, SideOut), inB, nil, ""},
		{"short of a pin", phone, inB.AddXY(-14, 0), nil, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newHarness(t, sampleScene())
			resting := len(r.texts())
			r.down(c.from)
			r.dragTo(c.to)
			if c.cue == "" {
				assert.Len(t, r.texts(), resting)
			} else {
				assert.Contains(t, r.texts(), c.cue)
			}
			r.up()
			assert.Equal(t, c.want, r.links)
			assert.Empty(t, r.moves)
			assert.Len(t, r.texts(), resting)
		})
	}
}

func TestADragOntoAnInputGroupLinksToItsHeading(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[1].Rows = []Row{
		{Label: "Left", Heading: true, In: true}, {Label: "TAKEN", In: true}, {Label: "FREE", In: true},
		{Label: "Right", Heading: true, In: true},
		{Label: "Result", Heading: true, Out: true}, {Label: "C", Out: true},
	}
	scene.Wires = []Wire{{From: Pin{"source", 0}, To: Pin{"middle", 1}}}
	at := newHarness(t, scene)
	pin, header := at.at("source", 1, SideOut), at.header("source")
	label := func(row int) fyne.Position { return at.at("middle", row, SideIn).AddXY(30, 0) }
	for _, c := range []struct {
		name     string
		from, to fyne.Position
		row      int
		cue      string
	}{
		{"a pin on an empty heading", pin, label(3), 3, "Add port to Right"},
		{"a pin on a row that is taken", pin, label(1), 0, "Add port to Left"},
		{"a pin on a row that is free", pin, label(2), 2, "FREE"},
		{"a header on a row", header, label(2), 0, "Add all ports to Left"},
		{"a heading on a row", at.at("source", 2, SideOut), label(2), 0, "Add all ports to Left"},
		{"a header on an output's row", header, label(5), Whole, "Add all ports"},
		{"a header on the spare room", header, at.body("middle"), Whole, "Add all ports"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newHarness(t, scene)
			r.down(c.from)
			r.dragTo(c.to)
			assert.Contains(t, r.texts(), c.cue)
			r.up()
			if assert.Len(t, r.links, 1) {
				assert.Equal(t, Pin{"middle", c.row}, r.links[0].to)
			}
		})
	}
}

func TestCheckLinkIsAskedOnceForEachDestination(t *testing.T) {
	r := newHarness(t, sampleScene())
	var asked []Pin
	r.CheckLink = func(_, to Pin) error {
		asked = append(asked, to)
		return nil
	}
	pin := r.at("middle", 1, SideIn)
	r.down(r.at("source", 1, SideOut))
	for _, at := range []fyne.Position{nowhere, pin, pin.AddXY(20, 3), r.body("middle"), r.header("middle")} {
		r.dragTo(at)
	}
	r.up()
	assert.Equal(t, []Pin{{"middle", 1}, {"middle", Whole}}, asked)
}

func TestRefusedLink(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.CheckLink = func(Pin, Pin) error { return errTaken }
	r.down(r.at("source", 1, SideOut))
	r.dragTo(r.at("middle", 1, SideIn))
	lines := drawn[*draw.Line](r)
	assert.Equal(t, theme.Color(theme.ColorNameError), lines[len(lines)-1].StrokeColor)
	assert.Contains(t, r.texts(), errTaken.Error())

	r.up()
	assert.Empty(t, r.links)
	assert.Equal(t, []error{errTaken}, r.refusals)
	r.pointAt(r.header("target"))
	r.wait(refusalTime - time.Second)
	assert.Contains(t, r.texts(), errTaken.Error())
	r.wait(time.Second)
	assert.NotContains(t, r.texts(), errTaken.Error())

	r.drag(r.header("source"), r.header("middle"))
	assert.Contains(t, r.texts(), errTaken.Error())
	r.down(nowhere)
	assert.NotContains(t, r.texts(), errTaken.Error())
}

func TestNewSceneDuringALink(t *testing.T) {
	without := func(box int) Scene {
		scene := sampleScene()
		scene.Boxes[box].Rows = nil
		return scene
	}
	start := func() *harness {
		r := newHarness(t, sampleScene())
		r.down(r.at("source", 1, SideOut))
		r.dragTo(r.at("middle", 3, SideIn))
		return r
	}

	r := start()
	r.SetScene(sampleScene())
	r.CheckLink = func(Pin, Pin) error { return errTaken }
	r.up()
	assert.Equal(t, []error{errTaken}, r.refusals, "the answer for an older scene is not trusted")

	for box := range 2 {
		r = start()
		r.SetScene(without(box))
		r.up()
		assert.Empty(t, r.links, "one end is gone")
	}
}

func TestBoxReturnsToItsPlaceWhileItIsOverAnother(t *testing.T) {
	r := newHarness(t, sampleScene())
	home := r.header("source")
	r.down(home)
	r.dragTo(nowhere)
	r.dragTo(r.body("target"))
	assert.Equal(t, home, r.header("source"))
	r.dragTo(nowhere)
	assert.Equal(t, nowhere, r.header("source"))
	r.up()
	assert.Empty(t, r.links)
	assert.Len(t, r.moves, 1)
}

func TestMovesThatEndOverABoxWithoutLinking(t *testing.T) {
	piled := sampleScene()
	piled.Boxes[2].At = piled.Boxes[1].At
	r := newHarness(t, piled)
	r.drag(r.header("target"), r.header("target").AddXY(20, 20))

	r.Select(boxes("source", "target"))
	r.drag(r.header("source"), r.body("middle"))

	r.Select(Selection{})
	r.drag(r.body("source"), r.body("middle"))

	assert.Len(t, r.moves, 3)
	assert.Empty(t, r.links)
}

func TestReleaseOutsideTheWidgetLinksNothing(t *testing.T) {
	scene := sampleScene()
	scene.Boxes[2].At.X = 1010
	r := newHarness(t, scene)
	r.drag(r.at("source", 1, SideOut), r.body("target"))
	assert.Empty(t, r.links)
}

func TestAWireAndAnOpenNoteMayBothLoseTheirBoxes(t *testing.T) {
	scene := sampleScene()
	scene.Notes = []Note{{ID: "note", At: fyne.NewPos(60, 400)}}
	r := newHarness(t, scene)
	r.down(r.at("source", 1, SideOut))
	r.dragTo(nowhere)
	r.EditNote("note", func(string) {}, func() {})
	r.SetScene(Scene{})
	r.up()
	assert.Empty(t, r.links)
	assert.Nil(t, r.editor.field)
}
