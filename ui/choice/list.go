// Package choice is a list of search results that the arrow keys of a text field move through.
// It uses only ui/form.
package choice

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
)

var _ fyne.Tappable = (*row)(nil)

// Item is a title with a smaller line beneath it.
type Item struct {
	Icon          fyne.Resource
	Title, Detail string
	// Warning tints the detail.
	Warning bool
}

// List shows items, of which one may be current. A click on it leaves the focus where it is.
type List struct {
	View *widget.List
	// OnPick is called for a click on an item, which has become the current one.
	OnPick func()

	count, current int
	item           func(index int) Item
}

// NewList returns an empty list. Item is asked only for those that are in view.
func NewList(item func(index int) Item) *List {
	l := &List{item: item, current: -1, OnPick: func() {}}
	l.View = widget.NewList(func() int { return l.count }, l.newRow, func(index int, object fyne.CanvasObject) {
		if r, ok := object.(*row); ok {
			r.show(index, l.item(index))
		}
	})
	l.View.HideSeparators = true
	// The list itself selects when it has been reached with Tab.
	l.View.OnSelected = func(index int) {
		if index != l.current {
			l.current = index
			l.OnPick()
		}
	}
	return l
}

// Show sets the number of items, and the current one, which is -1 for none.
func (l *List) Show(count, current int) {
	l.count, l.current = count, min(current, count-1)
	l.View.UnselectAll()
	l.View.Refresh()
	if l.current >= 0 {
		l.View.Select(l.current)
	} else {
		l.View.ScrollToTop()
	}
}

// Current returns the index of the current item, or -1.
func (l *List) Current() int { return l.current }

// Step moves the current item. It stops at either end, and from there wraps around to the other.
func (l *List) Step(by int) {
	if l.count == 0 {
		return
	}
	next := min(max(l.current+by, 0), l.count-1)
	if next == l.current || l.current < 0 && by < 0 {
		next = l.count - 1 - next
	}
	l.current = next
	l.View.Select(next)
}

// HeightOf returns the height at which a number of items fit without scrolling.
func (l *List) HeightOf(items int) float32 {
	return float32(items) * (l.View.MinSize().Height + theme.Padding())
}

type row struct {
	widget.BaseWidget
	list          *List
	index         int
	icon          *widget.Icon
	title, detail *widget.Label
}

func (l *List) newRow() fyne.CanvasObject {
	r := &row{
		list: l, icon: widget.NewIcon(nil), title: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		detail: &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText},
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	lines := container.New(layout.NewCustomPaddedVBoxLayout(0), form.Dense(r.title, 0), form.Dense(r.detail, 0))
	margins := layout.NewCustomPaddedLayout(2, 2, theme.InnerPadding(), 0)
	content := container.NewBorder(nil, nil, container.NewCenter(r.icon), nil, lines)
	return widget.NewSimpleRenderer(container.New(margins, content))
}

func (r *row) show(index int, item Item) {
	r.index, r.detail.Importance = index, widget.MediumImportance
	if item.Warning {
		r.detail.Importance = widget.WarningImportance
	}
	r.icon.SetResource(item.Icon)
	r.title.SetText(item.Title)
	r.detail.SetText(item.Detail)
}

// Tapped keeps the click from the list's own item, which would take the focus.
func (r *row) Tapped(*fyne.PointEvent) {
	r.list.current = r.index
	r.list.View.Select(r.index)
	r.list.OnPick()
}
