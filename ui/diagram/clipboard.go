package diagram

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
	"mapwright/ui/form"
)

var errNothingToCopy = errors.New("select some nodes, ports or notes first")

// clipboard cuts, copies, pastes and duplicates.
type clipboard struct {
	*view
	selector *selector
	space    spaceFinder
	sources  sourceAdder
	remover  remover
}

// excerpt returns the selected ports, or else nodes and notes, as a mapping with a description. Relative paths start
// in dir.
func (c clipboard) excerpt(dir string) (clip *model.Mapping, what string) {
	selection := c.graph.Selection()
	if ports := c.drawing.selectedPorts(selection); ports != nil {
		return c.Mapping().PortExcerpt(c.drawing.selectedNode(selection).ID, ports), form.Plural(len(ports), "port")
	}
	ids := idsOfBoxes(slices.Concat(selection.Boxes, selection.Notes))
	if len(ids) == 0 {
		return nil, ""
	}
	clip = c.Mapping().Excerpt(ids, dir)
	for _, note := range c.drawing.scene.Notes {
		// A note that has no position of its own is copied from where it is drawn.
		if at, copied := clip.Layout[nodeID(note.ID)]; copied {
			drawn := position(note.At)
			at.X, at.Y = drawn.X, drawn.Y
			clip.Layout[nodeID(note.ID)] = at
		}
	}
	return clip, contentsOf(clip)
}

func contentsOf(clip *model.Mapping) string {
	nodes, notes := form.Plural(len(clip.Nodes), "node"), form.Plural(len(clip.Notes), "note")
	switch {
	case len(clip.Notes) == 0:
		return nodes
	case len(clip.Nodes) == 0:
		return notes
	default:
		return nodes + " and " + notes
	}
}

// copy puts the selection on the system's clipboard as mapping JSON, which any window can paste.
func (c clipboard) copy() bool {
	clip, what := c.excerpt(c.Dir())
	if clip == nil {
		c.Refuse(errNothingToCopy)
		return false
	}
	text, err := model.Encode(clip)
	if err != nil {
		c.Refuse(err)
		return false
	}
	fyne.CurrentApp().Clipboard().SetContent(string(text))
	c.Say("Copied " + what + ".")
	return true
}

func (c clipboard) cut() {
	// Delete only what was copied, so that selected links between other nodes stay.
	if selection := c.graph.Selection(); c.copy() {
		c.remover.remove(canvas.Selection{Boxes: selection.Boxes, Pins: selection.Pins, Notes: selection.Notes})
	}
}

func (c clipboard) duplicate() {
	if clip, _ := c.excerpt(""); clip != nil {
		c.pasteMapping(clip, nil, "")
	} else {
		c.Refuse(errNothingToCopy)
	}
}

// paste adds what the clipboard has: nodes, ports, or a table to make a source of. At may be nil.
func (c clipboard) paste(at *fyne.Position) {
	text := fyne.CurrentApp().Clipboard().Content()
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		c.sources.pasteCells(text, at)
		return
	}
	c.scheduler.NewTask().Start(func(context.Context) func() {
		clip, err := model.Decode([]byte(text))
		return func() {
			if err == nil {
				// A mapping from a text editor may have no layout.
				placeAllNotes := func(m *model.Mapping) error { return placeNotes(drawNotes(m))(m) }
				clip, err = clip.With(model.InTurn(PlaceNewNodes(), placeAllNotes))
			}
			if err != nil {
				c.Refuse(fmt.Errorf("the clipboard's JSON cannot be pasted: %w", err))
				return
			}
			c.pasteMapping(clip, at, c.savedDir())
		}
	})
}

func (c clipboard) pasteMapping(clip *model.Mapping, at *fyne.Position, dir string) {
	if clip.IsPortExcerpt() {
		c.pastePorts(clip)
		return
	}
	before, near := c.Mapping(), c.space.pointOrMiddle(at)
	var ids []model.NodeID
	for _, original := range clip.IDs() {
		ids = append(ids, uuid.New())
		if _, here := before.Layout[original]; here && at == nil {
			near = pointOf(clip.Corner())
		}
	}
	paste := model.Paste(clip, ids, c.space.spotForAll(clip, near), dir)
	if c.Apply(model.InTurn(c.drawing.storeNotePositions(), paste)) {
		c.selector.showAdded(ids...)
		c.Say(c.describePaste(before, clip, ids))
	}
}

func (c clipboard) describePaste(before, clip *model.Mapping, ids []model.NodeID) string {
	words := "Added " + contentsOf(clip)
	if added := len(c.Mapping().Parameters) - len(before.Parameters); added > 0 {
		words += ", with " + form.Plural(added, "parameter")
	}
	sentences := []string{words + "."}
	for i, original := range clip.Nodes {
		switch node := c.Mapping().Node(ids[i]); {
		case node.Kind().Stream != model.Ends || node.File() == nil || node.File().Path == "":
		case node.File().Path == original.File().Path:
			sentences = append(sentences,
				fmt.Sprintf("%q writes %q, the same file as the original.", node.Name, node.File().Path))
		default:
			sentences = append(sentences, fmt.Sprintf("%q writes %q.", node.Name, node.File().Path))
		}
	}
	return strings.Join(sentences, " ")
}

func (c clipboard) pastePorts(clip *model.Mapping) {
	selection := c.graph.Selection()
	node := c.drawing.selectedNode(selection)
	if node == nil {
		c.Refuse(errors.New("the clipboard has ports: select the node to paste them into"))
		return
	}
	var after *model.PortID
	if ports := c.drawing.selectedPorts(selection); ports != nil {
		after = &ports[len(ports)-1]
	} else if len(selection.Pins) > 0 {
		// The heading of a list that is still empty.
		after = &model.PortID{Section: node.rows[selection.Pins[0].Row].place.Section}
	}
	if c.Apply(model.PastePorts(clip, node.ID, after)) {
		c.selectNewPorts(node)
	}
}

// selectNewPorts selects the rows that a node has gained.
func (c clipboard) selectNewPorts(before *drawnNode) {
	type name struct {
		section     model.Section
		group, port string
	}
	old := map[name]bool{}
	for _, pin := range before.Pins {
		old[name{pin.Port.Section, pin.Group, pin.Name}] = true
	}
	box := boxID(before.ID)
	now, selection := c.drawing.boxes[box], canvas.Selection{Boxes: []canvas.BoxID{box}}
	for index, pin := range now.Pins {
		if !old[name{pin.Port.Section, pin.Group, pin.Name}] {
			selection.Pins = append(selection.Pins, canvas.Pin{Box: box, Row: now.rowOf[index]})
		}
	}
	if selection.Pins != nil {
		c.graph.RevealRow(selection.Pins[0])
		c.selector.selectRows(selection.Pins...)
	}
	c.Say(fmt.Sprintf("Added %s to %q.",
		form.Plural(len(c.drawing.selectedPorts(selection)), "port"), now.Name))
}
