package powercenter

import (
	"regexp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// selection is the query that PowerCenter makes of a qualifier's or a lookup's settings.
type selection struct {
	distinct            bool
	columns, conditions []string
	from                string
	order               []string
}

var trailingClause = regexp.MustCompile(`(?i)\b(ORDER|GROUP)\s+BY\b`)

func (s selection) String() string {
	text := "SELECT "
	if s.distinct {
		text += "DISTINCT "
	}
	text += strings.Join(s.columns, ", ") + "\nFROM " + s.from
	if len(s.conditions) > 0 {
		// As in PowerCenter there are no brackets, so a filter may end with an ORDER BY.
		text += "\nWHERE " + strings.Join(s.conditions, "\nAND ")
	}
	if s.order != nil && !slices.ContainsFunc(s.conditions, trailingClause.MatchString) {
		text += "\nORDER BY " + strings.Join(s.order, ", ")
	}
	return text
}

// relationalSource adds a qualifier's source. A filter and a sorter take the place of its SQL where they mean the same.
func (q qualifier) relationalSource() *model.Node {
	s := q.settings
	query, filter, join := s.get("Sql Query"), s.get("Source Filter"), s.get("User Defined Join")
	distinct, sorted := s.yes("Select Distinct"), int(q.integer("Number Of Sorted Ports", 0))
	// PowerCenter selects the ports that have outgoing links.
	selected := slices.DeleteFunc(q.fields(), func(field *element) bool { return !q.hasOutgoingLink(field.name()) })
	if len(selected) == 0 {
		selected = q.fields()
	}
	for _, source := range q.sources {
		source.settings.skip("Owner Name", "Source Table Name")
		source.settings.skip(textFormatSettings...)
	}
	if query != "" || len(q.sources) == 0 {
		node := q.querySource(selected)
		if ignored := strings.TrimSpace(join + "\n" + filter); ignored != "" {
			describe(node, "Overridden by the query:\n"+q.redacted(node.Name, ignored))
		}
		q.readDatabase(node, "", query, model.BindByPosition)
		return node
	}
	keys := selected[:max(0, min(sorted, len(selected)))]
	compared := keys
	if distinct {
		compared = selected
	}
	database := databaseOf(q.sources[0])
	sortable := database.sortsLikeSorter(compared)
	condition, simple := "", filter == ""
	if !simple && redact(filter) == filter {
		condition, simple = q.translateFilter(filter, q.sources[0])
	}
	var node, last *model.Node
	allLinked := !slices.ContainsFunc(selected, func(f *element) bool { return !q.hasIncomingLink(f.name()) })
	if len(q.sources) == 1 && join == "" && simple && sortable && allLinked {
		node = q.addFullSource(q.sources[0])
		q.readDatabase(node, q.sources[0].qualifiedTable(), "", model.BindByName)
		last = node
		if filter != "" {
			last = q.addAfter(last, "FIL_", &model.Filter{Condition: condition}, node.Ports)
			last.Description = "The source filter of " + q.original.name() + ":\n" + filter
		}
	} else {
		node = q.querySource(selected)
		last = node
		statement := q.selection(selected, join, filter)
		statement.distinct = distinct
		if len(keys) > 0 {
			statement.order = statement.columns[:len(keys)]
		}
		q.readDatabase(node, "", statement.String(), model.BindByPosition)
	}
	if len(compared) > 0 && sortable {
		q.sortSelected(last, selected, keys, distinct, database)
	}
	return node
}

// querySource adds a source whose ports are the qualifier's selected ones.
func (q qualifier) querySource(selected []*element) *model.Node {
	node := addSourceNode(q.instance, q.sources, q.builder().barePorts(selected, q.storedType))
	for index, field := range selected {
		q.setOutput(field.name(), pin(node, node.Ports[index].Name))
	}
	return node
}

// addAfter adds a node behind another, with some of its ports, and makes it give the qualifier's outputs.
func (q qualifier) addAfter(
	before *model.Node, prefix string, settings model.Settings, ports []model.Port,
) *model.Node {
	node := q.add(q.nodeNames.claim(prefix+q.name), settings, nil)
	for _, port := range ports {
		node.Ports = append(node.Ports, model.Port{Name: port.Name, Type: port.Type})
		q.link(pin(before, port.Name), pin(node, port.Name))
	}
	for field, output := range q.outputs {
		q.outputs[field] = pin(node, output.Port)
	}
	return node
}

func (q qualifier) sortSelected(before *model.Node, selected, keys []*element, distinct bool, d database) {
	portOf := func(field *element) string { return q.outputs[syntax.Fold(field.name())].Port }
	sorter := &model.Sorter{Distinct: distinct}
	for _, field := range keys {
		sorter.Keys = append(sorter.Keys, model.SortKey{Port: portOf(field), Nulls: d.nulls})
	}
	wanted := map[string]bool{}
	for _, field := range selected {
		wanted[portOf(field)] = true
	}
	ports := slices.DeleteFunc(slices.Clone(before.Ports), func(port model.Port) bool { return !wanted[port.Name] })
	node := q.addAfter(before, "SRT_", sorter, ports)
	node.Description = "The sorted ports and Select Distinct of " + q.original.name() + "."
}

// outerJoin matches Informatica's own form, whose braces hold the FROM clause.
var outerJoin = regexp.MustCompile(`(?s)^\{(.*)\}\s*(?i:AND\s+|WHERE\s+)?(.*)$`)

func (q qualifier) selection(selected []*element, join, filter string) selection {
	var s selection
	for _, field := range selected {
		column := field.name()
		if feed := q.incoming[syntax.Fold(column)]; feed.instance != nil {
			column = feed.tableName() + "." + feed.port
		}
		s.columns = append(s.columns, column)
	}
	var tables []string
	for _, source := range q.sources {
		tables = append(tables, source.qualifiedTable())
	}
	s.from = strings.Join(tables, ", ")
	if parts := outerJoin.FindStringSubmatch(join); parts != nil {
		s.from, join = strings.TrimSpace(parts[1]), parts[2]
	} else if join == "" {
		s.conditions = keyJoins(q.sources)
	}
	s.conditions = slices.DeleteFunc(append(s.conditions, join, filter), func(text string) bool { return text == "" })
	return s
}

// keyJoins returns the default join, which follows the tables' foreign keys.
func keyJoins(sources []*instance) []string {
	var conditions []string
	for _, source := range sources {
		for _, field := range source.columns() {
			for _, parent := range sources {
				if parent != source && syntax.SameName(parent.definition.name(), field.get("REFERENCEDTABLE")) {
					key := parent.tableName() + "." + field.get("REFERENCEDFIELD")
					conditions = append(conditions, key+" = "+source.tableName()+"."+field.name())
				}
			}
		}
	}
	return conditions
}

// database is what is known of how one compares values.
type database struct {
	// known is set if it is known where NULL sorts.
	known bool
	nulls model.NullOrder
	// exactText is set if text is compared by its code points, unless an administrator has asked for otherwise.
	exactText bool
}

func databaseOf(source *instance) database {
	switch strings.ToLower(source.definition.get("DATABASETYPE")) {
	case "oracle":
		return database{known: true, exactText: true}
	case "db2", "postgresql":
		return database{known: true}
	case "microsoft sql server", "sybase", "teradata", "informix":
		return database{known: true, nulls: model.NullsFirst}
	}
	return database{}
}

// sortsLikeSorter reports whether a sorter would order, and tell apart, these fields' values as the database does.
func (d database) sortsLikeSorter(fields []*element) bool {
	return !slices.ContainsFunc(fields, func(field *element) bool {
		return !d.known || baseOf(field) == model.String && !d.exactText
	})
}
