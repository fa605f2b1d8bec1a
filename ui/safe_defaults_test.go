package ui

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mapwright/model"
)

func TestLoadOrderWritesAFilesParts(t *testing.T) {
	u := newMappingUser(t)
	u.source("A\nx\n")
	u.drop("Target", "FOOT")
	u.link("SRC", "FOOT")
	u.fill("File", "out.csv")
	u.drop("Target", "BODY")
	u.link("SRC", "BODY")
	u.fill("File", "out.csv")
	assert.Contains(t, u.words(), `set "Load order" to different numbers`)

	u.click("FOOT")
	u.tab("Order")
	u.fill("Load order", "2")
	assert.Contains(t, u.words(), "0: BODY\n2: FOOT")
	u.saveAs("m.json")
	u.press("Run")
	assert.Equal(t, "A\nx\nx\n", u.read("out.csv"))
}

func TestTheRejectLimitIsShownBeforeARunAndCanBeRaised(t *testing.T) {
	u := newRunnable(t, "10 / QTY")
	u.create("src.csv", "ITEM,QTY\npen,2\n"+strings.Repeat("ink,0\n", 9))
	u.editor.diagram.SelectNode(model.NodeID{})
	u.tab("Mapping")
	u.choose("A bad row", "Goes to the rejects file")
	u.click("EXP")
	assert.Contains(t, u.words(), "A run would stop here: 9 of its 10 rows failed")
	u.press("Run")
	assert.Contains(t, u.words(), `set the mapping's "Reject limit"`)
	assert.Equal(t, "old", u.read("out.csv"))

	u.editor.diagram.SelectNode(model.NodeID{})
	u.fill("Reject limit", "90%")
	u.press("Run")
	assert.Equal(t, "ITEM,QTY,EACH\npen,2,5\n", u.read("out.csv"))
}

func TestASequenceSaysWhyItGoesOnAndCanBeStopped(t *testing.T) {
	u := newMappingUser(t)
	u.source("A\nx\n")
	u.press("Target")
	u.press("Append to the file")
	u.press("Sequence")
	assert.Contains(t, u.words(), `This is on because "TGT" keeps the rows of earlier runs.`)
	u.press("Go on from the last run")
	assert.Equal(t, new(false), u.editor.Mapping().NodeNamed("SEQ").Settings.(*model.Sequence).Persist)
	assert.Contains(t, u.words(), `Every run gives the same numbers, although "TGT" keeps`)
}

func TestAParameterCanBeSQL(t *testing.T) {
	u := newMappingUser(t)
	u.editor.Apply(model.ChangeMapping(func(m *model.Mapping) { m.Parameters = []model.Parameter{{Name: "FILTER"}} }))
	u.tab("Parameters")
	u.fill("Type", "sql")
	assert.True(t, u.editor.Mapping().Parameters[0].SQL)
	assert.Contains(t, u.words(), "becomes part of the query")
}
