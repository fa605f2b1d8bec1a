package ui

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/model"
)

// pull rewrites m.json with another description, and lets the designer look.
func (u *user) pull(description string) {
	m := *u.editor.Mapping()
	m.Description = description
	data, err := model.Encode(&m)
	require.NoError(u.t, err)
	u.create("m.json", string(data))
	u.poll()
}

func (u *user) poll() {
	u.app.poll()
	u.settle()
}

func TestAChangedFileIsReloadedUndoably(t *testing.T) {
	u := newSavedUser(t)
	before := u.description()
	u.poll()
	assert.False(t, u.editor.CanUndo(), "its own save is no change")

	u.pull("theirs")
	assert.Equal(t, "theirs", u.description())
	assert.Contains(t, u.words(), `Reloaded "m.json"`)
	assert.Equal(t, "m.json - Mapwright", u.window.Title())

	u.menu("Undo")
	u.poll()
	assert.Equal(t, before, u.description())
	assert.Equal(t, "*m.json - Mapwright", u.window.Title())
}

func TestAChangedFileDoesNotReplaceUnsavedWorkWithoutAsking(t *testing.T) {
	u := newSavedUser(t)
	u.describeAs("mine")
	u.pull("theirs")
	assert.Equal(t, "mine", u.description())
	assert.Nil(t, u.window.Canvas().Overlays().Top())

	u.press("Keep Mine")
	u.poll()
	assert.NotContains(t, u.words(), "has changed on disk")

	u.pull("theirs again")
	u.press("Reload")
	assert.Equal(t, "theirs again", u.description())
	assert.False(t, u.editor.Modified())
	u.menu("Undo")
	assert.Equal(t, "mine", u.description())
}

func TestSaveAsOntoAChangedFileAsksToo(t *testing.T) {
	u := newSavedUser(t)
	u.describeAs("mine")
	u.pull("theirs")
	u.press("Save As…")
	u.write(u.path("m.json") + "\n\n")
	assert.Contains(t, u.read("m.json"), "theirs")
	u.press("Replace")
	assert.Contains(t, u.read("m.json"), "mine")
	assert.NotContains(t, u.words(), "has changed on disk")
}

func TestAFileThatIsGoneOrInConflictSaysSoUntilItIsFixed(t *testing.T) {
	u := newSavedUser(t)
	require.NoError(t, os.Remove(u.path("m.json")))
	u.poll()
	assert.Contains(t, u.words(), `"m.json" has been deleted`)

	u.create("m.json", "{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}")
	u.poll()
	assert.Contains(t, u.words(), "merge conflict")
	assert.NotEmpty(t, u.editor.Mapping().Nodes)

	u.pull("merged")
	assert.Equal(t, "merged", u.description())
	assert.NotContains(t, u.words(), "merge conflict")
}

func TestACheckFromBeforeASaveIsIgnored(t *testing.T) {
	u := newSavedUser(t)
	u.describeAs("mine")
	u.app.poll()
	stale := <-u.queue
	u.commands.save.run()
	stale()
	assert.Equal(t, "mine", u.description())
}
