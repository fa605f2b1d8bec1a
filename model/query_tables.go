package model

import (
	"slices"
	"strings"

	"mapwright/model/sqltext"
)

// clauseEnds are the words that end a list of tables.
var clauseEnds = []string{
	"WHERE", "ON", "USING", "GROUP", "ORDER", "HAVING", "UNION", "MINUS", "EXCEPT", "INTERSECT", "SELECT", "CONNECT",
}

// queryTables lists the names after FROM and JOIN in the start of a query. It does not parse the query, so its
// answer is only for describing it.
func queryTables(query string) (tables []string) {
	const scanned = 16 << 10
	tokens, _ := sqltext.Lexer{HashInNames: true}.Split(query[:min(len(query), scanned)]) // It is short enough.
	tokens = slices.DeleteFunc(tokens, func(t sqltext.Token) bool { return t.Kind.IsBlank() })
	// levels has an entry for each open parenthesis. FROM without SELECT is in a function, such as EXTRACT.
	type level struct{ hasSelect, inList, wantsName bool }
	levels := []level{{}}
	for i, token := range tokens {
		here, word := &levels[len(levels)-1], strings.ToUpper(token.Text)
		switch {
		case word == "(":
			here.wantsName = false
			levels = append(levels, level{})
		case word == ")":
			levels = levels[:max(1, len(levels)-1)]
		case word == "FROM" || word == "JOIN":
			here.inList, here.wantsName = here.hasSelect, here.hasSelect
		case slices.Contains(clauseEnds, word):
			*here = level{hasSelect: here.hasSelect || word == "SELECT"}
		case word == ",":
			here.wantsName = here.inList
		case here.wantsName && token.Kind.IsName() && (i+1 == len(tokens) || tokens[i+1].Text != "."):
			here.wantsName = false
			tables = appendUnique(tables, strings.Trim(token.Text, `"`))
		}
	}
	return tables
}
