package powercenter

import (
	"strings"

	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// expressionTranslator adapts the expressions of one instance to the imported mapping.
type expressionTranslator struct{ *instance }

func (i *instance) expressions() expressionTranslator { return expressionTranslator{i} }

// expressionWord matches a literal, a comment, a lookup's name, a parameter or a word. The language's own scanner
// cannot be used, since it would split the illegal names that must be changed.
var expressionWord = lazyregexp.New(`'[^']*'|(?:--|//)[^\r\n]*|(?i::\s*LKP\s*\.\s*)?[\w$#@[:^ascii:]]+(\s*\()?`)

// translate returns text as it was written, but for the names that have changed.
func (t expressionTranslator) translate(text string) string {
	t.noteAddressIn(t.name, text)
	t.keepFunctions(text)
	return t.rename(text, true)
}

// rename changes the names in an expression. The values of expression variables are expanded only once, as in
// PowerCenter.
func (t expressionTranslator) rename(text string, expand bool) string {
	return expressionWord().ReplaceAllStringFunc(text, func(word string) string {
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
			t.keepFunctions(*p.Default)
			return t.rename(*p.Default, false)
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

func (t expressionTranslator) inliner() inliner {
	return inliner{&t.conversion, t.name, []*folder{t.definedIn, t.folder}}
}
