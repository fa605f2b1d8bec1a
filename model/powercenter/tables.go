package powercenter

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/sqltext"
	"mapwright/model/syntax"
)

// tableUse is a source, a target or a lookup of the mapping, and the table that it names.
type tableUse struct {
	*instance
	table   string
	dialect sqltext.Dialect
}

// useTable records that an instance describes a table. The session may have given that another name than its own.
func (i *instance) useTable(table string, dialect sqltext.Dialect) {
	table = mentionInSQL().ReplaceAllStringFunc(table, func(mention string) string {
		if p := i.variables[syntax.Fold(mention)]; p != nil && p.Default != nil {
			return *p.Default
		}
		return mention
	})
	if name := bareName(table); name != "" && !strings.Contains(name, "$$") && exchange.Redact(table) == table {
		i.tableUses = append(i.tableUses, tableUse{i, name, dialect})
	}
}

// defineTables gives the mapping the definition of each table that it or its SQL can name.
func (c *converter) defineTables() {
	index := c.library.tablesOf(c.home.export)
	uses := map[string][]tableUse{}
	for _, use := range c.tableUses {
		uses[tableKey(use.table)] = append(uses[tableKey(use.table)], use)
	}
	named, anyTable := c.namesInSQL()
	keys := slices.Collect(maps.Keys(uses))
	for _, known := range []map[string][]*element{index.definitions, index.lookups} {
		for key := range known {
			if anyTable || named[key] {
				keys = append(keys, key)
			}
		}
	}
	elsewhere := c.library.tablesOf(allExports).definitions
	for key := range named {
		if elsewhere[key] != nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		table := definedTable(uses[key], index.definitions[key])
		if table == nil {
			table = partialTable(elsewhere[key], uses[key], index.lookups[key], c.usualDialect())
		}
		if table != nil && len(table.Columns) > 0 && exchange.Redact(table.Name) == table.Name {
			c.mapping.Tables = append(c.mapping.Tables, table)
		}
	}
}

// usualDialect is that of the mapping's first database.
func (c *converter) usualDialect() sqltext.Dialect {
	if len(c.tableUses) > 0 {
		return c.tableUses[0].dialect
	}
	return dialectOf(c.library.tablesOf(c.home.export).onlyProduct)
}

// namesInSQL returns the folded names in the mapping's SQL, and whether a parameter could name any other table.
func (c *converter) namesInSQL() (names map[string]bool, anyTable bool) {
	names = map[string]bool{}
	add := func(w words) {
		for index := range w {
			names[w.name(index)] = true
		}
	}
	for _, node := range c.mapping.Nodes {
		if d := node.Database(); d != nil {
			anyTable = anyTable || strings.Contains(bareName(d.Table), "$$")
		}
		for _, sql := range node.SQL() {
			w := wordsOf(sql.Text, sql.Dialect)
			add(w)
			for index, token := range w {
				for _, p := range c.unquotedParameters(token) {
					if p.SQL && p.Default != nil {
						add(wordsOf(*p.Default, sql.Dialect))
					}
					// A value in a comparison, or a schema, names no table.
					isHarmless := w.is(index-1, "=", "<>", "!=", "^=", "<", "<=", ">", ">=") || w.is(index+1, ".")
					anyTable = anyTable || p.SQL && !isHarmless
				}
			}
		}
	}
	return names, anyTable
}

// definedTable unites the sources and targets of one name, or is nil if there are none. The mapping's own come first.
func definedTable(uses []tableUse, others []*element) *model.TableDefinition {
	var definitions []*element
	var table *tableBuilder
	// rules is the definition whose key and NOT NULL count. Another schema's must not make a target refuse rows.
	var rules *element
	for _, use := range uses {
		if use.kind != sourceType && use.kind != targetType {
			continue
		}
		if table == nil {
			table = newTableBuilder(use.table, cmp.Or(dialectOf(productOf(use.definition)), use.dialect))
		}
		if use.kind == targetType && rules == nil {
			rules = use.definition
		}
		definitions = append(definitions, use.definition)
	}
	definitions = append(definitions, others...)
	if len(definitions) == 0 {
		return nil
	}
	if table == nil {
		table = newTableBuilder(bareName(others[0].name()), dialectOf(productOf(others[0])))
	}
	table.Partial = true
	for _, definition := range definitions {
		if rules == nil && slices.ContainsFunc(storedFields(definition), isPrimaryKey) {
			rules = definition
		}
		// A definition that the export lacks has only the linked ports.
		table.Partial = table.Partial && definition.tag == ""
		table.addDefinition(definition)
	}
	table.constrain(cmp.Or(rules, definitions[0]))
	return table.TableDefinition
}

// partialTable describes a table that the mapping's export does not define: by the definitions in other exports, which
// may be of another database, and by the ports of the lookups that read it. It is nil if there are none of those.
func partialTable(
	definitions []*element, uses []tableUse, others []*element, d sqltext.Dialect,
) *model.TableDefinition {
	var name string
	switch {
	case len(uses) > 0:
		name, d = uses[0].table, uses[0].dialect
	case len(definitions) > 0:
		name = bareName(definitions[0].name())
	case len(others) > 0:
		name = bareName(newSettings(others[:1]).get(lookupTableSetting))
	}
	if name == "" || strings.Contains(name, "$$") {
		return nil
	}
	table := newTableBuilder(name, d)
	table.Partial = true
	for _, use := range uses {
		table.addLookup(use.definition, use.settings.get(lookupOverrideSetting))
	}
	for _, lookup := range others {
		table.addLookup(lookup, newSettings([]*element{lookup}).get(lookupOverrideSetting))
	}
	for _, definition := range definitions {
		table.addDefinition(definition)
	}
	return table.TableDefinition
}
