package connect

import "mapwright/runtime/internal/value"

// WriteResult lists the rows that changed nothing when a batch was written to a database table.
type WriteResult struct {
	Refused []RefusedRow
	// Unwritten has the rows whose key was not found, and those that the table skipped.
	Unwritten value.Selection
}

// RefusedRow is a row that a database table cannot take.
type RefusedRow struct {
	Row int
	// Port is the port with the bad value, or -1 if that is not known.
	Port int
	Err  error
}

// SelfReference is a foreign key from a table to itself. Child and Parent index the target's ports.
type SelfReference struct{ Child, Parent []int }
