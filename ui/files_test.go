package ui

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestClosingAsksAboutUnsavedWork(t *testing.T) {
	u := newChain(t)
	u.menu("Quit")
	u.app.quit()
	u.press("Cancel")
	assert.False(t, u.closed)
	assert.Nil(t, u.window.Canvas().Overlays().Top(), "a second request to close adds no second question")

	u.menu("Close")
	u.press("Save")
	u.write(u.path("kept") + "\n")
	assert.Contains(t, u.read("kept.json"), `"name": "kept"`)
	assert.Contains(t, u.words(), "New mapping")

	u.menu("Quit")
	assert.True(t, u.closed)
}

func TestChangesCanBeDiscarded(t *testing.T) {
	u := newChain(t)
	u.menu("Close")
	u.press("Don't Save")
	assert.Nil(t, u.editor)
}

func TestASavedMappingReopensAndSavesUnchanged(t *testing.T) {
	u := newChain(t)
	assert.Equal(t, "*untitled - Mapwright", u.window.Title())
	u.saveAs("m.json")
	assert.Equal(t, "m.json - Mapwright", u.window.Title())
	saved, at := u.read("m.json"), u.box("EXP").At
	assert.Contains(t, saved, `"path": "src.csv"`)

	u.menu("Close")
	u.press("Open…")
	u.write(u.path("m.json") + "\n")
	assert.Equal(t, at, u.box("EXP").At)
	assert.Len(t, u.rows(), 3)
	u.menu("Save")
	assert.Equal(t, saved, u.read("m.json"))
}

func TestAPathBecomesRelativeWhenSavedInTheWorkingFolder(t *testing.T) {
	u := newChain(t)
	t.Chdir(u.dir)
	u.saveAs("m.json")
	assert.Contains(t, u.read("m.json"), `"path": "src.csv"`)
}

func TestSavingElsewhereKeepsReadingTheSameFile(t *testing.T) {
	u := newChain(t)
	u.saveAs("m.json")
	require.NoError(t, os.Mkdir(u.path("copy"), 0o700))
	u.saveAs("copy/m.json")
	assert.Len(t, u.rows(), 3)
}

func TestAFileThatChangedOnDiskIsNotReplacedWithoutAsking(t *testing.T) {
	u := newChain(t)
	u.saveAs("m.json")
	u.create("m.json", "pulled")
	u.menu("Save")
	assert.Equal(t, "pulled", u.read("m.json"))
	u.press("Replace")
	assert.Contains(t, u.read("m.json"), "EXP")
}

func TestABadFileIsReportedAndTheOpenMappingStays(t *testing.T) {
	u := newChain(t)
	u.open(u.create("bad.json", `{"version": 1, "nodse": []}`))
	assert.Contains(t, u.words(), `unknown key "nodse"`)
	u.press("Close")
	assert.Len(t, u.rows(), 3)
}

func TestExportLeavesOutLayoutAndDataUnlessAsked(t *testing.T) {
	u := newUser(t)
	u.press("Reverse words")
	u.menu("Export Mapping JSON…")
	u.press("Export…")
	u.write(u.path("logic") + "\n")
	assert.Contains(t, u.read("logic.json"), "LastRowInGroup")
	for _, absent := range []string{"almost", "layout", `"id"`} {
		assert.NotContains(t, u.read("logic.json"), absent)
	}

	u.menu("Export Mapping JSON…")
	u.press("Include sample rows and tests")
	u.press("Export…")
	u.write(u.path("whole") + "\n")
	assert.Contains(t, u.read("whole.json"), "almost")
}

func TestExportRefusesTheMappingsOwnFile(t *testing.T) {
	u := newChain(t)
	u.saveAs("m.json")
	u.menu("Export Mapping JSON…")
	u.write(u.path("m.json") + "\n\n")
	assert.Contains(t, u.words(), "the mapping's own file")
	assert.Contains(t, u.read("m.json"), "layout")
}

func TestShortcutsDoNothingBehindADialog(t *testing.T) {
	u := newChain(t)
	u.menu("Save As…")
	u.menu("Undo")
	assert.Len(t, u.links(), 2)
}
