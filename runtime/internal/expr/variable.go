package expr

import (
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/model/syntax"
	"mapwright/runtime/internal/value"
)

// Variable is the current value of a parameter that expressions set. All the nodes of a run share it.
// They evaluate its setters row by row, so that the change of a row that fails can be taken back.
type Variable struct {
	// Current has the value in row 0.
	Current   *value.Column
	confirmed value.Scalar
	extra     value.TextExtraStore
	// changedBy is the row whose change is not settled yet, or -1.
	changedBy int
}

// NewVariable returns a variable that starts with the value of a constant.
func NewVariable(start *value.Column) *Variable {
	v := &Variable{Current: value.NewColumn(start.Base(), 1), changedBy: -1}
	v.Current.Copy(0, start, 0)
	v.confirmed.Load(start, 0, &v.extra)
	return v
}

func (v *Variable) confirmThrough(through int) {
	switch {
	case v.changedBy < 0:
	case v.changedBy <= through:
		v.confirmed.Load(v.Current, 0, &v.extra)
	default:
		v.Current.Recycle(1)
		v.confirmed.Store(v.Current, 0, &v.extra)
	}
	v.changedBy = -1
}

// Setter decides a variable's next value. Given is the call's second argument in the variable's type, or else
// the current value; both have it in row 0. A setter may change given, and reports whether it is to be kept.
type Setter func(current, given *value.Column, operation value.Operation) (bool, error)

// Set returns the node for a call that may change the parameter that is its first argument,
// and gives its current value.
func (c *Call) Set(setter Setter) (*Node, error) {
	name, ok := c.WithoutParentheses(0).(*syntax.Parameter)
	if !ok {
		return nil, errors.New("the first argument must be one of the mapping's parameters, such as $$LAST_ID")
	}
	index, err := c.compiler.Mapping.Parameter(name.Name)
	if err != nil {
		return Null(model.Null), nil //nolint:nilerr // The unknown name has been reported.
	}
	t, source := c.compiler.Mapping.Parameters[index].Type, c.Args[len(c.Args)-1]
	if !source.Base.ConvertsTo(t.Base) {
		return nil, fmt.Errorf("the parameter %q is of type %s, and %s cannot be converted to that type",
			"$$"+name.Name, t, describe(source.Base))
	}
	variable := NewVariable(value.NewConstant(t.Base))
	if c.compiler.Variables != nil {
		variable = c.compiler.Variables[index]
	}
	program := c.compiler.program
	program.Sets, program.histories = append(program.Sets, index), append(program.histories, variable)

	var convert value.Conversion
	if source.Base != model.Null {
		convert = value.NewConversion(source.Base, t, c.Conversions())
	}
	given := value.NewColumn(t.Base, 1)
	kernel := func(frame *Frame, out *value.Column, args []*value.Column, row int) (err error) {
		given.Recycle(1)
		given.SetNull(0)
		switch {
		case len(args) == 1:
			given.Copy(0, variable.Current, 0)
		case !args[1].IsNull(row):
			err = convert(given, 0, args[1], row)
		}
		keep := false
		if err == nil && !given.IsNull(0) {
			keep, err = setter(variable.Current, given, frame.Hidden[row].Operation)
		}
		if keep && err == nil {
			variable.Current.Recycle(1)
			variable.Current.Copy(0, given, 0)
			variable.changedBy = row
		}
		out.Copy(row, variable.Current, 0)
		return err
	}
	return withFrame(t.Base, c.span, c.Args, kernel), nil
}
