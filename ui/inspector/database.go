package inspector

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime/catalog"
	"mapwright/ui/form"
	"mapwright/ui/picker"
	"mapwright/ui/workspace"
)

const (
	sqliteOption      = "A SQLite file"
	unchosenOption    = "Not chosen yet"
	localOption       = "None: local tables stand in"
	connectionsOption = "Add or change a connection…"
	// maxListedTables keeps the menu of tables on the screen. Typing part of a name narrows it.
	maxListedTables = 25
)

// databasePanel edits where a table is. It connects only when one of its buttons is pressed.
type databasePanel struct {
	*nodePanel
	form *nodeForm
	task *workspace.Task
	note *form.Note
}

// changeDatabase does nothing to a node that uses a file again. That can happen while a field keeps the focus.
func changeDatabase(change func(*model.Database)) func(*model.Node) {
	return func(n *model.Node) {
		if d := n.Database(); d != nil {
			change(d)
		}
	}
}

func databaseText(f *nodeForm, style form.Style, at func(*model.Database) *string) {
	f.Parsed(style, func(n *model.Node) string { return *at(n.Database()) },
		func(text string) (func(*model.Node), error) {
			return changeDatabase(func(d *model.Database) { *at(d) = strings.TrimSpace(text) }), nil
		})
}

func newDatabasePanel(p *nodePanel, f *nodeForm) *databasePanel {
	d := &databasePanel{nodePanel: p, form: f, task: p.scheduler.NewTask(), note: form.NewNote()}
	d.connectionChoice()
	f.When(func(n *model.Node) bool { return n.Database().Connection == "" }, func(f *nodeForm) {
		databaseText(f, form.Style{Label: "SQLite file", IsPath: true, Beside: widget.NewButton("Browse…", d.browse)},
			func(d *model.Database) *string { return &d.Path })
	})
	f.Problems(model.At(model.FieldDatabase))
	d.localTableButtons(f)
	f.When(func(n *model.Node) bool { return !lacksDatabase(n) && len(d.nodesWithoutDatabase()) > 0 }, d.shareButton)
	return d
}

func lacksDatabase(n *model.Node) bool {
	return usesDatabase(n) && n.Database().Path == "" && n.Database().Connection == ""
}

func (d *databasePanel) nodesWithoutDatabase() []*model.Node {
	return slices.DeleteFunc(slices.Clone(d.workspace.Mapping().Nodes), func(n *model.Node) bool {
		return !lacksDatabase(n)
	})
}

// shareButton is for an imported mapping, whose tables are mostly in one database.
func (d *databasePanel) shareButton(f *nodeForm) {
	button := widget.NewButton("", func() {
		var edits []model.Edit
		own := d.current().Database()
		for _, other := range d.nodesWithoutDatabase() {
			edits = append(edits, model.ChangeNode(other.ID, changeDatabase(func(db *model.Database) {
				db.Path, db.Connection = own.Path, own.Connection
			})))
		}
		d.workspace.Apply(model.InTurn(edits...))
	})
	f.Follow(func(*model.Node) {
		button.SetText("Use it for " + form.Plural(len(d.nodesWithoutDatabase()), "node") + " without a database")
	})
	f.Row("", button)
}

func (d *databasePanel) connectionChoice() {
	var list *form.Select
	use := func(name string) {
		if name != d.current().Database().Connection {
			d.form.Change(changeDatabase(func(d *model.Database) { d.Path, d.Connection = "", name }))
		}
	}
	// The connections are read from their file only when they may have changed.
	configured := connectionNames()
	// A SQLite file that has no path yet is stored like no database at all.
	wantsFile := false
	list = form.NewSelect("Database", nil, func(index int) {
		switch name := list.Options[index]; name {
		case unchosenOption, localOption:
		case sqliteOption:
			wantsFile = true
			use("")
			d.sync()
		case connectionsOption:
			d.sync()
			d.OnConnections(d.current().Database().Connection, func(saved string) {
				configured = connectionNames()
				use(saved)
				d.sync()
			})
		default:
			use(name)
		}
	})
	d.form.Follow(func(n *model.Node) {
		name, options := n.Database().Connection, append([]string{sqliteOption}, configured...)
		if name != "" && !slices.Contains(options, name) {
			options = append(options, name)
		}
		if lacksDatabase(n) && !wantsFile {
			options = slices.Insert(options, 0, unchosenOption)
			if d.workspace.UsesLocalTables(n) {
				options[0] = localOption
			}
		}
		list.Options = slices.Concat(options, []string{connectionsOption})
		list.Display(max(slices.Index(options, name), 0))
	})
	d.form.Row("Database", list)
}

// connectionNames ignores an unreadable connections file, since the connections dialog reports it.
func connectionNames() (names []string) {
	connections, _ := catalog.Connections()
	for _, connection := range connections {
		names = append(names, connection.Name)
	}
	return names
}

func (d *databasePanel) browse() {
	options := picker.Options{
		Title: "Choose the SQLite file", Action: "Choose", Dir: d.startDir(), Extensions: model.SQLiteExtensions,
	}
	choose := picker.Open
	if d.current().Kind().Stream == model.Ends {
		choose, options.Name = picker.Save, filepath.Base(cmp.Or(d.current().Database().Path, "out.db"))
	}
	choose(d.window, options, func(path string) {
		d.form.Change(changeDatabase(func(db *model.Database) { db.Path = d.storedPath(path) }))
		if db := d.current().Database(); db.Table == "" && db.Query == "" && d.current().Kind() != model.SQLKind {
			d.listTables()
		}
	})
}
