package model

import (
	"fmt"
	"slices"
	"strings"

	"mapwright/model/syntax"
)

// Outline is what a node means on its own, before its links are considered.
type Outline struct {
	*Node
	Pins []Pin
	// Inputs names the node's groups of input pins, in the order in which it reads their rows: all of one,
	// then the next. The last is the main one. Most kinds have only that, with an empty name.
	Inputs []string
	// Outputs names the node's groups of output pins. Most kinds have one, with an empty name.
	Outputs []string
	// Formulas are the node's expressions that are not empty.
	Formulas []*Formula
	Keys     []Key
	// Uses lists the pins that settings other than formulas and sort keys name, such as those of a join.
	Uses []int
	// UsedAs has, for each of Uses, the setting that names it.
	UsedAs   []Field
	Problems []Problem

	// link qualifies the input's columns in expressions. It is empty where they stand alone.
	link string
	// keys are the settings that Keys came from, which a rename must rewrite.
	keys *[]SortKey
	// mentions are the settings that Uses came from, likewise.
	mentions []*string
	index    map[pinKey]int
	// nodes has the mapping's nodes by folded name, once the outline is part of a graph.
	nodes map[string]*Vertex
}

// Pin is one of a node's columns. A port has one pin, unless its kind generates more.
// A variable's pin is neither In nor Out, so it cannot be linked.
type Pin struct {
	Group, Name string
	Type        Type
	In, Out     bool
	Port        PortID
	// Part tells the inputs, and the outputs, that are generated for one port apart.
	Part int
	// Input and Output index the outline's Inputs and Outputs.
	Input, Output int

	// groupStamp tells, during one edit, which group of a router or union the pin was in before it.
	groupStamp int
}

// IsVariable reports whether the pin is a variable's.
func (p Pin) IsVariable() bool { return !p.In && !p.Out }

// pinKey is a pin's folded name within the set of names that must differ.
type pinKey struct{ namespace, name string }

const variableNamespace = "."

// OutlineOf works out a node's pins and expressions.
func OutlineOf(node *Node) *Outline {
	o := &Outline{Node: node, index: map[pinKey]int{}}
	rule := node.Kind().Stream
	if rule != Ends {
		o.Outputs = []string{""}
	}
	if rule != Originates && rule != Supplies {
		o.Inputs = []string{""}
	}
	o.checkName(At(FieldName), node.Name)
	node.Settings.declare(o)
	return o
}

// InputPin returns the index of the input pin with that name, in no group.
func (o *Outline) InputPin(name string) (int, bool) { return o.inputPin("", name) }

func (o *Outline) inputPin(group, name string) (int, bool) {
	pin, ok := o.index[pinKey{syntax.Fold(group), syntax.Fold(name)}]
	return pin, ok && o.Pins[pin].In
}

// OutputPin returns the index of the output pin with that name.
func (o *Outline) OutputPin(group, name string) (int, bool) {
	pin, ok := o.index[pinKey{syntax.Fold(group), syntax.Fold(name)}]
	return pin, ok && o.Pins[pin].Out
}

// OutputOf returns the index in Outputs of the group that an output pin is in.
func (o *Outline) OutputOf(pin int) int { return o.Pins[pin].Output }

// PinName returns a pin's name as links write it.
func (o *Outline) PinName(pin int) PinName {
	return PinName{o.Name, o.Pins[pin].Group, o.Pins[pin].Name}
}

// Formula returns the expression at a place, or nil if it is empty.
func (o *Outline) Formula(place Place) *Formula {
	if i := slices.IndexFunc(o.Formulas, func(f *Formula) bool { return f.Place == place }); i >= 0 {
		return o.Formulas[i]
	}
	return nil
}

func (o *Outline) pinNames(match func(Pin) bool) []string {
	var names []string
	for _, pin := range o.Pins {
		if match(pin) {
			names = append(names, strings.TrimPrefix(pin.Group+"."+pin.Name, "."))
		}
	}
	return names
}

// portScope is what a list of ports tells [Outline.declarePorts].
type portScope struct {
	expr, initial reach
	group         string
}

// declarePorts gives each port of a section one pin, by its role.
func (o *Outline) declarePorts(section Section, scope portScope) {
	list := o.List(section)
	for i, port := range *list.Ports {
		o.declareSettings(list, i, scope)
		role := list.Rules.RoleOf(port)
		if _, allowed := list.Rules.Fields(port); !allowed {
			// Its pin could be on a side that the node does not have.
			role = list.Rules[0].Role
		}
		pin := Pin{
			Group: scope.group, Name: port.Name, Type: port.Type, Port: PortID{section, i}, Output: section.Output,
			In: role == Through || role == Input || role == FileName, Out: role == Through || role == Output,
		}
		if side := o.Kind().SideGroup; side != MainGroup && port.Group != side {
			pin.Input = 1
		}
		o.pin(pin)
	}
}

// declareSettings checks a port's name, role and keys, and declares its expressions.
func (o *Outline) declareSettings(list PortList, index int, scope portScope) {
	port, id := &(*list.Ports)[index], PortID{list.Section, index}
	o.checkName(id.At(FieldName), port.Name)
	allowed, ok := list.Rules.Fields(*port)
	if !ok {
		o.fail(id.At(FieldRole), "a port here cannot have the role %s", port.Role)
		return
	}
	for _, field := range optionalFields {
		if port.has(field) && !slices.Contains(allowed, field) {
			o.fail(id.At(FieldRole), "%q has no meaning on this kind of node for a port whose role is %s",
				field, list.Rules.RoleOf(*port))
		}
	}
	if port.Group != MainGroup && (port.Group != o.Kind().SideGroup || list.Section != Section{}) {
		o.fail(id.At(FieldGroup), "a port here cannot be in the group %s", port.Group)
	}
	if port.Format != "" && !port.Type.Base.IsTemporal() {
		o.fail(id.At(FieldFormat), "a format is for dates and times, and this port is %s", port.Type)
	}
	// A variable with only an initial value keeps it, which is how DataStage jobs declare constants.
	constant := slices.Contains(allowed, FieldInitial) && o.formula(id.At(FieldInitial), &port.Initial, scope.initial) != nil
	if slices.Contains(allowed, FieldExpr) && o.formula(id.At(FieldExpr), &port.Expr, scope.expr) == nil && !constant {
		o.warn(id.At(FieldExpr), "it has no expression, so it is NULL")
	}
	if slices.Contains(allowed, FieldDefault) {
		o.formula(id.At(FieldDefault), &port.Default, reachNothing)
	}
}

func (o *Outline) pin(pin Pin) {
	key := pinKey{syntax.Fold(pin.Group), syntax.Fold(pin.Name)}
	if pin.IsVariable() && o.link != "" {
		key.namespace = variableNamespace
	}
	if _, taken := o.index[key]; taken {
		o.report(Error, naming, pin.Port.At(FieldName), "another port is named %s", pin.Name)
	} else {
		o.index[key] = len(o.Pins)
	}
	o.Pins = append(o.Pins, pin)
}

// use resolves a setting that names an input port. It is -1, and an error, if there is none.
func (o *Outline) use(place Place, name *string) int {
	o.mentions = append(o.mentions, name)
	pin, ok := o.InputPin(*name)
	switch {
	case ok:
		o.Uses, o.UsedAs = append(o.Uses, pin), append(o.UsedAs, place.Field)
		return pin
	case *name == "":
		o.fail(place, "choose a port for %q", place.Field)
	default:
		o.fail(place, "%q names %s, which is not one of its inputs%s",
			place.Field, *name, Suggest(*name, o.pinNames(func(p Pin) bool { return p.In })))
	}
	return -1
}

// PinsNamed returns the input pins that settings name. The node must have no error in them.
func (o *Outline) PinsNamed(names ...string) []int {
	pins := make([]int, len(names))
	for i, name := range names {
		pins[i], _ = o.InputPin(name)
	}
	return pins
}

func (o *Outline) checkName(place Place, name string) {
	if message := nameMistake(name); message != "" {
		o.report(Error, naming, place, "%s", message)
	}
}

func (o *Outline) fail(place Place, format string, args ...any) {
	o.report(Error, 0, place, format, args...)
}

func (o *Outline) warn(place Place, message string) {
	o.report(Warning, 0, place, "%s", message)
}

func (o *Outline) report(severity Severity, class problemClass, place Place, format string, args ...any) {
	problem := o.ProblemAt(place, fmt.Sprintf(format, args...))
	problem.Severity, problem.class = severity, class
	o.Problems = append(o.Problems, problem)
}

// ProblemAt returns an error at a place in the node.
func (n *Node) ProblemAt(place Place, message string) Problem {
	return Problem{Severity: Error, Node: n.ID, Place: place, Subject: n.Describe(place), Message: message}
}
