package diagram

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/google/uuid"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
	"mapwright/ui/form"
)

// maxPastedRows bounds sample rows, which are kept in the mapping's file.
const maxPastedRows = 10_000

// sourceAdder makes sources from dropped files and pasted cells.
type sourceAdder struct {
	*view
	selector *selector
	space    spaceFinder
}

// draftSource is a source that is yet to be added.
type draftSource struct {
	settings model.Source
	ports    []model.Port
	notes    []string
}

// readFiles changes nothing until the columns are known, so a file that cannot be read leaves no source behind.
func (a sourceAdder) readFiles(paths []string, at *fyne.Position) {
	options, dir := a.Options(), a.savedDir()
	a.Say(fmt.Sprintf("Reading %q…", filepath.Base(paths[0])))
	a.scheduler.NewTask().Start(func(ctx context.Context) func() {
		var drafts []draftSource
		var failure error
		for _, path := range paths {
			if draft, err := draftFromFile(ctx, model.PathFrom(dir, path), options); err == nil {
				drafts = append(drafts, draft)
			} else if failure == nil {
				failure = err
			}
		}
		return func() {
			a.addSources(drafts, at)
			if failure != nil {
				a.Refuse(failure)
			}
		}
	})
}

func draftFromFile(ctx context.Context, path string, options runtime.Options) (draftSource, error) {
	// Which table to read is for the user to say.
	if model.IsSQLite(path) {
		return draftSource{settings: model.Source{Database: &model.Database{Path: path}}}, nil
	}
	sketch, err := catalog.SketchFile(ctx, model.File{Path: path}, false, options)
	return draftSource{model.Source{File: sketch.File}, sketch.Ports, sketch.AllNotes()}, err
}

func (a sourceAdder) pasteCells(text string, at *fyne.Position) {
	a.scheduler.NewTask().Start(func(context.Context) func() {
		draft, err := draftFromCells(text)
		if err != nil {
			return func() { a.Refuse(err) }
		}
		return func() { a.addSources([]draftSource{draft}, at) }
	})
}

// draftFromCells takes the first line for the columns' names, unless it is all numbers and dates.
func draftFromCells(text string) (draftSource, error) {
	rows, err := catalog.ParsePasted(strings.TrimLeft(text, "\r\n"))
	switch {
	case err != nil:
		return draftSource{}, fmt.Errorf("the clipboard's text is not a table: %w", err)
	case len(rows) == 0, len(rows) == 1 && !strings.Contains(text, "\t"):
		return draftSource{}, errors.New("there is nothing to paste here: " +
			"copy nodes, ports, or cells of a spreadsheet with their headings")
	case len(rows) > maxPastedRows+1:
		return draftSource{}, fmt.Errorf("a mapping keeps at most %s pasted rows: "+
			"save these as a CSV file, and drop the file here", form.Number(maxPastedRows))
	}
	titles := make([]string, len(slices.MaxFunc(rows, func(a, b model.Row) int { return len(a) - len(b) })))
	isText := func(t model.Type) bool { return t.Base == model.String }
	if slices.ContainsFunc(catalog.GuessTypes(rows[:1], len(rows[0])), isText) {
		for i, cell := range rows[0] {
			if cell != nil {
				titles[i] = strings.TrimSpace(*cell)
			}
		}
		rows = rows[1:]
	}
	for i, row := range rows {
		rows[i] = append(row, make(model.Row, len(titles)-len(row))...)
	}
	ports := model.PortsForColumns(titles, catalog.GuessTypes(rows, len(titles)))
	return draftSource{settings: model.Source{Rows: rows}, ports: ports}, nil
}

// addSources adds them as one undo step, near a point that may be nil.
func (a sourceAdder) addSources(drafts []draftSource, at *fyne.Position) {
	near, ids := a.space.pointOrMiddle(at), make([]model.NodeID, len(drafts))
	added := len(drafts) > 0 && a.applyInTurn(len(drafts), func(i int) model.Edit {
		ids[i] = uuid.New()
		spot := a.space.spotNear(near, len(drafts[i].ports))
		return model.AddSource(ids[i], drafts[i].settings, drafts[i].ports, spot)
	})
	if !added {
		return
	}
	a.selector.showAdded(ids...)
	var sentences []string
	for i, id := range ids {
		node := a.Mapping().Node(id)
		found := fmt.Sprintf("%q has %s", node.Name, form.Plural(len(node.Ports), "column"))
		if node.Database() != nil {
			found = fmt.Sprintf("Choose the table that %q should read", node.Name)
		}
		sentences = append(sentences, strings.Join(append([]string{found}, drafts[i].notes...), "; ")+".")
	}
	a.Say(strings.Join(sentences, " "))
}
