package transform

import (
	"cmp"

	"mapwright/runtime/internal/value"
)

// visit starts the ledger's entry for the row in hand, or for a pass of its loop.
func (t *stage) visit() {
	ledger := t.step.TraceLog
	if ledger == nil {
		return
	}
	ticket := ledger.ticket(Entry{Main: t.hidden.Serial, Pass: t.iteration, Owner: t.attempt.ticket})
	t.frame.Hidden[0].Serial = ticket
	if t.iteration == 0 && ticket != 0 {
		t.attempt.ticket, ledger.entry(ticket).Owner = ticket, ticket
	}
}

// noteFetch credits the visit to the saved record that is now in the frame.
func (t *stage) noteFetch() {
	if ticket := t.frame.Hidden[0].Serial; ticket != 0 {
		t.step.TraceLog.entry(ticket).Main = t.hidden.Serial
	}
}

// snapshot copies the frame into the ledger.
func (t *stage) snapshot() {
	if ledger := t.step.TraceLog; ledger != nil && t.frame.Hidden[0].Serial != 0 {
		ledger.Visits.add(t.frame.Columns, 0, t.stamped())
		ledger.Previous.add(t.frame.Previous, 0, t.stamped())
	}
}

// stamped returns what the frame's row carries on, with the ticket of the visit.
func (t *stage) stamped() value.Hidden {
	hidden := t.hidden
	hidden.Serial = cmp.Or(t.frame.Hidden[0].Serial, hidden.Serial)
	return hidden
}

// stampedFailure is stamped for a row that fails, which gets a ticket even from a full ledger: that is how an endless loop ends.
func (t *stage) stampedFailure() value.Hidden {
	hidden, ledger := t.stamped(), t.step.TraceLog
	if ledger != nil && hidden.Serial > 0 && t.attempt.ticket != 0 {
		hidden.Serial = ledger.add(Entry{Main: hidden.Serial, Pass: t.iteration, Owner: t.attempt.ticket})
	}
	return hidden
}
