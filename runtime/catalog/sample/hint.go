package sample

import (
	"slices"
	"strconv"
	"strings"

	"mapwright/model"
	"mapwright/model/syntax"
)

// hint is what the mapping does with a source's port, and with those that it is matched with.
type hint struct {
	// name starts its text, and length is the most that the shortest of the ports holds, or 0.
	name   string
	length int
	// wanted are the values that conditions look for.
	wanted                        []string
	dateFormat                    string
	isNumber, isPartOfDate, isKey bool
	// wantsNull says that a filter or a router asks whether it is NULL.
	wantsNull bool
	// merged is the hint that stands for this one.
	merged *hint
}

type hints struct {
	mapping *model.Mapping
	lineage *model.Lineage
	byPort  map[model.End]*hint
	// dateFormat is how text becomes a date where nothing says.
	dateFormat string
}

func gather(g *model.Graph) hints {
	h := hints{g.Mapping, g.Lineage(), map[model.End]*hint{}, "YYYY-MM-DD"}
	if g.Mapping.Conversions == model.PowerCenterConversions {
		h.dateFormat = "MM/DD/YYYY HH24:MI:SS"
	}
	for _, v := range g.Vertices {
		h.matchKeys(v)
	}
	for _, v := range g.Vertices {
		for _, formula := range v.Formulas {
			syntax.Walk(formula.Tree, func(e syntax.Expr) { h.read(v, formula, e) })
		}
	}
	for _, wire := range g.Wires {
		if wire.From.Type().Base == model.String {
			h.of(wire.From).convertedTo(wire.To.Type().Base, h.dateFormat)
		}
	}
	return h
}

// of returns the hint of the source's port that a pin is made from. Where there is no one such port, it is a hint that
// no source uses.
func (h hints) of(pin model.End) *hint {
	const longestWay = 1000 // Variables may form a cycle.
	for range longestWay {
		from := h.lineage.Of(pin).From
		if len(from) == 0 || len(from) > 1 && pin.Vertex.Port(pin.Vertex.Pins[pin.Pin].Port).Expr != "" {
			break
		}
		pin = from[0]
	}
	if h.byPort[pin] == nil {
		h.byPort[pin] = &hint{name: pin.Name().Port, length: pin.Type().Length, isNumber: pin.Type().Base.IsNumber()}
	}
	found := h.byPort[pin]
	for found.merged != nil {
		found = found.merged
	}
	return found
}

func (h hints) matchKeys(v *model.Vertex) {
	pair := func(side, main string) {
		a, hasSide := v.InputPin(side)
		if b, hasMain := v.InputPin(main); hasSide && hasMain {
			h.of(model.End{Vertex: v, Pin: b}).merge(h.of(model.End{Vertex: v, Pin: a}))
		}
	}
	switch settings := v.Settings.(type) {
	case *model.Joiner:
		for _, key := range settings.On {
			pair(key.Master, key.Detail)
		}
	case *model.Lookup:
		for _, condition := range settings.On {
			pair(condition.Reference, condition.Input)
		}
	}
}

func (h *hint) merge(other *hint) {
	h.isKey = true
	if h == other {
		return
	}
	if other.length != 0 && (h.length == 0 || other.length < h.length) {
		h.length = other.length
	}
	h.wanted, h.isNumber, other.merged = append(h.wanted, other.wanted...), h.isNumber || other.isNumber, h
}

// convertedTo notes that the port's text has to become a value of another type.
func (h *hint) convertedTo(base model.Base, format string) {
	h.isNumber = h.isNumber || base.IsNumber()
	if base.IsTemporal() && h.dateFormat == "" {
		h.dateFormat = format
	}
}

var (
	numberFunctions = []string{"to_decimal", "to_integer", "to_bigint", "to_float", "is_number"}
	dateFunctions   = []string{"to_date", "is_date"}
	// keepsText lists the functions that leave a generated value unchanged.
	keepsText = []string{"ltrim", "rtrim", "upper", "trim"}
)

// read records what one part of an expression requires of the ports in it.
func (h hints) read(v *model.Vertex, formula *model.Formula, e syntax.Expr) {
	portsIn := func(e syntax.Expr) (found []*hint) {
		syntax.Walk(e, func(e syntax.Expr) {
			if name, ok := e.(*syntax.Name); ok {
				if pin, ok := formula.Lookup(name); ok {
					found = append(found, h.of(model.End{Vertex: v, Pin: pin}))
				}
			}
		})
		return found
	}
	want := func(subject syntax.Expr, candidates ...string) {
		for _, port := range portsIn(subject) {
			for _, candidate := range candidates {
				if isPort(subject) && candidate != "" && !slices.Contains(port.wanted, candidate) {
					port.wanted = append(port.wanted, candidate)
				}
			}
		}
	}
	switch e := e.(type) {
	case *syntax.Operation:
		if len(e.Operands) == 2 {
			want(e.Operands[0], meeting(e.Operator, h.constant(e.Operands[1])))
		}
	case *syntax.Call:
		if callee, err := formula.Callee(e); err == nil && len(callee.Arguments) == len(e.Arguments) {
			for i, argument := range e.Arguments {
				if ports := portsIn(argument); isPort(argument) && ports != nil {
					ports[0].merge(h.of(model.End{Vertex: callee.Vertex, Pin: callee.Arguments[i]}))
				}
			}
		} else if len(e.Arguments) > 0 {
			if syntax.Fold(e.Function.Text) == "isnull" && formula.Place.Field == model.FieldCondition &&
				isPort(e.Arguments[0]) {
				for _, port := range portsIn(e.Arguments[0]) {
					port.wantsNull = true
				}
			}
			h.readCall(syntax.Fold(e.Function.Text), e.Arguments, portsIn(e.Arguments[0]), want)
		}
	}
}

func (h hints) readCall(function string, arguments []syntax.Expr, ports []*hint, want func(syntax.Expr, ...string)) {
	for i := 1; i < len(arguments); i++ {
		if function == "in" || function == "decode" && i%2 == 1 && i+1 < len(arguments) {
			want(arguments[0], literal(arguments[i]))
		}
	}
	for _, port := range ports {
		switch {
		case slices.Contains(numberFunctions, function):
			port.isNumber = true
		case !slices.Contains(dateFunctions, function):
		case !isPort(arguments[0]):
			port.isPartOfDate = true
		case len(arguments) > 1:
			port.convertedTo(model.Datetime, literal(arguments[1]))
		default:
			port.convertedTo(model.Datetime, h.dateFormat)
		}
	}
}

func isPort(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Group:
		return isPort(e.Inner)
	case *syntax.Call:
		return slices.Contains(keepsText, syntax.Fold(e.Function.Text)) && len(e.Arguments) > 0 &&
			isPort(e.Arguments[0])
	}
	_, ok := e.(*syntax.Name)
	return ok
}

// constant returns the text of a literal or of a parameter's default, or else "".
func (h hints) constant(e syntax.Expr) string {
	if parameter, ok := e.(*syntax.Parameter); ok {
		if index, err := h.mapping.Parameter(parameter.Name); err == nil && h.mapping.Parameters[index].Default != nil {
			return *h.mapping.Parameters[index].Default
		}
	}
	return literal(e)
}

func literal(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.String:
		return e.Value
	case *syntax.Number:
		return e.Text
	}
	return ""
}

// meeting returns a value for which the comparison with a literal is true, or "".
func meeting(operator syntax.Operator, literal string) string {
	whole, _, _ := strings.Cut(literal, ".")
	number, err := strconv.Atoi(whole)
	switch {
	case operator == syntax.Equal, operator == syntax.GreaterOrEqual, operator == syntax.LessOrEqual:
		return literal
	case operator == syntax.Greater && err == nil:
		return strconv.Itoa(number + 1)
	}
	return ""
}
