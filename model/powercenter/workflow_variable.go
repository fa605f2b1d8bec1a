package powercenter

import (
	"cmp"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
	"mapwright/model/workflow"
)

var (
	textType = model.Type{Base: model.String}
	// serviceFolder matches the server's variables for folders, such as $PMTargetFileDir.
	serviceFolder = lazyregexp.New(`(?i)^\$PM\w*Dir$`)
)

// readVariables declares the user's own. The others, such as a task's status, are built in.
func (s *graphScope) readVariables(instance *element) {
	overrides := map[string]*element{}
	for _, e := range instance.all("WORKFLOWVARIABLE") {
		overrides[syntax.Fold(e.name())] = e
	}
	for _, e := range s.element.all("WORKFLOWVARIABLE") {
		s.text += len(e.name())
		if !strings.HasPrefix(e.name(), "$$") || s.declares(e.name()) {
			continue
		}
		e = cmp.Or(overrides[syntax.Fold(e.name())], e)
		s.countSize(e)
		v := workflow.Variable{
			Type: model.Type{Base: baseOf(e)}, StartsNull: e.yes("ISNULL"), Persist: e.yes("ISPERSISTENT"),
			Description: s.redacted(e.name(), e.get("DESCRIPTION")),
		}
		switch text := e.get("DEFAULTVALUE"); {
		case text == "" || v.StartsNull:
		case exchange.IsSecret(strings.TrimLeft(e.name(), "$"), v.Type, text):
			s.needsData(e.name(), "its default looks like a login or an address, and is not copied")
		case v.Type.Base == model.Datetime:
			v.Default = new(isoDate(text))
		default:
			v.Default = &text
		}
		if v.Persist {
			s.note(e.name(), "the value that PowerCenter saved is not in the export, so it starts from its default")
		}
		s.declare(e.name(), v)
	}
}

func (s *graphScope) declare(original string, v workflow.Variable) string {
	bare := strings.TrimLeft(original, "$")
	if v.Name = s.variableNames.claim(bare); v.Name != bare {
		s.reportRenamed(original, "$$"+v.Name)
	}
	s.variables[syntax.Fold(original)], s.graph.Variables = v.Name, append(s.graph.Variables, v)
	return v.Name
}

func (s *graphScope) declares(original string) bool {
	return s.variables[syntax.Fold(strings.TrimSpace(original))] != ""
}

// typeOf returns a variable's type, and text for one that is not declared.
func (s *graphScope) typeOf(original string) model.Type {
	if index := s.graph.Variable(s.variables[syntax.Fold(strings.TrimSpace(original))]); index >= 0 {
		return s.graph.Variables[index].Type
	}
	return textType
}

// variable returns the name here of one that is given with its $ signs. It declares one that the workflow has not.
func (s *graphScope) variable(original string, t model.Type) string {
	original = strings.TrimSpace(original)
	if s.declares(original) {
		return s.variables[syntax.Fold(original)]
	}
	value, isBuiltIn := s.workflowValue(original, s.original)
	switch {
	case isBuiltIn:
		t = textType
	case strings.HasPrefix(strings.ToUpper(original), "$PM"):
		s.needsData(original, "its value was a setting of the server: give it a default")
	default:
		s.note(original, "it is used but was not declared, so it is empty unless a task or a parameter file sets it")
	}
	v := workflow.Variable{Type: t}
	if value != "" {
		v.Default = &value
	}
	return s.declare(original, v)
}

// expression returns a condition or a value as it was written, but for the names that have changed.
func (t *task) expression(text string) string {
	t.noteAddressIn(t.path(), text)
	text = inliner{&t.conversion, t.path(), []*folder{t.home}}.expandFunctions(text, 0)
	return t.renameIn(strings.TrimSpace(text), textType)
}

// workflowWord matches a literal, a comment, a task's name with the dot after it, or a variable.
var workflowWord = lazyregexp.New(`'[^']*'|(?:--|//)[^\r\n]*|\$[\w$#@[:^ascii:]]+(?:\s*\.)?`)

// renameIn changes the names in an expression. Variables that are not declared get a type.
func (s *graphScope) renameIn(text string, undeclared model.Type) string {
	return workflowWord().ReplaceAllStringFunc(text, func(word string) string {
		name := strings.TrimRight(word, ". \t\r\n")
		switch t := s.tasks[syntax.Fold(strings.TrimPrefix(name, "$"))]; {
		case word[0] != '$':
		case name == word && t == nil:
			if renamed := s.variable(name, undeclared); !syntax.SameName("$$"+renamed, name) {
				return "$$" + renamed
			}
		case t != nil && t.made.Name != t.instance.name():
			return "$" + t.made.Name + word[len(name):]
		}
		return word
	})
}
