package runtime

import (
	"errors"
	"slices"
	"strings"

	"mapwright/model"
	"mapwright/runtime/internal/transform"
)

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

// CheckError is the problems that keep a mapping from running.
type CheckError struct{ Problems []model.Problem }

func (e *CheckError) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}

// errorsAmong returns a [*CheckError] if any of the problems is an error.
func errorsAmong(problems []model.Problem) error {
	if errs := slices.DeleteFunc(slices.Clone(problems), func(p model.Problem) bool { return p.Severity != model.Error }); len(errs) > 0 {
		return &CheckError{errs}
	}
	return nil
}

// ExistsError is a file that a target was told to spare.
type ExistsError struct {
	Path string
	// Reader is a source that reads the file, as one that feeds only lookups may, or nil.
	Reader *model.Node
}

func (e *ExistsError) Error() string { return e.Path + " exists already" }

// NodeError is what stopped a node, other than a single row.
type NodeError struct {
	Node *model.Node
	Err  error
}

func (e *NodeError) Error() string {
	reason := e.Err.Error()
	if strings.HasPrefix(reason, e.Node.Name+" ") {
		return reason
	}
	return e.Node.Name + ": " + reason
}

func (e *NodeError) Unwrap() error { return e.Err }

// RowError is a row that a node could not process.
type RowError = transform.RowError

// StopsRun reports whether a row error ends a run of the mapping, rather than going to its rejects file.
func StopsRun(m *model.Mapping, failure *RowError) bool {
	return !failure.Harmless && (failure.Aborts() || m.OnError == model.StopOnError && !failure.Deliberate())
}

// blame names the node in an error that names none yet.
func blame(node *model.Node, err error) error {
	_, ofRow := errors.AsType[*RowError](err)
	if _, ofNode := errors.AsType[*NodeError](err); ofRow || ofNode {
		return err
	}
	return &NodeError{node, err}
}

// safely is [transform.Safely] for work that has an answer.
func safely[T any](work func() (T, error)) (answer T, err error) {
	err = transform.Safely(func() (err error) {
		answer, err = work()
		return err
	})
	return answer, err
}

// ErrNoValue is the fault of a parameter that a run reads, and was not given.
var ErrNoValue = errors.New("has no default, so it needs a value")
