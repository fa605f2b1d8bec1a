package canvas

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// MouseIn implements desktop.Hoverable.
func (g *Graph) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved highlights the row under the pointer, and explains text that is cut.
func (g *Graph) MouseMoved(e *desktop.MouseEvent) {
	if e.Button == 0 && g.hover.moveTo(e.Position) {
		g.Refresh()
	}
}

// MouseOut implements desktop.Hoverable.
func (g *Graph) MouseOut() {
	if g.mouse.press == nil { // A drag goes on outside the widget.
		g.pointer = fyne.Position{}
	}
	if g.hover.set(hit{}) {
		g.Refresh()
	}
}

// Cursor is a crosshair over pins and while a wire is drawn, and hints at what the small controls do.
func (g *Graph) Cursor() desktop.Cursor {
	switch part := g.hover.part; {
	case g.linker.draft != nil || part == onInPin || part == onOutPin:
		return desktop.CrosshairCursor
	case part == onGrip && g.hover.box.note != nil:
		return desktop.HResizeCursor
	case part == onGrip:
		return desktop.VResizeCursor
	case part == onFilter:
		return desktop.TextCursor
	case part == onCollapse || g.hover.content().Fold || g.highlight.labelAt(g.hits(), g.pointer) != nil:
		return desktop.PointerCursor
	default:
		return desktop.DefaultCursor
	}
}

// MouseDown selects what is under the pointer, and decides what a drag from there would do.
func (g *Graph) MouseDown(e *desktop.MouseEvent) { g.mouse.down(e) }

// Dragged continues the gesture that MouseDown chose.
func (g *Graph) Dragged(e *fyne.DragEvent) { g.mouse.dragged(e) }

// Scrolled scrolls the rows under the pointer, or pans. With Ctrl held it zooms around the pointer.
func (g *Graph) Scrolled(e *fyne.ScrollEvent) { g.wheel.scrolled(e) }

// TypedKey handles Escape, Delete, Backspace and the arrows.
func (g *Graph) TypedKey(e *fyne.KeyEvent) { keyboard{g}.typedKey(e) }

// MouseUp ends a click. A drag is left to DragEnd, which comes wherever the button is released.
func (g *Graph) MouseUp(*desktop.MouseEvent) {
	if g.mouse.press != nil && !g.mouse.press.dragging {
		g.mouse.release()
	}
}

// DragEnd completes the gesture where the last Dragged left it, which is what the user was shown.
func (g *Graph) DragEnd() {
	if g.mouse.press != nil {
		g.takeFocus() // the driver has cleared it if the release was outside the widget
		g.mouse.release()
	}
}

// TappedSecondary selects what is under the pointer, unless it already is, and asks for a menu.
func (g *Graph) TappedSecondary(e *fyne.PointEvent) {
	g.userSelect(g.selected.forMenu(g.layout, g.hits().at(e.Position)))
	if g.OnMenu != nil {
		g.OnMenu(g.Selection(), e.AbsolutePosition)
	}
}

// TypedRune implements fyne.Focusable.
func (g *Graph) TypedRune(r rune) {
	if g.mouse.press == nil && g.OnRune != nil {
		g.OnRune(r)
	}
}

// FocusGained implements fyne.Focusable.
func (*Graph) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (*Graph) FocusLost() {}

func (g *Graph) takeFocus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(g); c != nil {
		c.Focus(g)
	}
}
