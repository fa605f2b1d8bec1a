package datapane

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
)

func newTableRow() fyne.CanvasObject {
	name, rows := &widget.Label{Truncation: fyne.TextTruncateEllipsis}, &widget.Label{Importance: widget.LowImportance}
	return form.Dense(container.NewBorder(nil, nil, nil, rows, name), 1)
}

func (p *Pane) updateTableRow(index widget.ListItemID, row fyne.CanvasObject) {
	table, labels := p.tables[index], row.(*fyne.Container).Objects[0].(*fyne.Container).Objects
	labels[0].(*widget.Label).SetText(tableName(table))
	labels[1].(*widget.Label).SetText(form.Number(table.Passed))
	row.Refresh()
}

// fixedWidth is the layout of a side panel.
type fixedWidth float32

func (w fixedWidth) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(float32(w), 0) }

func (fixedWidth) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }
