package job

import (
	"fmt"
	"path/filepath"

	"mapwright/model"
)

// SkippedSQLNote says what is read in place of a source's query, or written in place of a target's updates.
// It is empty for any other node.
func (j *Job) SkippedSQLNote(v *model.Vertex, preferSamples bool) string {
	d := j.Original.Node(v.ID).Database()
	const notApplied = "in place of the query, so its SQL was not applied: no filter, join or order"
	switch {
	case d == nil:
	case d.Write.NeedsKey() && v.Database() == nil:
		return fmt.Sprintf("%q was written in place of %s, so nothing was updated: the file has the rows to %s",
			filepath.Base(v.File().Path), d.Subject(), d.Write)
	case d.Query == "" || v.Kind().Stream != model.Originates:
	case v.Database() == nil:
		return fmt.Sprintf("%q was read %s", filepath.Base(v.File().Path), notApplied)
	case ReadsSamples(v, preferSamples):
		return "the sample rows were read " + notApplied
	}
	return ""
}

// RedirectedWriters lists the targets of earlier load steps that a source would read,
// if the options had not given them other files.
func (j *Job) RedirectedWriters() map[*model.Vertex][]*model.Vertex {
	if len(j.Options.Targets) == 0 {
		return nil
	}
	original, found := model.Resolve(j.Original), map[*model.Vertex][]*model.Vertex{}
	for v, order := range original.LoadOrders() {
		if v.Kind().Stream != model.Originates {
			continue
		}
		source := j.Plan.Graph.Vertex(v.ID)
		for _, writer := range j.Paths.writersBefore(original, order, v) {
			if target := j.Plan.Graph.Vertex(writer.ID); !j.Paths.mayWrite(target, source) {
				found[source] = append(found[source], target)
			}
		}
	}
	return found
}
