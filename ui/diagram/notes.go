package diagram

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/google/uuid"

	"mapwright/canvas"
	"mapwright/model"
)

// drawNotes puts the notes that have no position in a row above all the rest.
func drawNotes(m *model.Mapping) []canvas.Note {
	var notes, unplaced []canvas.Note
	for i, id := range m.NoteIDs() {
		at, placed := m.Layout[id]
		note := canvas.Note{ID: boxID(id), Text: m.Notes[i].Text, At: pointOf(at), Width: float32(at.Width)}
		notes = append(notes, note)
		if !placed {
			unplaced = append(unplaced, note)
		}
	}
	var xs, ys []float32
	for _, at := range m.Layout {
		xs, ys = append(xs, float32(at.X)), append(ys, float32(at.Y))
	}
	var corner fyne.Position
	if len(xs) > 0 {
		corner = fyne.NewPos(slices.Min(xs), slices.Min(ys))
	}
	spots := canvas.ArrangeNotes(unplaced, corner)
	for i, note := range notes {
		if at, ok := spots[note.ID]; ok {
			notes[i].At = at
		}
	}
	return notes
}

// storeNotePositions stores where the notes are drawn, since those without a position would jump when something else
// moves.
func (d drawing) storeNotePositions() model.Edit { return placeNotes(d.scene.Notes) }

func placeNotes(notes []canvas.Note) model.Edit {
	positions := map[model.NodeID]model.Position{}
	for _, note := range notes {
		positions[nodeID(note.ID)] = position(note.At)
	}
	return model.PlaceNotes(positions)
}

// noteEditor adds and edits notes.
type noteEditor struct {
	*view
	selector *selector
}

// addNote makes one undo step of a new note and its first text, and none if it stays empty.
func (n noteEditor) addNote(at fyne.Position) {
	id, gesture := uuid.New(), &model.Gesture{}
	place := model.InTurn(n.drawing.storeNotePositions(),
		model.MoveNodes(map[model.NodeID]model.Position{id: position(at)}))
	if n.Amend(gesture, model.InTurn(place, model.WriteNote(id, ""))) == nil {
		n.graph.Reveal(boxID(id))
		n.typeNote(id, "", gesture, place)
	}
}

func (n noteEditor) editNote(box canvas.BoxID) {
	if i := slices.Index(n.Mapping().NoteIDs(), nodeID(box)); i >= 0 {
		n.typeNote(nodeID(box), n.Mapping().Notes[i].Text, &model.Gesture{}, n.drawing.storeNotePositions())
	}
}

// typeNote edits the mapping with each keystroke, and removes a note that is left empty.
func (n noteEditor) typeNote(id model.NodeID, text string, gesture *model.Gesture, place model.Edit) {
	amend := func(edit model.Edit) {
		if err := n.Amend(gesture, edit); err != nil {
			n.Refuse(err)
		}
	}
	n.graph.Select(canvas.Selection{Notes: []canvas.BoxID{boxID(id)}})
	n.selector.follow(n.graph.Selection())
	n.graph.EditNote(boxID(id), func(typed string) {
		text = typed
		amend(model.InTurn(place, model.WriteNote(id, text)))
	}, func() {
		if strings.TrimSpace(text) == "" && slices.Contains(n.Mapping().NoteIDs(), id) {
			amend(model.RemoveNotes(id))
		}
	})
}

// resizeNote takes a width of zero to fit the text.
func (n noteEditor) resizeNote(note canvas.BoxID, width float32) {
	resize := model.Show(func(at *model.Position) { at.Width = int(width) }, nodeID(note))
	n.Apply(model.InTurn(n.drawing.storeNotePositions(), resize))
}
