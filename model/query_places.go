package model

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model/sqltext"
)

// A database takes a bound value in some places where its author meant SQL text, and then selects the wrong rows.
// This file tells such places from the tokens around a parameter, without parsing the SQL.

// sqlToken is a token with its place in the query.
type sqlToken struct {
	// text is in upper case.
	text    string
	written sqltext.Token
	// clause is the keyword of the clause that the token is in, and function the token before the innermost bracket.
	clause, function string
	// endsRange marks the AND of a BETWEEN, and startsTest the WHEN of a CASE that has no operand.
	endsRange, startsTest bool
}

var (
	clauseWords = strings.Fields(`SELECT FROM JOIN ON WHERE BY HAVING WINDOW LIMIT OFFSET FETCH VALUES
		ROWS RANGE GROUPS`)
	// valueWords are the keywords that a value may follow.
	valueWords = strings.Fields(`SELECT DISTINCT ALL WHERE AND OR NOT ON HAVING CASE WHEN THEN ELSE BY IS BETWEEN
		SYMMETRIC ASYMMETRIC LIKE ILIKE GLOB REGEXP MATCH SIMILAR TO ESCAPE LIMIT OFFSET FIRST NEXT TOP
		ROWS RANGE GROUPS ZONE FOR PLACING BOTH LEADING TRAILING VARIADIC`)
	// keywordFunctions have FROM or IN between their arguments.
	keywordFunctions = strings.Fields("EXTRACT SUBSTRING TRIM OVERLAY POSITION")
	// itemEnds are the tokens that may follow a whole condition or sort key. The query's end is the empty one.
	itemEnds = append(strings.Fields(`) , ; AND OR THEN WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH
		UNION INTERSECT EXCEPT MINUS JOIN INNER LEFT RIGHT FULL CROSS NATURAL
		ASC DESC NULLS COLLATE ROWS RANGE GROUPS`), "")
)

// sqlTokens leaves out comments and white space.
func sqlTokens(all []sqltext.Token) []sqlToken {
	var tokens []sqlToken
	for _, token := range all {
		if !token.Kind.IsBlank() {
			tokens = append(tokens, sqlToken{text: strings.ToUpper(token.Text), written: token})
		}
	}
	noteClauses(tokens)
	return tokens
}

// tokenAt returns an empty token before the first and after the last.
func tokenAt(tokens []sqlToken, i int) sqlToken {
	if i < 0 || i >= len(tokens) {
		return sqlToken{}
	}
	return tokens[i]
}

func noteClauses(tokens []sqlToken) {
	type level struct {
		clause, function  string
		inRange, hasTests bool
	}
	levels := []level{{}}
	for i := range tokens {
		token, inner, before := &tokens[i], &levels[len(levels)-1], tokenAt(tokens, i-1).text
		token.clause, token.function = inner.clause, inner.function
		switch token.text {
		case "(", "[":
			levels = append(levels, level{function: before})
		case "CASE":
			levels = append(levels, level{hasTests: tokenAt(tokens, i+1).text == "WHEN"})
		case ")", "]", "END":
			levels = levels[:max(len(levels)-1, 1)]
		case "BETWEEN":
			inner.inRange = true
		case "AND":
			token.endsRange, inner.inRange = inner.inRange, false
		case "WHEN":
			token.startsTest = inner.hasTests
		default:
			if slices.Contains(clauseWords, token.text) && !isOperatorWord(tokens, i) {
				inner.clause = token.text
			}
		}
	}
}

// isOperatorWord reports whether a FROM or an IN is followed by a value, as in EXTRACT(year FROM day).
func isOperatorWord(tokens []sqlToken, i int) bool {
	token := tokenAt(tokens, i)
	return (token.text == "FROM" || token.text == "IN") &&
		(slices.Contains(keywordFunctions, token.function) || tokenAt(tokens, i-1).text == "DISTINCT")
}

// checkBound reports the first parameter that would be bound as a value where only SQL text makes sense.
func (m *Mapping) checkBound(all []sqltext.Token) error {
	tokens := sqlTokens(all)
	for i, token := range tokens {
		for _, parameter := range m.parametersIn(token.written) {
			if place := m.textPlace(tokens, i, parameter); place != "" {
				return fmt.Errorf("the parameter %q stands for %s, but its type is %s, so it would be only a value: "+
					"give it the type sql, which is put into the query as text", parameter.Name, place, parameter.Type)
			}
		}
	}
	return nil
}

// textPlace names what a parameter in a token stands for. It is empty if a value will do there.
func (m *Mapping) textPlace(tokens []sqlToken, i int, parameter Parameter) string {
	token, before, after := tokens[i], tokenAt(tokens, i-1), tokenAt(tokens, i+1)
	isSQL := func(p Parameter) bool { return p.SQL }
	switch {
	case parameter.SQL, token.written.Kind == sqltext.String, token.written.Kind.IsName() && before.text == "AS":
		return ""
	case token.written.Kind.IsName(), before.text == ".", after.text == ".", after.text == "(":
		return "a name or a part of one"
	case slices.ContainsFunc(m.parametersIn(before.written), isSQL), isOperatorWord(tokens, i-1):
		// What follows SQL text can be checked only once that is filled in.
		return ""
	case before.text == "FROM", before.text == "JOIN", before.text == "," && token.clause == "FROM":
		return "a table"
	case before.text == "IN":
		return "a list"
	case slices.Contains([]string{"", ")", ":", "::", ";"}, before.text),
		before.written.Kind != sqltext.Symbol && !slices.Contains(valueWords, before.text):
		return "a piece of SQL"
	}
	return itemPlace(tokens, i, parameter.Type.Base)
}

// itemPlace is [Mapping.textPlace] for a parameter where a value may stand, but makes no sense alone.
func itemPlace(tokens []sqlToken, i int, base Base) string {
	brackets := 0
	for tokenAt(tokens, i-brackets-1).text == "(" && tokenAt(tokens, i+brackets+1).text == ")" {
		brackets++
	}
	start := i - brackets - 1
	// In (x AND y), x is a condition whatever comes before the bracket.
	after := tokenAt(tokens, i+brackets+1).text
	if tokenAt(tokens, start).text == "(" && (after == "AND" || after == "OR") {
		start = i + brackets + 1
	}
	before, isAlone := tokenAt(tokens, start), slices.Contains(itemEnds, after)
	switch {
	case isOperatorWord(tokens, start):
	case brackets > 0 && before.text == "IN" && base == String:
		return "a list"
	case brackets > 0 && slices.Contains([]string{"FROM", "JOIN", "EXISTS", "AS", "USING"}, before.text):
		return "a piece of SQL"
	case isAlone && (before.text == "BY" || before.text == "," && before.clause == "BY"):
		return "a column to sort or group by"
	// SQLite takes a number for true or false.
	case isAlone && !base.IsNumber() && startsCondition(tokens, start):
		return "a condition"
	}
	return ""
}

func startsCondition(tokens []sqlToken, i int) bool {
	switch token := tokenAt(tokens, i); token.text {
	case "WHERE", "HAVING", "ON", "OR":
		return true
	case "AND":
		return !token.endsRange
	case "NOT":
		return tokenAt(tokens, i-1).text != "IS"
	default:
		return token.startsTest
	}
}
