package canvas

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// Highlight marks part of a scene, and dims the rest. The zero value marks nothing and dims nothing.
type Highlight struct {
	Boxes map[BoxID]Caption
	Rows  map[Pin]bool
	// Wires are identified by their ends.
	Wires map[[2]Pin]bool
}

// Caption is a few words above a box that is highlighted. It may be empty.
type Caption struct {
	Text  string
	Level Level
}

// activeHighlight is a Highlight with its rows indexed by box.
type activeHighlight struct {
	Highlight
	rowsByBox map[BoxID][]int // in order
}

// SetHighlight replaces the highlight. It must not change afterwards.
func (g *Graph) SetHighlight(s Highlight) {
	was := g.highlight.Highlight
	if maps.Equal(was.Boxes, s.Boxes) && maps.Equal(was.Rows, s.Rows) && maps.Equal(was.Wires, s.Wires) {
		return
	}
	g.highlight = activeHighlight{s, map[BoxID][]int{}}
	for pin, lit := range s.Rows {
		if lit && pin.Row > Whole {
			g.highlight.rowsByBox[pin.Box] = append(g.highlight.rowsByBox[pin.Box], pin.Row)
		}
	}
	for _, rows := range g.highlight.rowsByBox {
		slices.Sort(rows)
	}
	g.Refresh()
}

// Highlight is the one last set.
func (g *Graph) Highlight() Highlight { return g.highlight.Highlight }

func (s Highlight) on() bool { return len(s.Boxes)+len(s.Rows)+len(s.Wires) > 0 }

func (s Highlight) dims(box BoxID) bool {
	_, lit := s.Boxes[box]
	return !lit && s.on()
}

func (s Highlight) includes(b *bundle) bool {
	return len(s.Wires) > 0 && slices.ContainsFunc(b.wires, func(w Wire) bool { return s.Wires[[2]Pin{w.From, w.To}] })
}

// hiddenRows lists the highlighted rows that a box has scrolled, filtered or collapsed away.
func (s activeHighlight) hiddenRows(b *placedBox) []int {
	var hidden []int
	if b.Collapsed || b.shape.scrolls {
		for _, row := range s.rowsByBox[b.ID] {
			if row < len(b.Rows) && b.isOutOfView(row) {
				hidden = append(hidden, row)
			}
		}
	}
	return hidden
}

// hiddenRowsLabel is a label under a box that names its hidden highlighted rows. A click on it shows them.
// The box does not scroll to them by itself, since the user may have scrolled it to where a wire is to go.
type hiddenRowsLabel struct {
	text  string
	place rect // in the world
}

func (s activeHighlight) label(b *placedBox) (label hiddenRowsLabel, shown bool) {
	const gap, height, mostNames = 5, 18, 2
	hidden := s.hiddenRows(b)
	if len(hidden) == 0 || b.shape.icon != nil {
		return label, false
	}
	var names []string
	for _, row := range hidden[:min(len(hidden), mostNames)] {
		names = append(names, b.Rows[row].Label)
	}
	var more string
	if len(hidden) > mostNames {
		more = fmt.Sprintf(" +%d", len(hidden)-mostNames)
	}
	r := b.bounds()
	room := r.width() - height - textFont.width(more)
	label.text = textFont.fit("Show "+strings.Join(names, ", "), room).text + more
	top := r.bottom + gap
	label.place = rect{r.left, top, r.left + textFont.width(label.text) + height, top + height}
	return label, true
}

// labelAt returns the box whose label is at a point of the widget, or nil.
func (s activeHighlight) labelAt(t hitTester, at fyne.Position) *placedBox {
	if len(s.rowsByBox) == 0 || t.boxAt(at, nil).box != nil {
		return nil
	}
	for _, box := range t.layout.boxes {
		if label, shown := s.label(box); shown && label.place.contains(t.view.toWorld(at)) {
			return box
		}
	}
	return nil
}

// showHiddenRows expands a box, or scrolls it to its next hidden highlighted rows, and from the last round to the
// first.
func (m *mouse) showHiddenRows(id BoxID) {
	g := m.graph
	if box := g.layout.byID[id]; box != nil && box.Collapsed && g.OnCollapse != nil {
		g.OnCollapse(id, false)
	}
	box := g.layout.byID[id]
	if box == nil || box.Collapsed {
		return
	}
	if hidden := g.highlight.hiddenRows(box); len(hidden) > 0 {
		next := slices.IndexFunc(hidden, func(row int) bool { return box.anchor(row) == belowRows })
		box.scrollToRow(hidden[max(next, 0)])
		g.layout.invalidateBundles()
		g.Refresh()
	}
}
