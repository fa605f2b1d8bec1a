package model

import (
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqlnames"
	"mapwright/model/sqltext"
	"mapwright/model/syntax"
)

// TableDefinition gives the types of a local table's columns. It applies to the tables of that name in any schema.
type TableDefinition struct {
	// Name is the table's name, without a schema.
	//schema:required
	Name string `json:"name"`
	// Dialect is the kind of database whose names the column types have.
	Dialect sqltext.Dialect `json:"dialect,omitzero"`
	// Partial says that the table may have more columns, which are then taken from its file.
	Partial bool `json:"partial,omitzero"`
	// Columns are in the order of the table.
	//schema:required
	Columns []TableColumn `json:"columns"`
}

// TableColumn is one column of a table's definition.
type TableColumn struct {
	// Name is found in the table's file in any letter case.
	//schema:required
	Name string `json:"name"`
	// Type is written as in the table's own database. The values of a type that is not known are kept as text.
	//schema:required
	//schema:examples "varchar2(30)", "number(10,2)", "date"
	Type string `json:"type"`
	// Key makes the column a part of the primary key.
	Key bool `json:"key,omitzero"`
	// NotNull refuses a new row that has no value for the column.
	NotNull bool `json:"not_null,omitzero"`
}

// TableDefinition returns the definition of the table with that name, or nil.
func (m *Mapping) TableDefinition(name string) *TableDefinition {
	if i := slices.IndexFunc(m.Tables, func(t *TableDefinition) bool { return syntax.SameName(t.Name, name) }); i >= 0 {
		return m.Tables[i]
	}
	return nil
}

// TypeOf returns the type of one of the table's columns.
func (t *TableDefinition) TypeOf(column TableColumn) sqltext.Type {
	parsed, err := sqltext.ParseType(t.Dialect, column.Type)
	if err != nil {
		return sqltext.Type{Class: sqltext.Varchar}
	}
	return parsed
}

var qualifiedName = lazyregexp.New(`^(?:("(?:[^"]|"")+"|[^".]+)\.)?("(?:[^"]|"")+"|[^".]+)$`)

// SplitTableName reads TABLE or SCHEMA.TABLE, where each part may be in double quotes.
// Any other text is a table's name as it stands.
func SplitTableName(text string) (schema, name string) {
	parts := qualifiedName().FindStringSubmatch(text)
	if parts == nil {
		return "", text
	}
	for i, part := range parts {
		if i > 0 && strings.HasPrefix(part, `"`) {
			parts[i] = strings.ReplaceAll(part[1:len(part)-1], `""`, `"`)
		}
	}
	return parts[1], parts[2]
}

// Table returns the definition as SQL sees it.
func (t *TableDefinition) Table() *sqlnames.Table {
	table := &sqlnames.Table{Name: t.Name, Open: t.Partial, Columns: make([]sqlnames.Column, len(t.Columns))}
	types := map[string]sqltext.Type{} // A wide table has few types, and each check of a mapping reads them.
	for i, c := range t.Columns {
		if _, known := types[c.Type]; !known {
			types[c.Type] = t.TypeOf(c)
		}
		table.Columns[i] = sqlnames.Column{Name: c.Name, Type: types[c.Type], Key: c.Key, NotNull: c.NotNull}
	}
	return table
}

// Catalog returns the tables as the definitions have them. One that has none is open: it may have any column.
// The result is for one goroutine.
func (m *Mapping) Catalog() sqlnames.Catalog {
	tables := map[string]*sqlnames.Table{}
	return func(_, name string) (*sqlnames.Table, error) {
		key := syntax.Fold(name)
		if tables[key] != nil {
			return tables[key], nil
		}
		tables[key] = &sqlnames.Table{Name: name, Open: true}
		if definition := m.TableDefinition(name); definition != nil {
			tables[key] = definition.Table()
		}
		return tables[key], nil
	}
}
