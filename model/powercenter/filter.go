package powercenter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mapwright/model"
	"mapwright/model/sqltext"
	"mapwright/model/syntax"
)

var sqlNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)

// filterLexer reads what the databases of PowerCenter's sources have in common.
var filterLexer = sqltext.Lexer{HashInNames: true, ReturnEndsComment: true}

// filterTranslator rewrites the part of SQL that means the same in an expression:
//
//	condition = test { (AND | OR) test }
//	test      = NOT test | "(" condition ")" | column predicate
//	predicate = IS [NOT] NULL | op value | [NOT] IN "(" values ")" | BETWEEN value AND value
//
// Both languages have three truth values. They differ in how they compare text, so see [filterTranslator.value].
type filterTranslator struct {
	source *instance
	tokens []string
	failed bool
}

// maxFilterTokens also bounds how deeply a filter is nested.
const maxFilterTokens = 400

// translateFilter returns a source filter as an expression on the source's ports, if one can be sure of it.
func (q qualifier) translateFilter(filter string, source *instance) (string, bool) {
	tokens, err := filterLexer.Split(filter)
	t := &filterTranslator{source: source, tokens: filterTokens(filter, tokens)}
	if err != nil || len(t.tokens) > maxFilterTokens {
		return "", false
	}
	condition := t.condition()
	if t.failed || len(t.tokens) > 0 {
		return "", false
	}
	return q.expressions().rename(condition, false), true
}

// filterTokens leaves out spaces and -- comments, and makes one token of a name such as SCHEMA.TABLE.COLUMN.
func filterTokens(filter string, tokens []sqltext.Token) []string {
	var texts []string
	inName := func(token sqltext.Token) bool { return token.Kind == sqltext.Word || token.Text == "." }
	for i := 0; i < len(tokens); i++ {
		first := tokens[i]
		for first.Kind == sqltext.Word && i+1 < len(tokens) && inName(tokens[i+1]) {
			i++
		}
		if first.Kind != sqltext.Space && !strings.HasPrefix(first.Text, "--") {
			texts = append(texts, filter[first.Offset:tokens[i].End()])
		}
	}
	return texts
}

func (t *filterTranslator) next() string {
	if len(t.tokens) == 0 {
		t.failed = true
		return ""
	}
	token := t.tokens[0]
	t.tokens = t.tokens[1:]
	return token
}

func (t *filterTranslator) accept(word string) bool {
	found := !t.failed && len(t.tokens) > 0 && strings.EqualFold(t.tokens[0], word)
	if found {
		t.next()
	}
	return found
}

func (t *filterTranslator) require(ok bool) { t.failed = t.failed || !ok }

func (t *filterTranslator) condition() string {
	words := []string{t.test()}
	for {
		switch {
		case t.accept("AND"):
			words = append(words, "AND", t.test())
		case t.accept("OR"):
			words = append(words, "OR", t.test())
		default:
			return strings.Join(words, " ")
		}
	}
}

func (t *filterTranslator) test() string {
	if t.accept("NOT") {
		return "NOT (" + t.test() + ")"
	}
	if t.accept("(") {
		inner := t.condition()
		t.require(t.accept(")"))
		return "(" + inner + ")"
	}
	column := t.column(t.next())
	t.require(column != nil)
	name := column.name()
	switch {
	case t.accept("IS"):
		not := t.accept("NOT")
		t.require(t.accept("NULL"))
		if not {
			return "NOT ISNULL(" + name + ")"
		}
		return "ISNULL(" + name + ")"
	case t.accept("BETWEEN"):
		low := t.value(column)
		t.require(t.accept("AND") && baseOf(column).IsNumber())
		return "(" + name + " >= " + low + " AND " + name + " <= " + t.value(column) + ")"
	case t.accept("NOT"):
		t.require(t.accept("IN"))
		return "NOT " + t.list(column)
	case t.accept("IN"):
		return t.list(column)
	}
	op := t.next()
	isEquality := slices.Contains([]string{"=", "<>", "!=", "^="}, op)
	isOrder := slices.Contains([]string{"<", "<=", ">", ">="}, op)
	t.require(isEquality || isOrder && baseOf(column).IsNumber())
	return name + " " + op + " " + t.value(column)
}

func (t *filterTranslator) list(column *element) string {
	t.require(t.accept("("))
	tests := []string{column.name() + " = " + t.value(column)}
	for t.accept(",") {
		tests = append(tests, column.name()+" = "+t.value(column))
	}
	t.require(t.accept(")"))
	return "(" + strings.Join(tests, " OR ") + ")"
}

// column returns the source's field that a token names, or nil.
func (t *filterTranslator) column(token string) *element {
	parts := strings.Split(token, ".")
	name := parts[len(parts)-1]
	otherTable := len(parts) > 1 && !syntax.SameName(parts[len(parts)-2], t.source.tableName())
	if otherTable || !syntax.IsName(name) || isOperator(name) {
		return nil
	}
	return t.source.definition.named("SOURCEFIELD", name)
}

// value reads what a column is compared with. Text is taken only where the database neither ignores case, pads it
// with blanks, nor takes it for NULL.
func (t *filterTranslator) value(column *element) string {
	if baseOf(column) == model.String {
		token := t.next()
		text, kind := strings.Trim(token, "'"), strings.ToLower(column.get("DATATYPE"))
		unpadded := strings.Contains(kind, "varchar") ||
			strings.HasSuffix(kind, "char") && utf8.RuneCountInString(text) == column.number("PRECISION")
		isPlain := text != "" && token == "'"+text+"'" && !strings.ContainsAny(text, "'$")
		t.require(databaseOf(t.source).exactText && unpadded && isPlain)
		return token
	}
	t.require(baseOf(column).IsNumber())
	if t.accept("-") {
		return "-" + t.number(t.next())
	}
	if t.accept("TO_NUMBER") {
		t.require(t.accept("("))
		number := t.number(strings.Trim(t.next(), "'"))
		t.require(t.accept(")"))
		return number
	}
	token := t.next()
	if other := t.column(token); baseOf(other).IsNumber() {
		return other.name()
	}
	return t.number(token)
}

func (t *filterTranslator) number(token string) string {
	p := t.source.variables[syntax.Fold(token)]
	t.require(sqlNumber.MatchString(token) || p != nil && p.Type.Base.IsNumber())
	return token
}
