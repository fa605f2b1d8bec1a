package powercenter

import (
	"slices"
	"strings"
	"time"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/syntax"
)

// parameter is a mapping's parameter or variable, or one of a session or the server.
type parameter struct {
	model.Parameter
	// original is its name with the $ signs.
	original string
	// element is nil unless a mapping or a mapplet declares it.
	element *element
	// isVariable is set if it starts from its type's empty value, unless the workflow passes a value in.
	isVariable, isExpression, used bool
}

func (c *converter) addParameter(original, name string, t model.Type) *parameter {
	name = legalName(name)
	for c.byName[syntax.Fold(name)] != nil {
		name += "_"
	}
	p := &parameter{Parameter: model.Parameter{Name: name, Type: t}, original: original}
	c.parameters, c.byName[syntax.Fold(name)] = append(c.parameters, p), p
	return p
}

var aggregations = map[string]model.Aggregation{"MAX": model.SaveMax, "MIN": model.SaveMin}

// readVariables declares those of a mapping or mapplet. All uses of one mapplet share theirs.
func (s *scope) readVariables() {
	s.variables = map[string]*parameter{}
	for _, e := range s.element.all("MAPPINGVARIABLE") {
		original, name := e.name(), strings.TrimLeft(e.name(), "$")
		if s.outer != nil {
			original = s.element.name() + "." + original
			if earlier := s.findParameter(original); earlier != nil {
				s.variables[syntax.Fold(e.name())] = earlier
				continue
			}
			if s.byName[syntax.Fold(name)] != nil {
				name = s.element.name() + "_" + name
			}
		}
		p := s.addParameter(original, name, s.storedType(e).WithoutLength())
		p.element, p.isVariable, p.isExpression = e, !e.yes("ISPARAM"), e.yes("ISEXPRESSIONVARIABLE")
		if p.isVariable {
			p.Aggregation = aggregations[e.get("AGGFUNCTION")]
		}
		if "$$"+p.Name != e.name() {
			s.reportRenamed(original, "$$"+p.Name)
		}
		if text := e.get("DEFAULTVALUE"); text != "" {
			s.setDefault(p, text)
		}
		if description := s.redacted(original, e.get("DESCRIPTION")); description != "" {
			addParagraph(&s.mapping.Description, "$$"+p.Name+": "+description)
		}
		s.variables[syntax.Fold(e.name())] = p
	}
}

func (c *converter) findParameter(original string) *parameter {
	i := slices.IndexFunc(c.parameters, func(p *parameter) bool { return syntax.SameName(p.original, original) })
	if i >= 0 {
		return c.parameters[i]
	}
	return nil
}

func (c *converter) setDefault(p *parameter, text string) {
	if exchange.IsSecret(p.Name, p.Type, text) {
		p.isVariable = false
		c.note(p.original, "its default looks like a login or an address, and is not copied")
		return
	}
	if p.Type.Base == model.Datetime {
		text = isoDate(text)
	}
	p.Default = &text
}

// isoDate returns a date that is written month first in ISO form, and other text as it is.
func isoDate(text string) string {
	for _, day := range []string{"1/2/2006", "1/2/06"} {
		for _, clock := range []string{" 15:04:05", " 15:04", ""} {
			moment, err := time.Parse(day+clock, strings.TrimSpace(text))
			if err != nil {
				continue
			}
			// Go turns the century of a short year at 69, and PowerCenter at 50.
			if day == "1/2/06" && moment.Year() >= 2050 {
				moment = moment.AddDate(-100, 0, 0)
			}
			return moment.Format("2006-01-02 15:04:05.999999999")
		}
	}
	return text
}

// parameter returns the one that a name with its $ signs means, and declares it if the mapping has not.
func (s *scope) parameter(name string) *parameter {
	if p := s.variables[syntax.Fold(name)]; p != nil {
		return p
	}
	p := s.findParameter(name)
	if p == nil {
		p = s.addParameter(name, strings.TrimLeft(name, "$"), model.Type{})
		p.Default = s.builtIn(name)
	}
	return p
}

// builtIn returns the value of one of PowerCenter's own variables, or nil.
func (s *scope) builtIn(original string) *string {
	name, ok := strings.CutPrefix(strings.ToUpper(original), "$PM")
	if !ok {
		return nil
	}
	if owner, ok := strings.CutSuffix(name, "@TABLENAME"); ok {
		for _, kind := range []string{sourceType, targetType} {
			if i := s.byKey[keyOf(owner, kind)]; i != nil {
				return new(i.tableName())
			}
		}
		return nil
	}
	switch name {
	case "MAPPINGNAME":
		return new(s.mapping.Name)
	case "SESSIONNAME":
		if s.session == nil {
			return new("s_" + s.mapping.Name)
		}
		return new(s.session.taskName())
	case "SESSIONRUNMODE":
		return new("Normal")
	}
	var workflow *element
	if s.session != nil {
		workflow = s.session.workflow
	}
	if value, isKnown := s.workflowValue(original, workflow); isKnown {
		return &value
	}
	return nil
}

// workflowValue returns the value of one of PowerCenter's own variables that is the same for a whole workflow.
func (c *conversion) workflowValue(original string, workflow *element) (value string, isKnown bool) {
	switch strings.ToUpper(original) {
	case "$PMFOLDERNAME":
		return c.home.name(), true
	case "$PMWORKFLOWNAME", "$PMWORKFLOWRUNINSTANCENAME":
		return workflow.name(), true
	case "$PMWORKFLOWRUNID":
		return "0", true
	case "$PMINTEGRATIONSERVICENAME", "$PMREPOSITORYSERVICENAME", "$PMREPOSITORYUSERNAME":
		c.note(original, "it names a server or a login, so its default is empty")
		return "", true
	}
	if serviceFolder().MatchString(original) {
		return ".", true
	}
	return "", false
}

// hasInlined reports whether a parameter's default has been put in its place.
func (c *converter) hasInlined(original string) bool {
	for p := range c.inlined {
		if syntax.SameName(p.original, original) {
			return true
		}
	}
	return false
}

// declareParameters chooses the defaults. A run requires each value that PowerCenter would have got from outside.
func (c *converter) declareParameters() {
	for _, p := range c.parameters {
		switch {
		case p.Default != nil:
		case p.used && (!p.isVariable || c.isAlwaysPassedIn(p)):
			c.needsData(p.Name,
				"the export has no value for this parameter: give it a default, or give each run a value")
		default:
			p.Default = new(emptyDefault(p.Type))
		}
		c.mapping.Parameters = append(c.mapping.Parameters, p.Parameter)
	}
}

// emptyDefault is the value that PowerCenter gives a variable which has no other.
func emptyDefault(t model.Type) string {
	switch t.Base {
	case model.String:
		return ""
	case model.Datetime:
		return "1753-01-01 00:00:00"
	}
	return "0"
}

// isAlwaysPassedIn reports whether every session of the mapping assigns a variable before it starts.
func (c *converter) isAlwaysPassedIn(p *parameter) bool {
	return len(c.sessions) > 0 && !slices.ContainsFunc(c.sessions, func(s *session) bool {
		return s.component(assignmentsBefore).named("VALUEPAIR", p.original) == nil
	})
}
