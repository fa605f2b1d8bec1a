package powercenter

import (
	"regexp"
	"slices"
	"strings"

	"mapwright/model/syntax"
)

// expressionTranslator adapts the expressions of one instance to the imported mapping.
type expressionTranslator struct{ *instance }

func (i *instance) expressions() expressionTranslator { return expressionTranslator{i} }

// expressionWord matches a literal, a comment, a lookup's name, a parameter or a word. The language's own scanner
// cannot be used, since it would split the illegal names that must be changed.
var expressionWord = regexp.MustCompile(`'[^']*'|(?:--|//)[^\r\n]*|(?i::\s*LKP\s*\.\s*)?[\w$#@[:^ascii:]]+(\s*\()?`)

// translate returns text as it was written, but for the names that have changed and the functions that are expanded.
func (t expressionTranslator) translate(text string) string {
	if (strings.Contains(text, "@") || strings.Contains(text, "://")) && redact(text) != text {
		t.note(t.name, "an expression holds what looks like an address, and is kept as it was written")
	}
	return t.rename(t.expandFunctions(text, 0), true)
}

// rename changes the names in an expression. The values of expression variables are expanded only once, as in
// PowerCenter.
func (t expressionTranslator) rename(text string, expand bool) string {
	return expressionWord.ReplaceAllStringFunc(text, func(word string) string {
		name := strings.TrimRight(word, "( \t\r\n")
		switch rest := word[len(name):]; {
		case word[0] == '\'':
			if t.variables[syntax.Fold(strings.Trim(word, "'"))] != nil {
				t.needsWork(t.name,
					"%s is in quotes, so it is read as plain text: remove the quotes to get the parameter's value",
					word)
			}
		case word[0] == '-' || word[0] == '/':
		case word[0] == ':':
			dot := strings.Index(name, ".") + 1
			lookup := t.byKey[keyOf(strings.TrimSpace(name[dot:]), "")]
			if lookup != nil && lookup.name != lookup.original.name() {
				return name[:dot] + lookup.name + rest
			}
		case word[0] == '$':
			return t.mention(name, expand) + rest
		case rest == "" && !isOperator(name) && !syntax.SameName(t.portName(name), name):
			return t.portName(name)
		}
		return word
	})
}

// mention returns what stands for a parameter in an expression.
func (t expressionTranslator) mention(name string, expand bool) string {
	p := t.parameter(name)
	if p.isExpression && expand {
		if p.Default != nil && !t.tooLarge() {
			t.text += len(*p.Default)
			t.inlined[p] = true
			t.note(name,
				"its default is expression text, which is copied to where it is used, so a run cannot change it")
			return t.rename(t.expandFunctions(*p.Default, 0), false)
		}
		t.needsWork(name,
			"its value is expression text, which is not in the export: replace the parameter with that text")
	}
	p.used = true
	if bare := strings.TrimLeft(name, "$"); !syntax.SameName(bare, p.Name) {
		return name[:len(name)-len(bare)] + p.Name
	}
	return name
}

// maxCallDepth is how deeply user-defined functions may call each other.
const maxCallDepth = 16

// expandFunctions inlines the calls of user-defined functions. Any that it cannot inline is left for the check to
// report.
func (t expressionTranslator) expandFunctions(text string, depth int) string {
	if depth > maxCallDepth || !strings.Contains(strings.ToUpper(text), "UDF") {
		return text
	}
	tree, _ := syntax.Parse(text, syntax.Informatica)
	runes := []rune(text)
	source := func(span syntax.Span) string { return string(runes[span.From:span.To]) }
	var out strings.Builder
	done := 0
	syntax.Walk(tree, func(e syntax.Expr) {
		call, ok := e.(*syntax.Call)
		if !ok || !strings.EqualFold(call.Namespace, "UDF") || call.Extent().From < done || t.tooLarge() {
			return
		}
		function := t.function(call.Function.Text)
		names := argumentNames(function)
		if function == nil || len(names) != len(call.Arguments) {
			t.needsWork(t.name, "the exports have no function %q with %d arguments: export it, "+
				"and import the files together", call.Function.Text, len(call.Arguments))
			return
		}
		arguments := map[string]string{}
		for index, argument := range call.Arguments {
			arguments[syntax.Fold(names[index])] = parenthesized(source(argument.Extent()))
		}
		t.note(call.Function.Text, "this user-defined function is expanded where it is called")
		out.WriteString(source(syntax.Span{From: done, To: call.Extent().From}))
		out.WriteString(parenthesized(t.expandFunctions(t.substitute(function.get("EXPRESSION"), arguments), depth+1)))
		done = call.Extent().To
	})
	return out.String() + string(runes[done:])
}

func (t expressionTranslator) function(name string) *element {
	for _, home := range []*folder{t.definedIn, t.folder} {
		if home != nil {
			if function, _ := t.library.find(home, "EXPRMACRO", name, ""); function != nil {
				return function
			}
		}
	}
	return nil
}

var prototypeArgument = regexp.MustCompile(`(?i)([\pL_][\pL\pN_$#@]*)\s+as\s`)

// argumentNames reads a function's list of arguments, or else its prototype, as in "STRING TIDY(text as string)".
func argumentNames(function *element) []string {
	names := namesOf(function.sorted("MACROARGUMENT", "ARGORDER"))
	if names == nil {
		for _, match := range prototypeArgument.FindAllStringSubmatch(function.get("PROTOTYPE"), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

func (c *converter) substitute(body string, arguments map[string]string) string {
	// Parsing the result costs far more than its bytes, so it counts for more.
	const weight, perCall = 32, 2 << 10
	c.text += perCall + weight*len(body)
	return expressionWord.ReplaceAllStringFunc(body, func(word string) string {
		if argument, ok := arguments[syntax.Fold(word)]; ok && !c.tooLarge() {
			c.text += weight * len(argument)
			return argument
		}
		return word
	})
}

// parenthesized makes text safe to use as an operand.
func parenthesized(text string) string {
	text = strings.TrimSpace(text)
	tree, _ := syntax.Parse(text, syntax.Informatica)
	isComment := func(t syntax.Token) bool { return t.Kind == syntax.CommentToken }
	_, loose := tree.(*syntax.Operation)
	switch {
	case slices.ContainsFunc(syntax.Scan(text, syntax.Informatica), isComment):
		return "(" + text + "\n)"
	case loose || tree == nil:
		return "(" + text + ")"
	}
	return text
}
