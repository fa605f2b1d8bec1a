package versions

import (
	"fmt"
	"path/filepath"
	"slices"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/runtime"
)

// Original is the jobs of a PowerCenter export. It tells which changes would be missing if that were written again.
type Original struct {
	path    string
	imports runtime.Imports
}

// ReadOriginal reads an export, and after it those of its shared folders.
func ReadOriginal(bases ...string) (Original, error) {
	imports, err := runtime.Import(bases...)
	return Original{bases[0], imports}, err
}

// CheckWorkflow names the changes of a workflow itself, which an export cannot hold.
func (o Original) CheckWorkflow(current Version) error {
	name := filepath.Base(current.Path)
	for _, w := range o.imports.Workflows {
		if keyOf(w.Path("")) != keyOf(name) {
			continue
		}
		var headlines []string
		for _, change := range current.changesSince(Version{Workflow: w.Workflow}) {
			headlines = append(headlines, change.Headline())
		}
		if headlines == nil {
			return nil
		}
		return fmt.Errorf("changes to a workflow itself cannot be written, so make these in PowerCenter: %s",
			exchange.ListNames(headlines))
	}
	return fmt.Errorf("%s has no job that is named like %s", o.path, name)
}

// LeftOut names the mappings beside a job that have changes which an export of some others does not hold.
// One that cannot be read is not named, since nothing is known about it.
func (o Original) LeftOut(beside Version, exported []*model.Mapping) (names []string) {
	// A change in a mapplet is written with any mapping that uses it.
	isWritten := map[string]bool{}
	for _, m := range exported {
		for path := range m.AllUsedFiles() {
			isWritten[keyOf(filepath.Base(path))] = true
		}
	}
	for _, imported := range o.imports.Mappings {
		path := imported.Path(filepath.Dir(beside.Path))
		now, err := beside.OpenMapping(path)
		if err != nil || slices.ContainsFunc(exported, func(m *model.Mapping) bool { return m.Name == now.Name }) {
			continue
		}
		differences, _ := Between(Version{Mapping: imported.Mapping, Path: path}, Version{Mapping: now, Path: path})
		if slices.ContainsFunc(differences, func(d Difference) bool { return !isWritten[keyOf(d.Job)] }) {
			names = append(names, now.Name)
		}
	}
	return names
}
