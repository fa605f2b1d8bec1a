package powercenter

import (
	"cmp"

	"mapwright/model"
	"mapwright/model/syntax"
)

// mapplet expands a mapplet in place. The ports of its outside face stand for those of its input and output nodes.
func (i *instance) mapplet() {
	for s := i.scope; s.outer != nil; s = s.outer.scope {
		if s.element == i.definition {
			i.definition = faceOf(i.definition)
			i.placeholder("a mapplet that contains itself")
			return
		}
	}
	inner := &scope{converter: i.converter, element: i.definition, folder: cmp.Or(i.definedIn, i.folder), outer: i}
	i.expand(inner)
	face := faceOf(i.definition)
	i.settings.skipAll()
	for _, field := range face.all("TRANSFORMFIELD") {
		edge := inner.byKey[keyOf(field.get("MAPPLETGROUP"), "")]
		if edge == nil {
			continue
		}
		port := syntax.Fold(field.get("REF_FIELD"))
		for _, input := range edge.inputs[port] {
			i.takes(field.name(), input)
		}
		if output, ok := edge.outputs[port]; ok {
			i.gives(field.name(), output)
		}
	}
	if description := i.public(i.name, i.definition.get("DESCRIPTION")); description != "" {
		addParagraph(&i.mapping.Description, "The mapplet "+i.name+": "+description)
	}
}

func faceOf(mapplet *element) *element {
	for _, e := range mapplet.all("TRANSFORMATION") {
		if e.get("TYPE") == mappletType {
			return e
		}
	}
	return nil
}

func (i *instance) isMappletEdge() bool {
	return i.kind == "Input Transformation" || i.kind == "Output Transformation"
}

// mappletEdge keeps a mapplet's input or output as a node, since its ports convert and cut values like any others.
func (i *instance) mappletEdge() {
	fields := i.fields()
	ports := i.barePorts(fields, i.portType)
	for index, field := range fields {
		ports[index].Default = i.defaultOf(field)
		i.expose(field, ports[index])
	}
	i.node(&model.Expression{}, ports)
}
