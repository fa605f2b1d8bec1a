package canvas

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
)

// overview is the state of the zoomed-out view. Its style is kept while the user types, so that it does not jump.
type overview struct {
	style iconStyle
	// room and structure are what the style was chosen for.
	room      fyne.Size
	structure structure
	fits      bool
}

// structure changes when a scene gains or loses a box or a connection.
type structure struct{ boxes, connections int }

// InOverview reports whether the graph shows icons in a layout of their own, and not boxes.
func (g *Graph) InOverview() bool { return g.overview != nil }

// ToggleOverview shows the overview, or else the selected box at actual size.
func (g *Graph) ToggleOverview() {
	switch selected := g.Selection().Boxes; {
	case !g.InOverview():
		g.enterOverview()
	case len(selected) > 0:
		g.ShowBox(selected[0])
	default:
		g.leaveOverview(g.view.frame().center(), actualSize)
	}
	g.view.fitting = false
	g.Refresh()
}

// ShowBox is [Graph.Reveal] for a box or a note that must be seen in full, so it leaves the overview.
func (g *Graph) ShowBox(id BoxID) {
	if box := g.boxes.byID[id]; box != nil && g.InOverview() {
		g.setOverview(false)
		g.view.transform = transformAt(box.bounds().center(), g.view.frame().center(), actualSize)
		g.view.origin, g.view.fitting = rounded(g.view.origin), false
	}
	g.Reveal(id)
}

func (g *Graph) setOverview(on bool) {
	if on == g.InOverview() {
		return
	}
	g.editor.close()
	g.overview, g.layout, g.hover.hit, g.hover.tooltip = nil, g.boxes, hit{}, tooltip{}
	if g.mouse.press != nil {
		g.mouse.endGesture()
	}
	if on {
		g.overview = &overview{}
		clear(g.selected.pins) // Commands must not act on rows that are not shown.
	}
	if g.OnOverview != nil {
		g.OnOverview()
	}
}

func (g *Graph) enterOverview() {
	if len(g.boxes.boxes) > 0 {
		g.setOverview(true)
		g.updateOverview()
		g.view.fit(g.layout.extent(), actualSize)
	}
}

// updateOverview lays out the icons again. It chooses a new style only if the old one may no longer be right.
func (g *Graph) updateOverview() {
	o, room, flow := g.overview, g.view.frame().grow(-fitMargin, -fitMargin).size(), newFlow(g.boxes)
	now := structure{len(g.boxes.boxes), len(flow.connections)}
	hasBadge := slices.ContainsFunc(g.boxes.boxes, func(b *placedBox) bool { return b.Badge != "" })
	if o.room == room && o.structure == now && (o.style.badges || !hasBadge) {
		l, fits := o.style.layOutFlow(flow, room)
		if fits {
			g.view.origin = g.view.origin.Add(g.view.rectToScreen(l.extent()).pushInto(g.view.frame()))
		}
		if fits || !o.fits {
			g.layout, o.fits = l, fits
			return
		}
	}
	isResized := o.room != room
	o.style, o.room, o.structure = chooseStyle(flow, room, hasBadge), room, now
	g.layout, o.fits = o.style.layOutFlow(flow, room)
	if o.fits || isResized {
		g.view.fit(g.layout.extent(), actualSize)
	}
}

// leaveOverview puts the box whose icon is nearest to a point of the widget at that icon.
func (g *Graph) leaveOverview(at fyne.Position, step int) {
	icon := g.nearestIcon(at)
	was := g.view.toScreen(icon.header().center())
	g.setOverview(false)
	box := g.boxes.byID[icon.ID]
	g.view.transform = transformAt(box.header().center(), was, step)
	g.view.pan(g.view.rectToScreen(box.bounds()).pushInto(g.view.frame().grow(-viewMargin, -viewMargin)))
	g.view.origin = rounded(g.view.origin)
	g.minimap.avoidBoxes()
}

func (g *Graph) nearestIcon(at fyne.Position) *placedBox {
	world := g.view.toWorld(at)
	gap := func(b *placedBox) float32 { return distance(world, span(world, world).keptIn(b.bounds()).topLeft()) }
	return slices.MinFunc(g.layout.boxes, func(a, b *placedBox) int { return cmp.Compare(gap(a), gap(b)) })
}

// toScene converts a point of the widget. In the overview, it gives a point on the same side of the nearest box.
func (g *Graph) toScene(at fyne.Position) fyne.Position {
	if !g.InOverview() {
		return g.view.toWorld(at)
	}
	const spread = 2 // Boxes are about this much further apart than icons.
	icon := g.nearestIcon(at)
	offset := g.view.toWorld(at).Subtract(icon.header().center())
	return g.boxes.byID[icon.ID].At.Add(scaled(offset, spread))
}
