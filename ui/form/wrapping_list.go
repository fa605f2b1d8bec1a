package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// MostWrapped is how many rows of a [WrappingList] are measured. Those after them must keep to one line.
const MostWrapped = 50

// WrappingList is a list whose rows are as high as their wrapped texts.
type WrappingList struct {
	widget.List
	wording func(widget.ListItemID) string
	// ruler is a row that is never shown, and heights has what it measured at the list's present width.
	ruler   fyne.CanvasObject
	heights map[string]float32
}

// NewWrappingList is like [widget.NewList]. Rows with the same wording must have the same height.
func NewWrappingList(
	length func() int, create func() fyne.CanvasObject, update func(widget.ListItemID, fyne.CanvasObject),
	wording func(widget.ListItemID) string,
) *WrappingList {
	l := &WrappingList{wording: wording, ruler: create()}
	l.Length, l.CreateItem, l.UpdateItem = length, create, update
	l.ExtendBaseWidget(l)
	return l
}

// Resize implements [fyne.CanvasObject].
func (l *WrappingList) Resize(size fyne.Size) {
	changed := size.Width != l.Size().Width
	l.List.Resize(size)
	if changed {
		l.heights = nil
		l.Fit()
	}
}

// Fit shows the rows again. It measures only new texts, so that an edit stays fast.
func (l *WrappingList) Fit() {
	if l.Size().Width <= 0 {
		return
	}
	heights := map[string]float32{}
	for index := range min(l.Length(), MostWrapped) {
		wording := l.wording(index)
		height, known := l.heights[wording]
		if !known {
			l.ruler.Resize(fyne.NewSize(l.Size().Width, l.ruler.MinSize().Height))
			l.UpdateItem(index, l.ruler)
			height = l.ruler.MinSize().Height
		}
		heights[wording] = height
		l.SetItemHeight(index, height)
	}
	l.heights = heights
	l.Refresh()
}
