package powercenter

import (
	"regexp"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

const (
	// maxExactDigits is the most that PowerCenter keeps exact, with high precision.
	maxExactDigits = 28
	// maxLength is the longest string(n) that a mapping file can name.
	maxLength = 999_999_999
)

// baseOf knows the types of transformations, files and databases. What it does not know is text.
func baseOf(field *element) model.Base {
	name, _, _ := strings.Cut(strings.ToLower(field.get("DATATYPE")), "(")
	switch name = strings.TrimSpace(name); name {
	case "integer", "small integer", "int", "smallint", "tinyint", "byteint":
		return model.Integer
	case "bigint":
		return model.Bigint
	case "decimal", "number", "numeric", "money", "smallmoney", "zoned", "uzoned", "packed", "upacked":
		return model.Decimal
	case "double", "double precision", "real", "float", "binary_double", "binary_float":
		return model.Double
	case "date/time", "date", "datetime", "datetime2", "smalldatetime", "time":
		return model.Datetime
	}
	if strings.HasPrefix(name, "timestamp") {
		return model.Datetime
	}
	return model.String
}

// storedType is the type in which a field of a file or table is read. PowerCenter cuts text there, but rounds no number.
// Without high precision its decimals are doubles.
func (c *converter) storedType(field *element) model.Type {
	t := model.Type{Base: baseOf(field)}
	switch {
	case t.Base == model.String:
		t.Length = min(field.number("PRECISION"), maxLength)
	case t.Base == model.Decimal && (!c.highPrecision || field.number("PRECISION") > maxExactDigits):
		t.Base = model.Double
	}
	return t
}

// portType is the type of a transformation's port.
func (c *converter) portType(field *element) model.Type {
	if t := c.storedType(field); t.Base != model.Decimal {
		return t
	}
	return rounding(model.MaxPrecision, field)
}

// rounding returns a decimal with a field's number of places.
func rounding(digits int, field *element) model.Type {
	if digits == 0 || digits > model.MaxPrecision {
		digits = model.MaxPrecision
	}
	return model.Type{Base: model.Decimal, Precision: digits, Scale: min(field.number("SCALE"), digits)}
}

// is reports whether a port's type has a word, as INPUT/OUTPUT/MASTER has three.
func (e *element) is(word string) bool {
	return slices.Contains(strings.Split(e.get("PORTTYPE"), "/"), word)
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

func (i *instance) fields() []*element { return i.definition.all("TRANSFORMFIELD") }

func (i *instance) field(name string) *element { return i.definition.named("TRANSFORMFIELD", name) }

func (i *instance) fieldsThatAre(word string) []*element {
	return slices.DeleteFunc(i.fields(), func(field *element) bool { return !field.is(word) })
}

// barePorts returns a port for each field, with a legal name, a type and a description.
func (i *instance) barePorts(fields []*element, typeOf func(*element) model.Type, reserved ...string) []model.Port {
	names := nameSet{}
	names.claimAll(reserved)
	ports := make([]model.Port, len(fields))
	for index, name := range names.claimAll(namesOf(fields)) {
		field := fields[index]
		if name != field.name() {
			i.reportRenamed(field.name(), name)
		}
		if key := syntax.Fold(field.name()); i.portNames[key] == "" {
			i.portNames[key] = name
		}
		ports[index] = model.Port{Name: name, Type: typeOf(field), Description: i.public(i.name, field.get("DESCRIPTION"))}
	}
	return ports
}

// portName returns the legal name of a port. That of a port which does not exist is left for check to complain of.
func (i *instance) portName(original string) string {
	if name, ok := i.portNames[syntax.Fold(original)]; ok {
		return name
	}
	return original
}

func (i *instance) plainPorts() []model.Port { return i.portsOf(i.fields()) }

// portsOf returns the main node's ports for fields that have one pin each.
func (i *instance) portsOf(fields []*element, reserved ...string) []model.Port {
	ports := i.barePorts(fields, i.portType, reserved...)
	for index, field := range fields {
		port := &ports[index]
		port.Role = roleOf(field)
		if port.Role == model.Output || port.Role == model.Variable {
			port.Expr = i.expression(field.get("EXPRESSION"))
		}
		if port.Role != model.Variable {
			port.Default = i.defaultOf(field)
		}
		i.expose(field, *port)
	}
	return ports
}

// expose has a port of the main node stand for a field.
func (i *instance) expose(field *element, port model.Port) {
	pin := model.PinName{Node: i.name, Port: port.Name}
	if port.Role == model.Through || port.Role == model.Input {
		i.takes(field.name(), pin)
	}
	if port.Role == model.Through || port.Role == model.Output {
		i.gives(field.name(), pin)
	}
}

var stockDefault = regexp.MustCompile(`(?i)^\s*ERROR\s*\(\s*'transformation error'\s*\)\s*$`)

func (i *instance) defaultOf(field *element) string {
	text := field.get("DEFAULTVALUE")
	if stockDefault.MatchString(text) {
		return ""
	}
	return i.expression(strings.TrimSpace(text))
}
