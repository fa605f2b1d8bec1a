package datapane

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
	"mapwright/ui/grid"
	"mapwright/ui/previewgrid"
	"mapwright/ui/sketch"
)

func (p *Pane) blankText(node *model.Node, result *runtime.NodePreview, table *preview.Table) string {
	switch {
	case len(p.workspace.Mapping().Nodes) == 0:
		return "Add a source, or drop a data file on the canvas. Its rows appear here."
	case node == nil:
		return "Select a node to see its rows."
	case p.stale && len(table.Columns) == 0:
		return "Resume the preview to see this node's rows."
	case len(node.Ports) == 0 && node.Kind().Stream == model.Originates && node.Database() != nil:
		return "Choose a table in the inspector, or write a query there."
	case len(node.Ports) == 0 && node.Kind().Stream == model.Originates:
		return "Choose a file in the inspector, or type sample rows there."
	case len(table.Columns) == 0 && len(node.Ports) == 0 && node.Kind().Stream != model.Supplies:
		return "Drag another node's header onto this one, and its rows appear here."
	case node.Kind().Stream == model.Supplies && table.Len() == 0 && !result.Broken:
		return "No numbers yet. They are given to the rows of the nodes that NEXTVAL is linked into."
	case table.Len() == 0 && table.Dropped() > 0:
		return "No rows pass. Show the dropped rows, and click one to see why."
	case len(table.Columns) > 0 && table.Len() == 0 && result.BlockedBy == nil && result.Err == nil:
		if node.Kind().Stream == model.Originates {
			return "This source has no rows."
		}
		return "No rows get here. Select a source and click a row's number to see where that row stops."
	}
	return ""
}

// noteFor is the most important message to show beneath a table.
func (p *Pane) noteFor(table *preview.Table) (string, widget.Importance) {
	node, result := p.shownNode(), p.results[p.node]
	switch {
	case p.stale:
		return "The preview is paused, so these rows are from before your latest edits.", widget.WarningImportance
	case p.err != nil:
		return form.Sentence(p.workspace.Explain(p.err)), widget.DangerImportance
	case node == nil || result == nil:
		return "", widget.LowImportance
	case needsPermission(p.cause(result)):
		return p.workspace.Explain(p.cause(result)), widget.WarningImportance
	case p.lacksTable(node, result) && p.workspace.Local().Tables != "":
		return p.workspace.Explain(p.cause(result)), widget.WarningImportance
	case p.lacksTable(node, result):
		return strconv.Quote(cmp.Or(result.BlockedBy, node).Name) +
			" needs data: choose its database, or use local tables.", widget.WarningImportance
	case errors.Is(p.cause(result), runtime.ErrCommandNotRun):
		return strconv.Quote(cmp.Or(result.BlockedBy, node).Name) +
			" reads from a command, which a preview never runs: give it sample rows.", widget.WarningImportance
	case errors.Is(p.cause(result), runtime.ErrNeedsData):
		return strconv.Quote(cmp.Or(result.BlockedBy, node).Name) +
			" needs data: choose its file or database, or give it sample rows.", widget.WarningImportance
	case p.cause(result) != nil:
		return p.workspace.Explain(p.cause(result)), widget.DangerImportance
	case result.BlockedBy != nil:
		return fmt.Sprintf("No rows get past %q until you fix it.%s", result.BlockedBy.Name,
			p.firstProblem(result.BlockedBy)), widget.WarningImportance
	case result.Broken && table.Len() > 0 && node.Kind().SideGroup != model.MainGroup:
		return "This node has an error, so these are the rows that reach it, one input after the other.",
			widget.WarningImportance
	case result.Broken && len(table.Columns) > 0:
		return "This node has an error, so only the values that do not depend on the error are shown.",
			widget.WarningImportance
	case result.Broken:
		return strings.TrimSpace(p.firstProblem(node)), widget.WarningImportance
	}
	if result.OverRejectLimit != nil {
		return "A run would stop here: " + p.workspace.Explain(result.OverRejectLimit.Err), widget.DangerImportance
	}
	if row := previewgrid.NextFailed(table, 0); row >= 0 {
		return p.explainFailure(table.Failure(row))
	}
	var remarks []string
	importance := widget.LowImportance
	warnings := slices.Clone(result.Warnings)
	for _, note := range []string{result.MissingRows, result.LeftOutSQL} {
		if note != "" {
			warnings = append(warnings, errors.New(note))
		}
	}
	for _, warning := range warnings {
		remarks = append(remarks, form.Sentence(p.workspace.Explain(warning))+".")
		importance = widget.WarningImportance
	}
	// Rows that continue without a match look like any others, and a narrow bar cuts off their count.
	if lookup, ok := node.Settings.(*model.Lookup); ok && lookup.NoMatch == model.KeepUnmatched &&
		result.Unmatched() > 0 {
		remarks = append(remarks, "The lookup found no match for "+form.Plural(result.Unmatched(), "row")+".")
		importance = widget.WarningImportance
	}
	// The counts end with the target's name, so they are repeated here if the bar is too narrow for them.
	counts := p.countsText(node, result)
	if node.Kind().Stream == model.Ends &&
		(sketch.Pen{}).Measure(counts).Width > p.counts.Size().Width-2*theme.InnerPadding() {
		remarks = append(remarks, counts+".")
	}
	if source, ok := node.Settings.(*model.Source); ok && len(source.Rows) > 0 {
		switch {
		case source.Database == nil && result.SampleNote != "": // That note says what a run reads.
			remarks = append(remarks, "These are the sample rows.")
		case source.File.Path != "":
			remarks = append(remarks, fmt.Sprintf(
				"These are the sample rows. A run reads %q. To see that here, remove them under Sample rows.",
				source.File.Path))
		case node.HasCommand():
			remarks = append(remarks, "These are the sample rows. A run reads from the command.")
		case source.NeedsData():
			remarks = append(remarks, "These are the sample rows. A run needs a file or a database for this source.")
		}
	}
	if result.SampleNote != "" {
		remarks = append(remarks, form.Sentence(result.SampleNote)+".")
	}
	if result.Partial {
		remarks = append(remarks, sampleRemark(node))
	}
	if result.Read > int64(cmp.Or(p.options.Sample, runtime.DefaultSample)) && p.options.Sample != runtime.AllRows &&
		node.Kind().Stream == model.Originates && !result.Partial {
		remarks = append(remarks,
			"All of this source was read, since a joiner's master or a lookup's reference needs every row.")
	}
	if table.Truncated {
		remarks = append(remarks, "Only the first "+form.Plural(table.Len(), "row")+" are listed.")
	}
	if remarks == nil && !p.hintSeen && table.Len() > 0 {
		return "Click a cell or a row's number to explain it. Right-click to filter or change.", widget.LowImportance
	}
	return strings.Join(remarks, " "), importance
}

// sampleRemark warns that the rows come from a sample, and says so if that changes their values too.
func sampleRemark(node *model.Node) string {
	remark := "Only a sample of the source was read"
	if caveat := node.SampleCaveat(); caveat != "" {
		remark += ", so " + caveat
	}
	return remark + ". A run reads all of it."
}

func (p *Pane) firstProblem(node *model.Node) string {
	if problems := p.workspace.ProblemsOf(node.ID); len(problems) > 0 {
		return " " + problems[0].Error()
	}
	return ""
}

// notedProblems returns the problems of the node that the note is about, unless the note is about none.
func (p *Pane) notedProblems(node *model.Node, result *runtime.NodePreview) []model.Problem {
	if node == nil || p.stale {
		return nil
	}
	problems := p.workspace.ProblemsOf(cmp.Or(result.BlockedBy, node).ID)
	return slices.DeleteFunc(problems, func(problem model.Problem) bool {
		return problem.Severity == model.Warning && !problem.InData
	})
}

func (p *Pane) explainFailure(failure *runtime.RowError) (string, widget.Importance) {
	outcome, importance := "A run would put this row in the rejects file.", widget.WarningImportance
	switch {
	case failure.Harmless:
		outcome = "No target uses this port, so the run ignores this error."
	case failure.IsSent:
		outcome, importance = "The row goes down the reject link.", widget.MediumImportance
	case runtime.StopsRun(p.workspace.Mapping(), failure):
		outcome, importance = "A run would stop here.", widget.DangerImportance
	}
	return p.workspace.Explain(failure) + ". " + outcome, importance
}

// explainCell shows the full value or error of a clicked cell.
func (p *Pane) explainCell(id grid.Cell) {
	table := p.grid.data
	if id.Row < 0 || id.Column < 0 || id.Row >= table.Len() {
		return
	}
	failure := table.Failure(id.Row)
	if failure == nil && id.Column < len(table.Columns) {
		column, cell := table.Columns[id.Column], table.Cell(id.Row, id.Column)
		failure = cell.Err
		if failure == nil {
			p.note.Tell(fmt.Sprintf("%s (%s): %s", column.Name, column.Type, describe(cell, column)),
				widget.MediumImportance)
		}
	}
	if failure != nil {
		p.note.Tell(p.explainFailure(failure))
	}
}

func describe(cell preview.Cell, column preview.Column) string {
	switch {
	case cell.State == preview.Null:
		return "NULL"
	case cell.State == preview.NotComputed:
		return "not computed"
	case column.Type.Base == model.String:
		return fmt.Sprintf("%q", cell.Text)
	}
	return cell.Text
}
