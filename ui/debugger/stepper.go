package debugger

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/workspace"
)

// stepper names the cursor's row, and moves on from it.
type stepper struct {
	place                *widget.Label
	previous, next       *form.IconButton
	previousRow, nextRow *form.IconButton
	bar                  *fyne.Container
}

func (p *Panel) newStepper() fyne.CanvasObject {
	p.place = &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
	p.previous = form.NewIconButton("Step back", theme.MoveUpIcon(), func() { p.Step(-1) })
	p.next = form.NewIconButton("Step forward", theme.MoveDownIcon(), func() { p.Step(1) })
	p.previousRow = form.NewIconButton("Previous input row", theme.MediaSkipPreviousIcon(), func() { p.stepOver(-1) })
	p.nextRow = form.NewIconButton("Next input row", theme.MediaSkipNextIcon(), func() { p.stepOver(1) })
	p.bar = container.NewBorder(nil, nil, nil, container.NewHBox(p.previousRow, p.previous, p.next, p.nextRow), p.place)
	return p.bar
}

func (p *Panel) syncStepper(cursor workspace.Cursor, ok bool) {
	place := ""
	if ok {
		place = form.Sentence(cursor.Spot().String())
	}
	p.place.SetText(place)
	form.SetEnabled(p.previous, ok && cursor.Row > 0)
	form.SetEnabled(p.next, ok && cursor.Row+1 < cursor.Table.Len())
	for by, button := range map[int]*form.IconButton{-1: p.previousRow, 1: p.nextRow} {
		form.SetVisible(button, ok && cursor.Table.HasLoop())
		form.SetEnabled(button, ok && cursor.Table.HasLoop() && inputRow(cursor, by) >= 0)
	}
	p.bar.Refresh()
}

// Step moves to the next row or pass of a loop, or with -1 to the one before, and opens the panel.
func (p *Panel) Step(by int) {
	if cursor, ok := p.pane.Cursor(); ok && p.Visible() {
		p.pane.MoveTo(cursor.Row + by)
	} else if ok {
		p.pane.MoveTo(cursor.Row)
		p.Explain()
	}
}

// stepOver skips the rest of a loop.
func (p *Panel) stepOver(by int) {
	if cursor, ok := p.pane.Cursor(); ok && inputRow(cursor, by) >= 0 {
		p.pane.MoveTo(inputRow(cursor, by))
	}
}

// inputRow returns the nearest row in a direction that stands above a loop's passes, or -1.
func inputRow(cursor workspace.Cursor, by int) int {
	for row := cursor.Row + by; row >= 0 && row < cursor.Table.Len(); row += by {
		if cursor.Table.Row(row).Outcome() == preview.Looped {
			return row
		}
	}
	return -1
}
