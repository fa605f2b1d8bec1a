package runtime

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/commit"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/job"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
)

// store is a database that a run reads, writes or both.
type store struct {
	at               database.Location
	sources, targets []*model.Vertex
	// snapshot shows the database as the run found it, and current as the earlier load steps left it.
	snapshot, current *database.Snapshot
	transaction       *database.Transaction
	tables            []*loadedTable
	// built is set for a new SQLite file, which is staged and published like any other.
	built bool
	// original is the real SQLite file that a trial's starts as a copy of, since a later load step reads it.
	original string
	// waits is set when this load step's targets are written only after its sources have been read.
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
	truncated   bool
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
	for _, v := range r.plan.Graph.Vertices {
		source, reads := v.Settings.(*model.Source)
		if reads && (!v.Runs || job.ReadsSamples(source, false)) {
			continue
		}
		if v.Database() == nil {
			if file := v.File(); file != nil && file.NeedsData() {
				errs = append(errs, plan.Blame(v.Node, job.NeedsFile(v.Node)))
			}
			continue
		}
		at, err := r.LocateDatabase(v)
		if err != nil {
			errs = append(errs, plan.Blame(v.Node, err))
			continue
		}
		if reads {
			r.addDatabaseReader(v, at)
		} else {
			s := r.storeAt(at)
			s.targets = append(s.targets, v)
		}
	}
	return errors.Join(errs...)
}

// addDatabaseReader has a source follow an earlier step's target, whose SQLite file OutDir may have moved.
func (r *run) addDatabaseReader(source *model.Vertex, at database.Location) {
	original := at
	if writers := r.EarlierWriters(r.plan, source); writers != nil {
		at, _ = r.LocateDatabase(writers[0]) // It is known to have a location.
	}
	s := r.storeAt(at)
	s.sources = append(s.sources, source)
	if !at.Same(original) {
		s.original = original.Path()
	}
}

// judge asks only the databases that the mapping writes, whatever a journal names.
func (r *run) judge(ctx context.Context) commit.OutcomeFunc {
	return func(witness string) commit.Outcome {
		for _, v := range r.plan.Graph.Vertices {
			if v.Kind().Stream != model.Ends || v.Database() == nil {
				continue
			}
			if at, err := r.LocateDatabase(v); err == nil {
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
	s := r.stores[slices.IndexFunc(r.stores, func(s *store) bool { return slices.Contains(s.sources, source) })]
	return cmp.Or(s.current, s.snapshot)
}

func (r *run) claimDatabases() error {
	for _, s := range r.stores {
		switch path := s.at.Path(); {
		case path == "":
		case s.targets == nil:
			r.ProtectDatabase(path, s.sources[0])
		default:
			for _, file := range job.SqliteFiles(path) {
				if err := r.Claims.Claim(file, s.targets[0].Name); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// connect takes the targets' locks before the sources' snapshots, so that a run that had to wait for another sees its work.
func (r *run) connect(ctx context.Context) (err error) {
	r.plan.Env.Tables = map[*model.Vertex]transform.Table{}
	for _, s := range r.stores {
		if s.targets != nil {
			if err := r.begin(ctx, s); err != nil {
				return plan.Blame(s.targets[0].Node, err)
			}
		}
	}
	for _, s := range r.stores {
		// A source of a later step reads through the run's own transaction.
		if first := slices.IndexFunc(s.sources, func(v *model.Vertex) bool { return !s.isWrittenBefore(r.plan.LoadOrders[v]) }); first >= 0 {
			if s.snapshot, err = database.OpenSnapshot(ctx, s.at); err != nil {
				return plan.Blame(s.sources[first].Node, err)
			}
		}
	}
	return nil
}

func (r *run) begin(ctx context.Context, s *store) (err error) {
	names := make([]string, len(s.targets))
	for i, v := range s.targets {
		if names[i], err = r.TableOf(v); err != nil {
			return plan.Blame(v.Node, err)
		}
	}
	_, err = os.Stat(s.at.Path())
	if s.built = s.at.Path() != "" && errors.Is(err, fs.ErrNotExist); s.built {
		s.transaction, err = r.build(ctx, s)
	} else {
		s.transaction, err = database.Begin(ctx, s.at, names)
	}
	if err != nil {
		return err
	}
	for i, v := range s.targets {
		load, err := s.transaction.Open(database.Target{
			Table: names[i], Write: v.Database().Write, Ports: v.Ports, Stored: transform.StoredPins(v), Key: v.Uses,
			Tolerant: r.Mapping.OnError == model.RejectOnError,
		})
		if err != nil {
			return plan.Blame(v.Node, err)
		}
		table := &loadedTable{Load: load, store: s, target: v}
		s.tables, r.plan.Env.Tables[v] = append(s.tables, table), table
	}
	return nil
}

// build starts a SQLite file that does not exist yet.
func (r *run) build(ctx context.Context, s *store) (*database.Transaction, error) {
	staging, err := r.committer.StageNew(s.at.Path(), commit.ReadersOf([]string{s.original}, s.at.Path()))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(s.original); err == nil {
		if err := database.CopyFile(ctx, s.original, staging); err != nil {
			return nil, err
		}
	}
	return database.Build(ctx, s.at, staging)
}

// transactions finishes the new SQLite files, and returns what is left to commit. Files come before servers,
// since only their commit can still be held up by a reader.
func (r *run) transactions() ([]commit.Transaction, error) {
	var files, servers []commit.Transaction
	for _, s := range r.stores {
		switch {
		case s.built:
			if err := s.transaction.Commit(); err != nil {
				return nil, plan.Blame(s.targets[0].Node, err)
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
		s.stopReading(true)
		if s.transaction != nil {
			s.transaction.Close()
		}
	}
}
