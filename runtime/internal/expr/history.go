package expr

import (
	"fmt"
	"slices"

	"mapwright/model"
)

// History is what one call of a [Running] function remembers: an entry for each row that it has seen.
// The engine evaluates rows before it knows that they will succeed, so recent entries can be taken back.
type History[T any] struct {
	entries []T
	// rows has the row of each of the last entries, which are not settled yet.
	rows []int
	keep int
}

// FollowRows makes one call [Running], for a function that is not always so.
// Its error, which starts with name, says that the call is where rows cannot be followed.
func (c *Call) FollowRows(name string) error {
	formula := c.Formula()
	kind, field := formula.Outline().Kind(), formula.Place.Field
	seesRowsInOrder := kind == model.ExpressionKind && field == model.FieldExpr ||
		field == model.FieldCondition && kind != model.TransactionControlKind
	if !seesRowsInOrder {
		return fmt.Errorf("%s depends on earlier rows, so it works only in a variable or output "+
			"of an expression node, or in the condition of a filter, router or update strategy", name)
	}
	c.traits |= Running
	c.compiler.program.Traits |= Running
	return nil
}

// NewHistory returns the history of a call. It holds on to at least the last keep entries.
func NewHistory[T any](call *Call, keep int) *History[T] {
	h := &History[T]{keep: keep}
	call.compiler.program.histories = append(call.compiler.program.histories, h)
	return h
}

// Add records the entry of a row, which must come after all the rows so far.
func (h *History[T]) Add(row int, entry T) {
	h.entries, h.rows = append(h.entries, entry), append(h.rows, row)
}

// Back returns the entry that is n before the next one, so 1 is the latest, and whether there is one.
func (h *History[T]) Back(n int) (entry T, ok bool) {
	if n > len(h.entries) {
		return entry, false
	}
	return h.entries[len(h.entries)-n], true
}

func (h *History[T]) confirmThrough(through int) {
	kept, _ := slices.BinarySearch(h.rows, through+1)
	h.entries, h.rows = h.entries[:len(h.entries)-len(h.rows)+kept], h.rows[:0]
	if spare := len(h.entries) - h.keep; spare > h.keep {
		h.entries = slices.Delete(h.entries, 0, spare)
	}
}
