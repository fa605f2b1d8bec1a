package job

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/paramfile"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/value"
)

// parameterValues is a run's parameters. Each list has a constant or nil for each of the mapping's.
type parameterValues struct {
	// Parameters has the values that the run starts with, and given those that the options set.
	Parameters, given []*value.Column
	// empty has the type's empty value for those that the parameter file lists without a value.
	empty []*value.Column
	// IgnoredLines warns of the lines in the parameter file that have no effect.
	IgnoredLines []model.Problem
}

// start settles the values that the run starts with. Saved has those of the last run, if there are any.
func (v *parameterValues) start(m *model.Mapping, saved ...[]*value.Column) {
	v.Parameters = plan.StartValues(m, append([][]*value.Column{v.given}, saved...)...)
	for i, empty := range v.empty {
		if empty != nil && v.Parameters[i].IsNull(0) {
			v.Parameters[i] = empty
		}
	}
}

// GivenValues returns a constant for each parameter that the options set, and nil for the others.
func GivenValues(m *model.Mapping, o Options) ([]*value.Column, error) {
	values, err := o.readParameters(m)
	return values.given, err
}

// ParameterWarnings returns what a run would say of the lines in the parameter file that have no effect.
func (o Options) ParameterWarnings(m *model.Mapping) []model.Problem {
	values, _ := o.readParameters(m) // A run or a preview returns this error itself.
	return values.IgnoredLines
}

// readParameters returns what the options say of the parameters, and the values that a first run starts with.
func (o Options) readParameters(m *model.Mapping) (parameterValues, error) {
	count := len(m.Parameters)
	v := parameterValues{given: make([]*value.Column, count), empty: make([]*value.Column, count)}
	for _, name := range slices.Sorted(maps.Keys(o.Parameters)) {
		index, err := m.Parameter(strings.TrimLeft(name, "$"))
		if err != nil {
			return v, &OptionError{err.Error()}
		}
		if v.given[index], err = givenValue(m.Parameters[index], o.Parameters[name]); err != nil {
			return v, fmt.Errorf("parameter %s: %w", m.Parameters[index].Name, err)
		}
	}
	var err error
	if o.ParameterFile != "" {
		err = v.readFile(m, o.ParameterFile, o.ParameterSection)
	}
	v.start(m)
	return v, err
}

// readFile takes from a parameter file the values that are not given yet.
func (v *parameterValues) readFile(m *model.Mapping, path, section string) error {
	names := make([]string, len(m.Parameters))
	for i, parameter := range m.Parameters {
		names[i] = parameter.Name
	}
	file, err := paramfile.Read(path, names)
	if err != nil {
		return err
	}
	for i, parameter := range m.Parameters {
		if v.given[i] != nil {
			continue
		}
		found, err := file.Lookup(parameter.Name, m.Name, section)
		switch {
		case err != nil:
			return err
		case found.Where == "":
		case found.Text == "" || parameter.Type.Base != model.String && strings.TrimSpace(found.Text) == "":
			v.empty[i], err = plan.ParameterValue(parameter, new(emptyText(parameter.Type.Base)))
		default:
			v.given[i], err = filedValue(parameter, found.Text)
		}
		if err != nil {
			return fmt.Errorf("parameter %s, %s: %w", parameter.Name, found.Where, err)
		}
	}
	for _, note := range file.Ignored(m.Name, section) {
		v.IgnoredLines = append(v.IgnoredLines, model.Problem{Severity: model.Warning, Message: note})
	}
	return nil
}

// emptyText spells the value with which PowerCenter starts a parameter that has no other.
func emptyText(base model.Base) string {
	switch {
	case base.IsNumber():
		return "0"
	case base == model.Time:
		return "00:00:00"
	case base.IsTemporal():
		return "1753-01-01"
	}
	return ""
}

// filedValue reads a value of a parameter file. PowerCenter writes its dates month first, whatever the country.
func filedValue(parameter model.Parameter, text string) (*value.Column, error) {
	column, err := givenValue(parameter, text)
	if base := parameter.Type.Base; err == nil || base != model.Date && base != model.Datetime {
		return column, err
	}
	iso, ok := value.ParameterDateAsISO(text)
	if !ok {
		return nil, fmt.Errorf("%s is not a %s: write YYYY-MM-DD, MM/DD/YYYY or MM/DD/RR, and any time as HH24:MI:SS",
			value.Quote([]byte(text)), parameter.Type.Base)
	}
	return givenValue(parameter, iso)
}

// givenValue is [parameterValue] for a value from outside the mapping, which is never truncated.
func givenValue(parameter model.Parameter, text string) (*value.Column, error) {
	column, err := plan.ParameterValue(parameter, &text)
	if err == nil && column.WasCut(0) {
		err = fmt.Errorf("%s is too long for %s: give the parameter a longer type",
			value.Quote([]byte(text)), parameter.Type)
	}
	return column, err
}
