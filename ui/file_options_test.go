package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestRareFileSettingsAreFoldedAway(t *testing.T) {
	u := newOrdersInto(t, "Target")
	assert.NotContains(t, u.words(), "Header prefix")
	u.press("More settings")
	u.fill("Header prefix", "#")
	assert.Equal(t, "#", u.editor.Mapping().NodeNamed("NODE").File().HeaderPrefix)
	assert.Contains(t, u.words(), "Put in quotes")
	assert.NotContains(t, u.words(), "Escape")
	assert.NotContains(t, u.words(), "More settings")
}

func TestSequenceCyclesInTheInspector(t *testing.T) {
	u := newOrdersInto(t, "Expression")
	u.drop("Sequence", "SEQ")
	u.fill("End", "2")
	u.press("Start again after the end")
	u.fill("Start again at", "0")
	assert.Equal(t, &model.Sequence{End: new(int64(2)), Cycle: true, Restart: new(int64(0))},
		u.editor.Mapping().NodeNamed("SEQ").Settings)
}

func TestFirstKeyAndDropRejectedInTheInspector(t *testing.T) {
	u := newOrdersInto(t, "Normalizer")
	u.tab("Keys")
	u.fill("First key", "100")
	assert.Equal(t, &model.Normalizer{FirstKey: new(int64(100))}, u.editor.Mapping().NodeNamed("NODE").Settings)

	u.drop("Update strategy", "UPD")
	u.press("Drop DD_REJECT rows, and list no rejects")
	assert.True(t, u.editor.Mapping().NodeNamed("UPD").Settings.(*model.UpdateStrategy).DropRejected)
}
