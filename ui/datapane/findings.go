package datapane

import (
	"cmp"
	"errors"

	"mapwright/model"
	"mapwright/runtime"
)

// findings lists what stopped each node in the preview, or would stop a run there.
func (p *previewer) findings() []model.Problem {
	var findings []model.Problem
	for _, parameter := range p.workspace.Mapping().Parameters {
		if parameter.Default == nil {
			findings = append(findings, model.Problem{
				Severity: model.Warning, Subject: "$$" + parameter.Name,
				Message: "it has no default, so it is NULL in the preview, " +
					"and a run that reads it stops unless it is given a value",
			})
		}
	}
	for _, v := range p.workspace.Graph().Vertices {
		result := p.results[v.ID]
		if result != nil && result.OverRejectLimit != nil {
			findings = append(findings, v.ProblemAt(model.Place{}, p.workspace.Explain(result.OverRejectLimit.Err)))
		}
		// A node that needs data already has a problem that says so.
		if result == nil || result.Broken || result.Fatal == nil && result.Err == nil || needsPermission(result.Err) ||
			errors.Is(result.Err, runtime.ErrNeedsData) {
			continue
		}
		var finding model.Problem
		if failure, ok := errors.AsType[*runtime.NodeError](result.Err); ok {
			finding = v.ProblemAt(model.Place{}, p.workspace.Explain(failure.Err))
		} else if failure, ok := errors.AsType[*runtime.RowError](cmp.Or[error](result.Err, result.Fatal)); ok {
			finding = v.ProblemAt(failure.Place, p.workspace.Explain(errors.New(whyFailed(failure))))
		}
		if !v.Runs {
			finding.Severity = model.Dormant
		}
		findings = append(findings, finding)
	}
	return findings
}
