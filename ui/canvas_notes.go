package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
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
		if notes = append(notes, note); !placed {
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

// fixNotes stores where the notes are drawn, since those without a position would jump when something else moves.
func (d drawing) fixNotes() model.Edit { return placeNotes(d.scene.Notes) }

func placeNotes(notes []canvas.Note) model.Edit {
	positions := map[model.NodeID]model.Position{}
	for _, note := range notes {
		positions[nodeID(note.ID)] = position(note.At)
	}
	return model.PlaceNotes(positions)
}

// addNote makes one undo step of a new note and its first text, and none if it stays empty.
func (e *editor) addNote(at fyne.Position) {
	id, gesture := uuid.New(), &model.Gesture{}
	place := model.InTurn(e.drawing.fixNotes(), model.MoveNodes(map[model.NodeID]model.Position{id: position(at)}))
	if e.Amend(gesture, model.InTurn(place, model.WriteNote(id, ""))) == nil {
		e.graph.Reveal(boxID(id))
		e.typeNote(id, "", gesture, place)
	}
}

func (e *editor) editNote(box canvas.BoxID) {
	if i := slices.Index(e.Mapping().NoteIDs(), nodeID(box)); i >= 0 {
		e.typeNote(nodeID(box), e.Mapping().Notes[i].Text, &model.Gesture{}, e.drawing.fixNotes())
	}
}

// typeNote edits the mapping with each keystroke, and removes a note that is left empty.
func (e *editor) typeNote(id model.NodeID, text string, gesture *model.Gesture, place model.Edit) {
	amend := func(edit model.Edit) {
		if err := e.Amend(gesture, edit); err != nil {
			e.Refuse(err)
		}
	}
	e.graph.Select(canvas.Selection{Notes: []canvas.BoxID{boxID(id)}})
	e.follow(e.graph.Selection())
	e.graph.EditNote(boxID(id), func(typed string) {
		text = typed
		amend(model.InTurn(place, model.WriteNote(id, text)))
	}, func() {
		if strings.TrimSpace(text) == "" && slices.Contains(e.Mapping().NoteIDs(), id) {
			amend(model.RemoveNotes(id))
		}
	})
}

// resizeNote takes a width of zero to fit the text.
func (e *editor) resizeNote(note canvas.BoxID, width float32) {
	e.Apply(model.InTurn(e.drawing.fixNotes(), model.Show(func(at *model.Position) { at.Width = int(width) }, nodeID(note))))
}

// menuFor gives notes a menu of their own.
func (e *editor) menuFor(selection canvas.Selection, at fyne.Position) {
	if len(selection.Notes) != 1 || len(selection.Boxes)+len(selection.Wires) > 0 {
		e.contextMenu(selection, at)
		return
	}
	note := selection.Notes[0]
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("",
		fyne.NewMenuItem("Edit Note", func() { e.editNote(note) }),
		fyne.NewMenuItem("Fit to Text", func() { e.resizeNote(note, 0) }),
		fyne.NewMenuItemSeparator(),
		e.itemFor(cutCommand), e.itemFor(copyCommand), e.itemFor(duplicateCommand),
		fyne.NewMenuItem("Delete", func() { e.remove(selection) }),
	), e.window.Canvas(), at)
}
