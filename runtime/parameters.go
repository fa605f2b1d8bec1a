package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/paramfile"
	"mapwright/runtime/value"
)

// startValues returns a constant for each parameter: that of the first layer to have one, or else its default.
// One without a value is NULL, and so is one whose default is wrong, which is among the mapping's problems.
func startValues(m *model.Mapping, layers ...[]*value.Column) []*value.Column {
	columns := make([]*value.Column, len(m.Parameters))
	for i, parameter := range m.Parameters {
		columns[i], _ = parameterValue(parameter, parameter.Default)
		for _, layer := range slices.Backward(layers) {
			columns[i] = cmp.Or(layer[i], columns[i])
		}
	}
	return columns
}

// givenValues returns a constant for each parameter that the options set, and nil for the others.
func (o Options) givenValues(m *model.Mapping) ([]*value.Column, error) {
	columns := make([]*value.Column, len(m.Parameters))
	for _, name := range slices.Sorted(maps.Keys(o.Parameters)) {
		index, err := m.Parameter(strings.TrimPrefix(name, "$$"))
		if err != nil {
			return columns, &OptionError{err.Error()}
		}
		if columns[index], err = parameterValue(m.Parameters[index], new(o.Parameters[name])); err != nil {
			return columns, fmt.Errorf("parameter %s: %w", m.Parameters[index].Name, err)
		}
	}
	if o.ParameterFile == "" {
		return columns, nil
	}
	file, err := paramfile.Read(o.ParameterFile)
	for i := 0; err == nil && i < len(columns); i++ {
		if columns[i] == nil {
			columns[i], err = filedValue(file, m.Parameters[i], m.Name, o.ParameterSection)
		}
	}
	return columns, err
}

func filedValue(file *paramfile.File, parameter model.Parameter, mapping, section string) (*value.Column, error) {
	text, where, found, err := file.Lookup(parameter.Name, mapping, section)
	if !found || err != nil {
		return nil, err
	}
	column, err := parameterValue(parameter, &text)
	// PowerCenter writes its dates month first, whatever the country.
	if err != nil && parameter.Type.Base.IsTemporal() && convertText(column, parameter.Type, text, model.PowerCenterConversions) == nil {
		return column, nil
	}
	if err != nil {
		return nil, fmt.Errorf("parameter %s, %s: %w", parameter.Name, where, err)
	}
	return column, nil
}

func parameterValue(parameter model.Parameter, text *string) (*value.Column, error) {
	column := value.NewConstant(parameter.Type.Base)
	if text == nil {
		return column, nil
	}
	if parameter.Type.Base == model.String {
		return column, convertText(column, parameter.Type, *text, model.StrictConversions)
	}
	parse := value.NewParser(parameter.Type)
	return column, parse(column, 0, []byte(*text))
}

func convertText(to *value.Column, t model.Type, text string, rules model.Conversions) error {
	from := value.NewConstant(model.String)
	from.SetText(0, []byte(text))
	return value.NewConversion(model.String, t, rules)(to, 0, from, 0)
}
