package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/catalog"
	"mapwright/runtime/catalog/sample"
	"mapwright/ui/form"
)

func sampleRows(p *nodePanel, f *nodeForm) {
	style := form.Style{
		Label: "Sample rows", Placeholder: "For example:\nID,CITY\n1,Lisbon\n2,Osaka", Lines: 14, Monospace: true,
	}
	f.Edited(style, samplesText, func(text string) model.Edit { return setSamples(p.id, text) })
	makeUp := widget.NewButton("Make up rows that fit the ports", func() { p.workspace.Apply(sample.Fill(p.id)) })
	f.Follow(func(n *model.Node) { form.SetEnabled(makeUp, len(n.Ports) > 0) })
	f.Add(container.NewHBox(makeUp))
	hidesData := func(n *model.Node) bool {
		return len(settings[*model.Source](n).Rows) > 0 && (n.File().Path != "" || usesDatabase(n))
	}
	f.When(hidesData, func(f *nodeForm) {
		f.Add(container.NewHBox(widget.NewButton("Remove them, to see the real data", func() {
			f.Change(func(n *model.Node) { settings[*model.Source](n).Rows = nil })
		})))
	})
	f.Hint("Type rows, or paste them from a spreadsheet. The first line names the ports. " +
		`An empty field is NULL, and "" is empty text.`)
	f.Hint("The preview shows these rows instead of the file or the table. " +
		"A run uses them only if the source has no file and no table.")
}

func samplesText(n *model.Node) string {
	if len(n.Ports) == 0 {
		return ""
	}
	header := make(model.Row, len(n.Ports))
	for i, port := range n.Ports {
		header[i] = new(port.ColumnName())
	}
	return catalog.FormatPasted([]model.Row{header}) + catalog.FormatPasted(settings[*model.Source](n).Rows)
}

// setSamples gives a source the rows of a table in text, and also its ports, unless they come from a file.
func setSamples(id model.NodeID, text string) model.Edit {
	return func(m *model.Mapping) error {
		// Parse them separately, since rows pasted from a spreadsheet have tabs while the header has commas.
		first, rest, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
		header, rows := parseRows(first), parseRows(rest)
		switch node := m.Node(id); {
		case len(header) == 0:
		case (node.File().Path != "" || usesDatabase(node)) && len(node.Ports) > 0:
			rows = rowsFor(node.Ports, header[0], rows)
		default:
			err := model.ChangeNode(id, func(n *model.Node) { n.Ports = portsFor(header[0], rows, n.Ports) })(m)
			if err != nil {
				return err
			}
		}
		// A change of ports rearranges the rows, so these go in after it.
		return model.ChangeNode(id, func(n *model.Node) { settings[*model.Source](n).Rows = rows })(m)
	}
}

// parseRows refuses nothing, since a quote is unclosed for as long as its value is being typed.
// In a line whose quotes do not pair up they are plain text.
func parseRows(text string) []model.Row {
	rows, err := catalog.ParsePasted(text)
	if err == nil {
		return rows
	}
	for line := range strings.Lines(text) {
		parsed, err := catalog.ParsePasted(line)
		if err != nil {
			const standIn = "\x00"
			parsed, _ = catalog.ParsePasted(strings.ReplaceAll(line, `"`, standIn))
			for _, cell := range slices.Concat(parsed...) {
				if cell != nil {
					*cell = strings.ReplaceAll(*cell, standIn, `"`)
				}
			}
		}
		rows = append(rows, parsed...)
	}
	return rows
}

// rowsFor puts cells in the order of the ports. A first line that does not name ports is a row like the others.
func rowsFor(ports []model.Port, first model.Row, rows []model.Row) []model.Row {
	order := make([]int, len(first))
	for i, title := range first {
		order[i] = slices.IndexFunc(ports, func(port model.Port) bool {
			return title != nil && syntax.SameName(strings.TrimSpace(*title), port.ColumnName())
		})
	}
	if slices.Contains(order, -1) {
		return append([]model.Row{first}, rows...)
	}
	for i, row := range rows {
		// Cells beyond the header stay at the end, where the preview points them out.
		rows[i] = append(make(model.Row, len(ports)), row[min(len(order), len(row)):]...)
		for column, cell := range row[:min(len(order), len(row))] {
			rows[i][order[column]] = cell
		}
	}
	return rows
}

// portsFor keeps the old ports that the header still names, renames one whose place it gives
// to a new name, and makes the others, with types that suit the rows.
func portsFor(header model.Row, rows []model.Row, old []model.Port) []model.Port {
	titles := make([]string, len(header))
	for i, cell := range header {
		if cell != nil {
			titles[i] = strings.TrimSpace(*cell)
		}
	}
	ports := model.PortsForColumns(titles, catalog.GuessTypes(rows, len(titles)))
	named := func(port model.Port) int {
		return slices.IndexFunc(titles, func(title string) bool { return syntax.SameName(title, port.ColumnName()) })
	}
	for i, fresh := range slices.Clone(ports) {
		if kept := slices.IndexFunc(old, func(port model.Port) bool { return named(port) == i }); kept >= 0 {
			ports[i] = old[kept]
		} else if len(old) == len(ports) && named(old[i]) < 0 {
			ports[i] = old[i]
			ports[i].Name, ports[i].Column, ports[i].Type, ports[i].Format = fresh.Name, fresh.Column, fresh.Type, ""
			ports[i].OtherFormats = nil
		}
	}
	return ports
}
