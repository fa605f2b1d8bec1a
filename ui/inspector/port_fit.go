package inspector

import (
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/catalog"
)

// columnPorts returns a source's ports except those that give the file's name.
func columnPorts(n *model.Node) (ports []*model.Port) {
	for i, port := range n.Ports {
		if port.Role != model.FileName {
			ports = append(ports, &n.Ports[i])
		}
	}
	return ports
}

// fits reports whether a file has a column for each of the ports, so that it is just more of the same data.
// A file that replaces an imported source's data may omit unused columns. There one match is enough, and the
// preview names any missing column that is needed.
func fits(n *model.Node, sketch catalog.FileSketch) bool {
	ports := columnPorts(n)
	if !bindsByName(sketch.File) {
		return len(ports) == len(sketch.Ports)
	}
	found := slices.DeleteFunc(slices.Clone(ports), func(port *model.Port) bool {
		return !hasColumn(sketch.Ports, *port)
	})
	return len(found) > 0 && (len(found) == len(ports) || n.File().Needs != "")
}

func bindsByName(file model.File) bool {
	return file.Header != model.NoHeader && file.Bind != model.BindByPosition
}

func hasColumn(columns []model.Port, port model.Port) bool {
	return slices.ContainsFunc(columns, func(column model.Port) bool { return sameColumn(column, port) })
}

// replacePorts keeps the ports that give the file's name, and those that such a replacement file omits.
// It drops the sample rows of other columns, since the preview would keep showing them.
func replacePorts(n *model.Node, sketch catalog.FileSketch) {
	same, ports := fits(n, sketch), slices.Clone(sketch.Ports)
	if bindsByName(sketch.File) {
		ports = withOldNames(ports, n.Ports)
	}
	if same && sketch.File.Header == model.NoHeader {
		// The file has no names to offer, and the links go by the old ones.
		for i, port := range columnPorts(n) {
			ports[i].Name, ports[i].Column = port.Name, port.Column
		}
	}
	if !same {
		settings[*model.Source](n).Rows = nil
	}
	for _, port := range n.Ports {
		stays := port.Role == model.FileName || same && bindsByName(sketch.File) && !hasColumn(sketch.Ports, port)
		sameName := func(column model.Port) bool { return strings.EqualFold(column.Name, port.Name) }
		if stays && !slices.ContainsFunc(ports, sameName) {
			ports = append(ports, port)
		}
	}
	n.ReplacePorts(ports)
}

func sameColumn(a, b model.Port) bool { return syntax.SameName(a.ColumnName(), b.ColumnName()) }

// withOldNames gives each column the name of the port that read it before, by which that port's links will find it.
func withOldNames(columns, old []model.Port) []model.Port {
	ports := slices.Clone(columns)
	var taken []string
	for i, column := range columns {
		at := slices.IndexFunc(old, func(port model.Port) bool {
			return port.Role != model.FileName && sameColumn(port, column)
		})
		if at >= 0 {
			ports[i].Name, ports[i].Column = old[at].Name, old[at].Column
			taken = append(taken, old[at].Name)
		}
	}
	for i, column := range columns {
		for !hasColumn(old, column) && indexOfName(taken, ports[i].Name) >= 0 {
			ports[i].Name, ports[i].Column = ports[i].Name+"_", column.ColumnName()
		}
	}
	return ports
}
