package powercenter

import (
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

const sqlType = "SQL Transform"

var statementSettings = []string{"SQL Query", "Query"}

// sqlTransformation converts an SQL transformation in query mode.
type sqlTransformation struct{ *instance }

func (t sqlTransformation) convert() {
	statement := t.extension(statementSettings...)
	switch {
	case t.field("ScriptName") != nil || isOn(t.extension("Script Mode")):
		convertToPlaceholder(t.instance, "an SQL transformation in script mode, which runs the files that its "+
			"rows name")
	case t.field("LogicalConnectionObject") != nil || t.field("ConnectString") != nil:
		convertToPlaceholder(t.instance, "an SQL transformation whose rows choose the connection")
	case statement == "":
		convertToPlaceholder(t.instance, "an SQL transformation whose query was not found in the export")
	default:
		t.addNode(statement)
	}
}

// extension returns a setting that a custom transformation may also keep among its metadata, with or without the spaces
// in its name.
func (i *instance) extension(names ...string) string {
	compact := strings.NewReplacer(" ", "", "_", "").Replace
	for _, name := range names {
		if value := i.settings.get(name); value != "" {
			return value
		}
		for _, e := range i.definition.all("METADATAEXTENSION", "INITPROP") {
			if strings.EqualFold(compact(e.name()), compact(name)) {
				return strings.TrimSpace(e.get("VALUE"))
			}
		}
	}
	return ""
}

func isOn(value string) bool { return isYes(value) || value == "1" || strings.EqualFold(value, "true") }

// portInStatement matches ?PORT? and ~PORT~.
var portInStatement = lazyregexp.New(`([?~])([\pL\pN_$#@]+)([?~])`)

func (t sqlTransformation) addNode(statement string) {
	settings := &model.SQLTransformation{PassErrors: true}
	node := t.node(settings, t.ports())
	isThrough := func(port model.Port) bool { return port.Role == model.Through }
	settings.DropEmpty = !slices.ContainsFunc(node.Ports, isThrough) && t.field("NumRowsAffected") == nil
	if most, err := strconv.Atoi(t.extension("Max Output Row Count")); err == nil {
		settings.MaxRows = max(most, 0)
	}
	if t.settings.no("Is Active") {
		settings.MaxRows, settings.DropEmpty = 1, false
	}
	if isOn(t.extension("Continue on SQL Error within row")) &&
		strings.Contains(strings.TrimRight(statement, ";"), ";") {
		t.needsWork(t.name, "it went on with a row's other statements after an error, but here the row's SQL "+
			"ends there")
	}
	t.settings.skip(customSettings...)
	t.useDatabase(node, model.Database{Statement: t.withPortNames(statement, portInStatement())})
}

// customSettings say how PowerCenter loads a custom transformation's code.
var customSettings = []string{
	"Language", "Module Identifier", "Class Name", "Function Identifier", "Runtime Location", "Inputs Must Block",
	"Transformation Scope", "Requires Single Thread Per Partition",
}

// ports joins each input X and its output X_output into one port. The node has SQLError and NumRowsAffected by itself.
func (t sqlTransformation) ports() []model.Port {
	generated := []string{"SQLError", "NumRowsAffected"}
	fields := slices.DeleteFunc(t.fields(), func(field *element) bool {
		own := slices.IndexFunc(generated, func(name string) bool { return syntax.SameName(name, field.name()) })
		if own >= 0 && !field.is("INPUT") {
			t.setOutput(field.name(), model.PinName{Node: t.name, Port: generated[own]})
			return true
		}
		return t.passedInput(field) != nil
	})
	ports := t.builder().barePorts(fields, t.portType, generated...)
	for index, field := range fields {
		port := &ports[index]
		if port.Role = roleOf(field); port.Role != model.Output {
			port.Default = t.builder().defaultOf(field)
		}
		t.builder().expose(field, *port)
		if output := t.field(field.name() + passedSuffix); t.passedInput(output) == field {
			port.Role = model.Through
			t.setOutput(output.name(), model.PinName{Node: t.name, Port: port.Name})
		}
	}
	return ports
}

const passedSuffix = "_output"

// passedInput returns the input whose value an output passes on, or nil.
func (t sqlTransformation) passedInput(output *element) *element {
	name, found := strings.CutSuffix(strings.ToLower(output.name()), passedSuffix)
	if input := t.field(name); found && !output.is("INPUT") && input.is("INPUT") {
		return input
	}
	return nil
}
