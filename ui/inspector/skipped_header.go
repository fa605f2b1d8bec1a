package inspector

import (
	"context"
	"slices"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog"
)

// fileInspection finds the columns of a source's file, and the settings with which to read them.
type fileInspection func(context.Context, *model.Mapping, model.NodeID, runtime.Options) (catalog.FileSketch, error)

// maySkipHeader reports whether a file's header may be among the lines that it skips, as in an imported source.
func maySkipHeader(file model.File) bool { return file.Header == model.NoHeader && file.Skip > 0 }

// withSkippedHeader makes the last skipped line the header, so that the rows and their columns stay the same.
func withSkippedHeader(file model.File) model.File {
	file.Header, file.Skip, file.Bind = model.WithHeader, file.Skip-1, model.BindByPosition
	return file
}

// inspectAs inspects a source as if it had other settings.
func inspectAs(
	ctx context.Context, m *model.Mapping, id model.NodeID, options runtime.Options, file model.File,
) (catalog.FileSketch, error) {
	changed, err := m.With(model.ChangeNode(id, func(n *model.Node) { *n.File() = file }))
	if err != nil {
		return catalog.FileSketch{}, err
	}
	return catalog.Inspect(ctx, changed, id, options)
}

// findHeader is for a file that skipped lines and is now said to have a header. That is the last skipped line if it
// belongs to the table. It is the first row only if that names a port, or if the ports have no names yet.
func findHeader(before model.File) fileInspection {
	return func(
		ctx context.Context, m *model.Mapping, id model.NodeID, options runtime.Options,
	) (catalog.FileSketch, error) {
		node, unskipped := m.Node(id), before
		unskipped.Header = model.WithHeader
		above, err := inspectAs(ctx, m, id, options, withSkippedHeader(before))
		below, belowErr := inspectAs(ctx, m, id, options, unskipped)
		switch {
		case belowErr == nil && countNamed(node, below) > countNamed(node, above):
			return below, nil
		case err != nil:
			return above, err
		case belowErr != nil || len(above.Ports) == len(below.Ports) &&
			!slices.EqualFunc(above.Ports, below.Ports, sameColumn):
			if !hasOwnNames(node) {
				above.File.Bind = before.Bind
			}
			return above, nil
		case !hasOwnNames(node) || countNamed(node, below) > 0:
			return below, nil
		}
		unchanged := catalog.FileSketch{File: before}
		unchanged.Notes = []string{"its first row names none of the ports, so it stays a row"}
		for _, port := range columnPorts(node) {
			unchanged.Ports = append(unchanged.Ports, *port)
		}
		return unchanged, nil
	}
}

// inspectForNames takes the names from a skipped header if the ports cannot be matched by position.
func inspectForNames(
	ctx context.Context, m *model.Mapping, id model.NodeID, options runtime.Options,
) (catalog.FileSketch, error) {
	node := m.Node(id)
	sketch, err := catalog.Inspect(ctx, m, id, options)
	if err == nil && maySkipHeader(*node.File()) && !fits(node, sketch) {
		named, err := inspectAs(ctx, m, id, options, withSkippedHeader(*node.File()))
		if err == nil && countNamed(node, named) > 0 {
			return named, nil
		}
	}
	return sketch, err
}

// keepSkippedHeader is given another file that was inspected without the source's skip. It brings the skip back if
// the lines are not rows. Where nothing tells, it does so only for a layout that a job stated.
func keepSkippedHeader(
	ctx context.Context, m *model.Mapping, id model.NodeID, options runtime.Options, whole catalog.FileSketch,
) catalog.FileSketch {
	node, file := m.Node(id), whole.File
	file.Skip = max(file.Skip, node.File().Skip)
	if header, err := inspectAs(ctx, m, id, options, withSkippedHeader(file)); err == nil &&
		countNamed(node, header) > 0 {
		whole.File = file
		return whole
	}
	rest, err := inspectAs(ctx, m, id, options, file)
	if err != nil || len(rest.Ports) != len(whole.Ports) {
		return whole
	}
	isText := func(port model.Port) bool { return port.Type.Base == model.String }
	areRows := slices.EqualFunc(whole.Ports, rest.Ports, func(a, b model.Port) bool { return isText(a) == isText(b) })
	hasTypes := slices.ContainsFunc(rest.Ports, func(port model.Port) bool { return !isText(port) })
	if areRows && (hasTypes || !hasStatedLayout(m, *node.File())) {
		return whole
	}
	return rest
}

// hasStatedLayout reports whether a file's settings came from an imported job, and so were not guessed.
func hasStatedLayout(m *model.Mapping, file model.File) bool {
	return !bindsByName(file) &&
		(m.Conversions == model.PowerCenterConversions || m.Conversions == model.DataStageConversions)
}

// countNamed counts the ports that have a column of their name. A number such as COLUMN1 is no name.
func countNamed(n *model.Node, sketch catalog.FileSketch) (count int) {
	for _, port := range columnPorts(n) {
		if !numberedColumn.MatchString(port.ColumnName()) && hasColumn(sketch.Ports, *port) {
			count++
		}
	}
	return count
}

func hasOwnNames(n *model.Node) bool {
	return slices.ContainsFunc(columnPorts(n), func(p *model.Port) bool { return !numberedColumn.MatchString(p.Name) })
}
