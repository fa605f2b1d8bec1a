package database

import (
	"errors"
	"fmt"

	"mapwright/model"
	"mapwright/runtime/internal/value"
)

type Action uint8

const (
	Insert Action = iota
	Update
	Delete
	Upsert
	// Unmatched is the outcome for a key that no row has, and skip for a row that the table left out.
	Unmatched
	Skipped
)

var (
	actionsByMark = [...]Action{value.Insert: Insert, value.Update: Update, value.Delete: Delete}
	actionsByMode = [...]Action{model.WriteInsert: Insert, model.WriteTruncate: Insert, model.WriteUpdate: Update, model.WriteUpsert: Upsert}
)

// RowChange is what is to be done with a row, and then what was.
type RowChange struct {
	Row          int
	Wanted, Done Action
	// joined is set if the row is in a cycle of foreign keys with a later one.
	marked, Joined bool
}

// SetOutcome notes the outcome of an insert, an update or a delete. Found is set if a row is known to have had the key.
func (s *RowChange) SetOutcome(a Action, changed, found bool) {
	switch {
	case changed:
		s.Done = a
	case found || a == Insert:
		s.Done = Skipped
	default:
		s.Done = Unmatched
	}
}

// rowError is an error that one row is to blame for.
type rowError struct {
	port int
	// repeatsKey is set if the table has a row with the same key or unique value.
	repeatsKey bool
	error
}

func RefuseRow(reason string, repeatsKey bool) error {
	return &rowError{-1, repeatsKey, errors.New(reason)}
}

// RefuseValue is for a value that a column would keep only in a changed form.
func (b *BoundColumn) RefuseValue(text []byte, advice string) error {
	return &rowError{b.Port, false, fmt.Errorf("its column %s is %s, which would change %s: %s", b.Name, b.DeclaredType, value.Quote(text), advice)}
}
