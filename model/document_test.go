package model_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func noEdit(*model.Mapping) error { return nil }

func writeNowhere(*model.Mapping) error { return nil }

func named(name string) model.Edit {
	return model.ChangeMapping(func(m *model.Mapping) { m.Name = name })
}

// history returns the name in each state of a document, from the first to the last, and leaves it at the last.
func history(d *model.Document) []string {
	for d.CanUndo() {
		d.Undo()
	}
	names := []string{d.Mapping().Name}
	for d.CanRedo() {
		d.Redo()
		names = append(names, d.Mapping().Name)
	}
	return names
}

func TestUndoAndRedo(t *testing.T) {
	d := model.NewDocument(mapping(""), noEdit)
	d.Undo()
	require.NoError(t, d.Apply(named("a")))
	require.NoError(t, d.Apply(named("b")))
	d.Redo()
	assert.Equal(t, []string{"m", "a", "b"}, history(d))

	d.Undo()
	require.NoError(t, d.Apply(named("c")))
	assert.Equal(t, []string{"m", "a", "c"}, history(d))
}

func TestEditThatIsRefusedOrChangesNothingAddsNoStep(t *testing.T) {
	d := model.NewDocument(decoded(t, `{"version": 1, "name": "m", "links": [],
		"nodes": [{"name": "R", "kind": "sorter", "keys": [], "ports": [{"name": "A"}]}]}`), noEdit)
	id := d.Mapping().Nodes[0].ID
	require.NoError(t, d.Apply(named("a")))
	d.Undo()
	assert.Error(t, d.Apply(model.ChangeNode(id, func(n *model.Node) { n.Name = "" })))
	assert.NoError(t, d.Apply(model.ChangeNode(id, func(*model.Node) {})))
	assert.NoError(t, d.Apply(model.MoveNodes(nil)))
	assert.False(t, d.Modified())
	assert.Equal(t, []string{"m", "a"}, history(d))
}

func TestTheFollowUpEditIsPartOfTheStep(t *testing.T) {
	d := model.NewDocument(mapping(""), func(m *model.Mapping) error {
		m.Name += " settled"
		return nil
	})
	require.NoError(t, d.Apply(named("a")))
	assert.Equal(t, []string{"m", "a settled"}, history(d))
}

func TestAmendMakesOneStepOfAGesture(t *testing.T) {
	d := model.NewDocument(mapping(""), noEdit)
	var typing model.Gesture
	amend := func(names ...string) {
		for _, name := range names {
			require.NoError(t, d.Amend(&typing, named(name)))
		}
	}
	amend("a", "ab")
	require.NoError(t, d.Apply(named("between")))
	amend("c", "between", "d", "de")
	assert.Equal(t, []string{"m", "ab", "between", "de"}, history(d))
}

func TestPartlyTypedNamesTakeOverNoReferences(t *testing.T) {
	d := model.NewDocument(mapping("", expression("E", "A", "NET2", "O output = A + N + NET2")), noEdit)
	var typing model.Gesture
	for _, name := range []string{"N", "NE", "NET", "NET2", "NET23"} {
		assert.Equal(t, name == "NET2", d.Amend(&typing, renamePort("E", 0, name)) != nil, name)
	}
	assert.Equal(t, "NET23 + N + NET2", d.Mapping().Nodes[0].Ports[2].Expr)
	assert.Len(t, history(d), 2)
}

func TestModifiedComparesWithWhatWasSaved(t *testing.T) {
	d := model.NewDocument(mapping(""), noEdit)
	require.NoError(t, d.Apply(named("a")))
	assert.True(t, d.Modified())
	require.NoError(t, d.Save(noEdit, writeNowhere))
	assert.False(t, d.Modified())
	d.Undo()
	assert.True(t, d.Modified())
	require.NoError(t, d.Apply(named("a")))
	assert.False(t, d.Modified(), "the same content by another way")
}

func TestSaveEditsEveryStateOrNone(t *testing.T) {
	d := model.NewDocument(mapping(""), noEdit)
	require.NoError(t, d.Apply(named("a")))
	moved := model.ChangeMapping(func(m *model.Mapping) { m.Name += " moved" })

	full := errors.New("the disk is full")
	assert.ErrorIs(t, d.Save(moved, func(*model.Mapping) error { return full }), full)
	assert.Error(t, d.Save(renameNode("GONE", "BACK"), writeNowhere))
	assert.True(t, d.Modified())
	assert.Equal(t, []string{"m", "a"}, history(d))

	d.Undo()
	var written string
	require.NoError(t, d.Save(moved, func(m *model.Mapping) error {
		written = m.Name
		return nil
	}))
	assert.Equal(t, "m moved", written)
	assert.Equal(t, []string{"m moved", "a moved"}, history(d))
}
