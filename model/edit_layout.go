package model

import (
	"slices"

	"github.com/google/uuid"
)

// NoteIDs identifies each note. One whose id is missing or taken gets one that lasts until the notes change.
func (m *Mapping) NoteIDs() []NodeID {
	taken := map[NodeID]bool{uuid.Nil: true}
	for _, node := range m.Nodes {
		taken[node.ID] = true
	}
	ids := make([]NodeID, len(m.Notes))
	for i, note := range m.Notes {
		if !taken[note.ID] {
			ids[i], taken[note.ID] = note.ID, true
		}
	}
	for i := range ids {
		if ids[i] == uuid.Nil {
			for taken[ids[i]] {
				ids[i] = uuid.NewSHA1(ids[i], []byte("note"))
			}
			taken[ids[i]] = true
		}
	}
	return ids
}

// storeNoteIDs stores the ids in the notes, so that they stay the same after this edit.
func (m *Mapping) storeNoteIDs() {
	for i, id := range m.NoteIDs() {
		m.Notes[i].ID = id
	}
}

// MoveNodes puts nodes at new positions. Those that had one are still shown as they were.
func MoveNodes(positions map[NodeID]Position) Edit {
	return func(m *Mapping) error {
		if m.Layout == nil && len(positions) > 0 {
			m.Layout = map[NodeID]Position{}
		}
		for id, at := range positions {
			if old, placed := m.Layout[id]; placed {
				old.X, old.Y = at.X, at.Y
				at = old
			}
			m.Layout[id] = at
		}
		return nil
	}
}

// PlaceNotes puts notes at new positions.
func PlaceNotes(positions map[NodeID]Position) Edit {
	return func(m *Mapping) error {
		if len(positions) > 0 {
			m.storeNoteIDs()
		}
		return MoveNodes(positions)(m)
	}
}

// WriteNote sets the text of a note, which is added if it is new.
func WriteNote(id NodeID, text string) Edit {
	return func(m *Mapping) error {
		m.storeNoteIDs()
		if i := slices.Index(m.NoteIDs(), id); i >= 0 {
			m.Notes[i].Text = text
		} else {
			m.Notes = append(m.Notes, Note{id, text})
		}
		return nil
	}
}

// RemoveNotes deletes notes with their positions.
func RemoveNotes(ids ...NodeID) Edit {
	return func(m *Mapping) error {
		for _, id := range ids {
			if i := slices.Index(m.NoteIDs(), id); i >= 0 {
				m.storeNoteIDs()
				m.Notes = slices.Delete(m.Notes, i, i+1)
				delete(m.Layout, id)
			}
		}
		return nil
	}
}

// Show changes how nodes or notes are shown. It skips those that have no position.
func Show(change func(*Position), ids ...NodeID) Edit {
	return func(m *Mapping) error {
		for _, id := range ids {
			if at, placed := m.Layout[id]; placed {
				change(&at)
				m.Layout[id] = at
			}
		}
		return nil
	}
}
