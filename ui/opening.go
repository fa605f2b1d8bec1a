package ui

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"mapwright/model"
	"mapwright/ui/diagram"
	"mapwright/ui/picker"
	"mapwright/ui/workspace"
)

var mappingExtensions = []string{".json"}

func (d *designer) create() { d.start(&model.Mapping{Name: workspace.Untitled}) }

func (d *designer) chooseAndOpen() {
	options := picker.Options{
		Title: "Open a mapping or a data file", Action: "Open",
		Extensions: slices.Concat([]string{exportExtension}, mappingExtensions, dataExtensions),
	}
	if d.editor != nil {
		options.Dir = d.editor.Dir()
	}
	picker.Open(d.window, options, d.openOrFocus)
}

// openOrFocus focuses the window that has the file, or opens it in a free one. It reads in the background, because a
// network drive may be slow.
func (d *designer) openOrFocus(path string) {
	if isExport(path) {
		d.importExports(path)
		return
	}
	paths := d.app.paths()
	d.scheduler.NewTask().Start(func(context.Context) func() {
		if isDataFile(path) {
			return func() {
				if !d.closing {
					d.inFreeWindow(func(free *designer) { free.startFrom(path) })
				}
			}
		}
		file, alias := workspace.Read(path), path
		if i := slices.IndexFunc(paths, func(other string) bool { return workspace.SameFile(path, other) }); i >= 0 {
			alias = paths[i]
		}
		return func() {
			if same := d.app.showing(alias); same != nil {
				same.window.RequestFocus()
			} else if w := d.load(file); w != nil && !d.closing {
				d.inFreeWindow(func(free *designer) { free.edit(w) })
			}
		}
	})
}

// open puts a file in this window, in place of whatever it has. An export is imported,
// and a data file starts a mapping.
func (d *designer) open(path string) {
	if isExport(path) {
		d.importExports(path)
	} else if isDataFile(path) {
		d.startFrom(path)
	} else if w := d.load(workspace.Read(path)); w != nil {
		d.edit(w)
	}
}

// load shows an error and returns nil if the file cannot be opened.
func (d *designer) load(file workspace.Snapshot) *workspace.Workspace {
	const failed = "The mapping cannot be opened"
	w, err := file.Open(diagram.PlaceNewNodes())
	switch {
	case errors.Is(err, fs.ErrNotExist) && slices.Contains(d.app.preferences.recent(), file.Path):
		// It stays listed unless the user says otherwise, since its drive may only be disconnected.
		missing := fmt.Errorf("the file %s no longer exists", file.Path)
		d.showError(failed, missing, answer{"Remove from Recent", func() {
			setBanner(d.errorBanner, nil)
			d.app.setRecent(d.app.preferences.recentWithout(file.Path))
		}})
	case err != nil:
		d.showError(failed, err)
	}
	return w
}

// start opens a mapping that has no file.
func (d *designer) start(m *model.Mapping) {
	m, err := m.With(diagram.PlaceNewNodes())
	if err != nil {
		d.showError("The mapping cannot be laid out", err)
		return
	}
	d.inFreeWindow(func(free *designer) { free.edit(workspace.New(m)) })
}
