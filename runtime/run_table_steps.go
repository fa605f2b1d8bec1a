package runtime

import (
	"slices"

	"mapwright/model"
	"mapwright/runtime/internal/database"
	"mapwright/runtime/internal/plan"
	"mapwright/runtime/internal/transform"
)

func (s *store) isWrittenBefore(order int) bool {
	return slices.ContainsFunc(s.targets, func(target *model.Vertex) bool { return target.LoadOrder() < order })
}

func (s *store) loadsOf(order int) (loads []*database.Load) {
	for _, table := range s.tables {
		if table.target.LoadOrder() == order {
			loads = append(loads, table.Load)
		}
	}
	return loads
}

func (s *store) tableOf(load *database.Load) *loadedTable {
	return s.tables[slices.IndexFunc(s.tables, func(t *loadedTable) bool { return t.Load == load })]
}

// sourcesOf lists a database's sources that are read in the load steps from first to last.
func (r *run) sourcesOf(s *store, first, last int) []*model.Vertex {
	return slices.DeleteFunc(slices.Clone(s.sources), func(v *model.Vertex) bool {
		return r.plan.LoadOrders[v] < first || r.plan.LoadOrders[v] > last
	})
}

func (r *run) beginStepIn(s *store, order int) error {
	sources, loads := r.sourcesOf(s, order, order), s.loadsOf(order)
	if len(sources) > 0 && s.isWrittenBefore(order) {
		s.current = s.transaction.Snapshot()
	}
	if len(loads) == 0 {
		return nil
	}
	// One connection does one thing at a time, and SQLite can write to a file only while nothing reads it.
	s.waits = s.transaction.Ordered(loads) || s.current != nil || len(sources) > 0 && s.at.Path() != ""
	if s.waits {
		return nil
	}
	if len(sources) == 0 {
		s.stopReading(true)
	}
	return r.truncate(s, order)
}

// endStepIn writes the rows that had to wait.
func (r *run) endStepIn(s *store, order int) error {
	loads := s.loadsOf(order)
	s.stopReading(len(loads) > 0)
	if len(loads) == 0 || !s.waits {
		return nil
	}
	if err := r.truncate(s, order); err != nil {
		return err
	}
	for _, load := range s.transaction.Order(func(l *database.Load) bool { return s.tableOf(l).onlyDeletes }) {
		if table := s.tableOf(load); slices.Contains(loads, load) && table.write != nil {
			if err := transform.CatchPanic(table.write); err != nil {
				return plan.Blame(table.target.Node, err)
			}
		}
	}
	return nil
}

// stopReading ends the reads of a load step. Once the database is written, its first snapshot is of no more use either.
func (s *store) stopReading(isWritten bool) {
	if s.current != nil {
		s.current.Close()
		s.current = nil
	}
	if s.snapshot != nil && isWritten {
		s.snapshot.Close()
	}
}

// truncate empties the tables that are due in a load step, children before their parents.
func (r *run) truncate(s *store, order int) error {
	due, err := r.dueTruncations(s, order)
	if err != nil {
		return err
	}
	for _, load := range s.transaction.Order(func(*database.Load) bool { return true }) {
		if table := s.tableOf(load); slices.Contains(due, table) {
			table.truncated = true
			if err := load.Truncate(); err != nil {
				return plan.Blame(table.target.Node, err)
			}
		}
	}
	return nil
}

// dueTruncations returns the step's own, and those of later steps that must come first: one that would delete
// this step's rows, or one of a child table that keeps its parent from being emptied.
// A truncation never moves past a source that may read its table.
func (r *run) dueTruncations(s *store, order int) ([]*loadedTable, error) {
	var due, later []*loadedTable
	for _, table := range s.tables {
		switch {
		case table.Write != model.WriteTruncate || table.truncated:
		case table.target.LoadOrder() == order:
			due = append(due, table)
		default:
			isRead, err := r.isReadAfter(order, table)
			if err != nil {
				return nil, plan.Blame(table.target.Node, err)
			}
			if !isRead {
				later = append(later, table)
			}
		}
	}
	mustComeFirst := func(table *loadedTable) bool {
		return slices.ContainsFunc(s.loadsOf(order), table.SharesTable) ||
			slices.ContainsFunc(due, func(parent *loadedTable) bool { return table.RefersTo(parent.Load) })
	}
	for next := slices.IndexFunc(later, mustComeFirst); next >= 0; next = slices.IndexFunc(later, mustComeFirst) {
		due = append(due, later[next])
		later = slices.Delete(later, next, next+1)
	}
	return due, nil
}

// isReadAfter reports whether a source may read a target's table after a load step, and before the target writes.
func (r *run) isReadAfter(order int, table *loadedTable) (bool, error) {
	for _, source := range r.sourcesOf(table.store, order+1, table.target.LoadOrder()) {
		if reads, err := table.MayBeReadBy(r.Sources[source].Database.Source); reads || err != nil {
			return reads, err
		}
	}
	return false, nil
}
