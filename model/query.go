package model

import (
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
	// QueryCode is passed on as it is, quoted names among it.
	QueryCode QueryPartKind = iota
	QueryComment
	// QueryLiteral is text in single quotes, which may mention parameters.
	QueryLiteral
	QueryParameter
	// QueryEnd is a semicolon.
	QueryEnd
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
func (d *Database) QueryParts() []QueryPart {
	tokens := serverToken
	if d.Path != "" {
		tokens = sqliteToken
	}
	var parts []QueryPart
	rest := d.Query
	for span := tokens.FindStringIndex(rest); span != nil; span = tokens.FindStringIndex(rest) {
		token, kind := rest[span[0]:span[1]], QueryCode
		switch {
		case token == ";":
			kind = QueryEnd
		case token[0] == '-', token[0] == '/':
			kind = QueryComment
		case token[0] == '\'':
			kind = QueryLiteral
		case token[0] == '$' && strings.HasSuffix(token, "$"):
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

// mentionsParameters reports whether parameters in the part stand for their values.
func (p QueryPart) mentionsParameters() bool {
	return p.Kind == QueryLiteral || p.Kind == QueryParameter
}

// ExpandQueryPart is [Mapping.ExpandPath] for a part of a query. In quotes, a #NAME# that names no parameter is only text.
func (m *Mapping) ExpandQueryPart(part QueryPart, value func(parameter int) string) (expanded string, err error) {
	if !part.mentionsParameters() {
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
