package transform

import (
	"slices"

	"mapwright/runtime/internal/value"
)

func unionKind() kind {
	return kind{
		reshapes: true, dropsTransactions: true,
		partition: inMode(InTurn),
		demand:    (*Step).wantByPort,
		build:     func(s *Step) (Operator, error) { return &union{step: s}, nil },
	}
}

// union only renames its inputs' columns. It is the engine that keeps a group waiting for those before it.
type union struct {
	step *Step
}

func (u *union) Push(batch *value.Batch, out Output) error {
	result := u.step.WithOutputs(batch)
	result.Failed, result.Hidden = nil, slices.Clone(batch.Hidden)
	for row := range result.Hidden {
		// Each stream numbers its own transactions, so here two could be mistaken for one.
		result.Hidden[row].Transaction = 0
	}
	return out.Emit(0, result)
}

func (*union) Flush(Output) error { return nil }
