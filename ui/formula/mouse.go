package formula

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model/syntax"
)

var (
	_ desktop.Mouseable      = (*Editor)(nil)
	_ desktop.Cursorable     = (*Editor)(nil)
	_ fyne.Draggable         = (*Editor)(nil)
	_ fyne.SecondaryTappable = (*Editor)(nil)
	_ fyne.Scrollable        = (*wheel)(nil)
)

// mouse is the latest press.
// The editor counts clicks itself, since Fyne reports a double one late and a triple one never.
type mouse struct {
	when           time.Time
	offset, clicks int
	onScrollBar    bool
}

// Cursor implements [desktop.Cursorable].
func (*Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// MouseDown places the cursor. A second click selects the word, and a third the line.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	e.layer.canvas.Focus(e)
	if event.Button != desktop.MouseButtonPrimary {
		return
	}
	last := e.mouse
	e.mouse = mouse{when: time.Now(), offset: e.offsetUnder(event.Position), clicks: 1}
	if e.mouse.offset == last.offset && time.Since(last.when) < fyne.CurrentApp().Driver().DoubleTapDelay() {
		e.mouse.clicks = last.clicks + 1
	}
	switch {
	case e.overflows() && event.Position.X > e.Size().Width-theme.ScrollBarSize():
		e.mouse.onScrollBar = true
		e.dragTo(event.Position)
	case event.Modifier&fyne.KeyModifierShift != 0:
		e.mouse.offset, e.mouse.clicks = e.anchor, 1
		e.dragTo(event.Position)
	default:
		e.Select(e.unitAt(e.mouse.offset))
	}
}

// MouseUp implements [desktop.Mouseable].
func (*Editor) MouseUp(*desktop.MouseEvent) {}

// Dragged extends the selection by characters, words or lines, as it was begun.
func (e *Editor) Dragged(event *fyne.DragEvent) { e.dragTo(event.Position) }

// DragEnd implements [fyne.Draggable].
func (e *Editor) DragEnd() { e.mouse.when = time.Time{} }

func (e *Editor) dragTo(point fyne.Position) {
	if e.mouse.onScrollBar {
		e.scrollTo(int(point.Y/e.Size().Height*float32(len(e.page.rows))) - e.rowsInView()/2)
		return
	}
	first, last := e.unitAt(e.mouse.offset), e.unitAt(e.offsetUnder(point))
	if last.From < first.From {
		e.Select(syntax.Span{From: first.To, To: last.From})
	} else {
		e.Select(syntax.Span{From: first.From, To: last.To})
	}
}

func (e *Editor) unitAt(offset int) syntax.Span {
	offset = min(offset, len(e.text))
	switch {
	case e.mouse.clicks == 2:
		return e.wordAt(offset)
	case e.mouse.clicks > 2:
		return e.lineAt(offset)
	}
	return syntax.Span{From: offset, To: offset}
}

func (e *Editor) offsetUnder(point fyne.Position) int {
	row := int(math.Floor(float64((point.Y - theme.InnerPadding()) / e.page.cell.Height)))
	if point.Y >= 0 && point.Y < e.Size().Height {
		row = min(max(row, 0), e.rowsInView()-1, len(e.page.rows)-1)
	}
	return e.page.offsetAt(e.top+row, point.X-theme.InnerPadding())
}

func (e *Editor) overflows() bool { return len(e.page.rows) > e.rowsInView() }

// TappedSecondary opens the context menu.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	clipboard := fyne.CurrentApp().Clipboard()
	item := func(label string, shortcut fyne.Shortcut, enabled bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Disabled: !enabled, Action: func() { e.TypedShortcut(shortcut) }}
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("",
		item("Cut", &fyne.ShortcutCut{Clipboard: clipboard}, e.anchor != e.cursor),
		item("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}, e.anchor != e.cursor),
		item("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}, true),
		item("Select All", &fyne.ShortcutSelectAll{}, true),
		fyne.NewMenuItemSeparator(), fyne.NewMenuItem("Insert Function…", e.ListFunctions),
	), e.layer.canvas, event.AbsolutePosition)
}

// wheel lies over a text only while it overflows, so that otherwise the wheel scrolls the form around it.
type wheel struct {
	widget.BaseWidget
	rowHeight func() float32
	scroll    func(rows int)
	// rest adds up a touchpad's small steps.
	rest float32
}

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (w *wheel) Scrolled(event *fyne.ScrollEvent) {
	w.rest -= event.Scrolled.DY
	rows := int(w.rest / w.rowHeight())
	w.rest -= float32(rows) * w.rowHeight()
	w.scroll(rows)
}
