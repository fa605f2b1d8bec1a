package powercenter

import (
	"strings"

	"mapwright/model"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

// portBuilder turns the fields of one instance into ports.
type portBuilder struct{ *instance }

func (i *instance) builder() portBuilder { return portBuilder{i} }

// barePorts returns a port for each field, with a legal name, a type and a description.
func (b portBuilder) barePorts(fields []*element, typeOf func(*element) model.Type, reserved ...string) []model.Port {
	names := nameSet{}
	names.claimAll(reserved)
	ports := make([]model.Port, len(fields))
	for index, name := range names.claimAll(namesOf(fields)) {
		field := fields[index]
		if name != field.name() {
			b.reportRenamed(field.name(), name)
		}
		if key := syntax.Fold(field.name()); b.portNames[key] == "" {
			b.portNames[key] = name
		}
		ports[index] = model.Port{
			Name: name, Type: typeOf(field), Description: b.redacted(b.name, field.get("DESCRIPTION")),
		}
	}
	return ports
}

func (b portBuilder) plainPorts() []model.Port { return b.portsOf(b.fields()) }

// portsOf returns the main node's ports for fields that have one pin each.
func (b portBuilder) portsOf(fields []*element, reserved ...string) []model.Port {
	ports := b.barePorts(fields, b.portType, reserved...)
	for index, field := range fields {
		port := &ports[index]
		port.Role = roleOf(field)
		if port.Role == model.Output || port.Role == model.Variable {
			port.Expr = b.expressions().translate(field.get("EXPRESSION"))
		}
		if port.Role != model.Variable {
			port.Default = b.defaultOf(field)
		}
		b.expose(field, *port)
	}
	return ports
}

// storedPorts returns the ports for the fields of a file or a table.
func (b portBuilder) storedPorts(fields []*element, typeOf func(*element) model.Type) []model.Port {
	ports := b.barePorts(fields, typeOf)
	for index, field := range fields {
		ports[index] = withColumn(ports[index], field.name())
	}
	return ports
}

// expose records the port of the main node that stands for a field.
func (b portBuilder) expose(field *element, port model.Port) {
	pin := model.PinName{Node: b.name, Port: port.Name}
	if port.Role == model.Through || port.Role == model.Input {
		b.addInput(field.name(), pin)
	}
	if port.Role == model.Through || port.Role == model.Output {
		b.setOutput(field.name(), pin)
	}
}

func (b portBuilder) defaultOf(field *element) string {
	text := field.get("DEFAULTVALUE")
	if standardDefault().MatchString(text) {
		return ""
	}
	return b.expressions().translate(strings.TrimSpace(text))
}

var standardDefault = lazyregexp.New(`(?i)^\s*ERROR\s*\(\s*'transformation error'\s*\)\s*$`)

func withColumn(port model.Port, column string) model.Port {
	if port.Name != column {
		port.Column = column
	}
	return port
}

func roleOf(field *element) model.Role {
	switch in, out := field.is("INPUT") || field.is("LOOKUP"), field.is("OUTPUT"); {
	case field.is("LOCAL VARIABLE"):
		return model.Variable
	case in && !out:
		return model.Input
	case out && !in:
		return model.Output
	}
	return model.Through
}
