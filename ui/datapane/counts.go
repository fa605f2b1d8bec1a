package datapane

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/preview"
	"mapwright/ui/form"
)

func title(node *model.Node) string {
	if node == nil {
		return "Preview"
	}
	return "Rows at " + form.Shorten(node.Name, 24)
}

func tableName(table *preview.Table) string {
	if table.Name == "" {
		return "Output"
	}
	return filepath.Base(table.Name)
}

func (p *Pane) countsText(node *model.Node, result *runtime.NodePreview) string {
	if len(result.Outputs) == 0 || result.Broken || needsPermission(p.cause(result)) ||
		errors.Is(p.cause(result), runtime.ErrNeedsData) {
		return ""
	}
	parts, dropped := []string{form.Plural(result.Written, "row")}, "filtered"
	problems := p.workspace.AllProblems()
	stop := slices.IndexFunc(problems, func(problem model.Problem) bool { return problem.Severity == model.Error })
	switch {
	case p.workspace.Mapping().IsBoundary(node):
	case node.Kind().Stream == model.Ends && stop >= 0:
		parts[0] = fmt.Sprintf("A run would stop at %q, and write nothing", problems[stop].Subject)
	case node.Kind().Stream == model.Ends && node.Database() != nil:
		parts[0] = fmt.Sprintf("A run would write %s to %s", parts[0], node.Database().Subject())
	case node.Kind().Stream == model.Ends && len(result.Files) == 0:
		parts[0] = "No row names a file"
	case len(result.Files) == 1:
		parts[0] = fmt.Sprintf("A run would write %s to %q", parts[0], result.Files[0].Name)
	case node.Kind().Stream == model.Ends:
		parts[0] = fmt.Sprintf("A run would write %s to %s", parts[0], form.Plural(len(result.Files), "file"))
	case node.Kind().Stream == model.Supplies:
		parts[0] = form.Plural(result.Written, "number") + " given"
	case p.tracing.Graph().Vertex(node.ID).IsCalled():
		parts[0] = form.Plural(result.Written, "reference row") + ", for expressions to look up"
	case node.Kind().Stream == model.ChangesRows && node.Kind().SideGroup != model.MainGroup:
		parts[0] = fmt.Sprintf("%s in from both sides, %s out", form.Number(result.Read), form.Number(result.Written))
		dropped = "without a match"
	case result.Read != result.Written && node.Kind().Stream != model.Originates:
		parts[0] = fmt.Sprintf("%s in, %s out", form.Number(result.Read), form.Number(result.Written))
	}
	if result.Partial && node.Kind().Stream == model.Ends {
		parts[0] = strings.Replace(parts[0], "A run would write", "The sample gives", 1)
	}
	filtered := result.Filtered
	if unmatched := result.Unmatched(); unmatched > 0 {
		// A lookup drops no other rows, so they are not counted twice.
		filtered, dropped = unmatched, "without a match"
	}
	for _, count := range []struct {
		n    int64
		what string
	}{{filtered, dropped}, {result.Rejected, "failed"}, {result.Skipped, "blank"}, {result.Cut, "cut"}} {
		if count.n > 0 {
			parts = append(parts, form.Number(count.n)+" "+count.what)
		}
	}
	return strings.Join(parts, " · ")
}
