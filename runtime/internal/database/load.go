package database

import (
	"errors"
	"fmt"
	"math"

	"mapwright/model"
	"mapwright/runtime/internal/connect"
	"mapwright/runtime/internal/value"
)

// Load is a target at work on its table.
type Load struct {
	Target
	Counts
	transaction *Transaction
	layout      *layout
	apply       applier
	steps       []step
}

// Counts are what a target has done to its table.
type Counts struct {
	Created bool `json:"created,omitzero"`
	// Emptied is the rows that the table had before it was truncated.
	Emptied  int64 `json:"emptied,omitzero"`
	Inserted int64 `json:"inserted"`
	Updated  int64 `json:"updated"`
	Deleted  int64 `json:"deleted"`
	// Unmatched is the updates and deletes that found no row with their key.
	Unmatched int64 `json:"unmatched"`
	// FirstUnmatched is where the first of those was read.
	FirstUnmatched value.Origin `json:"-"`
	// Skipped is the rows that the table left out without an error, and FirstSkipped where the first was read.
	Skipped      int64        `json:"skipped,omitzero"`
	FirstSkipped value.Origin `json:"-"`
	// Rounded is the times that had a finer fraction of a second than their column holds.
	Rounded int64 `json:"rounded,omitzero"`
}

// refusal is an error that one row is to blame for.
type refusal struct {
	port int
	// repeatsKey is set if the table has a row with the same key or unique value.
	repeatsKey bool
	error
}

func refuseRow(reason string, repeatsKey bool) error {
	return &refusal{-1, repeatsKey, errors.New(reason)}
}

// refuseValue is for a value that a column would keep only in a changed form.
func (b *binding) refuseValue(text []byte, advice string) error {
	return &refusal{b.port, false, fmt.Errorf("its column %s is %s, which would change %s: %s", b.name, b.declared, value.Quote(text), advice)}
}

type action uint8

const (
	insert action = iota
	update
	remove
	upsert
	// nothing is the outcome for a key that no row has, and skip for a row that the table left out.
	nothing
	skip
)

var (
	actionsByMark = [...]action{value.Insert: insert, value.Update: update, value.Delete: remove}
	actionsByMode = [...]action{model.WriteInsert: insert, model.WriteTruncate: insert, model.WriteUpdate: update, model.WriteUpsert: upsert}
)

// step is what is to be done with a row, and then what was.
type step struct {
	row          int
	wanted, done action
	// joined is set if the row is in a cycle of foreign keys with a later one.
	marked, joined bool
}

// settle notes the outcome of an insert, an update or a delete. Found is set if a row is known to have had the key.
func (s *step) settle(a action, changed, found bool) {
	switch {
	case changed:
		s.done = a
	case found || a == insert:
		s.done = skip
	default:
		s.done = nothing
	}
}

// Apply writes some of a batch's rows, in order. If they are marked, that overrides the target's mode.
// Those that are to be found must have a value in every port of the key.
func (l *Load) Apply(batch *value.Batch, rows value.Selection, marked bool) (connect.WriteResult, error) {
	return l.write(batch, rows, nil, marked)
}

func (l *Load) write(batch *value.Batch, rows value.Selection, joined []bool, marked bool) (connect.WriteResult, error) {
	l.steps = l.steps[:0]
	for _, row := range rows {
		wanted := actionsByMode[l.Write]
		if marked {
			wanted = actionsByMark[batch.Hidden[row].Operation]
		}
		l.steps = append(l.steps, step{row: row, wanted: wanted, marked: marked, joined: joined != nil && joined[row]})
	}
	var result connect.WriteResult
	err := l.attempt(batch, l.steps, &result)
	return result, err
}

// savepoint is set before each attempt. An applier may roll back to it, to apply the steps in another way.
const savepoint = "SAVEPOINT attempt"

// attempt applies the steps all at once. If a row is refused it takes them back and tries each half,
// so that clean data loads in bulk and a bad row costs a few more statements.
func (l *Load) attempt(batch *value.Batch, steps []step, result *connect.WriteResult) error {
	if len(steps) == 0 || len(result.Refused) > 0 && !l.Tolerant {
		return nil
	}
	if err := l.exec(savepoint); err != nil {
		return err
	}
	err := l.apply(l.transaction.ctx, batch, steps)
	if err == nil {
		l.count(batch, steps, result)
		return l.exec("RELEASE " + savepoint)
	}
	refused, ofRow := errors.AsType[*refusal](err)
	if !ofRow {
		return fmt.Errorf("cannot write table %s: %w", l.Table, err)
	}
	if undoing := l.exec("ROLLBACK TO " + savepoint + "; RELEASE " + savepoint); undoing != nil {
		// A SQLite table may ask for the whole transaction to be rolled back.
		return fmt.Errorf("table %s refuses a row (%w), and the run cannot go on without it: %w", l.Table, err, undoing)
	}
	if len(steps) == 1 {
		switch {
		case !refused.repeatsKey || steps[0].wanted != insert:
		case steps[0].marked:
			err = fmt.Errorf("%w; the row is marked DD_INSERT", err)
		case l.Write == model.WriteInsert:
			err = fmt.Errorf("%w; to change a row that is there, have the target update by key", err)
		}
		result.Refused = append(result.Refused, connect.RefusedRow{Row: steps[0].row, Port: refused.port, Err: fmt.Errorf("table %s refuses the row: %w", l.Table, err)})
		return nil
	}
	half := middle(steps)
	if err := l.attempt(batch, steps[:half], result); err != nil {
		return err
	}
	return l.attempt(batch, steps[half:], result)
}

func (l *Load) exec(statement string) error {
	_, err := l.transaction.session.exec(l.transaction.ctx, statement)
	return err
}

func (l *Load) count(batch *value.Batch, steps []step, result *connect.WriteResult) {
	for _, s := range steps {
		switch s.done {
		case insert:
			l.Inserted++
		case update:
			l.Updated++
		case remove:
			l.Deleted++
		case skip:
			if l.Skipped++; l.Skipped == 1 {
				l.FirstSkipped = batch.Hidden[s.row].Origin
			}
			result.Unwritten = append(result.Unwritten, s.row)
		default:
			if l.Unmatched++; l.Unmatched == 1 {
				l.FirstUnmatched = batch.Hidden[s.row].Origin
			}
			result.Unwritten = append(result.Unwritten, s.row)
		}
	}
	for _, b := range l.layout.stored {
		if !b.native || b.places == nil {
			continue
		}
		for _, s := range steps {
			if s.done <= update && b.roundsTime(batch.Columns[b.port], s.row) {
				l.Rounded++
			}
		}
	}
}

// roundsTime reports whether a value has a finer fraction of a second than its column holds.
func (b *binding) roundsTime(from *value.Column, row int) bool {
	const nanoPlaces = 9
	return b.native && b.places != nil && from.Base().IsTemporal() && !from.IsNull(row) &&
		from.Moment(row).Time().Nanosecond()%int(math.Pow10(nanoPlaces-*b.places)) != 0
}
