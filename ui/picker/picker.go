// Package picker asks for the path of a file to open or save.
//
// Fyne's own save dialog empties the chosen file before its caller hears of it, which rules out an atomic
// save and a mere choice of path. This one never creates, opens or changes the file. It uses only ui/form.
package picker

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/ui/form"
)

// Options describe one picker. Each may be left out.
type Options struct {
	// Title heads the picker, and Action labels the button that accepts.
	Title, Action string
	// Dir is the folder to start in, or else the working folder. Name is the name to offer.
	Dir, Name string
	// Extensions, each with its dot, choose the files to list. Save adds the first to a typed name that has none.
	Extensions []string
	// ConfirmReplace has Save ask before it accepts a file that exists.
	ConfirmReplace bool
}

// Open shows a modal picker for a file that exists. Unless the user cancels, chosen gets its absolute path.
func Open(w fyne.Window, o Options, chosen func(path string)) {
	o.Title, o.Action = cmp.Or(o.Title, "Open a file"), cmp.Or(o.Action, "Open")
	(&picker{Options: o, canvas: w.Canvas(), chosen: chosen}).show()
}

// Save is like [Open], for a file that need not exist in a folder that does.
func Save(w fyne.Window, o Options, chosen func(path string)) {
	o.Title, o.Action = cmp.Or(o.Title, "Save as"), cmp.Or(o.Action, "Save")
	(&picker{Options: o, canvas: w.Canvas(), chosen: chosen, saving: true}).show()
}

// Folder is like [Save], for a folder: the one on show, or one that is typed and need not exist.
func Folder(w fyne.Window, o Options, chosen func(path string)) {
	(&picker{Options: o, canvas: w.Canvas(), chosen: chosen, saving: true, forFolder: true}).show()
}

type picker struct {
	Options
	view
	canvas            fyne.Canvas
	chosen            func(path string)
	saving, forFolder bool

	folder folder
	// listed are the folder's entries that pass the filter.
	listed []*entry
	// selected is an index in listed, or -1. Typing clears it, so a selection takes priority over the typed name.
	selected int
	// replacing is the path that the user has been asked about, until they answer or do something else.
	replacing string
	// windowKeyHandler is the canvas's key handler, which the picker replaces while it is open.
	windowKeyHandler func(*fyne.KeyEvent)
}

func (p *picker) show() {
	start := nearestFolder(p.Dir)
	p.folder, p.selected = folder{path: start}, -1
	p.build(places(start))
	p.popUp.Show()
	p.takeKeys()
	p.setName(p.Name)
	p.path.show(start)
	p.enter(start)
}

func (p *picker) close() {
	p.canvas.SetOnTypedKey(p.windowKeyHandler)
	p.canvas.Unfocus() // Otherwise the hidden cursor keeps blinking, and the window keeps repainting.
	p.popUp.Hide()
}

// enter lists a folder, or says why it cannot and stays where it is.
func (p *picker) enter(path string) bool {
	p.focusName()
	read, err := readFolder(path)
	if err != nil {
		p.fail(fmt.Errorf("cannot open %q: %w", filepath.Base(path), reason(err)))
		return false
	}
	p.folder = read
	p.path.show(path)
	p.newFolderRow.Hide()
	form.SetEnabled(p.up, filepath.Dir(path) != path)
	p.relist()
	p.setName(p.name.Text)
	return true
}

func (p *picker) relist() {
	p.listed = p.folder.matching(p.Extensions, p.allFiles.Checked)
	p.unselect()
	p.list.Refresh()
	p.list.ScrollToTop()
}

func (p *picker) unselect() {
	p.selected = -1
	p.list.UnselectAll()
	p.clearMessage()
}

// selectEntry leaves the name alone for a folder when saving, since the user is only choosing where it goes.
func (p *picker) selectEntry(index int) {
	if index < 0 || index >= len(p.listed) {
		return
	}
	if entry := p.listed[index]; !entry.isFolder || !p.saving {
		p.setName(entry.name)
	}
	p.selected = index
	p.list.Select(index)
	p.list.Highlight(index)
	p.clearMessage()
}

// nameTyped scrolls to the first entry that starts with the text, which is how a long list is searched.
func (p *picker) nameTyped(text string) {
	p.unselect()
	prefix := strings.ToLower(text)
	for i, entry := range p.listed {
		if strings.HasPrefix(entry.folded, prefix) {
			p.list.ScrollTo(i)
			return
		}
	}
}

func (p *picker) accept() {
	switch typed := unquoted(p.name.Text); {
	case p.replacing != "":
		p.finish(p.replacing)
	case p.selected >= 0 && p.listed[p.selected].isFolder:
		if p.enter(p.folder.join(p.listed[p.selected])) && !p.saving {
			p.setName("")
		}
	case p.selected >= 0:
		p.acceptFile(p.folder.join(p.listed[p.selected]))
	case typed == "" && p.forFolder:
		p.finish(p.folder.path)
	case typed == "":
		p.fail(errNoName)
	default:
		p.acceptTyped(typed)
	}
}

func (p *picker) acceptTyped(typed string) {
	path, err := absolute(p.folder.path, typed)
	switch {
	case err != nil:
		p.fail(err)
	case p.forFolder && isFolder(path):
		p.finish(path)
	case isFolder(path) || os.IsPathSeparator(typed[len(typed)-1]):
		if p.enter(path) {
			p.setName(p.Name)
		}
	case p.saving && filepath.Ext(path) == "" && len(p.Extensions) > 0:
		p.acceptFile(path + p.Extensions[0])
	case !p.saving && isMissing(path) && p.onlyStartingWith(typed) >= 0:
		p.selectEntry(p.onlyStartingWith(typed))
		p.accept()
	default:
		p.acceptFile(path)
	}
}

// onlyStartingWith returns the index of the one listed entry that the text is a start of, or -1.
func (p *picker) onlyStartingWith(text string) int {
	starts := func(e *entry) bool { return strings.HasPrefix(e.folded, strings.ToLower(text)) }
	first := slices.IndexFunc(p.listed, starts)
	if first < 0 || slices.ContainsFunc(p.listed[first+1:], starts) {
		return -1
	}
	return first
}

func (p *picker) acceptFile(path string) {
	switch exists, err := checkFile(path); {
	case err != nil:
		p.fail(err)
	case exists && p.forFolder:
		p.fail(fmt.Errorf("%s is a file, not a folder", filepath.Base(path)))
	case !exists && !p.saving:
		p.fail(fmt.Errorf("there is no file named %q", filepath.Base(path)))
	case exists && p.saving && p.ConfirmReplace:
		p.askToReplace(path)
	default:
		p.finish(path)
	}
}

// finish closes first, so that chosen may show a dialog of its own.
func (p *picker) finish(path string) {
	p.close()
	p.chosen(path)
}

func (p *picker) startNewFolder() {
	p.clearMessage()
	p.newFolder.SetText("")
	p.newFolderRow.Show()
	p.popUp.Refresh()
	p.canvas.Focus(p.newFolder)
}

func (p *picker) createFolder() {
	path, err := makeFolder(p.folder.path, strings.TrimSpace(p.newFolder.Text))
	if err != nil {
		p.fail(err)
		p.canvas.Focus(p.newFolder)
		return
	}
	p.enter(path)
}

// clearMessage removes any error or question.
func (p *picker) clearMessage() {
	p.replacing = ""
	p.setAction(p.Action, widget.HighImportance)
	p.say(summary(p.listed, len(p.folder.entries)), widget.LowImportance)
}

func (p *picker) fail(err error) {
	p.clearMessage()
	p.say(form.Sentence(err.Error())+".", widget.DangerImportance)
}

func (p *picker) askToReplace(path string) {
	p.replacing = path
	p.setAction("Replace", widget.DangerImportance)
	p.say(fmt.Sprintf("%q already exists. Replace it?", filepath.Base(path)), widget.WarningImportance)
}
