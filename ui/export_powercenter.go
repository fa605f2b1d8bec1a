package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/runtime"
	"mapwright/runtime/versions"
	"mapwright/ui/form"
	"mapwright/ui/picker"
	"mapwright/ui/workspace"
)

// exportToPowerCenter asks for the original export, and then where to write it with the changes of the front tab.
func (d *designer) exportToPowerCenter() {
	from, mappings := d.front, d.front.mappingsToExport()
	if len(mappings) == 0 {
		from.Say("Open a mapping or a workflow that uses this file, and export that.")
		return
	}
	picker.Open(d.window, picker.Options{
		Title: "Choose the original export", Action: "Next", Dir: from.Draft().Dir, Extensions: []string{".xml"},
	}, func(base string) {
		from.Say("")
		current, _ := from.comparison().current()
		d.scheduler.NewTask().Start(func(context.Context) func() {
			exported, err := runtime.Export([]string{base}, mappings...)
			var leftOut []string
			if err == nil {
				leftOut, err = changesLeftOut(base, current, mappings)
			}
			return func() {
				if err != nil {
					d.showError("The changes were not exported", err)
				} else if !d.hasDialog() {
					d.saveExport(from, base, exported, leftOut)
				}
			}
		})
	})
}

// exportByCommand works even where no workflow runs all the mappings, or where the workflow itself has changed.
const exportByCommand = "save them and run: mapwright export FIRST.json SECOND.json --base ORIGINAL.xml --out NEW.xml"

// changesLeftOut names the other changed mappings of the export, and refuses the changes of a workflow itself.
func changesLeftOut(base string, current versions.Version, mappings []*model.Mapping) ([]string, error) {
	original, err := versions.ReadOriginal(base)
	if err != nil {
		return nil, err
	}
	if current.Workflow != nil {
		if err := original.CheckWorkflow(current); err != nil {
			return nil, fmt.Errorf("%w.\n\nTo get one file with the changes of all its mappings, take back those of "+
				"the workflow and export again. Or %s", err, exportByCommand)
		}
	}
	return original.LeftOut(current, mappings), nil
}

func (d *designer) saveExport(from *tab, base string, exported *exchange.Exported, leftOut []string) {
	changes := 0
	for _, m := range exported.Mappings {
		changes += len(m.Changes)
	}
	picker.Save(d.window, picker.Options{
		Title: "Save the export, with " + form.Plural(changes, "change"), Action: "Export", Dir: filepath.Dir(base),
		Name:           strings.TrimSuffix(filepath.Base(base), filepath.Ext(base)) + "_changed.xml",
		Extensions:     []string{".xml"},
		ConfirmReplace: true,
	}, func(path string) {
		err := errors.New("that is the original export, which later exports need: choose another name")
		if !workspace.SameFile(path, base) {
			err = runtime.WriteFile(path, exported.Data)
		}
		if err != nil {
			d.showError("The changes were not exported", err)
			return
		}
		message := fmt.Sprintf("Exported %s to %s.", form.Plural(changes, "change"), filepath.Base(path))
		if exported.AlsoChanged != nil {
			message += " These mappings share what has changed, so they change too: " +
				exchange.ListNames(exported.AlsoChanged) + "."
		}
		from.Say(message)
		if leftOut != nil {
			d.ask("The export lacks the changes of "+form.Plural(len(leftOut), "other mapping"), paragraph(fmt.Sprintf(
				"Changed too, but not included in %s: %s.\n\nTo get one file with all the changes, export from the "+
					"tab of a workflow that runs all these mappings. Or %s",
				filepath.Base(path), exchange.ListNames(leftOut), exportByCommand)), answer{label: "OK"})
		}
	})
}

// mappingsToExport returns the tab's mapping, or those that its workflow runs.
func (t *tab) mappingsToExport() (mappings []*model.Mapping) {
	if m := t.Draft().Mapping; m != nil && !m.IsShared() {
		return []*model.Mapping{m}
	}
	if e, isWorkflow := t.document.(*workflowEditor); isWorkflow {
		for _, session := range e.known.Sessions() {
			if session.Mapping != nil && !slices.Contains(mappings, session.Mapping) {
				mappings = append(mappings, session.Mapping)
			}
		}
	}
	return mappings
}
