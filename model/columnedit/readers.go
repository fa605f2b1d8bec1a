package columnedit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// holderOf returns the pin by which the other formulas of an expression node read a column, since they cannot read an
// output. That is the column itself if it passes through, or else the input or the variable that it only copies.
func holderOf(column model.End) (pin int, found bool) {
	v, id := column.Vertex, column.Vertex.Pins[column.Pin].Port
	port := v.Port(id)
	if port.Role == model.Through {
		return column.Pin, true
	}
	formula := v.Formula(id.At(model.FieldExpr))
	if formula == nil {
		return 0, false
	}
	name, isCopy := formula.Tree.(*syntax.Name)
	if !isCopy {
		return 0, false
	}
	if pin, found = formula.Lookup(name); !found {
		return 0, false
	}
	holder := v.Port(v.Pins[pin].Port)
	if !port.AutoType && port.Type != holder.Type {
		return 0, false
	}
	if holder.Role != model.Variable {
		return pin, holder.Role == model.Input && isNamedAfter(holder.Name, "in_"+port.Name)
	}
	// A variable that several outputs copy belongs to the one that it is named after.
	isShared := slices.ContainsFunc(v.Ports, func(other model.Port) bool {
		return other.Role == model.Output && other.Name != port.Name &&
			syntax.SameName(strings.TrimSpace(other.Expr), holder.Name)
	})
	return pin, !isShared || isNamedAfter(holder.Name, "v_"+port.Name)
}

// isNamedAfter allows for the number that makes a name unique.
func isNamedAfter(name, stem string) bool {
	rest, found := strings.CutPrefix(syntax.Fold(name), syntax.Fold(stem))
	return found && strings.Trim(rest, "_0123456789") == ""
}

// readersOf lists the ports whose formulas read a column of their node. It leaves out those that the column is
// computed from, as a running total is from its last value, since they would apply a change again in each row.
func readersOf(column model.End) (readers []model.PortID) {
	v := column.Vertex
	holder, found := holderOf(column)
	if !found {
		return nil
	}
	origins := []int{column.Pin}
	for i := 0; i < len(origins); i++ {
		for _, pin := range pinsReadBy(v, origins[i]) {
			if !slices.Contains(origins, pin) {
				origins = append(origins, pin)
			}
		}
	}
	for pin := range v.Pins {
		if !slices.Contains(origins, pin) && slices.Contains(pinsReadBy(v, pin), holder) {
			readers = append(readers, v.Pins[pin].Port)
		}
	}
	return readers
}

func pinsReadBy(v *model.Vertex, pin int) []int {
	if formula := v.Formula(v.Pins[pin].Port.At(model.FieldExpr)); formula != nil {
		return formula.Reads()
	}
	return nil
}

// computeForReaders changes an output in a new variable, which the output and its readers then read.
func (d *draft) computeForReaders(formula Formula, readers []model.PortID) (Outcome, error) {
	v, id := d.at.Vertex, d.portID()
	pin, _ := holderOf(d.at)
	holder := v.Pins[pin]
	variable := formula.port(v.FreePortName("v_"+d.name()), holder.Name)
	variable.Role = model.Variable
	// A variable that is read from above gives its value from the previous row.
	at := holder.Port.Index + 1
	var names []string
	for _, reader := range readers {
		port := v.Port(reader)
		names = append(names, strconv.Quote(port.Name))
		if port.Role == model.Variable && !holder.IsVariable() {
			at = min(at, reader.Index)
		}
	}
	err := d.change(func(n *model.Node) {
		for _, reader := range append(readers, id) {
			n.Port(reader).Expr = withPinReplaced(v.Formula(reader.At(model.FieldExpr)), pin, variable.Name)
		}
		n.Port(id).Type, n.Port(id).AutoType = variable.Type, variable.AutoType
		n.Ports = slices.Insert(n.Ports, at, variable)
	})
	clause := fmt.Sprintf("computes %q as %s, and uses the new value in %s",
		d.name(), variable.Expr, strings.Join(names, ", "))
	return d.outcome(model.PortID{Index: at}.At(model.FieldExpr), clause), err
}

// withPinReplaced returns the text of a formula that reads another name in place of a pin.
func withPinReplaced(formula *model.Formula, pin int, other string) string {
	var spans []syntax.Span
	syntax.Walk(formula.Tree, func(e syntax.Expr) {
		if name, ok := e.(*syntax.Name); ok {
			if read, ok := formula.Lookup(name); ok && read == pin {
				spans = append(spans, name.Word.Span)
			}
		}
	})
	slices.SortFunc(spans, func(a, b syntax.Span) int { return b.From - a.From })
	text := []rune(formula.Text())
	for _, span := range spans {
		text = slices.Replace(text, span.From, span.To, []rune(other)...)
	}
	return string(text)
}
