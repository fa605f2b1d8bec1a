package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/job"
)

// MissingParameters lists the parameters for which a run would have no value: they have no default,
// the options do not give one, and no earlier run has saved one.
func MissingParameters(m *model.Mapping, options Options) ([]model.Parameter, error) {
	j, err := job.New(m, options)
	if err != nil {
		return nil, err
	}
	if err := j.Resume(); err != nil {
		return nil, err
	}
	return j.MissingParameters(), nil
}

// CheckParameterValue reports why a run would refuse a text as the value of a parameter.
func CheckParameterValue(parameter model.Parameter, text string) error {
	return job.CheckValue(parameter, text)
}
