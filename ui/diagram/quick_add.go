package diagram

import (
	"cmp"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/choice"
	"mapwright/ui/form"
	"mapwright/ui/look"
)

const (
	quickAddWidth, quickAddItems = 340, 5
	// reselectTime is a little more than the two clicks of a double click may be apart.
	reselectTime = 600 * time.Millisecond
)

// quickAdd is the type-ahead that adds a node by its kind's name.
type quickAdd struct {
	// layer lies over the canvas. It is empty while the type-ahead is closed.
	layer   *fyne.Container
	nodes   nodeAdder
	panel   fyne.CanvasObject
	entry   *form.Entry
	list    *choice.List
	outcome *widget.Label
	matches []kindMatch
	// at is the point of the world that the user chose for the node, or nil.
	at *fyne.Position
}

func newQuickAdd(nodes nodeAdder) *quickAdd {
	q := &quickAdd{
		layer: container.NewWithoutLayout(), nodes: nodes,
		entry:   form.NewEntry("Kind of node", "Add a node: filter, funnel, EXP_NAME…"),
		outcome: &widget.Label{SizeName: theme.SizeNameCaptionText, Truncation: fyne.TextTruncateEllipsis},
	}
	q.list = choice.NewList(q.item)
	q.entry.OnChanged, q.entry.OnSubmitted, q.list.OnPick = q.match, func(string) { q.add() }, q.add
	q.entry.OnEscape, q.entry.OnLeave = q.dismiss, q.layer.RemoveAll
	q.entry.OnStep = func(by int) {
		q.list.Step(by)
		q.explain()
	}
	return q
}

func (q *quickAdd) typed(r rune) {
	if unicode.IsLetter(r) || r == ' ' {
		q.open(nil)
		if r != ' ' {
			q.entry.TypedRune(r)
		}
	}
}

func (q *quickAdd) doubleClicked(at fyne.Position, on canvas.Selection) {
	if len(on.Boxes) > 0 {
		return
	}
	if s := q.nodes.selector; on.Empty() && time.Since(s.deselectedAt) < reselectTime {
		s.selectNode(s.deselected)
	}
	q.open(&at)
}

// open shows the type-ahead where the node is likely to go. At is a point of the world, or nil.
func (q *quickAdd) open(at *fyne.Position) {
	// Make a new card each time, so that it has the colours of the current theme.
	card := &draw.Rectangle{
		FillColor: theme.Color(theme.ColorNameOverlayBackground), CornerRadius: theme.InputRadiusSize(),
		StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1,
	}
	body := container.NewBorder(q.entry, form.Dense(q.outcome, 2), nil, nil, q.list.View)
	q.panel = container.NewStack(card, container.NewPadded(body))
	q.at, q.layer.Objects = at, []fyne.CanvasObject{q.panel}
	room := q.layer.Size()
	size := q.sizeFor(quickAddItems)
	beside := q.nodes.placementOf(model.ExpressionKind, q.nodes.graph.Selection()).near
	corner := q.onScreen(q.nodes.space.pointOrMiddle(cmp.Or(at, beside, q.nodes.space.pointer())))
	x, y := min(corner.X, room.Width-size.Width), min(corner.Y, room.Height-size.Height)
	q.panel.Move(fyne.NewPos(max(x, 0), max(y, 0)))
	q.entry.SetText("")
	q.match("")
	q.layer.Refresh()
	q.nodes.window.Canvas().Focus(q.entry)
}

func (q *quickAdd) sizeFor(items int) fyne.Size {
	// The least size has room for one.
	least := q.panel.MinSize()
	height := least.Height + q.list.HeightOf(min(items, quickAddItems)-1)
	return fyne.NewSize(quickAddWidth, height).Min(q.layer.Size()).Max(least)
}

func (q *quickAdd) onScreen(world fyne.Position) fyne.Position {
	graph := q.nodes.graph
	offset := world.Subtract(graph.Center())
	return fyne.NewPos(graph.Size().Width/2+offset.X*graph.Zoom(), graph.Size().Height/2+offset.Y*graph.Zoom())
}

func (q *quickAdd) match(text string) {
	q.matches = matchKinds(text)
	q.panel.Resize(q.sizeFor(len(q.matches)))
	q.list.Show(len(q.matches), 0)
	q.explain()
}

func (q *quickAdd) item(index int) choice.Item {
	match := q.matches[index]
	item := choice.Item{Icon: look.KindIcon(match.kind), Title: match.kind.Title, Detail: match.kind.Summary}
	switch {
	case match.name != "":
		item.Title += " named " + match.name
	case match.alias != "":
		item.Title += " (" + match.alias + ")"
	}
	return item
}

// explain says what Enter would do.
func (q *quickAdd) explain() {
	words := "No kind of node has this name"
	if current := q.list.Current(); current >= 0 {
		place := q.nodes.placementOf(q.matches[current].kind, q.nodes.graph.Selection())
		words = cmp.Or(place.description, "Enter adds it without links")
	}
	q.outcome.SetText(words)
}

func (q *quickAdd) add() {
	if current := q.list.Current(); current >= 0 {
		q.dismiss()
		q.nodes.addLinked(q.matches[current].kind, q.matches[current].name, q.at)
	}
}

// dismiss closes the type-ahead, as any loss of the focus does.
func (q *quickAdd) dismiss() {
	q.nodes.focusCanvas()
	q.layer.RemoveAll()
}
