package runtime

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"mapwright/model"
	"mapwright/runtime/commit"
	"mapwright/runtime/connect/database"
	"mapwright/runtime/transform"
)

// store is a database that a run reads, writes or both.
type store struct {
	at               database.Location
	sources, targets []*model.Vertex
	snapshot         *database.Snapshot
	transaction      *database.Transaction
	tables           []*loadedTable
	// built is set for a new SQLite file, which is staged and published like any other.
	built bool
	// waits is set when its targets are written only after every source has been read.
	waits bool
}

// loadedTable is a [transform.Table].
type loadedTable struct {
	*database.Load
	store  *store
	target *model.Vertex
	// write is the work that was put off, if any was.
	write       func() error
	onlyDeletes bool
}

func (t *loadedTable) Waits() bool { return t.store.waits }

func (t *loadedTable) Later(write func() error, onlyDeletes bool) {
	t.write, t.onlyDeletes = write, onlyDeletes
}

func (r *run) storeAt(at database.Location) *store {
	index := slices.IndexFunc(r.stores, func(s *store) bool { return s.at.Same(at) })
	if index < 0 {
		index, r.stores = len(r.stores), append(r.stores, &store{at: at})
	}
	return r.stores[index]
}

// findDatabases gathers the nodes by database, in the mapping's order. Its error names all that need data, files too.
func (r *run) findDatabases() error {
	var errs []error
	for _, v := range r.plan.graph.Vertices {
		source, reads := v.Settings.(*model.Source)
		if reads && (!v.Runs || readsSamples(source, false)) {
			continue
		}
		if v.Database() == nil {
			if file := v.File(); file != nil && file.NeedsData() {
				errs = append(errs, blame(v.Node, needsFile(v.Node)))
			}
			continue
		}
		at, err := r.locateDatabase(v)
		if err != nil {
			errs = append(errs, blame(v.Node, err))
			continue
		}
		if s := r.storeAt(at); reads {
			s.sources = append(s.sources, v)
		} else {
			s.targets = append(s.targets, v)
		}
	}
	return errors.Join(errs...)
}

// judge asks only the databases that the mapping writes, whatever a journal names.
func (r *run) judge(ctx context.Context) commit.Judge {
	return func(witness string) commit.Outcome {
		for _, v := range r.plan.graph.Vertices {
			if v.Kind().Stream != model.Ends || v.Database() == nil {
				continue
			}
			if at, err := r.locateDatabase(v); err == nil {
				if outcome := database.Judge(ctx, at, witness); outcome != commit.Unknown {
					return outcome
				}
			}
		}
		return commit.Unknown
	}
}

// snapshotOf returns what a source with a database reads.
func (r *run) snapshotOf(source *model.Vertex) *database.Snapshot {
	return r.stores[slices.IndexFunc(r.stores, func(s *store) bool { return slices.Contains(s.sources, source) })].snapshot
}

func (r *run) claimDatabases() error {
	for _, s := range r.stores {
		switch path := s.at.Path(); {
		case path == "":
		case s.targets == nil:
			r.protectDatabase(path, s.sources[0])
		default:
			for _, file := range sqliteFiles(path) {
				if err := r.claims.Claim(file, s.targets[0].Name); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// connect takes the targets' locks before the sources' snapshots, so that a run that had to wait for another sees its work.
func (r *run) connect(ctx context.Context) (err error) {
	r.plan.env.Tables = map[*model.Vertex]transform.Table{}
	for _, s := range r.stores {
		if s.targets != nil {
			if err := r.begin(ctx, s); err != nil {
				return blame(s.targets[0].Node, err)
			}
		}
	}
	for _, s := range r.stores {
		if s.sources != nil {
			if s.snapshot, err = database.OpenSnapshot(ctx, s.at); err != nil {
				return blame(s.sources[0].Node, err)
			}
		}
	}
	for _, s := range r.stores {
		if s.targets == nil {
			continue
		}
		// SQLite can write to a file only while nothing reads it.
		if s.waits = s.transaction.Ordered() || s.sources != nil && s.at.Path() != ""; !s.waits {
			if err := s.truncate(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) begin(ctx context.Context, s *store) (err error) {
	names := make([]string, len(s.targets))
	for i, v := range s.targets {
		if names[i], err = r.tableOf(v); err != nil {
			return blame(v.Node, err)
		}
	}
	_, err = os.Stat(s.at.Path())
	if s.built = s.at.Path() != "" && errors.Is(err, fs.ErrNotExist); s.built {
		var staging string
		if staging, err = r.committer.StageNew(s.at.Path()); err == nil {
			s.transaction, err = database.Build(ctx, s.at, staging)
		}
	} else {
		s.transaction, err = database.Begin(ctx, s.at, names)
	}
	if err != nil {
		return err
	}
	for i, v := range s.targets {
		load, err := s.transaction.Open(database.Target{
			Table: names[i], Write: v.Database().Write, Ports: v.Ports, Stored: transform.StoredPins(v), Key: v.Uses,
			Tolerant: r.mapping.OnError == model.RejectOnError,
		})
		if err != nil {
			return blame(v.Node, err)
		}
		table := &loadedTable{Load: load, store: s, target: v}
		s.tables, r.plan.env.Tables[v] = append(s.tables, table), table
	}
	return nil
}

func (s *store) tableOf(load *database.Load) *loadedTable {
	return s.tables[slices.IndexFunc(s.tables, func(t *loadedTable) bool { return t.Load == load })]
}

// truncate empties children before their parents.
func (s *store) truncate() error {
	for _, load := range s.transaction.Order(func(*database.Load) bool { return true }) {
		if err := load.Truncate(); err != nil {
			return blame(s.tableOf(load).target.Node, err)
		}
	}
	return nil
}

// writeHeld follows the last row of the last source.
func (r *run) writeHeld() error {
	for _, s := range r.stores {
		if s.snapshot != nil {
			s.snapshot.Close()
		}
		if !s.waits {
			continue
		}
		if err := s.truncate(); err != nil {
			return err
		}
		for _, load := range s.transaction.Order(func(l *database.Load) bool { return s.tableOf(l).onlyDeletes }) {
			if table := s.tableOf(load); table.write != nil {
				if err := transform.Safely(table.write); err != nil {
					return blame(table.target.Node, err)
				}
			}
		}
	}
	return nil
}

// transactions finishes the new SQLite files, and returns what is left to commit. Files come before servers,
// since only their commit can still be held up by a reader.
func (r *run) transactions() ([]commit.Transaction, error) {
	var files, servers []commit.Transaction
	for _, s := range r.stores {
		switch {
		case s.built:
			if err := s.transaction.Commit(); err != nil {
				return nil, blame(s.targets[0].Node, err)
			}
		case s.transaction == nil:
		case s.at.Path() != "":
			files = append(files, s.transaction)
		default:
			servers = append(servers, s.transaction)
		}
	}
	return append(files, servers...), nil
}

func (r *run) disconnect() {
	for _, s := range r.stores {
		if s.snapshot != nil {
			s.snapshot.Close()
		}
		if s.transaction != nil {
			s.transaction.Close()
		}
	}
}
