package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model/exchange"
	"mapwright/runtime"
	engine "mapwright/runtime/workflow"
	"mapwright/ui/diagram"
	"mapwright/ui/form"
	"mapwright/ui/picker"
	"mapwright/ui/workspace"
)

// The extensions of exports. PowerCenter's are XML, and DataStage has both forms.
const xmlExtension, dsxExtension = ".xml", ".dsx"

// importResult is a window's latest import, which it keeps so that the user can come back for another mapping.
type importResult struct {
	runtime.Imports
	exports []string
	// unreadable joins the errors of the exports that gave nothing.
	unreadable error
	// jobs has the workflows and then the mappings, and chosen is an index in it.
	jobs   []*importedJob
	chosen int
	// folder is empty until they have been saved.
	folder string
}

// importedJob is a workflow or a mapping. One of the two is nil.
type importedJob struct {
	workflow *runtime.ImportedWorkflow
	mapping  *runtime.Imported
	name     string
	status   exchange.Status
	findings []exchange.Finding
	path     func(dir string) string
	// notSaved is why the last attempt to save it failed, or nil.
	notSaved error
}

func newImportResult(exports []string) *importResult {
	i := &importResult{exports: exports}
	i.Imports, i.unreadable = engine.Import(exports...)
	slices.SortFunc(i.Mappings, func(a, b *runtime.Imported) int {
		return strings.Compare(strings.ToLower(a.Mapping.Name), strings.ToLower(b.Mapping.Name))
	})
	for _, w := range i.Workflows {
		i.jobs = append(i.jobs,
			&importedJob{workflow: w, name: w.Name, status: w.Status, findings: w.Findings, path: w.Path})
	}
	for _, m := range i.Mappings {
		i.jobs = append(i.jobs,
			&importedJob{mapping: m, name: m.Mapping.Name, status: m.Status, findings: m.Findings, path: m.Path})
	}
	return i
}

func (d *designer) chooseAndImport() { d.chooseExport(nil) }

// chooseExport imports a file together with others, since a session or a shortcut may refer to another export.
func (d *designer) chooseExport(others []string) {
	options := picker.Options{
		Title: "Import a PowerCenter or DataStage export", Action: "Import",
		Extensions: []string{xmlExtension, dsxExtension},
	}
	if d.imported != nil {
		options.Dir = filepath.Dir(d.imported.exports[0])
	}
	picker.Open(d.window, options, func(path string) {
		if !slices.Contains(others, path) {
			others = append(slices.Clone(others), path)
		}
		d.importExports(others...)
	})
}

func (d *designer) importExports(paths ...string) {
	stop := answer{cancel.label, func() {
		d.importTask.Cancel()
		setBanner(d.errorBanner, nil)
	}}
	setBanner(d.errorBanner, newBanner(theme.ColorNamePrimary, "Importing…", widget.NewLabel(exportNames(paths)), stop))
	d.importTask.Start(func(context.Context) func() {
		imported := newImportResult(paths)
		return func() {
			if len(imported.jobs) == 0 {
				d.showError("Nothing was imported",
					cmp.Or(imported.unreadable, fmt.Errorf("there is no mapping or job in %s: "+
						"export the mapping too, or export its workflow with all its dependencies",
						exportNames(paths))))
				return
			}
			setBanner(d.errorBanner, nil)
			d.imported = imported
			d.sync()
			d.showImportReport()
		}
	})
}

func exportNames(paths []string) string {
	if len(paths) == 1 {
		return strconv.Quote(filepath.Base(paths[0]))
	}
	return form.Plural(len(paths), "export")
}

// openImported opens the chosen job. A workflow needs the files of its mappings, so all is saved first.
func (d *designer) openImported(withRows bool) {
	switch chosen := d.imported.jobs[d.imported.chosen]; {
	case d.imported.folder != "" && chosen.notSaved == nil:
		d.openSavedImport(d.imported, withRows)
	case chosen.workflow != nil:
		d.saveImported(withRows)
	default:
		d.openUnsaved(chosen.mapping, withRows)
	}
}

// openUnsaved gives a mapping a tab. Until it is saved, its paths start beside its export.
func (d *designer) openUnsaved(chosen *runtime.Imported, withRows bool) {
	m, err := chosen.Mapping.With(diagram.PlaceNewNodes())
	dir, noDir := filepath.Abs(filepath.Dir(chosen.Export))
	if err = errors.Join(err, noDir); err != nil {
		d.showError("The mapping cannot be opened", err)
		return
	}
	if t := d.addTab(workspace.Draft{Mapping: m, Dir: dir}, true); t != nil {
		t.changed()
		if withRows {
			t.makeUpRows()
		}
	}
}

func (t *tab) makeUpRows() {
	if e := t.editor(); e != nil && !e.takesLocalTables() {
		// Only a preview can tell whether a source has no data.
		e.preview.AfterNext(func() { t.makeUpMissingFiles(e) })
	} else {
		t.owner.makeUpTables()
	}
}

// makeUpMissingFiles puts the rows among the local tables. Unlike sample rows, those can be run, and give way to the
// real files.
func (t *tab) makeUpMissingFiles(e *editor) {
	switch {
	case !e.preview.LacksRows():
		e.Say("Every source has rows, so none were made up.")
	case t.owner.front == t:
		t.owner.makeUpTables()
	}
}

// saveImported asks for a folder, saves everything there, and opens it as a project.
func (d *designer) saveImported(withRows bool) {
	imported, export := d.imported, d.imported.exports[0]
	options := picker.Options{Title: "Choose a folder for the imported jobs", Action: "Save Here"}
	if d.hasProject() {
		options.Dir = d.project.Dir
	} else {
		options.Dir = filepath.Dir(export)
		options.Name = freeFolderName(options.Dir, strings.TrimSuffix(filepath.Base(export), filepath.Ext(export)))
	}
	picker.Folder(d.window, options, func(folder string) {
		d.inBackground(func() func() {
			saved := imported.Save(folder)
			return func() {
				imported.folder = folder
				if from, err := filepath.Abs(filepath.Dir(export)); err == nil {
					d.app.preferences.shareLocal(from, folder)
				}
				for index, err := range slices.Concat(saved.Workflows, saved.Mappings) {
					imported.jobs[index].notSaved = err
				}
				if _, isComplete := imported.saveSummary(); isComplete {
					d.openSavedImport(imported, withRows)
				} else {
					d.showImportReport()
				}
			}
		})
	})
}

func freeFolderName(dir, stem string) string {
	name := stem
	for number := 2; ; number++ {
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
			return name
		}
		name = stem + "_" + strconv.Itoa(number)
	}
}

func (d *designer) openSavedImport(imported *importResult, withRows bool) {
	if !d.isInProject(workspace.Draft{Dir: imported.folder}) {
		d = d.openProject(imported.folder)
	}
	d.imported = imported
	d.project.scan()
	d.openThen(imported.jobs[imported.chosen].path(imported.folder), func(t *tab) {
		if withRows {
			t.makeUpRows()
		}
	})
}

// saveSummary says which jobs were saved, and reports whether all of them were.
func (i *importResult) saveSummary() (text string, complete bool) {
	var left []string
	var failures []error
	for _, job := range i.jobs {
		if errors.Is(job.notSaved, fs.ErrExist) {
			left = append(left, strconv.Quote(filepath.Base(job.path(i.folder))))
		} else if job.notSaved != nil {
			failures = append(failures, job.notSaved)
		}
	}
	saved := len(i.jobs) - len(left) - len(failures)
	text = fmt.Sprintf("Saved %s in %s.", form.Plural(saved, "file"), i.folder)
	if failures != nil {
		text += fmt.Sprintf(" %d could not be written: %v.", len(failures), failures[0])
	}
	if left != nil {
		text += fmt.Sprintf(" Did not replace %s: %s", form.Plural(len(left), "existing file"),
			strings.Join(left, ", "))
	}
	return text, saved == len(i.jobs)
}
