package job

import "errors"

var (
	// ErrNeedsData is wrapped by the error for a file or a database that is nowhere, or a connection that this machine lacks.
	ErrNeedsData = errors.New("needs data")
	// ErrDatabase is why a preview did not read a source's database.
	ErrDatabase = errors.New("a preview opens no database until it is told to")
	// ErrNetworkPath is why a preview did not read a source on another machine.
	ErrNetworkPath = errors.New("it is on the network, and a preview reads only local files until it is told to")
)

// OptionError is an option that does not fit the mapping.
type OptionError struct{ Reason string }

func (e *OptionError) Error() string { return e.Reason }

// ErrNoValue is the fault of a parameter that a run reads, and was not given.
var ErrNoValue = errors.New("has no default, so it needs a value")
