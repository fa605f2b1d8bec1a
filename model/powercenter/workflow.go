package powercenter

import (
	"cmp"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/syntax"
	"mapwright/model/workflow"
)

// workflowConverter makes one workflow.
type workflowConverter struct {
	conversion
	original *element
	catalog  *catalog
	workflow *workflow.Workflow
	mappings map[*workflow.Session]*model.Mapping
	sessions map[*workflow.Task]sessionTask
	// tooDeep is set once worklets are nested past the limit, as they are if one contains itself.
	tooDeep bool
}

func convertWorkflow(l *Library, home *folder, original *element, made *catalog) exchange.WorkflowResult {
	w := &workflow.Workflow{Name: original.name(), Folder: home.name(), Conversions: model.PowerCenterConversions}
	c := &workflowConverter{
		conversion: conversion{library: l, home: home}, original: original, catalog: made, workflow: w,
		mappings: map[*workflow.Session]*model.Mapping{}, sessions: map[*workflow.Task]sessionTask{},
	}
	w.Description = c.redacted("", original.get("DESCRIPTION"))
	top := &graphScope{workflowConverter: c, element: original, graph: &w.Graph}
	w.ParameterFile = c.parameterFile("", settingsOf(original).get(parameterFileSetting))
	top.expand(nil)
	c.separateFiles()
	c.reportSettings()
	if c.isPastLimits() {
		w.Graph = workflow.Graph{Tasks: []*workflow.Task{{Name: "Start", Start: &workflow.Start{}}}}
		c.findings, c.mappings = exchange.Findings{}, nil
		c.needsWork("", "nothing is imported: once expanded, a workflow may have at most %d tasks, %d worklets within "+
			"each other and %d MiB of text, and all workflows together %d tasks and %d MiB",
			maxInstances, workflow.MaxDepth, maxText>>20, maxRepeatedTasks, maxRepeatedText>>20)
	}
	made.tasks, made.text = made.tasks+c.instances, made.text+c.text
	w.DeriveIDs()
	findings := c.findings.List()
	w.Checklist = exchange.WorkflowChecklist(w, findings)
	return exchange.WorkflowResult{
		Export: home.export, Folder: home.name(), Workflow: w, Mappings: c.mappings, Findings: findings,
	}
}

func (c *workflowConverter) isPastLimits() bool {
	return c.tooLarge() || c.tooDeep ||
		c.catalog.tasks+c.instances > maxRepeatedTasks || c.catalog.text+c.text > maxRepeatedText
}

// parameterFile returns where a parameter file is here, and asks for it.
func (c *workflowConverter) parameterFile(subject, original string) string {
	parts := localPath(original)
	if len(parts) > 1 && serviceFolder().MatchString(parts[0]) {
		parts = parts[1:]
	}
	file := c.redacted(subject, strings.Join(parts, "/"))
	switch {
	case file == "":
	case mentionInPath.MatchString(file):
		c.needsData(subject, "the name of its parameter file, %.100q, was in another parameter file: "+
			"choose the file, or run with --param-file", file)
		return ""
	default:
		c.needsData(subject, "its parameter file is not in the export: put %.100q beside the workflow, "+
			"or run with --param-file", file)
	}
	return file
}

// reportSettings reports what the workflow's own settings did.
func (c *workflowConverter) reportSettings() {
	if c.original.get("ISVALID") == "NO" {
		c.needsWork("", "PowerCenter marks it as invalid")
	}
	if c.original.get("ISENABLED") == "NO" {
		c.note("", "it was disabled in PowerCenter")
	}
	if c.original.yes("SUSPEND_ON_ERROR") {
		c.note("", "it was suspended on an error, but here it ends: run it with --resume to go on")
	}
	if c.original.get("SUSPENSION_EMAIL") != "" {
		c.note("", "its suspension e-mail is not imported")
	}
	if runs := c.original.all("CONWFRUNINFO"); runs != nil {
		c.note("", "it had %d run instances, each with its own parameter file: give each run its --param-file",
			len(runs))
	}
	scheduler := c.original.first("SCHEDULER")
	if scheduler == nil {
		scheduler, _ = c.library.find(c.home, "SCHEDULER", c.original.get("SCHEDULERNAME"), "")
	}
	const advice = "start it with cron or Task Scheduler"
	if when := describeSchedule(scheduler.first("SCHEDULEINFO")); when != "" {
		c.note("", "PowerCenter ran it %.300s: %s", when, advice)
	} else if scheduler == nil && c.original.yes("REUSABLE_SCHEDULER") {
		c.note("", "its scheduler %.100q is in none of the files: %s", c.original.get("SCHEDULERNAME"), advice)
	}
}

// graphScope is a workflow, or one use of a worklet: tasks, links and variables.
type graphScope struct {
	*workflowConverter
	element *element
	graph   *workflow.Graph
	// outer is the worklet's task, or nil in the workflow itself.
	outer *task

	members []*task
	// tasks and variables are found by their original names, folded.
	tasks         map[string]*task
	variables     map[string]string
	variableNames nameSet
}

// expand fills the graph. A worklet's instance may override its variables.
func (s *graphScope) expand(instance *element) {
	s.tasks, s.variables, s.variableNames = map[string]*task{}, map[string]string{}, nameSet{}
	s.readVariables(instance)
	instances := s.element.all("TASKINSTANCE")
	for index, name := range (nameSet{}).claimAll(namesOf(instances)) {
		s.instances++
		if s.isPastLimits() {
			return
		}
		s.addTask(instances[index], name)
	}
	for _, t := range s.members {
		if s.isPastLimits() {
			return
		}
		t.convert()
	}
	for _, link := range s.element.all("WORKFLOWLINK") {
		s.addLink(link)
	}
	s.linkEvents()
	s.sortTasks()
}

// sortTasks puts each task after those that lead to it, so that the file reads as it runs.
func (s *graphScope) sortTasks() {
	order := s.graph.Edges().Order
	if len(order) < len(s.members) {
		s.needsWork("", "its links form a loop")
		return
	}
	for place, index := range order {
		s.graph.Tasks[place] = s.members[index].made
	}
}

func (s *graphScope) addTask(e *element, name string) {
	t := &task{graphScope: s, instance: e, made: &workflow.Task{
		Name: name, Disabled: e.get("ISENABLED") == "NO",
		FailsParent: e.yes("FAIL_PARENT_IF_INSTANCE_FAILS"), Required: e.yes("FAIL_PARENT_IF_INSTANCE_DID_NOT_RUN"),
	}}
	if e.get("TREAT_INPUTLINK_AS_AND") == "NO" {
		t.made.Inputs = workflow.AnyInput
	}
	tag, defined := "TASK", cmp.Or(e.get("TASKNAME"), e.name())
	if kind := t.kind(); kind == "session" || kind == "worklet" {
		tag = strings.ToUpper(kind)
	}
	t.definition, _ = s.library.find(s.home, tag, defined, "")
	if local := s.element.named(tag, defined); local != nil && (t.definition == nil || !e.yes("REUSABLE")) {
		t.definition = local
	}
	s.countSize(e)
	if tag != "WORKLET" {
		s.countSize(t.definition)
	}
	t.made.Description = s.redacted(t.path(), cmp.Or(e.get("DESCRIPTION"), t.definition.get("DESCRIPTION")))
	if name != e.name() {
		s.reportRenamed(e.name(), name)
	}
	if key := syntax.Fold(e.name()); s.tasks[key] == nil {
		s.tasks[key] = t
	}
	s.members, s.graph.Tasks = append(s.members, t), append(s.graph.Tasks, t.made)
}

func (s *graphScope) addLink(e *element) {
	s.countSize(e)
	from, to := s.tasks[syntax.Fold(e.get("FROMTASK"))], s.tasks[syntax.Fold(e.get("TOTASK"))]
	if from == nil || to == nil {
		s.needsWork("", "the link from %.100q to %.100q is not imported, because one of the two is not in the export",
			e.get("FROMTASK"), e.get("TOTASK"))
		return
	}
	s.graph.Links = append(s.graph.Links, workflow.Link{
		From: from.made.Name, To: to.made.Name, Condition: to.expression(e.get("CONDITION")),
	})
}
