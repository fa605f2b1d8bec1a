// Package formulapage is the table of all the formulas of an expression, an aggregator or a transformer.
// It draws only the lines in view. The current line has real fields, which edit the mapping with each keystroke.
// It uses the model, the workspace and the parts in ui, and no other panel.
package formulapage

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/formula"
	"mapwright/ui/workspace"
)

// Page follows a workspace while it is visible.
type Page struct {
	widget.BaseWidget
	// Layer has the help for the formula that is being typed. The owner must stack it on the window's content.
	Layer *formula.Layer
	// OnLine is called when the user has gone to a line, with its port if it has one.
	OnLine func(*model.PortID)
	// OnDone is called for Enter on the last, empty line.
	OnDone func()

	workspace *workspace.Workspace
	canvas    fyne.Canvas
	// result sums up what the formula at a place gives in the preview.
	result func(model.NodeID, model.Place) string

	id model.NodeID
	// node is the state that the lines are of. It is nil, and there are no lines, unless that node computes.
	node    *model.Node
	lines   []line
	current int
	// showsAll adds the ports that have no formula.
	showsAll bool

	cells   *cells
	table   *table
	scroll  *container.Scroll
	buttons *buttons
	offer   *keepOffer
	content *fyne.Container
}

// New returns a page that has no node yet.
func New(w *workspace.Workspace, canvas fyne.Canvas, result func(model.NodeID, model.Place) string) *Page {
	p := &Page{
		Layer: formula.NewLayer(canvas), OnLine: func(*model.PortID) {}, OnDone: func() {},
		workspace: w, canvas: canvas, result: result,
	}
	p.cells, p.table, p.buttons = newCells(p), newTable(p), newButtons(p)
	p.scroll = container.NewVScroll(p.table)
	p.scroll.OnScrolled = func(fyne.Position) {
		p.Layer.Dismiss()
		p.table.Refresh()
	}
	p.offer = newKeepOffer(p)
	body := container.NewBorder(newHeader(), p.offer.Container, nil, nil, p.scroll)
	p.content = container.NewBorder(nil, nil, nil, p.buttons.content, body)
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements [fyne.Widget].
func (p *Page) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.content) }

// Show implements [fyne.CanvasObject].
func (p *Page) Show() {
	p.BaseWidget.Show()
	p.Sync()
}

// Hide also takes the focus from the page, since a field that is hidden must not go on taking keys.
func (p *Page) Hide() {
	p.releaseFocus()
	p.BaseWidget.Hide()
}

// Resize draws the lines that have come into view.
func (p *Page) Resize(size fyne.Size) {
	if size != p.Size() {
		p.BaseWidget.Resize(size)
		p.table.Refresh()
	}
}

// Select shows the formulas of a node, or nothing if it has none.
func (p *Page) Select(id model.NodeID) {
	if id == p.id {
		return
	}
	p.releaseFocus()
	p.id, p.node, p.lines, p.scroll.Offset = id, nil, nil, fyne.Position{}
	p.Sync()
}

// Sync updates the page from the mapping and from its preview.
func (p *Page) Sync() {
	if !p.Visible() {
		return
	}
	was, node := p.node, p.workspace.Mapping().Node(p.id)
	if node == nil || !node.Computes() {
		p.node, p.lines = nil, nil
		p.releaseFocus()
	} else {
		p.node, p.lines = node, linesOf(node, p.showsAll)
		if was == nil {
			p.current = slices.IndexFunc(p.lines, func(l line) bool { return !l.isHeading() })
		}
		p.current = min(p.current, len(p.lines)-1)
		p.cells.follow(node != was)
	}
	p.buttons.sync()
	p.redraw()
	p.offer.sync()
}

// Begin puts the keyboard in the current line: in its formula if it has one, and otherwise in its name.
func (p *Page) Begin() {
	if p.node != nil {
		p.goTo(p.current, formulaColumn)
		p.cells.putCursorAtEnd()
	}
}

// Reveal makes the line of a setting the current one, if the table has it. The focus stays where it is.
func (p *Page) Reveal(place model.Place) {
	if index := slices.Index(p.lines, lineAt(place)); p.Visible() && index >= 0 && index != p.current {
		p.makeCurrent(index)
	}
}

// HasFocus reports whether the keyboard is in the table.
func (p *Page) HasFocus() bool { return p.cells.focused() >= 0 }

func (p *Page) releaseFocus() {
	if p.HasFocus() {
		p.canvas.Unfocus()
	}
	p.Layer.Release()
}

func (p *Page) line() line { return p.lines[p.current] }

func (p *Page) makeCurrent(index int) {
	p.releaseFocus()
	p.current = index
	p.cells.follow(true)
	p.buttons.sync()
	p.redraw()
	p.scrollToCurrent()
}

// goTo puts the keyboard in a cell, or in the first cell that the line has if it lacks that one.
func (p *Page) goTo(index int, c column) {
	p.makeCurrent(min(max(index, 0), len(p.lines)-1))
	l := p.line()
	if l.kind == portLine {
		p.OnLine(&l.PortID)
	} else {
		p.OnLine(nil)
	}
	for _, each := range []column{c, nameColumn, formulaColumn} {
		if l.edits(p.node, each) {
			p.cells.begin(each)
			return
		}
	}
}

// next is what Enter does in the last cell of a line.
func (p *Page) next() {
	if p.current == len(p.lines)-1 {
		p.OnDone()
		return
	}
	p.goTo(p.current+1, nameColumn)
}

func (p *Page) redraw() {
	p.table.measure()
	// A scroller stops at the end that it knows.
	p.table.Resize(fyne.NewSize(p.scroll.Size().Width, max(p.table.MinSize().Height, p.scroll.Size().Height)))
	p.scroll.Refresh()
}

func (p *Page) scrollToCurrent() {
	top, bottom := p.table.tops[p.current], p.table.tops[p.current+1]
	offset := min(max(p.scroll.Offset.Y, bottom-p.scroll.Size().Height), top)
	if offset != p.scroll.Offset.Y && !p.scroll.Size().IsZero() {
		p.scroll.Offset.Y = offset
		p.scroll.Refresh()
	}
}
