package model

import (
	"fmt"
	"regexp"
	"strings"
)

// QueryPart is a stretch of a source's SQL.
type QueryPart struct {
	Kind QueryPartKind
	// Text is the stretch as it is written.
	Text string
}

// QueryPartKind is what a stretch of SQL is, as far as binding parameters needs to know.
type QueryPartKind uint8

// The kinds of part.
const (
	// QueryCode is passed on as it is: operators, white space and text in dollar quotes.
	QueryCode QueryPartKind = iota
	QueryComment
	// QueryLiteral is text in single quotes, which may mention parameters.
	QueryLiteral
	QueryParameter
	// QueryEnd is a semicolon.
	QueryEnd
	// QueryWord is a keyword, a number or a name, which may be quoted. Only a parameter of the type sql can be in it.
	QueryWord
)

const (
	sharedTokens = `--[^\n]*|/\*.*?\*/|'(?:[^']|'')*'|"[^"]*"|;|`
	// A word is a token, so that no mark within it starts anything.
	wordToken = `|[\pL\pN_][\pL\pM\pN_$]*`
)

var (
	sqliteToken = regexp.MustCompile(`(?s)` + sharedTokens + parameterInPath.String() + "|`[^`]*`" + `|\[[^\]]*\]` + wordToken)
	// PostgreSQL has two more kinds of text: E'…' with backslashes, and $tag$…$tag$.
	serverToken = regexp.MustCompile(`(?s)` + sharedTokens + parameterInPath.String() + `|[eE]'(?:[^'\\]|''|\\.)*'|\$\w*\$` + wordToken)
)

// QueryParts splits the query. Its parts' texts add up to all of it.
func (d *Database) QueryParts() []QueryPart { return d.splitSQL(d.Query) }

func (d *Database) splitSQL(rest string) []QueryPart {
	tokens := serverToken
	if d.Path != "" {
		tokens = sqliteToken
	}
	var parts []QueryPart
	for span := tokens.FindStringIndex(rest); span != nil; span = tokens.FindStringIndex(rest) {
		token, kind := rest[span[0]:span[1]], QueryWord
		switch {
		case token == ";":
			kind = QueryEnd
		case token[0] == '-', token[0] == '/':
			kind = QueryComment
		case strings.HasSuffix(token, "'"):
			kind = QueryLiteral
		case token[0] == '$' && strings.HasSuffix(token, "$"):
			kind = QueryCode
			if length := strings.Index(rest[span[1]:], token); length >= 0 {
				span[1] += length + len(token)
			}
		case token[0] == '$', token[0] == '#':
			kind = QueryParameter
		}
		parts = append(parts, QueryPart{QueryCode, rest[:span[0]]}, QueryPart{kind, rest[span[0]:span[1]]})
		rest = rest[span[1]:]
	}
	return append(parts, QueryPart{QueryCode, rest})
}

// mentionsParameters reports whether parameters in the part can stand for their values.
func (p QueryPart) mentionsParameters() bool { return p.holdsValues() || p.Kind == QueryWord }

// holdsValues reports whether a parameter of any type can be in the part.
func (p QueryPart) holdsValues() bool { return p.Kind == QueryLiteral || p.Kind == QueryParameter }

// ExpandQueryPart is [Mapping.ExpandPath] for a part of a query. In quotes, a #NAME# that names no parameter is only text.
func (m *Mapping) ExpandQueryPart(part QueryPart, value func(parameter int) string) (expanded string, err error) {
	if !part.holdsValues() {
		return part.Text, nil
	}
	expanded = parameterInPath.ReplaceAllStringFunc(part.Text, func(mention string) string {
		text, unknown := m.ExpandPath(mention, value)
		if unknown != nil && (part.Kind == QueryParameter || mention[0] == '$') {
			err = unknown
		}
		return text
	})
	return expanded, err
}

// FillQuery puts in the text of each parameter of the type sql, and splits the result.
// The other parameters are left to be bound, also those that such a text mentions.
func (m *Mapping) FillQuery(d *Database, value func(parameter int) string) ([]QueryPart, error) {
	var filled strings.Builder
	for _, part := range d.QueryParts() {
		if part.mentionsParameters() {
			part.Text = parameterInPath.ReplaceAllStringFunc(part.Text, func(mention string) string {
				if index := m.mentioned(mention); index >= 0 && m.Parameters[index].SQL {
					return value(index)
				}
				return mention
			})
		}
		filled.WriteString(part.Text)
	}
	parts := d.splitSQL(filled.String())
	for _, part := range parts {
		for _, parameter := range m.parametersIn(part) {
			if parameter.SQL {
				return nil, fmt.Errorf("the parameter %q has the type sql, so the value of another cannot mention it: "+
					"write it in the query itself", parameter.Name)
			}
		}
	}
	return parts, m.checkBound(parts)
}

// mentioned returns the index of the parameter that $$NAME or #NAME# stands for, or -1.
func (m *Mapping) mentioned(mention string) int {
	index, _ := m.Parameter(strings.Trim(mention, "$#"))
	return index
}

// parametersIn lists those of the mapping's parameters that a part mentions.
func (m *Mapping) parametersIn(part QueryPart) []Parameter {
	if !part.mentionsParameters() {
		return nil
	}
	var found []Parameter
	for _, mention := range parameterInPath.FindAllString(part.Text, -1) {
		if index := m.mentioned(mention); index >= 0 {
			found = append(found, m.Parameters[index])
		}
	}
	return found
}
