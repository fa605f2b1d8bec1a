package canvas

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"
)

func TestHoverShowsCutTextInFull(t *testing.T) {
	long := func(word string) string { return strings.Repeat(word+" ", 30) + "end" }
	scene := sampleScene()
	box := &scene.Boxes[1]
	box.Title, box.Rows[1].Label, box.Message = long("title"), long("label"), long("message")
	scene.Boxes[2].Hint = long("hint")
	r := newHarness(t, scene)
	shown := func() string { return strings.Join(r.texts(), " ") }
	resting := shown()

	for text, at := range map[string]fyne.Position{
		long("title"):   r.header("middle"),
		long("label"):   r.at("middle", 1, SideIn).AddXY(40, 0),
		long("message"): r.body("middle").AddXY(0, 30),
		long("hint"):    r.body("target"),
	} {
		r.MouseIn(r.event(at, 0))
		r.wait(tipDelay / 2)
		assert.Equal(t, resting, shown())
		r.wait(tipDelay)
		assert.Contains(t, shown(), text)
		r.MouseOut()
		assert.Equal(t, resting, shown())
	}

	r.pointAt(r.header("source"))
	r.wait(2 * tipDelay)
	assert.Equal(t, resting, shown(), "text that fits needs no bubble")
}

func TestCursorIsACrosshairOverPins(t *testing.T) {
	r := newHarness(t, sampleScene())
	r.pointAt(r.at("source", 0, SideOut))
	assert.Equal(t, desktop.CrosshairCursor, r.Cursor())
	r.pointAt(r.header("source"))
	assert.Equal(t, desktop.DefaultCursor, r.Cursor())
}
