package powercenter

import (
	"slices"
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
	switch {
	case baseOf(field) != model.Decimal:
		return i.storedType(field)
	case i.isFile():
		return rounding(model.MaxPrecision, field)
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
		i.report(Ready, node.Name, "no session names its file or asks for a header, so it has PowerCenter's default name and no header")
	}
	file.Path = i.path(node.Name, targetFile, i.name)
	commands := map[string]bool{
		"Command":        s.has(targetFile.command, "command"),
		"Header Command": s.has("Header Options", "command"),
		"Footer Command": true,
		"Merge Command":  !s.has("Merge Type", "no merge"),
	}
	for _, setting := range []string{"Command", "Header Command", "Footer Command", "Merge Command"} {
		if s.get(setting) != "" && commands[setting] {
			i.report(NeedsWork, node.Name, "its %s is neither run nor copied, so it just writes its rows to its file", strings.ToLower(setting))
		}
	}
	if commands["Merge Command"] && s.get("Merge Type") != "" {
		i.report(Ready, node.Name, "it writes one file under its output name, and no merged file")
	}
}

func (i *instance) writeTable(node *model.Node, fields []*element) {
	s := i.settings
	database := &model.Database{Table: i.sqlText(node.Name, i.qualifiedTable())}
	node.SetDatabase(database)
	s.skip("Datetime Format", "Decimal Separator", "Thousand Separator", "Line Endings")
	i.report(NeedsData, node.Name, "writes a table: give it a database or a file")
	for index, field := range fields {
		if strings.Contains(field.get("KEYTYPE"), "PRIMARY") {
			database.Key = append(database.Key, node.Ports[index].Name)
		}
	}
	inserts, deletes := !s.no("Insert"), !s.no("Delete")
	upserts, updatesInsert := s.yes("Update else Insert"), s.yes("Update as Insert")
	updates := !s.no("Update as Update") && !upserts && !updatesInsert
	refuses := func(operation string) {
		i.report(NeedsWork, node.Name, "the session does not let it %s rows, and here it does: filter those out", operation)
	}
	switch i.treatRowsAs {
	case "update":
		switch {
		case upserts:
			database.Write = model.WriteUpsert
		case updates:
			database.Write = model.WriteUpdate
		case !updatesInsert:
			refuses("update")
		}
	case "delete":
		if !deletes {
			refuses("delete")
		}
	case dataDriven:
		i.afterLinks = append(i.afterLinks, func(graph *model.Graph) {
			marks := marksReaching(graph.Vertex(node.ID))
			if strategy := soleUpdater(graph, graph.Vertex(node.ID)); upserts && strategy != nil && database.Write == model.WriteInsert && database.Key != nil {
				strategy.Settings, database.Write = &model.Expression{}, model.WriteUpsert
				describe(strategy.Node, "It marked every row DD_UPDATE, and the session had Update else Insert. "+node.Name+" upserts them instead.")
				return
			}
			switch {
			case marks.update && (upserts || updatesInsert):
				i.report(NeedsWork, node.Name, "the session may insert the rows that are marked DD_UPDATE, and here they only update: "+
					"to insert those that are new, take away the update strategy and set write to upsert")
			case marks.update && !updates:
				refuses("update")
			}
			if marks.insert && !inserts {
				refuses("insert")
			}
			if marks.delete && !deletes {
				refuses("delete")
			}
		})
	default:
		if !inserts {
			refuses("insert")
		}
	}
	switch truncates := s.yes("Truncate target table option"); {
	case truncates && database.Write == model.WriteInsert:
		database.Write = model.WriteTruncate
	case truncates:
		i.report(NeedsWork, node.Name, "the session empties its table before it updates, and here it does not")
	}
}

// soleUpdater returns the only update strategy in front of a target, if it marks every row as an update and feeds nothing else.
func soleUpdater(graph *model.Graph, target *model.Vertex) *model.Vertex {
	for _, before := range target.Upstream {
		strategy, ok := before.Vertex.Settings.(*model.UpdateStrategy)
		if !ok || !slices.Contains([]string{"DD_UPDATE", "1"}, strings.ToUpper(strings.TrimSpace(strategy.Condition))) ||
			slices.ContainsFunc(graph.Wires, func(w model.Wire) bool { return w.From.Vertex == before.Vertex && w.To.Vertex != target }) {
			continue
		}
		if len(strategiesBefore(target, map[*model.Vertex]bool{})) == 1 {
			return before.Vertex
		}
	}
	return nil
}

func strategiesBefore(v *model.Vertex, seen map[*model.Vertex]bool) (found []*model.Vertex) {
	for _, before := range v.Upstream {
		if seen[before.Vertex] {
			continue
		}
		if seen[before.Vertex] = true; before.Vertex.Kind() == model.UpdateStrategyKind {
			found = append(found, before.Vertex)
		}
		found = append(found, strategiesBefore(before.Vertex, seen)...)
	}
	return found
}

// marks are the operations that rows may carry.
type marks struct{ insert, update, delete bool }

// marksReaching reads the nearest update strategies in front of a node. With none, rows are inserts.
func marksReaching(target *model.Vertex) marks {
	var found marks
	seen := map[*model.Vertex]bool{}
	var visit func(*model.Vertex)
	visit = func(v *model.Vertex) {
		if seen[v] {
			return
		}
		seen[v] = true
		strategy, ok := v.Settings.(*model.UpdateStrategy)
		if !ok {
			for _, before := range v.Upstream {
				visit(before.Vertex)
			}
			return
		}
		var words []string
		for _, token := range syntax.Scan(strings.ToUpper(strategy.Condition), syntax.Informatica) {
			if token.Kind != syntax.CommentToken && token.Kind != syntax.EndToken {
				words = append(words, token.Text)
			}
		}
		named := slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "DD_") })
		may := func(constant, number string) bool {
			if len(words) == 1 && sqlNumber.MatchString(words[0]) {
				return words[0] == number
			}
			return !named || slices.Contains(words, constant)
		}
		found = marks{found.insert || may("DD_INSERT", "0"), found.update || may("DD_UPDATE", "1"), found.delete || may("DD_DELETE", "2")}
	}
	visit(target)
	found.insert = found.insert || !found.update && !found.delete
	return found
}
