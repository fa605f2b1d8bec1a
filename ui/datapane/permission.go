package datapane

import (
	"errors"
	"slices"

	"mapwright/model"
	"mapwright/runtime"
)

// AllowQuery lets the preview run a query as it now stands, and read the sources' tables.
func (p *previewer) AllowQuery(query string) {
	p.allowedQueries = append(p.allowedQueries, "", query)
	p.Reload()
}

// mayQuery is false while any query is one that the user has not asked for, such as one that is half typed.
func (p *previewer) mayQuery(m *model.Mapping) bool {
	return !slices.ContainsFunc(queriesOf(m), func(query string) bool {
		return !slices.Contains(p.allowedQueries, query)
	})
}

// queriesOf has an empty query for a source that reads a table.
func queriesOf(m *model.Mapping) (queries []string) {
	for _, node := range m.Nodes {
		if source, ok := node.Settings.(*model.Source); ok && source.Database != nil {
			queries = append(queries, source.Database.Query)
		}
	}
	return queries
}

// needsPermission reports whether a preview stopped only because it needs permission to read something.
func needsPermission(err error) bool {
	return errors.Is(err, runtime.ErrNetworkPath) || errors.Is(err, runtime.ErrDatabase)
}

// Options returns what the user has let the preview read.
func (p *previewer) Options() runtime.PreviewOptions {
	return runtime.PreviewOptions{
		Options: p.workspace.Options(), Sample: p.options.Sample,
		AllowNetwork: p.options.AllowNetwork, AllowDatabases: p.mayQuery(p.workspace.Mapping()),
	}
}
