package diagram

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	draw "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/look"
	"mapwright/ui/tip"
)

var (
	_ fyne.Draggable    = (*paletteItem)(nil)
	_ fyne.Tappable     = (*paletteItem)(nil)
	_ fyne.Accessible   = (*paletteItem)(nil)
	_ desktop.Hoverable = (*paletteItem)(nil)
)

// dragOffset is where the pointer holds a node that is being dragged, from its top left corner.
var dragOffset = fyne.NewPos(24, 14)

// newPalette lists the kinds of node. One that is being dragged is drawn in ghosts, a layer over the whole editor.
func newPalette(nodes nodeAdder, dragLayer *fyne.Container) fyne.CanvasObject {
	list := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, kind := range model.Kinds() {
		item := &paletteItem{nodes: nodes, kind: kind, dragLayer: dragLayer}
		item.ExtendBaseWidget(item)
		list.Add(item)
	}
	return container.NewVScroll(container.NewPadded(list))
}

type paletteItem struct {
	widget.BaseWidget
	nodes     nodeAdder
	kind      *model.Kind
	dragLayer *fyne.Container
	highlight *draw.Rectangle
	// pointer is the last position of a drag, which its end does not bring.
	pointer fyne.Position
}

func (p *paletteItem) CreateRenderer() fyne.WidgetRenderer {
	p.highlight = &draw.Rectangle{CornerRadius: theme.SelectionRadiusSize()}
	return widget.NewSimpleRenderer(p.face(p.highlight))
}

func (p *paletteItem) face(background *draw.Rectangle) fyne.CanvasObject {
	const plateSide, height, margin = 26, 36, 3
	plate := &draw.Rectangle{FillColor: look.KindColor(p.kind), CornerRadius: 5}
	plate.SetMinSize(fyne.NewSquareSize(plateSide))
	icon := draw.NewImageFromResource(look.KindIconOnAccent(p.kind))
	icon.SetMinSize(fyne.NewSquareSize(theme.IconInlineSize()))
	// A word on each line keeps the palette narrow.
	words := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for word := range strings.FieldsSeq(p.kind.Title) {
		words.Add(form.Dense(&widget.Label{Text: word, SizeName: theme.SizeNameCaptionText}, -1))
	}
	background.SetMinSize(fyne.NewSize(0, height))
	line := container.New(layout.NewCustomPaddedHBoxLayout(0), container.NewCenter(plate, icon),
		container.NewCenter(words))
	return container.NewStack(background, container.New(layout.NewCustomPaddedLayout(0, 0, margin, 0), line))
}

// Tapped adds a node after the selected one, or else in the middle of the view.
func (p *paletteItem) Tapped(*fyne.PointEvent) { p.nodes.addLinked(p.kind, "", nil) }

func (p *paletteItem) Dragged(event *fyne.DragEvent) {
	tip.Hide()
	p.pointer = event.AbsolutePosition
	if len(p.dragLayer.Objects) == 0 {
		dragged := p.face(&draw.Rectangle{
			FillColor: theme.Color(theme.ColorNameOverlayBackground), CornerRadius: theme.SelectionRadiusSize(),
			StrokeColor: look.KindColor(p.kind), StrokeWidth: 1,
		})
		dragged.Resize(p.Size())
		p.dragLayer.Add(dragged)
	}
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(p.dragLayer)
	p.dragLayer.Objects[0].Move(p.pointer.Subtract(origin).Subtract(dragOffset))
	p.nodes.graph.DragOver(p.pointer, func(wire canvas.Wire) bool { return p.nodes.canInsertNew(p.kind, wire) })
	draw.Refresh(p)
}

func (p *paletteItem) DragEnd() {
	p.dragLayer.RemoveAll()
	p.MouseOut()
	world, inside := p.nodes.graph.WorldAt(p.pointer)
	if wire, onWire := p.nodes.graph.EndDragOver(); onWire {
		p.nodes.insertNew(p.kind, wire, world.Subtract(dragOffset))
	} else if inside {
		p.nodes.addNode(p.kind, world.Subtract(dragOffset))
	}
}

func (p *paletteItem) MouseIn(*desktop.MouseEvent) {
	p.shade(theme.Color(theme.ColorNameHover))
	tip.ShowBeside(p, p.kind.Summary)
}

func (*paletteItem) MouseMoved(*desktop.MouseEvent) {}

func (p *paletteItem) MouseOut() {
	p.shade(color.Transparent)
	tip.Hide()
}

func (p *paletteItem) shade(fill color.Color) {
	p.highlight.FillColor = fill
	p.highlight.Refresh()
}

func (p *paletteItem) AccessibilityLabel() string { return p.kind.Title }

func (*paletteItem) AccessibilityRole() fyne.AccessibleRole { return fyne.AccessibleRoleButton }
