package canvas

import "fyne.io/fyne/v2"

const (
	nudgeStep  = 10 // in the world
	keyPanStep = 40 // on screen
)

var arrows = map[fyne.KeyName]fyne.Position{
	fyne.KeyLeft:  {X: -1},
	fyne.KeyRight: {X: 1},
	fyne.KeyUp:    {Y: -1},
	fyne.KeyDown:  {Y: 1},
}

// keyboard handles the keys that are typed while the graph has the focus.
type keyboard struct{ graph *Graph }

// typedKey passes the keys that it does not use to the window, because Fyne gives them to the focused widget only.
func (k keyboard) typedKey(e *fyne.KeyEvent) {
	g := k.graph
	direction, isArrow := arrows[e.Name]
	switch {
	case g.mouse.press != nil && g.mouse.press.dragging:
		if e.Name == fyne.KeyEscape {
			g.mouse.cancel()
		}
	case e.Name == fyne.KeyEscape && len(g.selected.pins) > 0:
		g.userSelect(Selection{Boxes: g.Selection().Boxes})
	case isArrow:
		k.nudge(direction)
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		if s := g.Selection(); !s.Empty() && g.OnDelete != nil {
			g.OnDelete(s)
		}
	default:
		if c := fyne.CurrentApp().Driver().CanvasForObject(g); c != nil && c.OnTypedKey() != nil {
			c.OnTypedKey()(e)
		}
	}
}

// nudge moves the selected boxes, or else the view. The overview has its own places, so it moves no box.
func (k keyboard) nudge(direction fyne.Position) {
	g := k.graph
	if len(g.selected.boxes) > 0 && !g.InOverview() {
		g.reportMove(scaled(direction, nudgeStep))
		return
	}
	g.view.pan(scaled(direction, -keyPanStep))
	g.Refresh()
}
