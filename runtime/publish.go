package runtime

import (
	"errors"

	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/paramfile"
)

func (r *run) publish() (*Report, error) {
	r.report.Variables = r.plan.LastValues()
	if err := errors.Join(r.rejects.close(), r.stageParameters()); err != nil {
		return nil, err
	}
	transactions, err := r.transactions()
	if err != nil {
		return nil, err
	}
	if err := r.stageState(len(transactions)); err != nil {
		return nil, err
	}
	if err := r.committer.Publish(transactions...); err != nil {
		return nil, err
	}
	r.reportTables(transactions)
	r.report.Files = make([]FileReport, len(r.writers))
	for i, writer := range r.writers {
		r.report.Files[i] = writer.FileReport
	}
	if r.rejects.rows > 0 {
		r.report.Rejects = &FileReport{Path: r.rejects.path, Rows: r.rejects.rows}
	}
	r.report.Recovered, r.writers = r.committer.Recovered(), nil
	return &r.report, nil
}

func (r *run) abort() {
	r.disconnect()
	for _, writer := range r.writers {
		writer.Abort()
	}
	if r.committer != nil {
		r.committer.Abort()
	}
}

// reserveNumbers saves the sequences before several databases are committed. If only the first is, it keeps
// this run's numbers, and no later run may give them again. The variables stay old, so that the rows are read again.
func (r *run) reserveNumbers() error {
	data, err := r.saved.Encode()
	if err != nil {
		return err
	}
	return commit.WriteFile(r.StatePath(), data)
}

func (r *run) stageState(transactions int) error {
	if r.saved == nil {
		return nil
	}
	r.saved.UpdateSequences(r.plan)
	if transactions > 1 && len(r.saved.Sequences) > 0 {
		if err := r.reserveNumbers(); err != nil {
			return err
		}
	}
	r.saved.UpdateVariables(r.plan)
	if r.IsTrial {
		r.report.TrialState = r.StatePath()
	}
	data, err := r.saved.Encode()
	if err != nil {
		return err
	}
	file, err := r.committer.Stage(r.StatePath())
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

func (r *run) stageParameters() error {
	if r.parameterOut == "" {
		return nil
	}
	file, err := r.committer.Stage(r.parameterOut)
	if err != nil {
		return err
	}
	var values []paramfile.Value
	for _, variable := range r.report.Variables {
		values = append(values, paramfile.Value{Name: variable.Name, Text: variable.Value})
	}
	return paramfile.Write(file, values)
}
