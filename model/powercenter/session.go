package powercenter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/syntax"
)

// session is the settings with which a workflow runs a mapping.
type session struct {
	*element
	// layers are the session, after the workflow's task that overrides it if there is one.
	layers   []*element
	config   *element
	workflow string
	// parent is the settings of the workflow.
	parent *settings
}

func sessionsOf(folder *element) []*session {
	var sessions []*session
	add := func(e, task, workflow *element, parent *settings) {
		config := folder.named("CONFIG", e.first("CONFIGREFERENCE").get("REFOBJECTNAME"))
		sessions = append(sessions, &session{e, []*element{task, e}, config, workflow.name(), parent})
	}
	unused := folder.all("SESSION")
	for _, workflow := range append(folder.below("WORKFLOW"), folder.below("WORKLET")...) {
		parent := newSettings([]*element{workflow})
		for _, e := range workflow.all("SESSION") {
			add(e, workflow.named("TASKINSTANCE", e.name()), workflow, parent)
		}
		for _, task := range workflow.all("TASKINSTANCE") {
			name := task.get("TASKNAME")
			if reusable := folder.named("SESSION", name); reusable != nil && workflow.named("SESSION", name) == nil {
				add(reusable, task, workflow, parent)
				unused = slices.DeleteFunc(unused, func(e *element) bool { return e == reusable })
			}
		}
	}
	for _, e := range unused {
		add(e, nil, nil, newSettings(nil))
	}
	return sessions
}

// sessionsFor lists a mapping's sessions: the valid ones first, and of those the ones in its own export.
func (l *Library) sessionsFor(home *folder, mapping *element) []*session {
	var valid, invalid []*session
	folders := l.foldersNamed(home.name(), home.export)
	for _, f := range l.folders {
		if f.name() != home.name() {
			folders = append(folders, f)
		}
	}
	for _, f := range folders {
		for _, s := range f.sessions {
			name := s.get("MAPPINGNAME")
			runs := f.name() == home.name() && syntax.SameName(name, mapping.name())
			if f.name() != home.name() && f.objects[objectKey{"SHORTCUT", syntax.Fold(name)}] != nil {
				found, _ := l.find(f, "MAPPING", name, "")
				runs = found == mapping
			}
			switch {
			case runs && s.get("ISVALID") == "NO":
				invalid = append(invalid, s)
			case runs:
				valid = append(valid, s)
			}
		}
	}
	return append(valid, invalid...)
}

// title names the session, and the workflow's task where a reusable one may have several.
func (s *session) title() string {
	if task := s.layers[0]; task != nil && s.yes("REUSABLE") {
		return s.workflow + "." + task.name()
	}
	return s.name()
}

// children returns those of all the session's layers. A nil session has none.
func (s *session) children(tags ...string) []*element {
	var found []*element
	if s != nil {
		for _, layer := range s.layers {
			found = append(found, layer.all(tags...)...)
		}
	}
	return found
}

// settings returns the session's own, over its configuration's.
func (s *session) settings() *settings {
	if s == nil {
		return newSettings(nil)
	}
	return newSettings(slices.Concat(s.layers, s.children("CONFIGREFERENCE"), []*element{s.config}))
}

// overrides returns what the session says of each instance.
func (s *session) overrides() map[instanceKey][]*element {
	found := map[instanceKey][]*element{}
	for _, e := range s.children("SESSTRANSFORMATIONINST", "SESSIONEXTENSION") {
		key := keyOf(e.get("SINSTANCENAME"), e.get("TRANSFORMATIONTYPE"))
		found[key] = append(found[key], e)
	}
	return found
}

// assignments returns the names of the variables that the workflow passes in, and of those that it reads back.
func (s *session) assignments() (in, out []string) {
	for _, component := range s.children("SESSIONCOMPONENT") {
		kind := strings.ToLower(component.get("TYPE"))
		for _, pair := range component.all("VALUEPAIR") {
			switch {
			case !strings.Contains(kind, "variable assignment"):
			case strings.HasPrefix(kind, "pre"):
				in = append(in, pair.name())
			default:
				out = append(out, pair.get("VALUE"))
			}
		}
	}
	return in, out
}

// chooseSession takes the first of the mapping's sessions, and applies what it says of the mapping as a whole.
func (c *converter) chooseSession(sessions []*session) {
	if len(sessions) > 0 {
		c.session = sessions[0]
	}
	var others []string
	for _, s := range sessions {
		if s.title() != c.session.title() && !slices.Contains(others, s.title()) {
			others = append(others, s.title())
		}
	}
	if others != nil {
		c.note("", "its settings are those of the session %q, and not of %s",
			c.session.title(), exchange.ListNames(others))
	}
	s := c.session.settings()
	c.overrides = c.session.overrides()
	c.highPrecision = s.yes("Enable high precision")
	c.treatRowsAs = strings.ToLower(cmp.Or(s.get("Treat source rows as"), dataDriven))
	c.stopOnErrors(s.get("Stop on errors"))
	if format := s.get("DateTime Format String"); format != "" && !strings.EqualFold(format, defaultDateFormat) {
		c.afterLinks = append(c.afterLinks, func(graph *model.Graph) { c.checkDateFormat(graph, format) })
	}
	if s.yes("Incremental Aggregation") {
		c.needsWork("",
			"the session adds to the aggregates of earlier runs, but this mapping starts from zero in each run")
	}
	if s.yes("Enable Test Load") {
		c.needsWork("", "the session is a test load, but this mapping writes every row")
	}
	if c.session != nil {
		c.reportSessionTasks()
	}
}

const dataDriven = "data driven"

// stopOnErrors applies the count of errors at which the session stops, where 0 is never.
func (c *converter) stopOnErrors(setting string) {
	switch count, err := strconv.Atoi(cmp.Or(setting, "0")); {
	case err != nil || count < 0:
		c.note("", "the session stops after %.40s errors: give the mapping a reject limit that is one less", setting)
	case count == 1:
		c.mapping.OnError = model.StopOnError
	case count > 1:
		c.mapping.RejectLimit, _ = model.ParseRejectLimit(strconv.Itoa(count - 1)) // Any count is a limit.
	}
}

// askForParameterFile reports a file whose values PowerCenter would use in place of the defaults.
func (c *converter) askForParameterFile() {
	if c.session == nil || !slices.ContainsFunc(c.parameters, func(p *parameter) bool {
		return p.used && !strings.HasPrefix(strings.ToUpper(p.original), "$PM")
	}) {
		return
	}
	const setting = "Parameter Filename"
	if names := pathParts(cmp.Or(c.session.parent.get(setting), c.session.settings().get(setting))); len(names) > 0 {
		c.needsData("",
			"its parameters came from the file %.100q: run with --param-file, or else the defaults apply",
			redact(names[len(names)-1]))
	}
}

func (c *converter) reportSessionTasks() {
	if order := c.session.get("SORTORDER"); order != "" && !strings.EqualFold(order, "Binary") {
		c.needsWork("", "the session sorts text as %q, but this mapping sorts by code point", order)
	}
	var tasks []string
	for _, component := range c.session.children("SESSIONCOMPONENT") {
		kind := strings.ToLower(component.get("TYPE"))
		if !strings.Contains(kind, "variable assignment") && !slices.Contains(tasks, kind) {
			tasks = append(tasks, kind)
		}
	}
	if tasks != nil {
		c.note("", "these tasks of the session are neither run nor copied: %s", english.WordSeries(tasks, "and"))
	}
	_, taken := c.session.assignments()
	for _, name := range taken {
		c.note(name, "the workflow passes it on to other sessions; "+
			"here a run from the command line can save it in a parameter file")
	}
}
