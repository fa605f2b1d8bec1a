package ui

import "fyne.io/fyne/v2"

const maxColumns = 4

// flow lays objects out in cells of one height, in as many columns as fit. Unlike Fyne's grid it fills the width.
type flow struct {
	least   fyne.Size
	columns int
}

const flowGap = 8

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.columns = min(max(int((size.Width+flowGap)/(f.least.Width+flowGap)), 1), maxColumns)
	cell := fyne.NewSize((size.Width+flowGap)/float32(f.columns)-flowGap, f.least.Height)
	for i, object := range objects {
		object.Move(fyne.NewPos(float32(i%f.columns)*(cell.Width+flowGap), float32(i/f.columns)*(cell.Height+flowGap)))
		object.Resize(cell)
	}
}

// MinSize has the height for the width of the last layout.
func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	columns := max(f.columns, 1)
	rows := (len(objects) + columns - 1) / columns
	return fyne.NewSize(f.least.Width, float32(rows)*(f.least.Height+flowGap)-flowGap)
}

// centeredPage centres one object, which gets all the width up to a limit and the height that it then needs.
type centeredPage struct{ maxWidth, margin float32 }

func (s centeredPage) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	page, width := objects[0], min(size.Width-2*s.margin, s.maxWidth)
	page.Resize(fyne.NewSize(width, page.MinSize().Height))
	height := page.MinSize().Height
	page.Resize(fyne.NewSize(width, height))
	page.Move(fyne.NewPos((size.Width-width)/2, max((size.Height-height)/2, s.margin)))
}

func (s centeredPage) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().AddWidthHeight(2*s.margin, 2*s.margin)
}
