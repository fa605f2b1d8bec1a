package testpage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/runtime"
	"mapwright/ui/form"
)

// differenceList has a line for each cell that differs, and for each row that is missing or extra.
// A grid of the rows would hide the few that matter among a wide target's columns.
type differenceList struct {
	*fyne.Container
	all  []runtime.Difference
	list *widget.List
}

func newDifferenceList(say func(string)) *differenceList {
	l := &differenceList{}
	l.list = widget.NewList(func() int { return len(l.all) },
		func() fyne.CanvasObject { return newLine() }, l.updateLine)
	l.list.OnSelected = func(index widget.ListItemID) {
		l.list.UnselectAll()
		say(l.all[index].String())
	}
	heading := newLine()
	for i, title := range []string{"Row", "Column", "Expected", "Got"} {
		labelAt(heading, i).Text, labelAt(heading, i).TextStyle.Bold = title, true
	}
	l.Container = container.NewBorder(heading, nil, nil, nil, l.list)
	return l
}

func (l *differenceList) display(differences []runtime.Difference) {
	l.all = differences
	form.SetVisible(l.Container, len(differences) > 0)
	l.list.Refresh()
}

func newLine() *fyne.Container {
	cells := container.New(columnShares{0.22, 0.22, 0.28, 0.28})
	for range cells.Layout.(columnShares) {
		cells.Add(&widget.Label{Truncation: fyne.TextTruncateEllipsis})
	}
	return form.Dense(cells, 1)
}

func labelAt(line fyne.CanvasObject, column int) *widget.Label {
	return line.(*fyne.Container).Objects[0].(*fyne.Container).Objects[column].(*widget.Label)
}

func (l *differenceList) updateLine(index widget.ListItemID, line fyne.CanvasObject) {
	d := l.all[index]
	expected, got := d.Values()
	subject := d.Subject()
	switch d.Kind {
	case runtime.MissingRow:
		subject, got = "whole row", "missing"
	case runtime.ExtraRow:
		subject, expected = "whole row", "no such row"
	case runtime.ChangedCell:
	}
	for i, text := range []string{d.Place(), subject, expected, got} {
		labelAt(line, i).Text = text
	}
	labelAt(line, 2).Importance, labelAt(line, 3).Importance = widget.SuccessImportance, widget.DangerImportance
	line.Refresh()
}

// columnShares lays objects side by side, each with its share of the width.
type columnShares []float32

func (columnShares) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (shares columnShares) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var x float32
	for i, object := range objects {
		object.Move(fyne.NewPos(x, 0))
		object.Resize(fyne.NewSize(size.Width*shares[i], size.Height))
		x += object.Size().Width
	}
}
