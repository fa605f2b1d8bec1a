package tableuse

import (
	"maps"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/model/sqlnames"
	"mapwright/model/sqlsyntax"
	"mapwright/model/sqltext"
)

// Statement is one statement of a node's SQL, with its names resolved.
type Statement struct {
	Field  model.Field
	Syntax sqlsyntax.Statement
	Names  *sqlnames.Names
}

// Statements returns those of a node's statements that can be read, and the errors of the others.
// A parameter of the type sql that has no value stays in its statement, as if it were a value to bind.
func (j Job) Statements(n *model.Node, catalog sqlnames.Catalog) (statements []Statement, problems []error) {
	for _, sql := range j.withTableName(n).SQL() {
		filled, err := sql.Fill(j.Mapping, func(index int) string {
			name := j.Mapping.Parameters[index].Name
			if text, given := j.Parameters[name]; given {
				return text
			}
			return "$$" + name
		})
		var parsed []sqlsyntax.Statement
		if err == nil {
			parsed, err = sqlsyntax.Parse(filled.Text, sql.Dialect)
		}
		if err != nil {
			problems = append(problems, filled.Problem(n, err))
		}
		for _, statement := range parsed {
			if names, err := sqlnames.Resolve(statement, sql.Dialect, catalog); err != nil {
				problems = append(problems, filled.Problem(n, err))
			} else {
				statements = append(statements, Statement{sql.Field, statement, names})
			}
		}
	}
	return statements, problems
}

// withTableName returns the node with the parameters in its table's name filled in.
func (j Job) withTableName(n *model.Node) *model.Node {
	source, isSource := n.Settings.(*model.Source)
	table, err := j.expandedTable(n)
	if !isSource || err != nil {
		return n
	}
	node, d := *n, *source.Database
	d.Table, node.Settings = table, &model.Source{Database: &d}
	return &node
}

// madeUpName is the value of a parameter that is a part of a table's name.
const madeUpName = "MADE_UP"

// WithNames returns the job with a made-up value for each parameter that has none, and is a part of a table's name.
func (j Job) WithNames() Job {
	j.Parameters = maps.Clone(j.Parameters)
	name := func(index int) string {
		if _, given := j.Parameters[j.Mapping.Parameters[index].Name]; !given {
			j.Parameters[j.Mapping.Parameters[index].Name] = madeUpName
		}
		return ""
	}
	for _, n := range j.Mapping.Nodes {
		if !UsesLocalTables(n) {
			continue
		}
		// The check reports a parameter that the mapping lacks.
		_, _ = j.Mapping.ExpandPath(n.Database().Table, name)
		for _, sql := range n.SQL() {
			for _, text := range parameterInName().FindAllString(sql.Setting, -1) {
				_, _ = j.Mapping.ExpandPath(text, name)
			}
		}
	}
	return j
}

// parameterInName finds a parameter before a dot, and a name with a parameter after a word that starts a table's name.
var parameterInName = lazyregexp.New(`(?:` + sqltext.ParameterPattern + `)\.[\pL"\[$#]|` +
	`(?i:\b(?:from|join|into|update|table)\s+)[\w.]*(?:` + sqltext.ParameterPattern + `)`)
