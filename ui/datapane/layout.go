package datapane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// The rows need this much room to be of any use.
const leastBodyHeight = 150

// paneLayout puts the tabs, the counts and the rows' buttons above the body, on as few lines as show them whole.
type paneLayout struct {
	*bar
	tabs *container.Scroll
	body fyne.CanvasObject
}

func (l paneLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	gap, tabs, buttons := theme.Padding(), l.tabs.Content.MinSize(), l.buttons.MinSize()
	line, right := max(tabs.Height, buttons.Height), size.Width-gap
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		object.Move(fyne.NewPos(x, y))
		object.Resize(fyne.NewSize(width, height))
	}
	place(l.tabs, gap, gap, min(tabs.Width, right-gap), line)
	left, top := tabs.Width+2*gap, gap
	if l.controls.Visible() {
		// The word that comes and goes must not move the rows.
		needed := buttons.Width
		if l.working.Visible() {
			needed -= l.working.MinSize().Width + gap
		}
		if left+needed > right {
			left, top = gap, top+line+gap
		}
		place(l.buttons, right-buttons.Width, top, buttons.Width, line)
		text := fyne.MeasureText(l.counts.Text, theme.TextSize(), l.counts.TextStyle).Width + 2*theme.InnerPadding()
		if l.counts.Text == "" || left+text+needed < right {
			place(l.counts, left, top, max(right-buttons.Width-left, 0), line)
		} else {
			top += line
			place(l.counts, gap, top, right-gap, line)
		}
	}
	top += line + gap
	place(l.controls, 0, 0, size.Width, top)
	place(l.body, 0, top, size.Width, size.Height-top)
}

// MinSize leaves out the tabs, which scroll, and the body, whose buttons must not make the window grow.
func (l paneLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	gap, controls := theme.Padding(), l.buttons.MinSize()
	return fyne.NewSize(controls.Width+2*gap, 2*controls.Height+3*gap+leastBodyHeight)
}

// leastNoteWidth keeps a note from becoming a tall column of words.
const leastNoteWidth = 320

// footerLayout has a note with buttons beside it, or beneath it if the note would be too narrow.
type footerLayout struct {
	// width returns the width that the footer is about to get.
	width func() float32
}

func (*footerLayout) isStacked(width float32, buttons fyne.CanvasObject) bool {
	return buttons.MinSize().Width > 0 && width-buttons.MinSize().Width < leastNoteWidth
}

func (l *footerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	note, buttons := objects[0], objects[1]
	room := buttons.MinSize()
	buttons.Resize(room)
	if l.isStacked(size.Width, buttons) {
		note.Resize(size.SubtractWidthHeight(0, room.Height))
		buttons.Move(fyne.NewPos(0, size.Height-room.Height))
		return
	}
	note.Resize(size.SubtractWidthHeight(room.Width, 0))
	buttons.Move(fyne.NewPos(size.Width-room.Width, (size.Height-room.Height)/2))
}

func (l *footerLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	note, buttons := objects[0], objects[1]
	switch {
	case !note.Visible():
		return buttons.MinSize()
	case l.isStacked(l.width(), buttons):
		return buttons.MinSize().AddWidthHeight(0, note.MinSize().Height)
	}
	return buttons.MinSize().Max(note.MinSize())
}
