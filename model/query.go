package model

import (
	"fmt"
	"strings"

	"mapwright/model/sqltext"
)

// QueryTokens splits the query for the checks and edits that need no database.
// A mapping does not say what kind of server a connection is, so those read its query as PostgreSQL's.
// A run uses the lexer of the real database.
func (d *Database) QueryTokens() ([]sqltext.Token, error) {
	if d.Path != "" {
		return sqltext.SQLite.Split(d.Query)
	}
	return sqltext.PostgreSQL.Split(d.Query)
}

// holdsValues reports whether a parameter of any type can be in the token.
func holdsValues(t sqltext.Token) bool {
	return t.Kind == sqltext.String || t.Kind == sqltext.Parameter
}

// holdsParameters is also true of a name, in which only a parameter of the type sql can be.
func holdsParameters(t sqltext.Token) bool { return holdsValues(t) || t.Kind.IsName() }

// replaceInQuery passes the mentions of parameters in the chosen tokens through replace, and joins all the tokens.
func replaceInQuery(tokens []sqltext.Token, chosen func(sqltext.Token) bool, replace func(string) string) string {
	var query strings.Builder
	for _, token := range tokens {
		if chosen(token) {
			token.Text = parameterInPath.ReplaceAllStringFunc(token.Text, replace)
		}
		query.WriteString(token.Text)
	}
	return query.String()
}

// replaceMentionsInQuery is [Node.replaceMentions] for the query. It leaves alone one that is too long to split.
func (d *Database) replaceMentionsInQuery(inNames bool, replace func(mention string) string) {
	chosen := holdsValues
	if inNames {
		chosen = holdsParameters
	}
	if tokens, err := d.QueryTokens(); err == nil {
		d.Query = replaceInQuery(tokens, chosen, replace)
	}
}

// ExpandToken is [Mapping.ExpandPath] for a token of a query.
// In a string, a #NAME# that names no parameter is only text.
func (m *Mapping) ExpandToken(token sqltext.Token, value func(parameter int) string) (expanded string, err error) {
	if !holdsValues(token) {
		return token.Text, nil
	}
	expanded = parameterInPath.ReplaceAllStringFunc(token.Text, func(mention string) string {
		text, unknown := m.ExpandPath(mention, value)
		if unknown != nil && (token.Kind == sqltext.Parameter || mention[0] == '$') {
			err = unknown
		}
		return text
	})
	return expanded, err
}

// FillQuery puts in the text of each parameter of the type sql, and splits the result.
// The other parameters are left to be bound, also those that such a text mentions.
func (m *Mapping) FillQuery(query string, lexer sqltext.Lexer, value func(int) string) ([]sqltext.Token, error) {
	tokens, err := lexer.Split(query)
	if err != nil {
		return nil, err
	}
	filled := replaceInQuery(tokens, holdsParameters, func(mention string) string {
		if index := m.mentioned(mention); index >= 0 && m.Parameters[index].SQL {
			return value(index)
		}
		return mention
	})
	tokens, err = lexer.Split(filled)
	if err != nil {
		return nil, err
	}
	for _, token := range tokens {
		for _, parameter := range m.parametersIn(token) {
			if parameter.SQL {
				return nil, fmt.Errorf("the parameter %q has the type sql, so it cannot be used in the value of "+
					"another parameter: write it in the query itself", parameter.Name)
			}
		}
	}
	return tokens, m.checkBound(tokens)
}

// checkQuery lists what is wrong with the parameters in a query.
func (m *Mapping) checkQuery(d *Database) []error {
	tokens, err := d.QueryTokens()
	if err != nil {
		return []error{err}
	}
	var errs []error
	for _, token := range tokens {
		if _, err := m.ExpandToken(token, func(int) string { return "" }); err != nil {
			errs = append(errs, err)
		}
	}
	if err := m.checkBound(tokens); err != nil {
		errs = append(errs, err)
	}
	return errs
}

// mentioned returns the index of the parameter that $$NAME or #NAME# stands for, or -1.
func (m *Mapping) mentioned(mention string) int {
	index, _ := m.Parameter(strings.Trim(mention, "$#"))
	return index
}

// parametersIn lists those of the mapping's parameters that a token mentions.
func (m *Mapping) parametersIn(token sqltext.Token) []Parameter {
	if !holdsParameters(token) {
		return nil
	}
	var found []Parameter
	for _, mention := range parameterInPath.FindAllString(token.Text, -1) {
		if index := m.mentioned(mention); index >= 0 {
			found = append(found, m.Parameters[index])
		}
	}
	return found
}
