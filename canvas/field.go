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
	if f.graph.editor.field == f {
		f.graph.editor.drop()
	}
}

// TypedKey ends the typing on Escape, which also clears a filter, and on Enter in a filter.
func (f *field) TypedKey(e *fyne.KeyEvent) {
	switch enter := e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter; {
	case e.Name == fyne.KeyEscape && !f.MultiLine:
		f.SetText("")
		f.graph.editor.close()
	case e.Name == fyne.KeyEscape, enter && !f.MultiLine:
		f.graph.editor.close()
	default:
		f.Entry.TypedKey(e)
	}
}

// TryUndo always takes the step, since the document's own undo would pull the note from under the field.
func (f *field) TryUndo() bool {
	f.Undo()
	return true
}

// CanRedo is always true, since an entry does not tell whether it has a step to make again.
func (*field) CanRedo() bool { return true }

// TryRedo is the reverse of TryUndo.
func (f *field) TryRedo() bool {
	f.Redo()
	return true
}

// fieldEditor opens and closes the one text field that can lie on the canvas.
type fieldEditor struct {
	graph *Graph
	field *field // nil unless text is being typed
}

// EditNote lets the user type in a note. Changed is called for each keystroke, and closed is called for the end.
func (g *Graph) EditNote(id BoxID, changed func(text string), closed func()) {
	g.editor.close()
	g.ShowBox(id)
	if box := g.layout.byID[id]; box != nil && box.note != nil {
		f := &field{graph: g, box: id, closed: closed}
		f.MultiLine, f.Wrapping, f.PlaceHolder = true, fyne.TextWrapWord, "Write a note. Press Escape to finish."
		g.editor.open(f, box.note.Text, changed)
	}
}

func (e *fieldEditor) editFilter(id BoxID) {
	g := e.graph
	box := g.layout.byID[id]
	if box == nil {
		return
	}
	f := &field{graph: g, box: id, closed: func() {}}
	f.PlaceHolder = "Part of a name"
	e.open(f, box.list.filter, func(text string) {
		if box := g.layout.byID[id]; box != nil {
			box.list.first = 0
			box.filterRows(text)
			g.layout.invalidateBundles()
			g.Refresh()
		}
	})
}

func (e *fieldEditor) open(f *field, text string, changed func(string)) {
	f.ExtendBaseWidget(f)
	f.SetText(text)
	f.OnChanged, e.field = changed, f
	e.graph.Refresh()
	if c := fyne.CurrentApp().Driver().CanvasForObject(e.graph); c != nil {
		c.Focus(f)
	}
	// This puts the cursor at the end, which has no row and column until the text is wrapped.
	f.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
}

// close ends any typing, and gives the graph the focus that the field had.
func (e *fieldEditor) close() {
	if e.field != nil {
		e.drop()
		e.graph.takeFocus()
	}
}

func (e *fieldEditor) drop() {
	f := e.field
	e.field = nil
	f.closed()
	e.graph.Refresh()
}

// place follows the box, but the field keeps the theme's size of text at any zoom.
func (e *fieldEditor) place() rect {
	g := e.graph
	box := g.layout.byID[e.field.box]
	r := g.view.rectToScreen(box.bounds())
	if box.note != nil {
		r.right = max(r.right+2*padding, r.left+noteFieldWidth)
		r.bottom = r.top + max(noteFieldHeight, r.height()*1.3+noteLine)
	} else {
		r.bottom = g.view.rectToScreen(box.filterBar()).bottom
		r.top = r.bottom - e.field.MinSize().Height
	}
	return rectAt(rounded(r.keptIn(g.view.frame()).topLeft()), r.size())
}
