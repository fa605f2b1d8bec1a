package canvas

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// Spotlight picks out part of a scene, and dims the rest. The zero value picks out nothing and dims nothing.
type Spotlight struct {
	Boxes map[BoxID]Caption
	Rows  map[Pin]bool
	// Wires are told by their ends alone.
	Wires map[[2]Pin]bool
}

// Caption is a few words above a box that is picked out. It may be empty.
type Caption struct {
	Text  string
	Level Level
}

// activeSpotlight is a Spotlight with its rows indexed by box.
type activeSpotlight struct {
	Spotlight
	litRows map[BoxID][]int // in order
}

// SetSpotlight replaces the spotlight. It must not change afterwards.
func (g *Graph) SetSpotlight(s Spotlight) {
	if was := g.spotlight.Spotlight; maps.Equal(was.Boxes, s.Boxes) && maps.Equal(was.Rows, s.Rows) && maps.Equal(was.Wires, s.Wires) {
		return
	}
	g.spotlight = activeSpotlight{s, map[BoxID][]int{}}
	for pin, lit := range s.Rows {
		if lit && pin.Row > Whole {
			g.spotlight.litRows[pin.Box] = append(g.spotlight.litRows[pin.Box], pin.Row)
		}
	}
	for _, rows := range g.spotlight.litRows {
		slices.Sort(rows)
	}
	g.Refresh()
}

// Spotlight is the one last set.
func (g *Graph) Spotlight() Spotlight { return g.spotlight.Spotlight }

func (s Spotlight) on() bool { return len(s.Boxes)+len(s.Rows)+len(s.Wires) > 0 }

func (s Spotlight) dims(box BoxID) bool {
	_, lit := s.Boxes[box]
	return !lit && s.on()
}

func (s Spotlight) lights(b *bundle) bool {
	return len(s.Wires) > 0 && slices.ContainsFunc(b.wires, func(w Wire) bool { return s.Wires[[2]Pin{w.From, w.To}] })
}

// hiddenLitRows lists the lit rows that a box has scrolled, filtered or folded away.
func (s activeSpotlight) hiddenLitRows(b *placedBox) []int {
	var hidden []int
	if b.Collapsed || b.shape.scrolls {
		for _, row := range s.litRows[b.ID] {
			if row < len(b.Rows) && b.anchor(row) != row {
				hidden = append(hidden, row)
			}
		}
	}
	return hidden
}

// signpost is a label under a box that names its hidden lit rows. A click on it shows them.
// The box does not scroll to them by itself, since the user may have scrolled it to where a wire is to go.
type signpost struct {
	text  string
	place rect // in the world
}

func (s activeSpotlight) signpost(view transform, b *placedBox) (post signpost, shown bool) {
	const gap, height, mostNames = 5, 18, 2
	hidden := s.hiddenLitRows(b)
	if len(hidden) == 0 || !view.detailed() {
		return post, false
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
	post.text = paragraphFont.fit("Show "+strings.Join(names, ", "), r.width()-height-paragraphFont.width(more)).text + more
	post.place = rect{r.left, r.bottom + gap, r.left + paragraphFont.width(post.text) + height, r.bottom + gap + height}
	return post, true
}

// signpostAt returns the box whose signpost is at a point of the widget, or nil.
func (s activeSpotlight) signpostAt(t hitTester, at fyne.Position) *placedBox {
	if len(s.litRows) == 0 || t.boxAt(at, nil).box != nil {
		return nil
	}
	for _, box := range t.layout.boxes {
		if post, shown := s.signpost(t.view.transform, box); shown && post.place.contains(t.view.toWorld(at)) {
			return box
		}
	}
	return nil
}

// followSignpost expands a box, or scrolls it to its next hidden lit row, and from the last round to the first.
func (m *mouse) followSignpost(id BoxID) {
	g := m.graph
	if box := g.layout.byID[id]; box != nil && box.Collapsed && g.OnCollapse != nil {
		g.OnCollapse(id, false)
	}
	box := g.layout.byID[id]
	if box == nil || box.Collapsed {
		return
	}
	if hidden := g.spotlight.hiddenLitRows(box); len(hidden) > 0 {
		next := slices.IndexFunc(hidden, func(row int) bool { return box.anchor(row) == belowRows })
		box.scrollToRow(hidden[max(next, 0)])
		g.layout.forgetBundles()
		g.Refresh()
	}
}
