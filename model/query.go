package model

import (
	"fmt"
	"strings"
	"time"

	"mapwright/model/sqltext"
)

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
			token.Text = parameterInPath().ReplaceAllStringFunc(token.Text, replace)
		}
		query.WriteString(token.Text)
	}
	return query.String()
}

// replaceMentionsInSQL is [Node.replaceMentions] for the SQL. It leaves alone any that is too long to split.
func (d *Database) replaceMentionsInSQL(inNames bool, replace func(mention string) string) {
	chosen := holdsValues
	if inNames {
		chosen = holdsParameters
	}
	for _, setting := range d.sqlSettings() {
		if tokens, err := d.SQLDialect().Lexer().Split(*setting.text); err == nil {
			*setting.text = replaceInQuery(tokens, chosen, replace)
		}
	}
}

// fillMentions replaces those parameters in a token's text that have the type sql.
func (m *Mapping) fillMentions(text string, value func(parameter int) string) string {
	return parameterInPath().ReplaceAllStringFunc(text, func(mention string) string {
		if index := m.mentioned(mention); index >= 0 && m.Parameters[index].SQL {
			return value(index)
		}
		return mention
	})
}

// ExpandToken is [Mapping.ExpandPath] for a token of a query.
// In a string, a #NAME# that names no parameter is only text.
func (m *Mapping) ExpandToken(token sqltext.Token, value func(parameter int) string) (expanded string, err error) {
	if !holdsValues(token) {
		return token.Text, nil
	}
	expanded = parameterInPath().ReplaceAllStringFunc(token.Text, func(mention string) string {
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
		return m.fillMentions(mention, value)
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

// checkQuery lists what is wrong with the parameters in some SQL.
func (m *Mapping) checkQuery(s SQL) []error {
	s = s.StartingAt(time.Time{})
	if !strings.ContainsAny(s.Text, "$#") && len(s.Text) <= sqltext.MaxBytes {
		return nil
	}
	tokens, err := s.Dialect.Lexer().Split(s.Text)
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
	for _, mention := range parameterInPath().FindAllString(token.Text, -1) {
		if index := m.mentioned(mention); index >= 0 {
			found = append(found, m.Parameters[index])
		}
	}
	return found
}

// ParametersOf lists the indexes of the parameters that some SQL mentions, also through one of the type sql.
func (m *Mapping) ParametersOf(s SQL, value func(parameter int) string) (indexes []int) {
	filled, _ := s.Fill(m, value) // Text that is too long has no tokens either.
	for _, text := range []string{s.Text, filled.Text} {
		tokens, _ := s.Dialect.Lexer().Split(text)
		for _, token := range tokens {
			for _, parameter := range m.parametersIn(token) {
				indexes = append(indexes, m.mentioned(parameter.Name))
			}
		}
	}
	return indexes
}
