package engine

import (
	"mapwright/runtime/internal/transform"
	"mapwright/runtime/internal/value"
)

// inletFailures holds back the rows that fail at a node's inlet, so that each reaches the node's reject link between
// the rows that the operator fails. Otherwise their order would depend on where the batches end.
type inletFailures struct {
	transform.Output
	failures []*transform.RowError
}

func (f *inletFailures) Fail(failure *transform.RowError) error {
	f.failures = append(f.failures, failure)
	return nil
}

// pushAround gives an operator the rows before each failure, then reports that, and at last gives it the rest.
func (f *inletFailures) pushAround(operator transform.Operator, batch *value.Batch, out transform.Output) error {
	start := 0
	pushUpTo := func(end int) error {
		part := batch.Slice(start, end)
		if start = end; part.Rows() == 0 {
			return nil
		}
		return operator.Push(part, out)
	}
	for _, failure := range f.failures {
		if err := pushUpTo(max(failure.Row, start)); err != nil {
			return err
		}
		if err := out.Fail(failure); err != nil {
			return err
		}
	}
	return pushUpTo(batch.Rows())
}
