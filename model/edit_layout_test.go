package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

func TestNotesKeepTheirIDsAndPositionsWhenOthersAreRemoved(t *testing.T) {
	twice := idOf("twice")
	m := &model.Mapping{Notes: []model.Note{{Text: "a"}, {ID: twice, Text: "b"}, {ID: twice, Text: "c"}}}
	ids := m.NoteIDs()
	edited, err := m.With(
		model.PlaceNotes(map[model.NodeID]model.Position{ids[0]: {X: 1}, ids[2]: {X: 3}}),
		model.RemoveNotes(ids[0]), model.WriteNote(ids[2], "changed"),
	)
	require.NoError(t, err)
	assert.Equal(t, []model.Note{{ID: twice, Text: "b"}, {ID: ids[2], Text: "changed"}}, edited.Notes)
	assert.Equal(t, map[model.NodeID]model.Position{ids[2]: {X: 3}}, edited.Layout)
	assert.Equal(t, []model.Note{{Text: "b"}, {Text: "changed"}}, edited.Logic(false).Notes)
}

func TestAMoveKeepsHowANodeIsShown(t *testing.T) {
	id := idOf("N")
	m, err := new(model.Mapping).With(
		model.AddNode(id, model.FilterKind, model.Position{}),
		model.Show(func(at *model.Position) { at.Collapsed = true }, id),
		model.MoveNodes(map[model.NodeID]model.Position{id: {X: 5}}),
	)
	require.NoError(t, err)
	assert.Equal(t, model.Position{X: 5, Collapsed: true}, m.Layout[id])
}
