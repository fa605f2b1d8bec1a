package diagram

import (
	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
)

const dockWidth = 244

// dock is a panel beside the canvas that shows one tool at a time. A floating tool would cover the nodes.
type dock struct {
	// Container holds the panel and the content beside it.
	*fyne.Container
	view        *view
	strip, body *fyne.Container
	title       *widget.Label
	// tool is nil while the strip is closed.
	tool dockTool
}

type dockTool interface {
	widgets() fyne.CanvasObject
	// sync follows a change of the mapping.
	sync()
}

func newDock(v *view) *dock {
	d := &dock{view: v, body: container.NewStack(), title: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}}}
	width := &draw.Rectangle{}
	width.SetMinSize(fyne.NewSize(dockWidth, 0))
	closeButton := form.NewIconButton("Close the panel", theme.CancelIcon(), d.close)
	heading := container.NewBorder(nil, nil, nil, closeButton, d.title)
	d.strip = container.NewBorder(nil, nil, nil, widget.NewSeparator(), width,
		container.NewBorder(heading, nil, nil, nil, d.body))
	d.strip.Hide()
	return d
}

func (d *dock) beside(content fyne.CanvasObject) fyne.CanvasObject {
	d.Container = container.NewBorder(nil, nil, d.strip, nil, content)
	return d.Container
}

func (d *dock) open(title string, tool dockTool) {
	d.tool, d.body.Objects = tool, []fyne.CanvasObject{tool.widgets()}
	d.title.SetText(title)
	d.strip.Show()
	d.relayout()
	d.strip.Refresh()
	tool.sync()
}

func (d *dock) close() {
	d.view.focusCanvas()
	d.tool = nil
	d.strip.Hide()
	d.relayout()
}

// relayout resizes the canvas at once, because the next Reveal needs the new size.
func (d *dock) relayout() { d.Layout.Layout(d.Objects, d.Size()) }

func (d *dock) sync() {
	if d.tool != nil {
		d.tool.sync()
	}
}
