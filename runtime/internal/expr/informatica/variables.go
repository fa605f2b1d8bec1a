package informatica

import (
	"errors"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

const setsVariable = expr.HasEffect | expr.Running | expr.Sets

var variableFunctions = []*expr.Function{
	{
		Name: "SETVARIABLE",
		Summary: "Sets the variable to value, unless that is NULL or the row is marked for deletion. " +
			"Returns the current value.",
		Signatures: setsBy(func(_, _ *value.Column, operation value.Operation) (bool, error) {
			return operation != value.Delete, nil
		}),
		Traits: setsVariable,
	},
	{
		Name: "SETMAXVARIABLE",
		Summary: "Sets the variable to value if that is larger, in rows marked for insertion. " +
			"Returns the current value.",
		Signatures: setsBy(beyond(1)),
		Traits:     setsVariable,
	},
	{
		Name: "SETMINVARIABLE",
		Summary: "Sets the variable to value if that is smaller, in rows marked for insertion. " +
			"Returns the current value.",
		Signatures: setsBy(beyond(-1)),
		Traits:     setsVariable,
	},
	{
		Name: "SETCOUNTVARIABLE",
		Summary: "Adds 1 to an integer variable for a row marked for insertion, and subtracts 1 for a row marked for " +
			"deletion. Returns the current value.",
		Signatures: expr.Takes(func(call *expr.Call) (*expr.Node, error) {
			if base := call.Args[0].Base; !base.IsWhole() && base != model.Null {
				return nil, errors.New("SETCOUNTVARIABLE needs a parameter of type integer or bigint")
			}
			return call.Set(countRow)
		}, expr.Any("$$variable")),
		Traits: setsVariable,
	},
}

func setsBy(setter expr.Setter) []expr.Signature {
	return expr.Takes(
		func(call *expr.Call) (*expr.Node, error) { return call.Set(setter) },
		expr.Any("$$variable"),
		expr.Any("value"),
	)
}

func beyond(direction int) expr.Setter {
	return func(current, given *value.Column, operation value.Operation) (bool, error) {
		return operation == value.Insert &&
			(current.IsNull(0) || value.Comparer(given.Base())(given, 0, current, 0)*direction > 0), nil
	}
}

func countRow(_, given *value.Column, operation value.Operation) (bool, error) {
	var change int64
	switch operation {
	case value.Insert:
		change = 1
	case value.Delete:
		change = -1
	case value.Update, value.Reject:
	}
	count, err := expr.AddInts(given.Int(0), change)
	given.SetInt(0, count)
	if given.Base() == model.Integer && (count > math.MaxInt32 || count < math.MinInt32) {
		return false, errors.New("the count does not fit in integer")
	}
	return true, err
}
