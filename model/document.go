package model

import (
	"reflect"
	"slices"
)

// Edit changes a mapping, or says why it may not. It is given a private copy of the mapping's lists.
type Edit func(m *Mapping) error

// With returns the mapping as the edits leave it. The receiver is unchanged.
func (m *Mapping) With(edits ...Edit) (*Mapping, error) {
	edited := m.shallowCopy()
	for _, edit := range edits {
		if err := edit(edited); err != nil {
			return nil, err
		}
	}
	return edited, nil
}

// Document is a mapping that is being edited, with its history.
// Each state shares the nodes that it did not change, so keeping all of them costs little.
type Document struct {
	states    []*Mapping
	current   int
	saved     *Mapping
	afterEdit Edit
}

// NewDocument starts editing m. The edit afterEdit follows every edit within the same undo step,
// to bring whatever is derived up to date.
func NewDocument(m *Mapping, afterEdit Edit) *Document {
	return &Document{states: []*Mapping{m}, saved: m, afterEdit: afterEdit}
}

// Mapping returns the current state.
func (d *Document) Mapping() *Mapping { return d.states[d.current] }

// Apply makes an edit as one undo step. An edit that is refused, or changes nothing, adds no step.
func (d *Document) Apply(edit Edit) error {
	edited, err := d.Mapping().With(edit, d.afterEdit)
	if err == nil && !reflect.DeepEqual(edited, d.Mapping()) {
		d.states = append(d.states[:d.current+1], edited)
		d.current++
	}
	return err
}

// Gesture joins a run of edits, such as the keystrokes in one field, into one undo step.
// The zero value starts a new run.
type Gesture struct{ result *Mapping }

// Amend makes an edit in place of the gesture's previous one, if nothing has happened since.
// So a name that is typed letter by letter is a single rename, from the old name to the last,
// and the partial names in between do not take over references to other ports.
func (d *Document) Amend(gesture *Gesture, edit Edit) error {
	if gesture.result == d.Mapping() && d.current > 0 {
		d.states = d.states[:d.current]
		d.current--
	}
	before := d.Mapping()
	err := d.Apply(edit)
	gesture.result = nil
	if d.Mapping() != before {
		gesture.result = d.Mapping()
	}
	return err
}

// CanUndo reports whether there is a step to take back.
func (d *Document) CanUndo() bool { return d.current > 0 }

// CanRedo reports whether there is a step to make again.
func (d *Document) CanRedo() bool { return d.current < len(d.states)-1 }

// Undo takes back the last step, if there is one.
func (d *Document) Undo() { d.current = max(d.current-1, 0) }

// Redo makes the last undone step again, if there is one.
func (d *Document) Redo() { d.current = min(d.current+1, len(d.states)-1) }

// Modified reports whether the current state differs from the one last saved or opened.
func (d *Document) Modified() bool { return !reflect.DeepEqual(d.Mapping(), d.saved) }

// Save passes the current state to write, and remembers it as saved if that succeeds.
// The edit, such as [Relocate], is first made to every state, so that no undo can take it back.
func (d *Document) Save(edit Edit, write func(*Mapping) error) error {
	states := slices.Clone(d.states)
	for i, state := range states {
		edited, err := state.With(edit)
		if err != nil {
			return err
		}
		states[i] = edited
	}
	if err := write(states[d.current]); err != nil {
		return err
	}
	d.states, d.saved = states, states[d.current]
	return nil
}
