package diagram

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/ui/form"
	"mapwright/ui/shortcut"
)

// replacer is the part of the finder that replaces what it has found.
type replacer struct {
	finder   *finder
	content  fyne.CanvasObject
	entry    *form.Entry
	one, all *widget.Button
}

func newReplacer(f *finder) *replacer {
	r := &replacer{finder: f, entry: form.NewEntry("Replace with", "Replace with")}
	r.one, r.all = widget.NewButton("Replace", r.replaceCurrent), widget.NewButton("Replace All", r.replaceAll)
	r.entry.OnStep, r.entry.OnEscape = f.step, f.entry.OnEscape
	r.entry.OnSubmitted = func(string) { r.replaceCurrent() }
	r.content = container.NewVBox(r.entry, container.NewGridWithColumns(2, r.one, r.all))
	return r
}

func (r *replacer) sync() {
	form.SetEnabled(r.one, len(r.finder.hits) > 0)
	form.SetEnabled(r.all, len(r.finder.hits) > 0)
}

// replaceCurrent goes on to the next result. If there is no current one yet, it only shows the first,
// so that nothing is replaced unseen.
func (r *replacer) replaceCurrent() {
	f := r.finder
	defer f.window.Canvas().Focus(r.entry)
	if current := f.list.Current(); current < 0 || r.replace(f.hits[current:current+1]) {
		f.step(1)
	}
}

func (r *replacer) replaceAll() { r.replace(r.finder.hits) }

func (r *replacer) replace(hits []model.Hit) bool {
	f := r.finder
	if err := f.Amend(&model.Gesture{}, model.Replace(f.query(), hits, r.entry.Text)); err != nil {
		f.Refuse(fmt.Errorf("nothing was replaced: %w", err))
		return false
	}
	replaced := len(slices.DeleteFunc(slices.Clone(hits), func(hit model.Hit) bool { return !hit.IsReplaceable() }))
	message := fmt.Sprintf("Replaced in %s. Undo takes it back.", form.Plural(replaced, "result"))
	if replaced < len(hits) {
		message += " The names of columns and of generated ports stay as they are."
	}
	if model.Renames(hits) && slices.ContainsFunc(hits, isQuoting) {
		message += ` Text in quotes stays. To replace it too, tick "Only in expressions".`
	}
	f.Say(message)
	return true
}

func isQuoting(hit model.Hit) bool { return strings.ContainsAny(hit.Text, `'"`) }

// replaceShortcut avoids Cmd+H, with which macOS hides the application.
func replaceShortcut() fyne.Shortcut {
	if shortcut.OnMac {
		return shortcut.ControlShift(fyne.KeyH)
	}
	return shortcut.Control(fyne.KeyH)
}

// beginReplacing goes to the replacement if there is a text to find already.
func (f *finder) beginReplacing() {
	if f.query().Text != "" {
		f.replacer.entry.Begin(f.window.Canvas())
	}
}
