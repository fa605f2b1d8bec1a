package datapane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// The counts and the rows need this much room to be of any use.
const leastCountsWidth, leastBodyHeight = 110, 150

// paneLayout puts the tabs and the rows' controls above the body: side by side if they fit, or else on two lines.
type paneLayout struct {
	tabs           *container.Scroll
	controls, body fyne.CanvasObject
}

func (l paneLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	gap, tabs, controls := theme.Padding(), l.tabs.Content.MinSize(), l.controls.MinSize()
	line, width := max(tabs.Height, controls.Height), size.Width-2*gap
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		object.Move(fyne.NewPos(x, y))
		object.Resize(fyne.NewSize(width, height))
	}
	place(l.tabs, gap, gap, min(tabs.Width, width), line)
	top := line + 2*gap
	if rest := width - tabs.Width - gap; rest >= controls.Width+leastCountsWidth || !l.controls.Visible() {
		place(l.controls, tabs.Width+2*gap, gap, rest, line)
	} else {
		place(l.controls, gap, top, width, line)
		top += line + gap
	}
	place(l.body, 0, top, size.Width, size.Height-top)
}

// MinSize leaves out the tabs, which scroll, and the body, whose buttons must not make the window grow.
func (l paneLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	gap, controls := theme.Padding(), l.controls.MinSize()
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
