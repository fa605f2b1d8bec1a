package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/sqltext"
	"mapwright/model/syntax"
)

// Parameter is a value that is given when a run starts. Expressions and paths read it as $$NAME or #NAME#.
type Parameter struct {
	// Name starts with a letter or _, and continues with letters, digits and _ $ # @. A member of a parameter set is
	// named SET.NAME.
	//schema:required
	Name string `json:"name"`
	Type Type   `json:"type"`
	// SQL is set for the type sql, whose value is put into a query as text. Type is then a string.
	SQL bool `json:"-"`
	// Default is the value, as text, for a run that gives none. Without it, every run must give a value.
	Default *string `json:"default,omitzero"`
	// Aggregation says which value a run saves if an expression sets the parameter: the last one, or the larger ("max")
	// or smaller ("min") of that and the start value.
	Aggregation Aggregation `json:"aggregation,omitzero"`
}

// Parameter returns the index of the parameter with that name.
func (m *Mapping) Parameter(name string) (int, error) {
	index := slices.IndexFunc(m.Parameters, func(p Parameter) bool { return syntax.SameName(p.Name, name) })
	if index >= 0 {
		return index, nil
	}
	return index, &unknownParameterError{name, m.parameterNames()}
}

func (m *Mapping) parameterNames() []string {
	names := make([]string, len(m.Parameters))
	for i, parameter := range m.Parameters {
		names[i] = parameter.Name
	}
	return names
}

type unknownParameterError struct {
	name  string
	known []string
}

func (e *unknownParameterError) Error() string {
	return fmt.Sprintf("the mapping has no parameter %q%s", e.name, Suggest(e.name, e.known))
}

var parameterInPath = lazyregexp.New(sqltext.ParameterPattern)

// ExpandPath replaces each parameter in a file's path by the text that value gives for its index.
func (m *Mapping) ExpandPath(path string, value func(parameter int) string) (expanded string, err error) {
	expanded = parameterInPath().ReplaceAllStringFunc(path, func(mention string) string {
		index, unknown := m.Parameter(parameterInPath().ReplaceAllString(mention, "$1$2"))
		if unknown != nil {
			err = unknown
			return mention
		}
		return value(index)
	})
	return expanded, err
}

// replaceMentions passes each mention of a parameter in the node's path and database through replace, and keeps what it
// returns. With inNames it also passes those within the names of a query, where only the type sql has a meaning.
func (n *Node) replaceMentions(inNames bool, replace func(mention string) string) {
	if file := n.File(); file != nil {
		file.Path = parameterInPath().ReplaceAllStringFunc(file.Path, replace)
		file.Command = parameterInCommand().ReplaceAllStringFunc(file.Command, replace)
	}
	d := n.Database()
	if d == nil {
		return
	}
	for _, name := range []*string{&d.Path, &d.Connection, &d.Table} {
		*name = parameterInPath().ReplaceAllStringFunc(*name, replace)
	}
	d.replaceMentionsInSQL(inNames, replace)
}

// mentionedParameters lists the names of the parameters in the node's path and database.
func (n *Node) mentionedParameters() []string {
	var names []string
	if n.Path() != nil {
		n.clone().replaceMentions(true, func(mention string) string {
			names = append(names, strings.Trim(mention, "$#"))
			return mention
		})
	}
	return names
}

// checkMentions reports the parameters in a node's path and database that the mapping lacks.
func (v *Vertex) checkMentions(m *Mapping) {
	blank, severity := func(int) string { return "" }, Error
	note := func(field Field, err error) {
		if err != nil {
			v.report(severity, otherProblem, At(field), "%v", err)
		}
		if unknown, ok := errors.AsType[*unknownParameterError](err); ok {
			v.cureLast(declaring(unknown.name))
		}
	}
	check := func(field Field, text string) {
		_, err := m.ExpandPath(text, blank)
		note(field, err)
	}
	if file := v.File(); file != nil {
		check(FieldFile, file.Path)
		for _, err := range m.unknownInCommand(file.Command) {
			note(FieldCommand, err)
		}
	}
	d := v.Database()
	if d == nil {
		return
	}
	if d.NeedsData() {
		severity = Warning // No run can reach this SQL yet.
	}
	check(FieldDatabase, d.Path+" "+d.Connection)
	check(FieldTable, d.Table)
	for _, sql := range v.SQL() {
		if sql.Field == FieldFilter {
			sql = v.SelectFrom("t") // The name of a table may have parameters of any type.
		}
		for _, err := range m.checkQuery(sql) {
			note(sql.Field, err)
		}
	}
	v.Problems = append(v.Problems, v.sentSQLProblems()...)
}
