package powercenter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/exchange"
	"mapwright/model/lazyregexp"
	"mapwright/model/syntax"
)

var (
	// privateSetting matches the settings whose values are never copied.
	privateSetting = lazyregexp.New(`(?i)connection information|connect string|command|e-?mail|address|proxy`)
	// passiveKinds give one row for each that they take. A custom transformation has a setting that says so.
	passiveKinds = []string{
		"Stored Procedure", "External Procedure", "Lookup Procedure", "Lookup", "HTTP Transformation", "Data Masking",
	}
)

// convertToPlaceholder keeps the ports, links and settings of what cannot be run.
func convertToPlaceholder(i *instance, original string) {
	s := i.settings
	placeholder := &model.Placeholder{
		Original:   original,
		Passive:    slices.Contains(passiveKinds, i.kind) || s.no("Is Active"),
		Standalone: s.has("Stored Procedure Type", "load") || i.kind == targetType,
	}
	keep := func(name, value string) {
		switch {
		case strings.TrimSpace(value) == "":
		case privateSetting().MatchString(name) || exchange.SecretName.MatchString(name):
			placeholder.Settings = append(placeholder.Settings, model.Attribute{Name: name, Value: "REMOVED"})
		default:
			placeholder.Settings = append(placeholder.Settings,
				model.Attribute{Name: name, Value: i.redacted(i.name, value)})
		}
	}
	for _, attribute := range s.list {
		keep(attribute.Name, attribute.Value)
	}
	s.skipAll()
	for _, e := range i.definition.all("METADATAEXTENSION", "INITPROP") {
		keep(e.name(), e.get("VALUE"))
	}
	fields := i.definition.all("TRANSFORMFIELD", "TARGETFIELD")
	ports := i.builder().barePorts(fields, i.portType)
	for index, field := range fields {
		port := &ports[index]
		// The links tell which way a port goes where its type is one that we do not know.
		in := field.is("INPUT") || field.tag == "TARGETFIELD" || i.hasIncomingLink(field.name())
		switch out := field.is("OUTPUT") || i.hasOutgoingLink(field.name()); {
		case !in:
			port.Role = model.Output
		case !out:
			port.Role = model.Input
		}
		i.builder().expose(field, *port)
		for _, attribute := range []string{"GROUP", "EXPRESSION", "DEFAULTVALUE", "REF_FIELD"} {
			if value := field.get(attribute); value != field.name() && !standardDefault().MatchString(value) {
				keep(port.Name+" "+strings.ToLower(attribute), value)
			}
		}
	}
	i.node(placeholder, ports)
}

// inferDefinition creates a definition for an instance that has none, such as a shortcut whose folder was not exported.
// Its ports are those that have links, with the types at their other ends.
func inferDefinition(i *instance, connectors []connector) {
	name := cmp.Or(i.original.get("TRANSFORMATION_NAME"), i.original.name())
	where := ""
	if shortcuts := i.folder.objects[objectKey{"SHORTCUT", syntax.Fold(name)}]; shortcuts != nil {
		name, where = shortcuts[0].get("REFOBJECTNAME"),
			" from the folder "+strconv.Quote(shortcuts[0].get("FOLDERNAME"))
	}
	i.needsWork(i.original.name(), "its definition is missing, so it has only its linked ports: "+
		"export %q%s and import both files together", name, where)
	tag := "TRANSFORMFIELD"
	switch i.kind {
	case sourceType:
		tag = "SOURCEFIELD"
	case targetType:
		tag = "TARGETFIELD"
	default:
		i.kind = "the missing " + i.kind + " " + name
	}
	definition, seen := newElement("", "NAME", name), map[string]bool{}
	addField := func(own, other end) {
		if own.instance != i || seen[syntax.Fold(own.port)] {
			return
		}
		seen[syntax.Fold(own.port)] = true
		like := cmp.Or(other.field(other.port), other.definition.named("TARGETFIELD", other.port))
		definition.children = append(definition.children,
			newElement(tag, "NAME", own.port, "DATATYPE", like.get("DATATYPE"), "PRECISION", like.get("PRECISION"),
				"SCALE", like.get("SCALE")))
	}
	for _, c := range connectors {
		addField(c.from, c.to)
		addField(c.to, c.from)
	}
	i.definition = definition
}
