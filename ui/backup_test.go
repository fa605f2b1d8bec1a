package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mapwright/ui/recovery"
)

// keepCopiesIn gives the user's application a folder for unsaved work, and looks in it as a start does.
func (u *user) keepCopiesIn(dir string) *user {
	u.app.copies = recovery.NewStore(dir)
	u.t.Cleanup(u.app.copies.Close)
	u.findUnsavedWork(func() {})
	u.settle()
	return u
}

// restart ends the application without a word to its windows, and starts another.
func (u *user) restart(copies string) *user {
	u.app.copies.Close()
	next := newUser(u.t)
	next.dir = u.dir
	return next.keepCopiesIn(copies)
}

func TestUnsavedWorkIsOfferedUntilItIsSaved(t *testing.T) {
	copies := t.TempDir()
	u := newSavedUser(t).keepCopiesIn(copies)
	u.describeAs("unsaved")

	u = u.restart(copies)
	u.press("Later")
	assert.NotContains(t, u.words(), "recovered")

	u = u.restart(copies)
	u.open(u.path("m.json"))
	u.press("Restore")
	assert.Equal(t, []string{"*m.json - Mapwright"}, u.titles())

	u = u.restart(copies)
	u.press("Restore")
	u.menu("Save")
	assert.Contains(t, u.read("m.json"), `"description": "unsaved"`)

	u.app.copies.Close()
	left, err := os.ReadDir(copies)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestRestoredWorkKnowsThatItsFileHasChangedSince(t *testing.T) {
	copies := t.TempDir()
	u := newSavedUser(t).keepCopiesIn(copies)
	u.describeAs("mine")
	u.pull("theirs")
	u = u.restart(copies)
	u.press("Restore")
	assert.Equal(t, "mine", u.description())
	assert.Contains(t, u.words(), `"m.json" has changed on disk`)
}

func TestAMappingThatWasNeverSavedKeepsItsFolder(t *testing.T) {
	copies := t.TempDir()
	u := newMappingUser(t).keepCopiesIn(copies)
	t.Chdir(u.dir)
	u.describeAs("mine")
	t.Chdir(copies)
	u = u.restart(copies)
	u.press("Restore")
	assert.Equal(t, u.dir, u.editor.Dir())
	assert.Empty(t, u.editor.Path())
}

func TestWorkThatWasDiscardedIsNotOffered(t *testing.T) {
	for name, giveUp := range map[string]func(u *user, copies string) *user{
		"undone": func(u *user, _ string) *user { u.menu("Undo"); return u },
		"closed": func(u *user, _ string) *user { u.menu("Quit"); u.press("Don't Save"); return u },
		"discarded": func(u *user, copies string) *user {
			u = u.restart(copies)
			u.press("Discard")
			u.press("Discard")
			return u
		},
	} {
		t.Run(name, func(t *testing.T) {
			copies := t.TempDir()
			u := newMappingUser(t).keepCopiesIn(copies)
			u.describeAs("mine")
			assert.NotContains(t, giveUp(u, copies).restart(copies).words(), "recovered")
		})
	}
}

func TestACopyThatCannotBeWrittenIsReported(t *testing.T) {
	u := newMappingUser(t)
	u.keepCopiesIn(filepath.Join(u.create("file", ""), "copies"))
	u.describeAs("mine")
	for len(u.errorBanner.Objects) == 0 {
		(<-u.queue)()
	}
	assert.Contains(t, u.words(), "would be lost in a crash")
}
