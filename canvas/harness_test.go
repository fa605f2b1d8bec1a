package canvas

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"github.com/stretchr/testify/require"
)

var (
	firstWire = Wire{From: Pin{"source", 0}, To: Pin{"middle", 0}}
	nowhere   = fyne.NewPos(500, 520)
	// inset is where the widget sits in its window.
	inset = fyne.NewPos(30, 20)
)

func sampleScene() Scene {
	return Scene{
		Boxes: []Box{
			{ID: "source", Title: "SOURCE", Icon: theme.StorageIcon(), At: fyne.NewPos(60, 60), Rows: []Row{
				{Label: "ID", Detail: "integer", Out: true},
				{Label: "PHONE", Out: true},
				{Label: "GROUP", Heading: true, Out: true},
			}},
			{ID: "middle", Title: "MIDDLE", At: fyne.NewPos(360, 120), Rows: []Row{
				{Label: "A", In: true, Out: true},
				{Label: "B", In: true, Out: true},
				{Label: "COUNT", Mark: "v"},
				{Label: "C", In: true},
			}},
			{ID: "target", Title: "TARGET", At: fyne.NewPos(660, 60), Hint: "Drop ports here"},
		},
		Wires: []Wire{firstWire},
	}
}

// largeScene is as big as real mappings get: 59 boxes, one of 883 rows, and about 2,100 wires.
func largeScene() Scene {
	const boxes, wiresEach, mostRows = 59, 36, 883
	var scene Scene
	for i := range boxes {
		box := Box{ID: BoxID(fmt.Sprint("box", i)), Title: fmt.Sprint("NODE_", i), Icon: theme.SettingsIcon()}
		box.At = fyne.NewPos(float32(i/4)*300, float32(i%4)*900)
		rows := wiresEach
		if i == boxes-1 {
			rows = mostRows
		}
		for row := range rows {
			box.Rows = append(box.Rows, Row{Label: fmt.Sprint("COLUMN_", row), Detail: "string", In: true, Out: true})
			if i > 0 && row < wiresEach {
				scene.Wires = append(scene.Wires,
					Wire{From: Pin{scene.Boxes[max(0, i-3)].ID, row}, To: Pin{box.ID, row}})
			}
		}
		scene.Boxes = append(scene.Boxes, box)
	}
	return scene
}

func useApp(tb testing.TB) {
	test.NewTempApp(tb).Settings().SetTheme(theme.DefaultTheme())
}

// harness is a Graph in a window, with a record of its callbacks and a clock that the test moves.
type harness struct {
	*Graph
	tb     testing.TB
	window fyne.Window
	now    time.Time
	held   fyne.KeyModifier
	cursor fyne.Position

	selections []Selection
	moves      []map[BoxID]fyne.Position
	links      []ends
	refusals   []error
}

func newHarness(tb testing.TB, scene Scene) *harness {
	useApp(tb)
	r := &harness{Graph: NewGraph(), tb: tb, now: time.Unix(1, 0)}
	r.clock.now = func() time.Time { return r.now }
	r.Modifiers = func() fyne.KeyModifier { return r.held }
	r.OnSelect = func(s Selection) { r.selections = append(r.selections, s) }
	r.OnMove = func(moved map[BoxID]fyne.Position) { r.moves = append(r.moves, moved) }
	r.OnLink = func(from, to Pin) { r.links = append(r.links, ends{from, to}) }
	r.OnRefuse = func(err error) { r.refusals = append(r.refusals, err) }
	r.SetScene(scene)
	r.window = test.NewTempWindow(tb, container.NewWithoutLayout(r.Graph))
	r.window.SetPadded(false)
	r.window.Resize(fyne.NewSize(1100, 700))
	r.Move(inset)
	r.Resize(fyne.NewSize(1000, 600))
	return r
}

func (r *harness) at(box BoxID, row int, side Side) fyne.Position {
	r.tb.Helper()
	at, ok := r.Locate(Pin{box, row}, side)
	require.True(r.tb, ok)
	return at
}

func (r *harness) header(box BoxID) fyne.Position { return r.at(box, Whole, SideHeader) }
func (r *harness) body(box BoxID) fyne.Position   { return r.at(box, Whole, SideBody) }

func (r *harness) onWire() fyne.Position {
	return r.view.toScreen(r.layout.wires[0].curve().at(0.3))
}

func (r *harness) event(at fyne.Position, button desktop.MouseButton) *desktop.MouseEvent {
	r.cursor = at
	point := fyne.PointEvent{Position: at, AbsolutePosition: at.Add(inset)}
	return &desktop.MouseEvent{PointEvent: point, Button: button, Modifier: r.held}
}

func (r *harness) down(at fyne.Position)    { r.MouseDown(r.event(at, desktop.MouseButtonPrimary)) }
func (r *harness) pointAt(at fyne.Position) { r.MouseMoved(r.event(at, 0)) }
func (r *harness) key(name fyne.KeyName)    { r.TypedKey(&fyne.KeyEvent{Name: name}) }

func (r *harness) dragTo(at fyne.Position) {
	by := at.Subtract(r.cursor)
	r.Dragged(&fyne.DragEvent{PointEvent: r.event(at, 0).PointEvent, Dragged: fyne.NewDelta(by.X, by.Y)})
}

// up ends a drag as the desktop driver does.
func (r *harness) up() {
	r.MouseUp(r.event(r.cursor, desktop.MouseButtonPrimary))
	r.DragEnd()
}

func (r *harness) click(at fyne.Position) {
	r.down(at)
	r.MouseUp(r.event(at, desktop.MouseButtonPrimary))
}

// drag has a single move and no MouseUp, which is the least that a driver sends.
func (r *harness) drag(from, to fyne.Position) {
	r.down(from)
	r.dragTo(to)
	r.DragEnd()
}

func (r *harness) wheel(at fyne.Position, dx, dy float32) {
	r.Scrolled(&fyne.ScrollEvent{PointEvent: r.event(at, 0).PointEvent, Scrolled: fyne.NewDelta(dx, dy)})
}

// wait lets time pass, with a frame every 20 ms for as long as the widget asks for them.
func (r *harness) wait(d time.Duration) {
	for end := r.now.Add(d); r.now.Before(end); {
		r.now = r.now.Add(20 * time.Millisecond)
		if r.clock.running {
			r.tick()
		}
	}
}

func (r *harness) zoomTo(zoom float32) {
	r.view.zoomAbout(fyne.Position{}, slices.Index(zoomSteps, zoom)-r.view.step)
	r.Refresh()
}

func drawn[T fyne.CanvasObject](r *harness) []T {
	var found []T
	for _, object := range test.WidgetRenderer(r.Graph).Objects() {
		if primitive, ok := object.(T); ok {
			found = append(found, primitive)
		}
	}
	return found
}

func (r *harness) texts() []string {
	var texts []string
	for _, text := range drawn[*draw.Text](r) {
		texts = append(texts, text.Text)
	}
	return texts
}

func boxes(ids ...BoxID) Selection { return Selection{Boxes: ids} }

func assertNear(t *testing.T, want, got fyne.Position) {
	t.Helper()
	require.InDelta(t, 0, distance(want, got), 0.01, "want %v, got %v", want, got)
}

func (w *placedWire) curve() curve { return curveBetween(w.from, w.From.Row, w.to, w.To.Row) }
