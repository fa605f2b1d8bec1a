package powercenter

import (
	"cmp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/syntax"
)

func convertLookup(i *instance) {
	s := i.settings
	if s.yes("Dynamic Lookup Cache") {
		convertToPlaceholder(i, "a dynamic lookup")
		return
	}
	s.skip("Sorted Input", "Insert Else Update", "Update Else Insert", "Output Old Value On Update")
	lookup := &model.Lookup{Multiple: model.FirstMatch}
	switch policy := "Lookup policy on multiple match"; {
	case s.has(policy, "first"):
		lookup.Order = model.SortedOrder
	case s.has(policy, "last"):
		lookup.Multiple, lookup.Order = model.LastMatch, model.SortedOrder
	case s.has(policy, "all"):
		lookup.Multiple = model.AllMatches
	case s.has(policy, "error"):
		lookup.Multiple = model.SeveralIsError
	}
	node := i.node(lookup, i.builder().plainPorts())
	called := len(i.incoming) == 0
	for index, field := range i.fields() {
		port := &node.Ports[index]
		if field.is("LOOKUP") {
			port.Group = model.ReferenceGroup
		}
		if called {
			port.Default = ""
		}
		if called && field.is("RETURN") {
			lookup.Return = port.Name
		}
	}
	conditions := comparisonsOf(i, "Lookup condition")
	// For "Use Any Value" PowerCenter sorts by the conditions' ports alone, which matters only for unequal keys.
	hasInequality := slices.ContainsFunc(conditions, func(c comparison) bool { return c.op != model.Equal })
	if lookup.Multiple == model.FirstMatch && hasInequality {
		lookup.Order = model.SortedOrder
	}
	// A database compares by its own rules, whatever this setting says.
	lookup.IgnoreCase = s.no(caseSetting) && looksUpFile(i)
	for _, c := range conditions {
		lookup.On = append(lookup.On, model.LookupCondition{
			Reference: i.portName(c.side), Op: c.op, Input: i.portName(c.main),
		})
	}
	if called {
		checkArgumentOrder(i, conditions)
	}
	addReferenceSource(i, conditions)
}

// checkArgumentOrder reports a called lookup whose calls could be read in two ways.
func checkArgumentOrder(i *instance, conditions []comparison) {
	var arguments []string
	for _, c := range conditions {
		if name := i.field(c.main).name(); !slices.Contains(arguments, name) {
			arguments = append(arguments, name)
		}
	}
	if !slices.Equal(arguments, namesOf(i.fieldsThatAre("INPUT"))) {
		i.note(i.name, "its input ports and its conditions have different orders, "+
			"and a call's arguments follow the conditions: %s", exchange.ListNames(arguments))
	}
}

func looksUpFile(i *instance) bool {
	return i.settings.has("Source Type", "file") || strings.Contains(i.settings.extension(), "file")
}

// addReferenceSource adds the source of a lookup's rows. A file's has all the columns, and a table's those that are
// used.
func addReferenceSource(i *instance, conditions []comparison) {
	s := i.settings
	table := s.get("Lookup table name")
	stem, originals := table[strings.LastIndex(table, ".")+1:], i.originalNames()
	name, shown := legalName(stem), table != "" && redact(table) == table
	if shown {
		originals = append(originals, stem, table)
	}
	if !shown || i.nodeNames.has(name) {
		name = i.name + "_SOURCE"
	}
	name = i.nodeNames.claim(name)
	node := i.add(name, &model.Source{Aliases: aliasesFor(name, originals)}, nil)
	node.Description = "The rows that " + i.name + " looks up."
	fields, isFile := i.fieldsThatAre("LOOKUP"), looksUpFile(i)
	if !isFile {
		fields = slices.DeleteFunc(fields, func(field *element) bool {
			isCompared := func(c comparison) bool { return syntax.SameName(c.side, field.name()) }
			return !i.hasOutgoingLink(field.name()) && !field.is("RETURN") &&
				!slices.ContainsFunc(conditions, isCompared)
		})
	}
	for _, field := range fields {
		port := model.Port{Name: i.portName(field.name()), Type: i.storedType(field)}
		node.Ports = append(node.Ports, withColumn(port, field.name()))
		for _, input := range i.inputs[syntax.Fold(field.name())] {
			i.link(pin(node, port.Name), input)
		}
	}
	if isFile {
		flatFile{i, node, fields}.read(lookupFile, cmp.Or(table, i.name))
		return
	}
	s.skip(textFormatSettings...)
	query, filter := s.get("Lookup Sql Override"), s.get("Lookup Source Filter")
	if query == "" && filter != "" {
		query = selection{columns: namesOf(fields), from: table, conditions: []string{filter}}.String()
	}
	i.readDatabase(node, table, query, model.BindByName)
	if s.has("Source Type", "qualifier") {
		i.needsWork(i.name, "it looked up the rows of %q: link those into its reference ports", table)
	}
}
