package canvas

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	dragThreshold = 4  // a hand that slips less than this has clicked
	wheelNotch    = 25 // the travel that makes one zoom step
	wheelPan      = 2  // units panned for each unit of travel

	// Command stands in for Ctrl on macOS.
	controlKeys = fyne.KeyModifierControl | fyne.KeyModifierShortcutDefault
	toggleKeys  = controlKeys | fyne.KeyModifierShift
)

// press lasts from a button going down to its release.
type press struct {
	at        fyne.Position
	gesture   gesture    // what a drag does; nil once it is cancelled
	click     *Selection // what a release without a drag selects
	row       *Pin       // the row that such a release has clicked
	control   func()     // what such a release does instead, on a small control
	plain     bool       // whether it is the primary button, with no key held
	dragging  bool
	edgeSince time.Time // when the drag came near the widget's edge; zero away from it
}

// MouseDown selects what is under the pointer and decides what a drag from there would do. The driver
// merges moves, so the first Dragged can be far from here, and can be the only one.
func (g *Graph) MouseDown(e *desktop.MouseEvent) {
	if g.press != nil && g.press.dragging {
		g.cancel()
		return
	}
	g.closeField()
	g.takeFocus()
	g.found = Pin{}
	g.pointer, g.press, g.bubble, g.hover, g.fitting = e.Position, nil, bubble{}, hit{}, false
	switch e.Button {
	case desktop.MouseButtonPrimary:
		g.pressPrimary(e.Modifier)
	case desktop.MouseButtonTertiary:
		g.press = &press{at: e.Position, gesture: &panGesture{last: e.Position}}
	}
	g.Refresh()
}

func (g *Graph) pressPrimary(held fyne.KeyModifier) {
	if m, shown := g.minimap(); shown && m.frame.contains(g.pointer) {
		g.press = &press{at: g.pointer, gesture: &minimapGesture{m}}
		g.press.gesture.drag(g)
		return
	}
	if box := g.signpostAt(g.pointer); box != nil {
		g.press = &press{at: g.pointer, gesture: &panGesture{last: g.pointer}, control: func() { g.followSignpost(box.ID) }}
		return
	}
	h := g.hitAt(g.pointer)
	g.press = &press{at: g.pointer, gesture: g.gestureFrom(h, held), plain: held&toggleKeys == 0}
	alone := h.alone()
	if g.press.plain && h.box != nil {
		g.pressBox(h)
		if h.onPort() {
			alone.Pins, g.rangeStart = []Pin{h.pin()}, h.pin()
		}
	}
	switch {
	case h.onPort() && !g.press.plain:
		g.press.gesture = g.pickPorts(h, held)
	case held&toggleKeys != 0:
		if g.selected.holds(h) {
			g.press.gesture = nil // or a slip would move the rest of the selection without it
		}
		g.choose(g.Selection().toggled(h))
	case alone.Empty() || g.selected.holds(h):
		// A pan or a move of several boxes starts like this too, and must keep the selection.
		g.press.click = &alone
	default:
		g.choose(alone)
	}
}

// pressBox prepares what a plain click on a part of a box does, beyond selecting.
func (g *Graph) pressBox(h hit) {
	id, collapsed := h.box.ID, h.box.Collapsed
	switch {
	case h.row != Whole:
		g.press.row = new(h.pin())
	case h.part == onFold && g.OnCollapse != nil:
		g.press.control = func() { g.OnCollapse(id, !collapsed) }
	case h.part == onFilter:
		g.press.control = func() { g.editFilter(id) }
	case h.part == onScrollBar:
		g.press.gesture.drag(g)
		g.press.plain = false
	}
}

// Dragged carries on the gesture that MouseDown chose. A drag whose press went elsewhere pans.
func (g *Graph) Dragged(e *fyne.DragEvent) {
	if g.press == nil {
		start := e.Position.Subtract(e.Dragged)
		g.press = &press{at: start, gesture: &panGesture{last: start}}
	}
	g.pointer = e.Position
	p := g.press
	p.dragging = p.dragging || distance(p.at, g.pointer) >= dragThreshold
	if p.dragging && p.gesture != nil {
		p.gesture.drag(g)
		g.watchEdge(p)
		g.Refresh()
	}
}

// MouseUp ends a click. A drag is left to DragEnd, which comes wherever the button is released.
func (g *Graph) MouseUp(*desktop.MouseEvent) {
	if g.press != nil && !g.press.dragging {
		g.release()
	}
}

// DragEnd completes the gesture where the last Dragged left it, which is what the user was shown.
func (g *Graph) DragEnd() {
	if g.press != nil {
		g.takeFocus() // the driver has cleared it if the release was outside the widget
		g.release()
	}
}

func (g *Graph) release() {
	p := g.press
	g.press = nil
	switch {
	case p.gesture == nil:
	case p.dragging:
		p.gesture.drop(g)
		g.Refresh()
	case p.click != nil:
		g.choose(*p.click)
	}
	if !p.dragging && p.row != nil && g.layout.owner(*p.row) != nil && g.OnRow != nil {
		g.OnRow(*p.row)
	}
	switch {
	case p.dragging:
	case p.control != nil:
		p.control()
	case p.plain:
		g.countClick(p.at)
	}
}

// cancel undoes the look of a gesture, and leaves the rest of its drag without effect.
func (g *Graph) cancel() {
	if g.press != nil {
		if is[*resizeGesture](g.press.gesture) {
			g.layout = g.layout.next(g.layout.scene)
		}
		g.press.gesture = nil
	}
	g.draft, g.band, g.bubble, g.guides, g.insertion = nil, nil, bubble{}, nil, insertion{}
	g.shiftSelected(fyne.Position{})
	g.Refresh()
}

// TappedSecondary selects what is under the pointer, unless it already is, and asks for a menu.
func (g *Graph) TappedSecondary(e *fyne.PointEvent) {
	g.choose(g.selectionForMenu(g.hitAt(e.Position)))
	if g.OnMenu != nil {
		g.OnMenu(g.Selection(), e.AbsolutePosition)
	}
}

// selectionForMenu is what a right click leaves selected. On a port it is that port, unless the port is among those
// selected, or its box is one of several. Elsewhere on a box it is never a port.
func (g *Graph) selectionForMenu(h hit) Selection {
	s := g.Selection()
	if !g.selected.holds(h) {
		s = h.alone()
	}
	switch {
	case !h.onPort():
		s.Pins = nil
	case len(s.Boxes) == 1 && !g.selected.pins[h.pin()]:
		s.Pins = []Pin{h.pin()}
	}
	return s
}

// Scrolled scrolls the rows under the pointer or pans, or with Ctrl held zooms about the pointer.
func (g *Graph) Scrolled(e *fyne.ScrollEvent) {
	if g.Modifiers()&controlKeys == 0 {
		if !g.wheelRows(e) {
			g.pan(fyne.NewPos(e.Scrolled.DX*wheelPan, e.Scrolled.DY*wheelPan))
		}
	} else if g.zoomTravel += e.Scrolled.DY; abs(g.zoomTravel) >= wheelNotch {
		// Touchpads send many small events, and fast wheels few big ones: neither should race.
		steps := clamp(int(g.zoomTravel/wheelNotch), -1, 1)
		g.zoomTravel = 0
		g.zoomAbout(e.Position, steps)
	}
	if p := g.press; p == nil {
		g.hoverAt(e.Position)
	} else if p.dragging && p.gesture != nil {
		p.gesture.drag(g)
	}
	g.Refresh()
}
