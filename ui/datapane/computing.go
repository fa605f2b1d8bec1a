package datapane

import (
	"cmp"
	"context"
	"errors"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/workspace"
)

// Sync starts a new preview, unless nothing has changed that could alter a row.
func (p *Pane) Sync() {
	if p.started == nil || p.options.Path != p.workspace.Path() ||
		!workspace.SameLogic(p.started, p.workspace.Mapping()) {
		p.invalidate()
	} else if p.stale {
		p.compute() // An undo restored the state of the rows that are shown, but its findings were dropped.
	}
	p.syncProblems()
}

func (p *Pane) invalidate() {
	if !p.paused {
		p.compute()
		return
	}
	// Findings point to ports by their places, which an edit may have changed.
	p.task.Cancel()
	p.stale, p.workspace.Findings = true, nil
	p.working.Hide()
	p.display()
	p.onPick(workspace.Moved)
}

// Reload reads the sources again, even while the preview is paused.
func (p *Pane) Reload() {
	p.options.Cache = &preview.Cache{}
	p.compute()
}

// compute starts a new preview, and cancels one that is under way.
func (p *Pane) compute() {
	p.started, p.options.Options = p.workspace.Mapping(), p.workspace.Options()
	p.options.AllowDatabases = p.mayQuery(p.started)
	m, options, known := p.started, p.options, p.dropsNulls
	// A small sample finishes so quickly that "Working…" would only flicker.
	form.SetVisible(p.working, options.Sample == runtime.AllRows || options.Sample > runtime.DefaultSample)
	p.task.Start(func(ctx context.Context) func() {
		tracing, err := runtime.Trace(ctx, m, options)
		dropsNulls := filtersThatDropNulls(ctx, tracing, known)
		return func() {
			p.tracing, p.results, p.err, p.stale, p.dropsNulls = tracing, nil, err, false, dropsNulls
			if err == nil {
				p.results = tracing.Nodes
			}
			p.workspace.Findings = p.findings()
			p.working.Hide()
			p.display()
			p.syncProblems()
			p.OnResult()
			if then := p.afterNext; then != nil {
				p.afterNext = nil
				then()
			}
		}
	})
}

// AfterNext calls then once, when the next rows have arrived.
func (p *Pane) AfterNext(then func()) { p.afterNext = then }

// Stop cancels the preview that is under way.
func (p *Pane) Stop() {
	p.task.Cancel()
	p.profile.task.Cancel()
	p.finder.stop()
}

// Result returns the latest rows of a node, or nil.
func (p *Pane) Result(node model.NodeID) *runtime.NodePreview { return p.results[node] }

// findings lists what stopped each node in the preview, or would stop a run there.
func (p *Pane) findings() []model.Problem {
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

// TogglePause stops the preview from following the edits, or lets it catch up.
func (p *Pane) TogglePause() {
	p.paused = !p.paused
	p.pause.Name, p.pause.Icon, p.pause.Importance = pauseLabel, theme.MediaPauseIcon(), widget.LowImportance
	if p.paused {
		p.pause.Name, p.pause.Icon, p.pause.Importance = resumeLabel, theme.MediaPlayIcon(), widget.WarningImportance
	}
	p.pause.Refresh()
	if !p.paused && p.stale {
		p.compute()
	}
}
