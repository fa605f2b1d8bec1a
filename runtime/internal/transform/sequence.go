package transform

import (
	"errors"

	"mapwright/model"
	"mapwright/runtime/internal/expr"
	"mapwright/runtime/internal/value"
)

func sequenceKind() kind {
	return kind{
		partition: inOrder,
		build: func(s *Step) (Operator, error) {
			return &sequence{Sequence: settingsOf[*model.Sequence](s), counter: s.Counter}, nil
		},
	}
}

// Counter is where a sequence or a normalizer's key stands. The operators that number a sequence's streams share it.
type Counter struct{ Next, Step int64 }

var errOutOfNumbers = errors.New("the next number does not fit in bigint")

// The sequence's pins.
const nextValue, currentValue = 0, 1

type sequence struct {
	*model.Sequence
	counter *Counter
}

func (s *sequence) Push(batch *value.Batch, out Output) error {
	result := *batch
	result.Columns = value.Shape{model.Bigint, model.Bigint}.NewColumns(batch.Rows())
	for _, row := range batch.Selection {
		if s.IsPastEnd(s.counter.Next) {
			if !s.Cycle {
				return model.Errorf("the sequence has no number left, because it ends at %d: %v to allow more "+
					"numbers, or make the sequence cycle", *s.End, model.Set(model.FieldEnd, ""))
			}
			s.counter.Next = s.CycleStart()
		}
		following, err := expr.AddInts(s.counter.Next, s.counter.Step)
		if err != nil {
			return errOutOfNumbers
		}
		result.Columns[nextValue].SetInt(row, s.counter.Next)
		result.Columns[currentValue].SetInt(row, following)
		s.counter.Next = following
	}
	return out.Emit(0, &result)
}

func (*sequence) Flush(Output) error { return nil }
