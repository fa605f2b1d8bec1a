package picker

import (
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/canvas"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypedNameIsChosen(t *testing.T) {
	for _, c := range []struct {
		open        opener
		typed, want string
	}{
		{Open, "b.json", "start/b.json"},
		{Open, "a", "start/A.JSON"},
		{Open, "notes", "start/notes"},
		{Open, "zoo/inner.json", "start/zoo/inner.json"},
		{Open, "../above.json", "above.json"},
		{Open, "ROOT/above.json", "above.json"},
		{Open, ` "ROOT/above.json" `, "above.json"},
		{Open, "~/mine.json", "home/mine.json"},
		{Save, "new", "start/new.json"},
		{Save, "new.txt", "start/new.txt"},
		{Save, "~new", "start/~new.json"},
		{Save, "~/größe", "home/größe.json"},
		{Save, "b", "start/b.json"},
	} {
		t.Run(c.typed, func(t *testing.T) {
			r := start(t, c.open, Options{Name: "offered.json"})
			r.submit(c.typed)
			assert.Equal(t, []string{c.want}, r.picked)
			assert.False(t, r.showing())
		})
	}
}

func TestTypedFolderIsEntered(t *testing.T) {
	folders := map[string]string{"zoo": "start/zoo", "zoo/": "start/zoo", "..": ".", "~": "home", "ROOT": "."}
	for typed, want := range folders {
		t.Run(typed, func(t *testing.T) {
			r := start(t, Save, Options{Name: "offered.json"})
			r.submit(typed)
			assert.Equal(t, want, r.where())
			assert.Equal(t, "offered.json", r.name.SelectedText())
			assert.Empty(t, r.picked)
		})
	}
}

func TestMistakeIsShownUntilTheNextKey(t *testing.T) {
	for _, c := range []struct {
		open        opener
		typed, want string
	}{
		{Open, " ", "Type a name"},
		{Open, "missing.json", `There is no file named "missing.json".`},
		{Save, "nowhere/new", "There is no folder "},
		{Save, "nowhere/", `Cannot open "nowhere": `},
		{Save, "old", `There is a folder named "old.json".`},
		{Save, "a\x00b", `Cannot use "a`},
	} {
		t.Run(c.want, func(t *testing.T) {
			r := start(t, c.open, Options{})
			r.submit(c.typed)
			assert.Contains(t, r.message.Text, c.want)
			assert.Equal(t, "start", r.where())
			assert.Empty(t, r.picked)
			r.write("x")
			assert.NotContains(t, r.message.Text, c.want)
		})
	}
}

func TestSaveLeavesTheFileAlone(t *testing.T) {
	r := start(t, Save, Options{Name: "new.json", Action: "Export"})
	r.tap("Export")
	assert.Equal(t, []string{"start/new.json"}, r.picked)
	assert.NoFileExists(t, "start/new.json")

	r = start(t, Save, Options{Name: "b.json"})
	r.tap("Save")
	content, err := os.ReadFile(r.picked[0])
	require.NoError(t, err)
	assert.Equal(t, "start/b.json", string(content))
}

func TestReplacingIsConfirmed(t *testing.T) {
	r := start(t, Save, Options{ConfirmReplace: true})
	r.submit("b")
	assert.Equal(t, `"b.json" already exists. Replace it?`, r.message.Text)
	r.press(fyne.KeyEscape)
	assert.Nil(t, r.button("Replace"))

	r.press(fyne.KeyReturn)
	test.DoubleTap(r.row("A.JSON"))
	assert.Equal(t, `"A.JSON" already exists. Replace it?`, r.message.Text, "another file needs an answer of its own")
	assert.Empty(t, r.picked)
	r.tap("Replace")
	assert.Equal(t, []string{"start/A.JSON"}, r.picked)
}

func TestTypingWithdrawsTheQuestion(t *testing.T) {
	r := start(t, Save, Options{ConfirmReplace: true})
	r.submit("b")
	r.submit("2")
	assert.Equal(t, []string{"start/b2.json"}, r.picked)
}

func TestEscapeCancelsWhereverTheFocusIs(t *testing.T) {
	for name, focus := range map[string]func(*rig) fyne.Focusable{
		"name":    func(r *rig) fyne.Focusable { return r.name },
		"list":    func(r *rig) fyne.Focusable { return r.list },
		"check":   func(r *rig) fyne.Focusable { return r.allFiles },
		"button":  func(r *rig) fyne.Focusable { return r.up },
		"nothing": func(*rig) fyne.Focusable { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, Open, Options{Name: "b.json"})
			r.canvas.Focus(focus(r))
			r.press(fyne.KeyEscape)
			assert.False(t, r.showing())
			assert.Empty(t, r.picked)
		})
	}
}

func TestWindowHearsNoKeysUntilThePickerCloses(t *testing.T) {
	w := newWindow(t)
	var heard []fyne.KeyName
	w.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) { heard = append(heard, key.Name) })
	r := startIn(t, w, tree(t), Open, Options{})
	r.canvas.Unfocus()
	r.press(fyne.KeyDelete)
	r.tap("Cancel")
	r.press(fyne.KeyF5)
	assert.Equal(t, []fyne.KeyName{fyne.KeyF5}, heard)
	assert.Empty(t, r.picked)
}

func TestNewFolder(t *testing.T) {
	assert.Nil(t, start(t, Open, Options{}).button("New folder"))

	r := start(t, Save, Options{Name: "offered.json"})
	mistakes := map[string]string{"": "without slashes", "../up": "without slashes", "zoo": `Cannot create "zoo": `}
	for name, want := range mistakes {
		r.tap("New folder")
		r.submit(name)
		assert.Contains(t, r.message.Text, want)
		r.press(fyne.KeyEscape)
		assert.Nil(t, r.button("Create"))
	}
	r.tap("New folder")
	r.submit("fresh")
	r.press(fyne.KeyReturn)
	assert.Equal(t, []string{"start/fresh/offered.json"}, r.picked)
}

func TestClosingTakesTheFocusFromTheName(t *testing.T) {
	r := start(t, Open, Options{})
	edge := func() color.Color { return test.WidgetRenderer(r.name).Objects()[1].(*canvas.Rectangle).StrokeColor }
	focused := edge()
	r.press(fyne.KeyEscape)
	assert.NotEqual(t, focused, edge(), "a field that keeps it goes on blinking")
}

func TestAFileThatCameAfterTheListingIsNotTakenForTheStartOfAnother(t *testing.T) {
	r := start(t, Open, Options{})
	require.NoError(t, os.WriteFile(filepath.Join("start", "b"), nil, 0o600))
	var chosen string
	r.chosen = func(path string) { chosen = path }
	r.submit("b")
	assert.Equal(t, "b", filepath.Base(chosen))
}
