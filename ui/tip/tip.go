// Package tip shows tooltips. They are drawn in a layer of the window's content,
// since a pop-up would take the pointer and the keyboard from the control that it explains.
// It uses only ui/sketch.
package tip

import (
	"time"

	"mapwright/ui/sketch"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	// delay is how long the pointer must rest. Within it of the last tip, the next shows at once.
	delay    = 500 * time.Millisecond
	maxWidth = 320
	gap      = 4
)

type layer struct {
	widget.BaseWidget
	do     func(func())
	bubble *fyne.Container
	// request counts the calls of Show and Hide, so that a later call cancels a tip that is still waiting.
	request int
	hidden  time.Time
}

// Over returns the content for a window that is to have tips. Do queues a call for the window's goroutine.
func Over(content fyne.CanvasObject, do func(func())) fyne.CanvasObject {
	l := &layer{do: do, bubble: container.NewStack()}
	l.ExtendBaseWidget(l)
	return container.NewStack(content, l)
}

// Show explains a control once the pointer has rested on it. Call it from MouseIn, and [Hide] from MouseOut.
func Show(owner fyne.CanvasObject, text string) {
	schedule(owner, text, fyne.NewDelta(0, owner.Size().Height+gap))
}

// ShowBeside is like [Show] for an item of a list, where a tip below it would cover the next.
func ShowBeside(owner fyne.CanvasObject, text string) {
	schedule(owner, text, fyne.NewDelta(owner.Size().Width+gap, 0))
}

func schedule(owner fyne.CanvasObject, text string, offset fyne.Delta) {
	c := fyne.CurrentApp().Driver().CanvasForObject(owner)
	l := layerOf(c)
	if l == nil || text == "" {
		return
	}
	l.hide()
	request := l.request
	show := func() {
		if request == l.request && c.Overlays().Top() == nil {
			l.show(owner, text, offset)
		}
	}
	if time.Since(l.hidden) < delay {
		show()
	} else {
		time.AfterFunc(delay, func() { l.do(show) })
	}
}

// Hide removes the tip that is shown, or cancels one that is waiting.
func Hide() {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if l := layerOf(window.Canvas()); l != nil {
			l.hide()
		}
	}
}

func layerOf(c fyne.Canvas) *layer {
	if c == nil {
		return nil
	}
	stack, ok := c.Content().(*fyne.Container)
	if !ok || len(stack.Objects) != 2 {
		return nil
	}
	l, _ := stack.Objects[1].(*layer)
	return l
}

func (l *layer) hide() {
	l.request++
	if len(l.bubble.Objects) > 0 {
		l.hidden = time.Now()
		l.bubble.RemoveAll()
		canvas.Refresh(l)
	}
}

func (l *layer) show(owner fyne.CanvasObject, text string, offset fyne.Delta) {
	lines := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, line := range (sketch.Pen{}).Wrap(text, maxWidth) {
		lines.Add(canvas.NewText(line, theme.Color(theme.ColorNameBackground)))
	}
	l.bubble.Objects = []fyne.CanvasObject{
		&canvas.Rectangle{FillColor: theme.Color(theme.ColorNameForeground), CornerRadius: gap},
		container.New(layout.NewCustomPaddedLayout(gap, gap, 2*gap, 2*gap), lines),
	}
	size, driver := l.bubble.MinSize(), fyne.CurrentApp().Driver()
	corner := driver.AbsolutePositionForObject(owner).Subtract(driver.AbsolutePositionForObject(l))
	at := corner.Add(offset)
	if at.Y+size.Height > l.Size().Height {
		at.Y = corner.Y - gap - size.Height
	}
	at.X = max(min(at.X, l.Size().Width-size.Width-gap), 0)
	l.bubble.Move(at)
	l.bubble.Resize(size)
	l.Refresh()
}

func (l *layer) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(l.bubble))
}

// MinSize keeps a tip from making the window grow.
func (*layer) MinSize() fyne.Size { return fyne.Size{} }
