package powercenter

import (
	"cmp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// sources returns those that a qualifier reads.
func (i *instance) sources() []*instance {
	var found []*instance
	add := func(source *instance) {
		if source != nil && source.kind == sourceType && !slices.Contains(found, source) {
			found = append(found, source)
		}
	}
	for _, e := range i.own.all("ASSOCIATED_SOURCE_INSTANCE") {
		add(i.byKey[keyOf(e.name(), sourceType)])
	}
	for _, field := range i.fields() {
		add(i.feeds[syntax.Fold(field.name())].instance)
	}
	return found
}

// sourceNode adds the node for a qualifier and its sources. It is named after the source if there is just one.
func (i *instance) sourceNode(sources []*instance, ports []model.Port) *model.Node {
	name := i.name
	if len(sources) == 1 && !sources[0].named {
		name, sources[0].named = sources[0].name, true
		sources[0].reportSourceName()
	} else if i.kind != qualifierType {
		name = i.nodeNames.claim("SRC_" + name)
	}
	originals := i.originalNames()
	for _, source := range sources {
		originals = append(originals, source.originalNames()...)
	}
	node := i.add(name, &model.Source{Aliases: aliasesFor(name, originals)}, ports)
	i.merged = true
	for _, source := range sources {
		source.merged = true
		source.describeIn(node)
	}
	if description := i.public(name, cmp.Or(i.own.get("DESCRIPTION"), i.definition.get("DESCRIPTION"))); !strings.Contains(node.Description, description) {
		describe(node, description)
	}
	return node
}

func (i *instance) reportSourceName() {
	if i.name != i.own.name() {
		i.reportRenamed("the source "+i.sessionName(), i.name)
	}
}

// columns returns a source's fields that hold values.
func (i *instance) columns() []*element {
	if fields := i.definition.below("SOURCEFIELD"); len(fields) > len(i.definition.all("SOURCEFIELD")) {
		return slices.DeleteFunc(fields, func(field *element) bool { return field.get("DATATYPE") == "" })
	}
	return i.definition.sorted("SOURCEFIELD", "FIELDNUMBER")
}

// isFile reports whether a source or target is a flat file. The session's reader or writer decides.
func (i *instance) isFile() bool {
	if extension := i.settings.extension(); extension != "" {
		return extension == "file reader" || extension == "file writer"
	}
	return strings.EqualFold(i.definition.get("DATABASETYPE"), "Flat File")
}

// storedPorts returns the ports for the fields of a file or a table.
func (i *instance) storedPorts(fields []*element, typeOf func(*element) model.Type) []model.Port {
	ports := i.barePorts(fields, typeOf)
	for index, field := range fields {
		ports[index] = withColumn(ports[index], field.name())
	}
	return ports
}

func withColumn(port model.Port, column string) model.Port {
	if port.Name != column {
		port.Column = column
	}
	return port
}

// loneSource adds a source that no qualifier reads, such as one in front of a placeholder.
func (i *instance) loneSource() {
	i.reportSourceName()
	fields := i.columns()
	node := i.node(&model.Source{Aliases: aliasesFor(i.name, i.originalNames())}, i.storedPorts(fields, i.storedType))
	for index, field := range fields {
		i.gives(field.name(), pin(node, node.Ports[index].Name))
	}
	switch kind := i.definition.get("DATABASETYPE"); {
	case i.isFile() && kind != "VSAM":
		i.readFile(node, fields, sourceFile, i.definition.name())
	case kind == "XML" || kind == "VSAM":
		i.needsFile(node, "it is a file of the type "+kind+", which is not decoded")
	default:
		i.readDatabase(node, i.qualifiedTable(), "", model.BindByName)
	}
}

func (i *instance) qualifier() {
	sources := i.sources()
	var node *model.Node
	if len(sources) == 1 && sources[0].isFile() {
		// PowerCenter heeds a qualifier's SQL only for a database.
		i.settings.skipAll()
		node = i.wholeSource(sources[0])
		sources[0].readFile(node, sources[0].columns(), sourceFile, sources[0].definition.name())
	} else {
		node = i.relationalSource(sources)
		i.reportSQL(node)
	}
	i.convertTypes(node)
}

// wholeSource adds a node with all of a source's fields, which stand for the qualifier's ports that they feed.
func (i *instance) wholeSource(source *instance) *model.Node {
	node := i.sourceNode([]*instance{source}, source.storedPorts(source.columns(), i.storedType))
	for _, field := range i.fields() {
		if feed := i.feeds[syntax.Fold(field.name())]; feed.instance == source {
			i.gives(field.name(), pin(node, source.portName(feed.port)))
		}
	}
	return node
}

// convertTypes gives a source's ports the types of its qualifier's. Where that would change how a field is read,
// an expression converts the values instead.
func (i *instance) convertTypes(source *model.Node) {
	index := map[string]int{}
	for n, port := range source.Ports {
		index[port.Name] = n
	}
	standsFor := map[model.PinName]int{}
	for _, output := range i.outputs {
		standsFor[output]++
	}
	var converting *model.Node
	names := nameSet{}
	for _, field := range i.fields() {
		output, ok := i.outputs[syntax.Fold(field.name())]
		n, known := index[output.Port]
		if !ok || !known || !i.isRead(field.name()) {
			continue
		}
		port, wanted := &source.Ports[n], i.storedType(field)
		port.Description = cmp.Or(port.Description, i.public(source.Name, field.get("DESCRIPTION")))
		widens := port.Type.Base.IsNumber() && wanted.Base.IsNumber() && !wanted.Base.IsWhole() || port.Type.Base == model.Integer && wanted.Base == model.Bigint
		switch {
		case widens, port.Type.Base == wanted.Base && wanted.Length >= port.Type.Length:
		case source.Database() != nil && output.Node == source.Name && standsFor[output] == 1 && wanted.Base == model.String:
			port.Type = wanted
		default:
			if converting == nil {
				converting = i.add(i.nodeNames.claim("EXP_"+i.name), &model.Expression{}, nil)
				converting.Description = "Gives the fields the types that they have in " + i.own.name() + "."
			}
			name := names.claim(field.name())
			converting.Ports = append(converting.Ports, model.Port{Name: name, Type: wanted})
			i.link(output, pin(converting, name))
			i.gives(field.name(), pin(converting, name))
		}
	}
}
