package plan

import (
	"cmp"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

// StartValues returns a constant for each parameter: that of the first layer to have one, or else its default.
// One without a value is NULL, and so is one whose default is wrong, which is among the mapping's problems.
func StartValues(m *model.Mapping, layers ...[]*value.Column) []*value.Column {
	columns := make([]*value.Column, len(m.Parameters))
	for i, parameter := range m.Parameters {
		columns[i], _ = ParameterValue(parameter, parameter.Default)
		for _, layer := range slices.Backward(layers) {
			columns[i] = cmp.Or(layer[i], columns[i])
		}
	}
	return columns
}

// ParameterValue reads text as a constant of a parameter's type. Nil is NULL.
func ParameterValue(parameter model.Parameter, text *string) (*value.Column, error) {
	column := value.NewConstant(parameter.Type.Base)
	if text == nil {
		return column, nil
	}
	return column, value.NewParser(parameter.Type)(column, 0, []byte(*text))
}
