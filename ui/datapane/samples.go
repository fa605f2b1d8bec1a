package datapane

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"mapwright/model"
	"mapwright/runtime"
	"mapwright/runtime/catalog/sample"
	"mapwright/ui/form"
	"mapwright/ui/workspace"
)

// lacksData reports whether a source stopped because its rows are not on this machine.
func lacksData(err error) bool {
	return errors.Is(err, runtime.ErrNeedsData) || errors.Is(err, runtime.ErrNoTableFile) ||
		errors.Is(err, fs.ErrNotExist)
}

// lacksTable reports whether a node has no rows because it, or a node before it, needs a local table.
func (p *previewer) lacksTable(node *model.Node, result *runtime.NodePreview) bool {
	return node != nil && lacksData(p.cause(result)) && workspace.TakesLocalTables(cmp.Or(result.BlockedBy, node))
}

// LacksRows reports whether the data of some source is not available.
func (p *previewer) LacksRows() bool { return p.sourcesWithoutData() != nil }

func (p *previewer) sourcesWithoutData() (sources []model.NodeID) {
	for _, node := range p.workspace.Mapping().Nodes {
		result := p.results[node.ID]
		if node.Kind().Stream == model.Originates && result != nil &&
			(lacksData(result.Err) || needsPermission(result.Err)) {
			sources = append(sources, node.ID)
		}
	}
	return sources
}

// FillSamples makes up rows for each source whose data is not available.
func (p *previewer) FillSamples() {
	if sources := p.sourcesWithoutData(); sources == nil {
		p.workspace.Say("Every source has rows. To replace the rows of a source, open its Sample rows tab.")
	} else if p.workspace.Apply(sample.Fill(sources...)) {
		p.workspace.Say(fmt.Sprintf("Made up %s each for %s. They are not real data: change them under Sample rows.",
			form.Plural(sample.Rows, "row"), form.Plural(len(sources), "source")))
	}
}
