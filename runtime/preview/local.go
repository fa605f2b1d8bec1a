package preview

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/database/local"
	"mapwright/runtime/internal/database/local/tablefile"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/storage"
)

// ChangedRow is one row that a run would insert, update or delete: its Operation, and its Old and New cells.
type ChangedRow = local.ChangedRow

// TableChanges is the difference that a run would make to one local table, with its targets and with its SQL.
type TableChanges struct {
	local.Changes
	// Partial is set if a source has more rows than were read, so that a run may do more, or something else.
	Partial bool
}

// localTables is what a preview knows of its local tables.
type localTables struct {
	// scratch is nil if no node has any.
	scratch *storage.Scratch
	// stamps describes the tables that each node reads, and dependsOnJob marks the nodes whose rows may differ anyway.
	stamps       map[*model.Vertex]string
	dependsOnJob map[*model.Vertex]bool
	// serials has a number for each of those that no other preview has, so that no cache is used for them.
	serials map[*model.Vertex]int64
	// folderStamp describes the tables' files from before any was read.
	folderStamp string
	changes     []*TableChanges
	hasChanges  bool
	// onlyReads is set if no SQL and no target is to change the tables.
	onlyReads bool
}

var serialsMade atomic.Int64

func (p *preview) isLocal(v *model.Vertex) bool { return p.job.Paths.IsLocal(v.Node) }

// readsSamples reports whether a source shows its sample rows. Local tables come before those.
func (p *preview) readsSamples(v *model.Vertex) bool {
	return !p.isLocal(v) && job.ReadsSamples(v, true)
}

// sampleNote explains that a source's sample rows have not been through its SQL, or that a run reads made-up ones.
func (p *preview) sampleNote(v *model.Vertex) string {
	if v.Kind().Stream != model.Originates || v.SQL() == nil || !p.readsSamples(v) {
		return p.madeUpInRun(v)
	}
	return "these are its sample rows; to run its SQL, choose a folder of tables or remove the sample rows"
}

func (p *preview) localNodes(among []*model.Vertex) []*model.Vertex {
	// They are in the mapping's order, as in a run.
	return slices.DeleteFunc(slices.Clone(p.plan.Graph.Vertices), func(v *model.Vertex) bool {
		return !p.isLocal(v) || !slices.Contains(among, v) || p.plan.Steps[v].HasError
	})
}

// checkTables says why the preview cannot read the files that stand for a node's tables.
func (p *preview) checkTables(v *model.Vertex, options Options) error {
	if !options.AllowNetwork {
		if err := cmp.Or(job.LocalPath(options.Tables), job.LocalPath(p.job.Paths.GivenFile(v.Node))); err != nil {
			return err
		}
	}
	return p.job.CheckTables()
}

// openTables loads the local tables of some nodes. The caller must then call [preview.closeTables].
func (p *preview) openTables(ctx context.Context, among []*model.Vertex, options Options) (err error) {
	nodes := slices.DeleteFunc(p.localNodes(among), func(v *model.Vertex) bool {
		return p.checkTables(v, options) != nil
	})
	if len(nodes) == 0 {
		return nil
	}
	var cache *local.Cache
	if options.Cache != nil {
		cache = options.Cache.localTables()
	}
	p.tables.scratch, err = storage.NewScratch(ctx, p.job, nodes, p.job.Paths.TableFolder(cache), cache)
	if err != nil {
		return err
	}
	p.plan.Env.Tables = p.tables.scratch.Targets()
	p.tables.stamps, p.tables.dependsOnJob = map[*model.Vertex]string{}, map[*model.Vertex]bool{}
	for _, v := range nodes {
		stamp, isKnown := p.tables.scratch.Stamp(v)
		// A SQL transformation must make its changes again in every preview.
		isKnown = isKnown && (v.Kind() != model.SQLKind || !v.ChangesBySQL())
		p.tables.stamps[v], p.tables.dependsOnJob[v] = stamp, !isKnown || p.tables.scratch.Err(v) != nil
	}
	return nil
}

func (p *preview) closeTables() {
	if p.tables.scratch != nil {
		p.tables.scratch.Close()
	}
}

// tablesErr returns what has stopped a node that has local tables, or nil.
func (p *preview) tablesErr(v *model.Vertex) error {
	if !p.isLocal(v) || p.plan.Steps[v].HasError {
		return nil
	}
	if _, isOpen := p.tables.stamps[v]; !isOpen {
		return p.checkTables(v, p.options)
	}
	return p.tables.scratch.Err(v)
}

func (p *preview) readLocal(source *model.Vertex, fields []connect.Field, asText bool) (connect.Reader, error) {
	if _, isOpen := p.tables.stamps[source]; isOpen {
		return p.tables.scratch.Read(source, fields, asText)
	}
	if err := p.tablesErr(source); err != nil {
		return nil, err
	}
	// The node has an error in its settings, which is reported as that.
	return connect.OpenRows(nil, job.SampleRows, model.File{}, fields)
}

// stampOfTables describes all the files that may stand for the nodes' tables.
func (p *preview) stampOfTables(options Options) (stamp string) {
	nodes := p.localNodes(p.previewed)
	for _, v := range nodes {
		if path := p.job.Paths.GivenFile(v.Node); path != "" && p.checkTables(v, options) == nil {
			stamp += tablefile.Stamp(path)
		}
	}
	if len(nodes) > 0 && p.checkTables(nodes[0], options) == nil {
		stamp += p.job.Paths.TableFolder(nil).Stamp()
	}
	return stamp
}

// tableLoader is the [engine.Loader] of a preview that has local tables.
type tableLoader struct {
	*storage.Scratch
	preview *preview
}

// BeginStep notes the changes before the last step, whose nodes feed no target and so are no part of a run.
func (l tableLoader) BeginStep(order int) error {
	if order == math.MaxInt {
		if err := l.preview.noteChanges(); err != nil {
			return err
		}
	}
	return l.Scratch.BeginStep(order)
}

func (p *preview) noteChanges() error {
	if p.tables.scratch == nil || p.tables.hasChanges || p.isProbing {
		return nil
	}
	p.tables.hasChanges = true
	all, err := p.tables.scratch.Changes(p.plan.Env.Context, MaxTableRows)
	for _, changes := range all {
		p.tables.changes = append(p.tables.changes, &TableChanges{Changes: *changes})
	}
	return err
}

// finishChanges returns what a run would do to the tables. A run that would fail does nothing.
func (p *preview) finishChanges() []*TableChanges {
	isPartial := false
	for _, v := range p.plan.Graph.Vertices {
		node := p.nodes[v.ID]
		if v.Runs && (node.failed() || node.Fatal != nil || node.OverRejectLimit != nil) {
			return nil
		}
		isPartial = isPartial || v.Runs && node.Partial
	}
	return slices.DeleteFunc(p.tables.changes, func(c *TableChanges) bool {
		c.Partial = isPartial
		return !slices.ContainsFunc(c.Nodes, func(id model.NodeID) bool { return p.plan.Graph.Vertex(id).Runs })
	})
}
