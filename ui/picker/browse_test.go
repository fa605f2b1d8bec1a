package picker

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListHasFoldersThenMatchingFiles(t *testing.T) {
	r := start(t, Open, Options{})
	assert.Equal(t, []string{"old.json", "zoo", "A.JSON", "b.json"}, r.names())
	assert.Equal(t, "2 folders, 2 files (2 more under All files)", r.message.Text)
	test.Tap(r.allFiles)
	assert.Equal(t, []string{"old.json", "zoo", ".hidden.json", "A.JSON", "b.json", "notes"}, r.names())
}

func TestRowHasSizeAndDate(t *testing.T) {
	root, changed := tree(t), time.Date(2024, 3, 9, 14, 5, 0, 0, time.Local)
	require.NoError(t, os.Chtimes("above.json", changed, changed))
	r := startIn(t, newWindow(t), root, Open, Options{})
	assert.Equal(t, "10 B", r.row("above.json").size.Text)
	assert.Equal(t, "2024-03-09 14:05", r.row("above.json").date.Text)
	assert.Empty(t, r.row("home").size.Text)
}

func TestLinksAreFollowed(t *testing.T) {
	root := tree(t)
	if err := os.Symlink("start", "shortcut"); err != nil {
		t.Skip("cannot make links here:", err)
	}
	require.NoError(t, os.Symlink("nothing", "broken"))
	r := startIn(t, newWindow(t), root, Open, Options{})
	assert.Equal(t, []string{"home", "shortcut", "start", "above.json", "broken"}, r.names())
	test.DoubleTap(r.row("broken"))
	assert.Equal(t, `There is no file named "broken".`, r.message.Text)
}

func TestDoubleClickOpens(t *testing.T) {
	r := start(t, Open, Options{})
	test.DoubleTap(r.row("zoo"))
	assert.Empty(t, r.name.Text)
	test.DoubleTap(r.row("inner.json"))
	assert.Equal(t, []string{"start/zoo/inner.json"}, r.picked)
}

func TestClickedFileIsTakenAsItIsNamed(t *testing.T) {
	r := start(t, Save, Options{})
	test.Tap(r.allFiles)
	r.row("notes").MouseDown(nil)
	assert.Equal(t, "notes", r.name.SelectedText())
	r.press(fyne.KeyReturn)
	assert.Equal(t, []string{"start/notes"}, r.picked)
}

func TestTypingOutranksAnEarlierClick(t *testing.T) {
	r := start(t, Save, Options{})
	r.row("zoo").MouseDown(nil)
	r.submit("new")
	assert.Equal(t, []string{"start/new.json"}, r.picked)
}

func TestNameToSaveSurvivesBrowsing(t *testing.T) {
	r := start(t, Save, Options{})
	r.write("typed")
	test.DoubleTap(r.row("zoo"))
	steps := [][2]string{{"Up", "start"}, {"Home", "home"}, {"Working folder", "."}, {"Start folder", "start"}}
	for _, step := range steps {
		r.tap(step[0])
		assert.Equal(t, step[1], r.where())
		assert.Equal(t, "typed", r.name.SelectedText())
	}
	r.press(fyne.KeyReturn)
	assert.Equal(t, []string{"start/typed.json"}, r.picked)
}

func TestArrowsWalkTheList(t *testing.T) {
	r := start(t, Open, Options{})
	r.press(fyne.KeyPageDown, fyne.KeyDown)
	assert.Equal(t, "b.json", r.name.Text)
	r.press(fyne.KeyUp, fyne.KeyUp, fyne.KeyReturn, fyne.KeyDown, fyne.KeyEnter)
	assert.Equal(t, []string{"start/zoo/inner.json"}, r.picked)
}

func TestMissingStartFolderGivesWayToItsParent(t *testing.T) {
	assert.Equal(t, "start", start(t, Open, Options{Dir: "start/gone/deeper"}).where())
}

func TestUpEndsAtTheRoot(t *testing.T) {
	r := start(t, Open, Options{})
	assert.False(t, r.up.Disabled())
	r.submit("/")
	assert.True(t, r.up.Disabled())
}

func TestLongPathKeepsItsEnd(t *testing.T) {
	root, deep := tree(t), filepath.Join(strings.Repeat("w", 100), "last")
	require.NoError(t, os.MkdirAll(deep, 0o777))
	r := startIn(t, newWindow(t), root, Open, Options{Dir: deep})
	assert.Regexp(t, `^…w+.last$`, r.path.Text)
}

func TestOnlyTheFilesOnShowAreExamined(t *testing.T) {
	root := tree(t)
	for i := range 1000 {
		require.NoError(t, os.WriteFile(fmt.Sprintf("%03d.json", i), nil, 0o666))
	}
	r := startIn(t, newWindow(t), root, Open, Options{})
	r.write("876")
	assert.Contains(t, r.names(), "876.json")
	examined := slices.DeleteFunc(slices.Clone(r.listed), func(e *entry) bool { return e.info == nil })
	assert.Less(t, len(examined), 100)
}
