package debugger

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/sketch"
)

var (
	_ fyne.Accessible    = (*Tree)(nil)
	_ fyne.Focusable     = (*Tree)(nil)
	_ fyne.Tappable      = (*Tree)(nil)
	_ desktop.Hoverable  = (*Tree)(nil)
	_ desktop.Cursorable = (*Tree)(nil)
)

// style is the font of an item's text.
type style uint8

const (
	plainText style = iota
	heading
	code
)

// item is a line of a tree, with those beneath it.
type item struct {
	text  string
	style style
	// note follows the text, and value stands at the right.
	note, value string
	// colour is that of the text, and valueColour that of the value. Either may be empty.
	colour, valueColour fyne.ThemeColorName
	// highlighted marks the branch that was taken.
	highlighted bool
	folded      bool
	open        func()
	children    []*item
}

// Tree shows items, which a click folds or opens.
// It draws only those in view, since an expression may have thousands of parts.
type Tree struct {
	widget.BaseWidget
	scroll *container.Scroll
	items  []*item
	// lines are the items that are not folded away, laid out for width.
	lines []line
	width float32
	// active indexes the line that the pointer or the keyboard is on, or is -1.
	active   int
	onEscape func()
}

func newTree(onEscape func()) *Tree {
	t := &Tree{active: -1, onEscape: onEscape}
	t.ExtendBaseWidget(t)
	t.scroll = container.NewVScroll(t)
	t.scroll.OnScrolled = func(fyne.Position) { t.Refresh() }
	return t
}

func (t *Tree) show(items []*item, fromTop bool) {
	t.items, t.active = items, -1
	if fromTop {
		t.scroll.Offset = fyne.Position{}
	}
	t.rearrange()
}

func (t *Tree) rearrange() {
	t.lines = arrange(t.items, t.width)
	t.scroll.Refresh()
	t.Refresh()
}

// Resize wraps the text again.
func (t *Tree) Resize(size fyne.Size) {
	if size.Width != t.width {
		t.width = size.Width
		t.lines = arrange(t.items, t.width)
	}
	t.BaseWidget.Resize(size.Max(t.MinSize()))
}

// MinSize implements [fyne.Widget].
func (t *Tree) MinSize() fyne.Size {
	if len(t.lines) == 0 {
		return fyne.Size{}
	}
	return fyne.NewSize(0, t.lines[len(t.lines)-1].bottom+margin)
}

// CreateRenderer implements [fyne.Widget].
func (t *Tree) CreateRenderer() fyne.WidgetRenderer {
	return sketch.NewRenderer(t, func(pad *sketch.Pad) {
		top := t.scroll.Offset.Y
		for i := max(t.lineAt(top), 0); i < len(t.lines) && t.lines[i].top < top+t.scroll.Size().Height; i++ {
			t.lines[i].draw(pad, t.width, i == t.active)
		}
	})
}

// lineAt returns the line at a height, or -1 below the last.
func (t *Tree) lineAt(y float32) int {
	return slices.IndexFunc(t.lines, func(l line) bool { return y < l.bottom })
}

// Lines returns what the tree shows, with a space for each level of depth, and * for a branch that was taken.
func (t *Tree) Lines() []string {
	texts := make([]string, len(t.lines))
	for i, l := range t.lines {
		texts[i] = strings.Repeat(" ", l.depth) + strings.TrimSpace(l.text+" "+l.note)
		if l.value != "" {
			texts[i] += " | " + l.value
		}
		if l.highlighted {
			texts[i] += " *"
		}
	}
	return texts
}

// Locate returns a point on the text of one of the lines.
func (t *Tree) Locate(index int) fyne.Position {
	return fyne.NewPos(t.lines[index].left+margin, t.lines[index].top+lineHeight()/2)
}

// AccessibilityLabel implements [fyne.Accessible].
func (t *Tree) AccessibilityLabel() string { return strings.Join(t.Lines(), "\n") }

// AccessibilityRole implements [fyne.Accessible].
func (*Tree) AccessibilityRole() fyne.AccessibleRole { return fyne.AccessibleRoleText }

// Tapped opens a line that leads somewhere, and folds any other, or one whose arrow was hit.
func (t *Tree) Tapped(event *fyne.PointEvent) {
	if index := t.lineAt(event.Position.Y); index >= 0 {
		t.use(t.lines[index].item, event.Position.X >= t.lines[index].left)
	}
}

func (t *Tree) use(it *item, open bool) {
	if open && it.open != nil {
		it.open()
	} else if len(it.children) > 0 {
		it.folded = !it.folded
		t.rearrange()
	}
}

func (t *Tree) activate(index int) {
	if index != t.active {
		t.active = index
		t.Refresh()
	}
}

// MouseIn implements [desktop.Hoverable].
func (t *Tree) MouseIn(event *desktop.MouseEvent) { t.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (t *Tree) MouseMoved(event *desktop.MouseEvent) {
	index := t.lineAt(event.Position.Y)
	if index >= 0 && t.lines[index].open == nil && len(t.lines[index].children) == 0 {
		index = -1
	}
	t.activate(index)
}

// MouseOut implements [desktop.Hoverable].
func (t *Tree) MouseOut() { t.activate(-1) }

// Cursor implements [desktop.Cursorable].
func (t *Tree) Cursor() desktop.Cursor {
	if t.active >= 0 && t.lines[t.active].open != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// FocusGained implements [fyne.Focusable].
func (*Tree) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (t *Tree) FocusLost() { t.activate(-1) }

// TypedRune implements [fyne.Focusable].
func (*Tree) TypedRune(rune) {}

// TypedKey moves with Up and Down, folds with Left and Right, and opens with Enter.
func (t *Tree) TypedKey(event *fyne.KeyEvent) {
	switch key := event.Name; {
	case key == fyne.KeyEscape:
		t.onEscape()
	case len(t.lines) == 0:
	case key == fyne.KeyDown:
		t.reveal(min(t.active+1, len(t.lines)-1))
	case key == fyne.KeyUp:
		t.reveal(max(t.active-1, 0))
	case t.active < 0:
	case key == fyne.KeyReturn, key == fyne.KeyEnter:
		t.use(t.lines[t.active].item, true)
	case key == fyne.KeyLeft && !t.lines[t.active].folded, key == fyne.KeyRight && t.lines[t.active].folded:
		t.use(t.lines[t.active].item, false)
	}
}

func (t *Tree) reveal(index int) {
	l := t.lines[index]
	t.scroll.ScrollToOffset(fyne.NewPos(0, min(max(t.scroll.Offset.Y, l.bottom-t.scroll.Size().Height), l.top)))
	t.activate(index)
}
