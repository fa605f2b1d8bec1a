package canvas

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	tipDelay    = 400 * time.Millisecond
	refusalTime = 5 * time.Second
)

// bubble is a message by the pointer: the full text of something cut, or why a link was refused.
type bubble struct {
	text    string
	at      fyne.Position
	refusal bool
	shown   bool
	due     time.Time // when a tip appears or a refusal goes; zero if nothing is to come
}

// Pointer is where the pointer is in the world, and whether it is over the widget at all.
func (g *Graph) Pointer() (world fyne.Position, inside bool) {
	return g.view.toWorld(g.pointer), !g.pointer.IsZero() && g.frame().contains(g.pointer)
}

// MouseIn implements desktop.Hoverable.
func (g *Graph) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved highlights the row under the pointer, and explains text that is cut.
func (g *Graph) MouseMoved(e *desktop.MouseEvent) {
	if e.Button == 0 && g.hoverAt(e.Position) {
		g.Refresh()
	}
}

// MouseOut implements desktop.Hoverable.
func (g *Graph) MouseOut() {
	if g.press == nil { // A drag goes on outside the widget.
		g.pointer = fyne.Position{}
	}
	if g.setHover(hit{}) {
		g.Refresh()
	}
}

// Cursor is a crosshair over pins and while a wire is drawn, and hints at what the small controls do.
func (g *Graph) Cursor() desktop.Cursor {
	switch part := g.hover.part; {
	case g.draft != nil || part == onInPin || part == onOutPin:
		return desktop.CrosshairCursor
	case part == onGrip && g.hover.box.note != nil:
		return desktop.HResizeCursor
	case part == onGrip:
		return desktop.VResizeCursor
	case part == onFilter:
		return desktop.TextCursor
	case part == onFold || g.signpostAt(g.pointer) != nil:
		return desktop.PointerCursor
	default:
		return desktop.DefaultCursor
	}
}

func (g *Graph) hoverAt(at fyne.Position) (changed bool) {
	g.pointer = at
	if m, shown := g.minimap(); shown && m.frame.contains(at) {
		return g.setHover(hit{})
	}
	return g.setHover(g.boxAt(at, nil))
}

// setHover reports whether the widget looks different, since any refresh repaints the whole window.
func (g *Graph) setHover(h hit) (changed bool) {
	changed = h.rowPin() != g.hover.rowPin()
	g.hover = h
	if tip := g.tip(h); tip != g.bubble.text && !g.bubble.refusal {
		changed = changed || g.bubble.shown
		g.bubble = bubble{text: tip}
		if tip != "" {
			g.bubble.due = g.clock.now().Add(tipDelay)
			g.clock.start()
		}
	}
	return changed
}

// rowPin is the row that was hit if a wire can be drawn from it, and otherwise the zero Pin.
func (h hit) rowPin() Pin {
	if row := h.content(); row.In || row.Out {
		return h.pin()
	}
	return Pin{}
}

// tip is the full text of what was hit, if some of it is not shown.
func (g *Graph) tip(h hit) string {
	if h.box == nil {
		return ""
	}
	box, s, far := h.box, h.box.shape, !g.view.detailed()
	switch {
	case box.note != nil && (far || s.hint.cut):
		return box.note.Text
	case (far || h.part == onHeader) && g.spotlight.Boxes[box.ID].fitted().cut:
		return g.spotlight.Boxes[box.ID].Text
	case box.Collapsed && box.Message != "":
		return box.Message
	case h.part == onMessage && (far || s.message.cut):
		return box.Message
	case far || h.part == onHeader && (s.title.cut || s.subtitle.cut || s.badge.cut):
		return joinParts(box.Title, box.Subtitle, box.Badge)
	case h.row != Whole && (box.rowShape(h.row).label.cut || box.rowShape(h.row).detail.cut):
		return joinParts(h.content().Label, h.content().Detail)
	case h.part == onBody && s.hint.cut:
		return box.Hint
	default:
		return ""
	}
}

func joinParts(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (g *Graph) showRefusal(reason error) {
	g.bubble = refusalBubble(reason, g.pointer)
	g.bubble.due = g.clock.now().Add(refusalTime)
	g.clock.start()
}

func refusalBubble(reason error, at fyne.Position) bubble {
	return bubble{text: reason.Error(), at: at, refusal: true, shown: true}
}

// tickBubble shows a tip or removes a refusal whose time has come.
func (g *Graph) tickBubble(now time.Time) (waiting bool) {
	switch {
	case g.bubble.due.IsZero():
		return false
	case now.Before(g.bubble.due):
		return true
	case g.bubble.refusal:
		g.bubble = bubble{}
	default:
		g.bubble = bubble{text: g.bubble.text, at: g.pointer, shown: true}
	}
	g.Refresh()
	return false
}
