package inspector

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/google/uuid"

	"mapwright/model"
	"mapwright/runtime/catalog"
	"mapwright/ui/form"
	"mapwright/ui/picker"
	"mapwright/ui/workspace"
)

// referenceReader gives a lookup a file or a SQLite table: a source for it, linked to new reference ports.
// It changes nothing until the columns are known, so a file that cannot be read leaves no source behind.
type referenceReader struct {
	*nodePanel
	task   *workspace.Task
	button *widget.Button
}

func (p *nodePanel) referenceButton() fyne.CanvasObject {
	r := &referenceReader{nodePanel: p, task: p.scheduler.NewTask()}
	r.button = widget.NewButton("Reference file…", func() {
		options := picker.Options{
			Title: "Choose the file to look up in", Action: "Choose", Dir: p.workspace.Dir(),
			Extensions: readableExtensions,
		}
		picker.Open(p.window, options, func(path string) {
			path = p.storedPath(path)
			if model.IsSQLite(path) {
				r.chooseTable(path)
			} else {
				r.readFile(path)
			}
		})
	})
	return r.button
}

func (r *referenceReader) readFile(path string) {
	source := model.Source{File: model.File{Path: path}}
	inspectReference(r, source, inspectUnreadSheet, func(sketch catalog.FileSketch) {
		r.add(model.Source{File: sketch.File}, sketch.Ports)
	})
}

func (r *referenceReader) chooseTable(path string) {
	inspectReference(r, model.Source{Database: &model.Database{Path: path}}, catalog.ListTables, func(tables []string) {
		r.workspace.Say("Choose the table to look up in.")
		r.showBeneath(r.button, tablesMenu(tables, "", func(table string) {
			source := model.Source{Database: &model.Database{Path: path, Table: table}}
			inspectReference(r, source, catalog.InspectDatabase, func(sketch catalog.TableSketch) {
				r.add(source, sketch.Ports)
				r.OnAllowQuery(&model.Node{Settings: &source})
			})
		}))
	})
}

// inspectReference inspects a source that the mapping does not have yet.
func inspectReference[Answer any](
	r *referenceReader, source model.Source, ask inspection[Answer], answered func(Answer),
) {
	id, options := uuid.New(), r.workspace.Options()
	trial, err := r.workspace.Mapping().With(model.AddSource(id, source, nil, model.Position{}))
	if err != nil {
		r.workspace.Refuse(err)
		return
	}
	r.workspace.Say(fmt.Sprintf("Reading %q…", *trial.Node(id).Path()))
	r.task.Start(func(ctx context.Context) func() {
		answer, err := ask(ctx, trial, id, options)
		return func() {
			switch {
			case r.current() == nil:
			case err != nil:
				r.workspace.Refuse(err)
			default:
				answered(answer)
			}
		}
	})
}

func (r *referenceReader) add(source model.Source, ports []model.Port) {
	id := uuid.New()
	add := model.AddSource(id, source, ports, r.PositionBefore(r.id))
	if r.workspace.Apply(model.InTurn(add, linkAsReference(id, len(ports), r.id))) {
		r.OnAdded(id)
		r.workspace.Say(fmt.Sprintf("%q has %s.", r.workspace.Mapping().Node(id).Name,
			form.Plural(len(ports), "column")))
	}
}

// linkAsReference links all of a source's ports to new reference ports of a lookup.
func linkAsReference(source model.NodeID, ports int, lookup model.NodeID) model.Edit {
	// A source has one pin for each port.
	pins := make([]int, ports)
	for i := range pins {
		pins[i] = i
	}
	return model.ConnectNewAt(source, pins, lookup, sideInput)
}
