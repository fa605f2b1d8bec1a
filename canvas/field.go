package canvas

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

var _ fyne.Focusable = (*field)(nil)

// The least room for typing a note, on screen.
const (
	noteFieldWidth  = 280
	noteFieldHeight = 110
)

// field is a text entry that lies over a note or a box's filter until it loses the focus.
type field struct {
	widget.Entry
	graph  *Graph
	box    BoxID
	closed func()
}

func (f *field) FocusLost() {
	f.Entry.FocusLost()
	if f.graph.field == f {
		f.graph.dropField()
	}
}

// TypedKey ends the typing on Escape, which also clears a filter, and on Enter in a filter.
func (f *field) TypedKey(e *fyne.KeyEvent) {
	switch enter := e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter; {
	case e.Name == fyne.KeyEscape && !f.MultiLine:
		f.SetText("")
		f.graph.closeField()
	case e.Name == fyne.KeyEscape, enter && !f.MultiLine:
		f.graph.closeField()
	default:
		f.Entry.TypedKey(e)
	}
}

// TryUndo always takes the step, since the document's own undo would pull the note from under the field.
func (f *field) TryUndo() bool {
	f.Undo()
	return true
}

// TryRedo is the reverse of TryUndo.
func (f *field) TryRedo() bool {
	f.Redo()
	return true
}

// EditNote lets the user type in a note. Changed hears each keystroke, and closed hears the end.
func (g *Graph) EditNote(id BoxID, changed func(text string), closed func()) {
	g.closeField()
	if box := g.layout.byID[id]; box != nil && box.note != nil {
		f := &field{graph: g, box: id, closed: closed}
		f.MultiLine, f.Wrapping, f.PlaceHolder = true, fyne.TextWrapWord, "Write a note. Escape ends it."
		g.openField(f, box.note.Text, changed)
	}
}

func (g *Graph) editFilter(id BoxID) {
	box := g.layout.byID[id]
	if box == nil {
		return
	}
	f := &field{graph: g, box: id, closed: func() {}}
	f.PlaceHolder = "Part of a name"
	g.openField(f, box.list.filter, func(text string) {
		if box := g.layout.byID[id]; box != nil {
			box.list.first = 0
			box.filterRows(text)
			g.layout.forgetBundles()
			g.Refresh()
		}
	})
}

func (g *Graph) openField(f *field, text string, changed func(string)) {
	f.ExtendBaseWidget(f)
	f.SetText(text)
	f.OnChanged, g.field = changed, f
	g.Refresh()
	if c := fyne.CurrentApp().Driver().CanvasForObject(g); c != nil {
		c.Focus(f)
	}
	// This puts the cursor at the end, which has no row and column until the text is wrapped.
	f.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
}

// closeField ends any typing, and gives the graph the focus that the field had.
func (g *Graph) closeField() {
	if g.field != nil {
		g.dropField()
		g.takeFocus()
	}
}

func (g *Graph) dropField() {
	f := g.field
	g.field = nil
	f.closed()
	g.Refresh()
}

// fieldPlace follows the box, but the field keeps the theme's size of text at any zoom.
func (g *Graph) fieldPlace() rect {
	box := g.layout.byID[g.field.box]
	r := g.view.rectToScreen(box.bounds())
	if box.note != nil {
		r.right, r.bottom = max(r.right+2*padding, r.left+noteFieldWidth), r.top+max(noteFieldHeight, r.height()*1.3+noteLine)
	} else {
		r.bottom = g.view.rectToScreen(box.filterBar()).bottom
		r.top = r.bottom - g.field.MinSize().Height
	}
	return rectAt(rounded(r.keptIn(g.frame()).topLeft()), r.size())
}
