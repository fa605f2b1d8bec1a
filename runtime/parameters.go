package runtime

import (
	"mapwright/model"
	"mapwright/runtime/internal/job"
)

// RunParameters tells what a run would start with.
type RunParameters struct {
	// Known has, by name, the values that come from the options, from an earlier run, or from the defaults.
	Known map[string]string
	// Missing lists the parameters that have no value.
	Missing []model.Parameter
}

// ParametersOfRun finds the values of a run's parameters. It reads the state that the last run saved.
func ParametersOfRun(m *model.Mapping, options Options) (RunParameters, error) {
	j, err := job.New(m, options)
	if err != nil {
		return RunParameters{}, err
	}
	if err := j.Resume(); err != nil {
		return RunParameters{}, err
	}
	return RunParameters{j.ParameterTexts(), j.MissingParameters()}, nil
}

// CheckParameterValue reports why a run would refuse a text as the value of a parameter.
func CheckParameterValue(parameter model.Parameter, text string) error {
	return job.CheckValue(parameter, text)
}
