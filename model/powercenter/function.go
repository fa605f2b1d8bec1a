package powercenter

import (
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// inliner expands the user-defined functions in the expressions of a task.
type inliner struct {
	*conversion
	subject string
	// folders are searched in order. Some may be nil.
	folders []*folder
}

// maxCallDepth is how deeply user-defined functions may call each other.
const maxCallDepth = 16

// expandFunctions inlines the calls of user-defined functions. Any that it cannot inline is left for the check to
// report.
func (t inliner) expandFunctions(text string, depth int) string {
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
			t.needsWork(t.subject, "the exports have no function %q with %d arguments: export it, "+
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

func (t inliner) function(name string) *element {
	for _, home := range t.folders {
		if home != nil {
			if function, _ := t.library.find(home, "EXPRMACRO", name, ""); function != nil {
				return function
			}
		}
	}
	return nil
}

var prototypeArgument = lazyregexp.New(`([\pL_][\pL\pN_$#@]*)\s+(?i:as)\s`)

// argumentNames reads a function's list of arguments, or else its prototype, as in "STRING TIDY(text as string)".
func argumentNames(function *element) []string {
	names := namesOf(function.sorted("MACROARGUMENT", "ARGORDER"))
	if names == nil {
		for _, match := range prototypeArgument().FindAllStringSubmatch(function.get("PROTOTYPE"), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

func (c *conversion) substitute(body string, arguments map[string]string) string {
	// Parsing the result costs far more than its bytes, so it counts for more.
	const weight, perCall = 32, 2 << 10
	c.text += perCall + weight*len(body)
	return expressionWord().ReplaceAllStringFunc(body, func(word string) string {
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

// keepFunctions gives the mapping the user-defined functions that an expression calls, directly or not.
func (t expressionTranslator) keepFunctions(text string) {
	if !strings.Contains(strings.ToUpper(text), syntax.UserNamespace) {
		return
	}
	for _, call := range functionCall().FindAllStringSubmatch(withoutLiterals(text), -1) {
		if _, err := t.mapping.Function(call[1]); err == nil || t.tooLarge() {
			continue
		}
		original := t.inliner().function(call[1])
		if original == nil {
			t.needsWork(t.name, "the exports have no function %s: export it, and import the files together",
				strconv.Quote(call[1]))
			continue
		}
		body := original.get("EXPRESSION")
		t.text += len(body) + len(t.mapping.Functions)
		t.noteAddressIn(original.name(), body)
		index := len(t.mapping.Functions)
		t.mapping.Functions = append(t.mapping.Functions, model.Function{
			Name: original.name(), Arguments: argumentNames(original),
			Description: t.redacted(original.name(), original.get("DESCRIPTION")),
		})
		t.functions[syntax.Fold(original.name())] = original
		t.keepFunctions(body)
		translated := expressionWord().ReplaceAllStringFunc(body, func(word string) string {
			if word[0] == '$' {
				return t.rename(word, true)
			}
			return word
		})
		t.mapping.Functions[index].Expr = translated
	}
}

var functionCall = lazyregexp.New(`:\s*(?i:UDF)\s*\.\s*([\pL\pN_$#@]+)`)

// withoutLiterals also leaves out the comments.
func withoutLiterals(text string) string {
	return expressionWord().ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word[:1], "'-/") {
			return " "
		}
		return word
	})
}
