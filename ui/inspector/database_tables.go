package inspector

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/connect/database"
	"mapwright/ui/form"
)

func unchanged(*model.Database) {}

func sourceTable(p *nodePanel, f *nodeForm) {
	d := newDatabasePanel(p, f)
	// A query that has been erased is still being written.
	writing := false
	isQuery := func(n *model.Node) bool {
		writing = n.Database().Query != "" || writing && n.Database().Table == ""
		return writing
	}
	form.Choice(f, "Read", []form.Option[bool]{{Value: false, Label: "A table"}, {Value: true, Label: "A query"}}, isQuery,
		func(n *model.Node, query bool) {
			writing = query
			switchToQuery(n.Database(), query)
		})
	f.When(func(n *model.Node) bool { return !isQuery(n) }, func(f *nodeForm) {
		table := d.tableField(f, func(table string) { d.readPorts(func(d *model.Database) { d.Table = table }, adoptColumns) })
		table.OnSubmitted = func(string) { d.readPorts(unchanged, adoptColumns) }
	})
	f.When(isQuery, func(f *nodeForm) {
		style := form.Style{Label: "Query", Lines: 8, Monospace: true, Placeholder: "SELECT ... WHERE city = '$$CITY'", Place: model.At(model.FieldQuery)}
		databaseText(f, style, func(d *model.Database) *string { return &d.Query })
		form.ChoiceAt(f, "Match columns", func(n *model.Node) *model.Binding { return &n.Database().Bind }, bindings)
	})
	f.Row("", widget.NewButton("Read its ports and rows", func() { d.readPorts(unchanged, adoptColumns) }))
	f.Add(d.note)
	f.Hint("The preview only reads, and runs a query only once you ask.")
}

func switchToQuery(d *model.Database, query bool) {
	switch {
	case !query:
		d.Query, d.Bind = "", model.BindByName
	case d.Query == "":
		d.Table, d.Query = "", strings.TrimSpace("SELECT * FROM "+d.Table)
	}
}

// adoptColumns keeps the ports if the table still has just their columns, since the user may have renamed or retyped them.
func adoptColumns(n *model.Node, sketch database.Sketch) {
	if slices.EqualFunc(n.Ports, sketch.Ports, sameColumn) {
		return
	}
	settings[*model.Source](n).Rows, n.Database().Bind = nil, sketch.Bind
	n.ReplacePorts(sketch.Ports)
}

func sameColumn(a, b model.Port) bool { return syntax.SameName(a.ColumnName(), b.ColumnName()) }

func targetTable(p *nodePanel, f *nodeForm) {
	d := newDatabasePanel(p, f)
	d.tableField(f, func(table string) { d.readPorts(func(d *model.Database) { d.Table = table }, addColumns) })
	f.Row("", widget.NewButton("Read its ports from the table", func() { d.readPorts(unchanged, addColumns) }))
	f.Add(d.note)
	f.When(func(n *model.Node) bool { return len(d.strays(n)) > 0 }, d.strayPorts)
	form.ChoiceAt(f, "Write", func(n *model.Node) *model.WriteMode { return &n.Database().Write }, []form.Option[model.WriteMode]{
		{Value: model.WriteInsert, Label: "Insert the rows"}, {Value: model.WriteTruncate, Label: "Empty the table, then insert"},
		{Value: model.WriteUpdate, Label: "Update by key"}, {Value: model.WriteUpsert, Label: "Update by key, or else insert"},
	})
	key := func(n *model.Node) *[]string { return &n.Database().Key }
	portNameList(f, "Key", key, func(index int) fyne.CanvasObject { return removeButton(f, "Take this port out of the key", key, index) })
	f.Problems(model.At(model.FieldKey))
	f.Hint("A table that does not exist is created. Only linked ports are written. An update strategy's marks decide for each row, and need a key.")
}

// addColumns gives a target the table's columns and key. A port that the table lacks stays, with its link, for the user to settle.
func addColumns(n *model.Node, sketch database.Sketch) {
	var key []string
	for _, column := range sketch.Ports {
		index := slices.IndexFunc(n.Ports, func(port model.Port) bool { return sameColumn(port, column) })
		if index < 0 {
			index, n.Ports = len(n.Ports), append(n.Ports, column)
		}
		n.Ports[index].Type, n.Ports[index].AutoType = column.Type, false
		if slices.Contains(sketch.Key, column.Name) {
			key = append(key, n.Ports[index].Name)
		}
	}
	if len(n.Database().Key) == 0 {
		n.Database().Key = key
	}
}

// strays lists the linked ports of a target that its table is known to have no column for.
func (d *databasePanel) strays(n *model.Node) (ports []model.PortID) {
	now, was := n.Database(), d.described
	if len(d.columns) == 0 || now.Path != was.Path || now.Connection != was.Connection || now.Table != was.Table {
		return nil
	}
	v := d.workspace.Graph().Vertex(d.id)
	for i, pin := range v.Pins {
		if v.Feeds[i].Vertex != nil && !slices.ContainsFunc(d.columns, func(column model.Port) bool { return sameColumn(*n.Port(pin.Port), column) }) {
			ports = append(ports, pin.Port)
		}
	}
	return ports
}

func (d *databasePanel) strayPorts(f *nodeForm) {
	note := form.NewNote()
	f.Add(note)
	f.Follow(func(n *model.Node) {
		var names []string
		for _, port := range d.strays(n) {
			names = append(names, n.Port(port).Name)
		}
		note.Tell("The table has no column for "+english.WordSeries(names, "or")+", so a run would stop.", widget.DangerImportance)
	})
	f.Row("", widget.NewButton("Remove what the table lacks", func() { d.workspace.Apply(model.RemovePorts(d.id, d.strays(d.current()))) }))
}
