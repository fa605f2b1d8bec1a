package formulapage

import (
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/ui/setting"
)

// line is one row of the table. It has no widgets: it says what a row shows, and what typing in it changes.
type line struct {
	kind lineKind
	// PortID is the port of a portLine. The other kinds use only its section.
	model.PortID
}

type lineKind uint8

const (
	portLine lineKind = iota
	// emptyLine ends each section. Typing a name in it adds a port.
	emptyLine
	// The others are a transformer's input link with its sort keys, its loop, and an output link with its constraint.
	inputLine
	loopLine
	outputLine
)

type column int

const (
	nameColumn column = iota
	roleColumn
	typeColumn
	formulaColumn
	resultColumn
	columnCount
)

func transformerOf(n *model.Node) *model.Transformer {
	t, _ := n.Settings.(*model.Transformer)
	return t
}

// linesOf lists the lines of a node that computes. The ports that cannot have a formula are left out unless all is set.
func linesOf(n *model.Node, all bool) (lines []line) {
	add := func(kind lineKind, section model.Section) {
		lines = append(lines, line{kind, model.PortID{Section: section}})
	}
	addPorts := func(section model.Section) {
		list := n.List(section)
		if list.Ports == nil {
			return
		}
		for i, port := range *list.Ports {
			if all || takesFormula(list.Rules, port) {
				lines = append(lines, line{portLine, model.PortID{Section: section, Index: i}})
			}
		}
	}
	addSection := func(section model.Section) {
		addPorts(section)
		add(emptyLine, section)
	}
	t := transformerOf(n)
	if t == nil {
		addSection(model.Section{})
		return lines
	}
	add(inputLine, model.Section{})
	addPorts(model.Section{})
	addSection(model.Section{Kind: model.StageVariables})
	add(loopLine, model.Section{Kind: model.LoopVariables})
	addSection(model.Section{Kind: model.LoopVariables})
	for i := range t.Outputs {
		section := model.Section{Kind: model.OutputPorts, Output: i}
		add(outputLine, section)
		addSection(section)
	}
	return lines
}

// lineAt returns the line that has a setting. For a setting that the table lacks, that line does not exist.
func lineAt(place model.Place) line {
	if place.OnPort {
		return line{portLine, place.PortID}
	}
	heading := line{inputLine, model.PortID{Section: place.Section}}
	switch {
	case place.Section.Kind == model.LoopVariables:
		heading.kind = loopLine
	case place.Section.Kind == model.OutputPorts:
		heading.kind = outputLine
	case place.Field != model.FieldInput && place.Field != model.FieldKeys:
		heading.kind = portLine
		heading.Index = -1
	}
	return heading
}

func takesFormula(rules model.PortRules, port model.Port) bool {
	fields, _ := rules.Fields(port)
	return slices.Contains(fields, model.FieldExpr)
}

func (l line) isHeading() bool { return l.kind != portLine && l.kind != emptyLine }

// edits reports whether the user can change a cell of the line.
func (l line) edits(n *model.Node, c column) bool {
	switch c {
	case nameColumn:
		return l.kind != loopLine
	case roleColumn:
		return l.kind == portLine && len(n.List(l.Section).Rules) > 1
	case typeColumn:
		return l.kind == portLine
	case formulaColumn:
		return l.isHeading() || l.kind == portLine && takesFormula(n.List(l.Section).Rules, *n.Port(l.PortID))
	}
	return false
}

// texts returns what the line's cells show, but for its result.
func (l line) texts(n *model.Node) [columnCount]string {
	switch t := transformerOf(n); l.kind {
	case portLine:
		port := n.Port(l.PortID)
		return [columnCount]string{port.Name, l.roleLabel(n), port.Type.String(), port.Expr}
	case inputLine:
		return [columnCount]string{t.InputName(), "Input link", "sorted by", formatKeys(t.Sort)}
	case loopLine:
		return [columnCount]string{"Loop", "", "while", t.While()}
	case outputLine:
		output, when := t.Outputs[l.Section.Output], "constraint"
		if output.Otherwise {
			when = "otherwise"
		}
		return [columnCount]string{output.Name, "Output link", when, output.Constraint}
	}
	return [columnCount]string{}
}

func (l line) roleLabel(n *model.Node) string {
	switch l.Section.Kind {
	case model.StageVariables:
		return "Stage variable"
	case model.LoopVariables:
		return "Loop variable"
	}
	return setting.RoleLabel(n.List(l.Section).Rules.RoleOf(*n.Port(l.PortID)))
}

// hint is shown in the line's name or formula while that is empty.
func (l line) hint(n *model.Node, c column) string {
	switch {
	case c == nameColumn && l.kind == emptyLine:
		return [...]string{
			model.MainPorts: "New port", model.StageVariables: "New stage variable",
			model.LoopVariables: "New loop variable", model.OutputPorts: "New column",
		}[l.Section.Kind]
	case c != formulaColumn:
		return ""
	case l.kind == inputLine:
		return "not sorted, or: CITY, SOLD DESC"
	case l.kind == loopLine:
		return "no loop, or: @ITERATION <= 3"
	case l.kind == outputLine && transformerOf(n).Outputs[l.Section.Output].Otherwise:
		return "the rows not yet taken"
	case l.kind == outputLine:
		return "every row"
	case l.edits(n, c):
		return "Ctrl+Space lists the names"
	}
	return ""
}

// place is the setting in the line's formula column.
func (l line) place() model.Place {
	switch l.kind {
	case inputLine:
		return model.At(model.FieldKeys)
	case loopLine:
		return l.Section.At(model.FieldWhile)
	case outputLine:
		return l.Section.At(model.FieldConstraint)
	}
	return l.At(model.FieldExpr)
}

// rename returns the edit for text that is typed in the name column.
func (l line) rename(id model.NodeID, text string) model.Edit {
	name := model.TypedName(text)
	return model.ChangeNode(id, func(n *model.Node) {
		switch {
		case l.kind == portLine:
			n.Port(l.PortID).Name = name
		case l.kind == inputLine:
			transformerOf(n).Input = name
		case l.kind == outputLine:
			transformerOf(n).Outputs[l.Section.Output].Name = name
		case name != "":
			n.AddComputed(l.Section, name)
		}
	})
}

// retype lets the type follow the formula again if the text is empty.
func (l line) retype(id model.NodeID, text string) model.Edit {
	if strings.TrimSpace(text) == "" {
		return model.ChangeNode(id, func(n *model.Node) { n.Port(l.PortID).AutoType = true })
	}
	parsed, err := model.ParseType(text)
	if err != nil {
		return func(*model.Mapping) error { return err }
	}
	return model.ChangeNode(id, func(n *model.Node) {
		port := n.Port(l.PortID)
		port.Type, port.AutoType = parsed, false
	})
}

func (l line) setFormula(id model.NodeID, text string) model.Edit {
	if l.kind == portLine {
		return model.SetFormula(id, l.PortID, text)
	}
	return model.ChangeNode(id, func(n *model.Node) {
		switch t := transformerOf(n); l.kind {
		case inputLine:
			t.Sort = parseKeys(text, t.Sort)
		case loopLine:
			t.SetWhile(text)
		default:
			t.Outputs[l.Section.Output].Constraint = text
		}
	})
}
