package powercenter

import (
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

func (i *instance) target() {
	if len(i.definition.all("GROUP")) > 1 || i.definition.get("DATABASETYPE") == "XML" {
		i.placeholder("a target of the type " + i.definition.get("DATABASETYPE"))
		return
	}
	fields := i.definition.sorted("TARGETFIELD", "FIELDNUMBER")
	target := &model.Target{Aliases: aliasesFor(i.name, i.originalNames())}
	for _, order := range i.element.all("TARGETLOADORDER") {
		if syntax.SameName(order.get("TARGETINSTANCE"), i.own.name()) {
			target.LoadOrder = order.number("ORDER")
		}
	}
	node := i.node(target, i.storedPorts(fields, i.writtenType))
	if i.isFile() {
		i.writeFile(node, fields)
	} else {
		i.writeTable(node, fields)
	}
	if i.settings.yes("Reject Truncated/Overflow rows") {
		i.needsWork(node.Name,
			"it rejected the rows whose text was too long for a column, and here that text is truncated")
	}
	entry := node
	if i.treatRowsAs == "delete" && target.Database != nil {
		entry = i.add(i.nodeNames.claim("UPD_"+i.name), &model.UpdateStrategy{Condition: "DD_DELETE"}, nil)
		entry.Description = "The session treats all rows as deletes."
	}
	for index, field := range fields {
		port := node.Ports[index]
		if entry != node && i.isFed(field.name()) {
			entry.Ports = append(entry.Ports, model.Port{Name: port.Name, Type: port.Type})
			i.link(pin(entry, port.Name), pin(node, port.Name))
		}
		i.takes(field.name(), pin(entry, port.Name))
	}
	i.reportSQL(node)
}

// writtenType rounds a number to its field's places. A table refuses too many digits, and a file does not.
func (i *instance) writtenType(field *element) model.Type {
	switch base := baseOf(field); {
	case i.isFile() && (base == model.Decimal || base == model.Double):
		return rounding(model.MaxPrecision, field)
	case base != model.Decimal:
		return i.storedType(field)
	case strings.EqualFold(field.get("DATATYPE"), "number"):
		// Oracle's number without a size keeps any places, whatever the export says of it.
		return model.Type{Base: model.Decimal}
	}
	return rounding(field.number("PRECISION"), field)
}

func (i *instance) writeFile(node *model.Node, fields []*element) {
	s, file := i.settings, node.File()
	i.layOut(node, fields)
	if file.Format == model.Delimited && file.Quote != model.NoQuote {
		file.Quoting = model.QuoteText
	}
	if s.has("Header Options", "field names") {
		file.Header, file.HeaderPrefix = model.WithHeader, "#"
	}
	if s.has("Line Endings", "windows") || s.has("Line Endings", "dos") {
		file.Newline = "\r\n"
	}
	file.Append = s.yes("Append if Exists")
	for index, field := range fields {
		if field.yes("ISFILENAMEFIELD") {
			model.TargetKind.Ports.SetRole(&node.Ports[index], model.FileName)
		}
	}
	if s.get(targetFile.name) == "" {
		i.note(node.Name, "no session names its file or asks for a header, so it has PowerCenter's default name and no header")
	}
	file.Path = i.path(node.Name, targetFile, i.name)
	i.reportCommands()
}

// reportCommands tells of the shell commands that had a part in writing a file.
func (i *instance) reportCommands() {
	s := i.settings
	report := func(setting string, inUse bool) {
		if s.get(setting) != "" && inUse {
			i.needsWork(i.name, "its %s is neither run nor copied, so it just writes its rows to its file", strings.ToLower(setting))
		}
	}
	merges := !s.has("Merge Type", "no merge")
	report("Command", s.has(targetFile.command, "command"))
	report("Header Command", s.has("Header Options", "command"))
	report("Footer Command", true)
	report("Merge Command", merges)
	if merges && s.get("Merge Type") != "" {
		i.note(i.name, "it writes one file under its output name, and no merged file")
	}
}

func (i *instance) writeTable(node *model.Node, fields []*element) {
	database := &model.Database{Table: i.sqlText(node.Name, i.qualifiedTable())}
	node.SetDatabase(database)
	i.settings.skip("Line Endings")
	i.settings.skip(textFormatSettings...)
	i.needsData(node.Name, "writes a table: give it a database or a file")
	for index, field := range fields {
		if strings.Contains(field.get("KEYTYPE"), "PRIMARY") {
			database.Key = append(database.Key, node.Ports[index].Name)
		}
	}
	i.chooseWriteMode(node)
}
